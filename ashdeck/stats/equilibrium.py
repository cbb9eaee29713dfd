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
    size = len(edges)
    solved = _largest_margin(np.column_stack([edges, np.ones(size)]), np.zeros(size))
    if not solved.success:
        raise AshdeckError(f"The mix could not be worked out. {solved.message}")
    mix = solved.x[:size]
    if (only := _only_equilibrium(edges, mix > _NOTHING)) is not None:
        return Equilibrium(_rounded(only), True)
    return Equilibrium(_rounded(_most_even(edges, mix)), False)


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


def _most_even(edges: Floats, mix: Floats) -> Floats:
    """Raise the smallest shares, hold those that can go no higher, and repeat with the rest."""
    size = len(edges)
    floors, free = np.zeros(size), np.arange(size)
    no_gain = np.column_stack([edges, np.zeros(size)])
    while len(free):
        above_margin = np.column_stack([-np.eye(size)[free], np.ones(len(free))])
        solved = _largest_margin(np.vstack([no_gain, above_margin]), floors)
        if not solved.success:  # the room that is left is within the solver's rounding
            break
        mix, is_held = solved.x[:size], solved.ineqlin.marginals[size:] < -_NOTHING
        floors[free[is_held]], free = mix[free[is_held]], free[~is_held]
    return mix


def _largest_margin(rows: Floats, floors: Floats) -> Any:
    """Solve for a mix and, last, the largest margin that keeps `rows @ solution` at 0 or below."""
    from scipy.optimize import linprog

    size = len(floors)
    return linprog(
        [0] * size + [-1],
        A_ub=rows,
        b_ub=np.zeros(len(rows)),
        A_eq=[[1] * size + [0]],
        b_eq=[1],
        bounds=[*((max(floor, 0), None) for floor in floors), (None, None)],
        method="highs-ds",
    )


def _scaled(edges: Floats) -> Floats:
    return edges / (np.abs(edges).max() or 1)


def _rounded(mix: Floats) -> Floats:
    return np.abs(mix.round(_DECIMALS))
