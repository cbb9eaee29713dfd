"""All that a thinking bot holds. Its size is fixed by the budget of playouts."""

from typing import Any, NamedTuple

import numpy as np

from ashdeck.bots.policy import Policy
from ashdeck.machine.buffers import Array
from ashdeck.machine.native import Code, Probes

SEARCHING, SCRIPTED, SOLVED = -1, -2, -3
"""A seat's style, where it is not one of the game's own bots."""
NO_ROW = -1
DEEPEST = 256
"""Moves in a line of the tree."""
KINDS = 64
"""Kinds of action that `imagining.step_in_time` tells apart."""


def _record(whole: str, real: str = "") -> np.dtype[Any]:
    return np.dtype([(n, "i8") for n in whole.split()] + [(n, "f8") for n in real.split()])


PLAN = _record(
    "playout_style uses_tree is_pure_skill is_for_score is_score_real winners_row kind_mask beat "
    "kept_memory step_limit is_advising seed decisions playouts rivals logged"
)
"""Fields of `Outline` and `Method` come first. From `seed` on, they change in play."""
SEAT = _record("style playouts mistakes score_row", "fewest most lowest highest")
"""The decimals are the extremes of its points and scores in this decision's playouts."""
RIVAL = _record(
    "move likeness playouts is_proven",
    "points draws score gain gain_squared rise rise_squared gain_by_rise merit",
)
"""A move of the real position, with sums over its playouts. `gain` and `rise` are its points and
score less those of the first rival, on the same luck."""
EDGE = _record("key visits proof", "points draws score")
"""A move of a position in the tree. `proof` is 1 + the playout whose outcome it must lead to."""


class Mind(NamedTuple):
    code: Code
    """For imagined games. The real one's may be traced."""
    probes: Probes
    policy: Policy
    plan: Array
    """One PLAN."""
    seats: Array
    script: Array
    halt: Array
    log: Array
    """The moves that were chosen, while there is room."""
    memory: Array
    """That of the game's own bots."""
    world: Array
    world_memory: Array
    """The state and the memory of the game that is being imagined."""
    moves: Array
    slots: Array
    """Where each of those moves is in `edges`."""
    measured: Array
    counts: Array
    """By kind of action, how often it was taken since the last beat; then the beats."""
    outcomes: Array
    """By playout and seat: its points and its score."""
    rivals: Array
    edges: Array
    line: Array
    """The edges and seats from the root down."""


def new_mind(
    code: Code,
    probes: Probes,
    plan: Array,
    seats: Array,
    *,
    sizes: tuple[int, int, int, int],
    policy: Policy | None = None,
    **given: Array,
) -> Mind:
    """`sizes` are those of a state, a memory, a list of moves and a column of measures."""
    state, memory, moves, measures = sizes
    budget = int(seats["playouts"].max())
    in_tree = budget if plan["uses_tree"][0] else 0
    return Mind(
        code=code,
        probes=probes,
        policy=policy or Policy.empty(probes),
        plan=plan,
        seats=seats,
        world=np.zeros(state if budget else 0, np.int64),
        world_memory=np.zeros(memory if budget else 0, np.int64),
        moves=np.zeros(moves, np.int64),
        slots=np.zeros(moves if in_tree else 0, np.int64),
        measured=np.zeros((measures, 1), np.int64),
        counts=np.zeros(KINDS + 1, np.int64),
        outcomes=np.zeros((in_tree + 1, len(seats), 2)),
        rivals=np.zeros(moves + 2 if budget else 0, RIVAL),
        edges=np.zeros(edges_for(in_tree), EDGE),
        line=np.zeros((DEEPEST, 2), np.int64),
        **given,
    )


def edges_for(playouts: int) -> int:
    """A power of two, with room to spare."""
    size = 64
    while size < 3 * playouts:
        size *= 2
    return size
