"""The equilibrium of a symmetric zero-sum game, by linear programming.

`edges[i, j]` is what choice i gains against choice j, so `edges` equals minus its transpose. A mix
is an equilibrium if no choice gains against it.
"""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import AshdeckError

Floats = NDArray[np.float64]
_NOTHING = 1e-9
_DECIMALS = 7
"""Coarser than the solver's rounding errors, so that every machine gives the same shares."""


class Equilibrium(NamedTuple):
    mix: Floats
    is_only: bool


def equilibrium(edges: Floats) -> Equilibrium:
    """Of several, the most even: the smallest share is as large as it can be, then the next."""
    edges = _scaled(edges)
    fixed = np.full(len(edges), np.nan)
    mix, held_back = _raise_the_smallest(edges, fixed)
    if (only := _only_equilibrium(edges, mix > _NOTHING)) is not None:
        return Equilibrium(_rounded(only), True)
    while np.isnan(fixed := np.where(held_back, mix, fixed)).any():
        mix, held_back = _raise_the_smallest(edges, fixed)
    return Equilibrium(_rounded(mix), False)


def equilibria(tables: Iterable[Floats]) -> Iterator[Floats]:
    """The mix of each. Similar tables mostly use the same choices, which spares the solver."""
    supports: list[NDArray[np.bool_]] = []
    for edges in tables:
        tries = (_only_equilibrium(_scaled(edges), support) for support in supports[-8:])
        if (mix := next((found for found in tries if found is not None), None)) is None:
            mix = equilibrium(edges).mix
            supports.append(mix > 0)
        yield _rounded(mix)


def _only_equilibrium(edges: Floats, used: NDArray[np.bool_]) -> Floats | None:
    """The mix of just these choices, if it is an equilibrium and there is no other.

    That holds if one mix alone leaves them all even, and every other choice loses to it.
    """
    _, sizes, directions = np.linalg.svd(edges[np.ix_(used, used)])
    even, mix = directions[-1], np.zeros(len(edges))
    if np.count_nonzero(sizes < _NOTHING) != 1 or abs(even.sum()) < _NOTHING:
        return None
    mix[used] = even / even.sum()
    return mix if (mix[used] > _NOTHING).all() and (edges[~used] @ mix < -_NOTHING).all() else None


def _raise_the_smallest(edges: Floats, fixed: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """The equilibrium with the largest least share of those not `fixed`, and which bind it."""
    from scipy.optimize import linprog

    size, free = len(edges), np.flatnonzero(np.isnan(fixed))
    no_gain = np.column_stack([edges, np.zeros(size)])
    above_smallest = np.column_stack([-np.eye(size)[free], np.ones(len(free))])
    solved: Any = linprog(
        [0] * size + [-1],
        A_ub=np.vstack([no_gain, above_smallest]),
        b_ub=np.zeros(size + len(free)),
        A_eq=[[1] * size + [0]],
        b_eq=[1],
        bounds=[(max(share, 0), None) for share in (*np.nan_to_num(fixed), 0)],
        method="highs-ds",
    )
    if not solved.success:
        raise AshdeckError(f"The mix could not be worked out. {solved.message}")
    held_back = np.zeros(size, dtype=bool)
    held_back[free] = solved.ineqlin.marginals[size:] < -_NOTHING
    return solved.x[:size], held_back


def _scaled(edges: Floats) -> Floats:
    return edges / (np.abs(edges).max() or 1)


def _rounded(mix: Floats) -> Floats:
    return np.abs(mix.round(_DECIMALS))
