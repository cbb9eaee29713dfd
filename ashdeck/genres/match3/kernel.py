"""The rules of match-3. An action is WAIT, or the index of a swap in `Rules.swap_cell`.

Every action takes one move. A swap that lines nothing up is undone, and the move is wasted.
"""

import numpy as np

from ashdeck.genres.match3.bitboard import (
    DOWN,
    NONE,
    ONE,
    RIGHT,
    SIDE,
    Cells,
    Planes,
    count,
    fallen,
    first_cell,
    index_of,
    line_starts,
    matches,
    open_swaps,
    painted,
    swapped,
)
from ashdeck.machine.buffers import Array, array, scalar
from ashdeck.machine.driver import LOSS, PLAYING, TIMEOUT, WIN
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import BaseState, at, begin, minstd, remainder, roll

WAIT = 0
MAX_ACTIONS = 1 + 2 * SIDE * (SIDE - 1)
MAX_CHAIN = 50
"""The most clears in one move. A board that would go on is dealt afresh."""
SHUFFLE_TRIES = 40
SHORTEST_LINE = 3


class Rules:
    colours: int
    move_count: int
    target_score: int
    points_per_cell: int
    big_clear_bonus: int
    cascade_bonus: int
    pity: int
    pity_after: int
    play_low: int
    width: int
    height: int
    board: Cells = scalar(np.uint64)
    swap_cell: Array = array(MAX_ACTIONS, dtype=np.uint64)
    """The left or upper cell of each action's swap; no cell for WAIT."""
    swap_reach: Array = array(MAX_ACTIONS, dtype=np.uint8)
    """RIGHT or DOWN."""
    action_right: Array = array(SIDE * SIDE, dtype=np.uint8)
    action_down: Array = array(SIDE * SIDE, dtype=np.uint8)
    """The action that swaps each cell with that neighbour."""


class State(BaseState):
    low: Cells = scalar(np.uint64)
    middle: Cells = scalar(np.uint64)
    high: Cells = scalar(np.uint64)
    """The three planes of the board."""
    open_right: Cells = scalar(np.uint64)
    open_down: Cells = scalar(np.uint64)
    """The swaps that would match now."""
    move: int
    score: int
    bonus: int
    """The part of the score that came from big clears and cascades."""
    cleared: int
    refilled: int
    wasted: int
    stuck: int
    """Moves wasted on the present dead board."""
    dead_boards: int
    reshuffles: int
    longest_chain: int
    last_chain: int
    last_cells: int
    last_points: int


@compiled
def reset(state: State, rules: Rules, seed: int) -> None:
    begin(state, seed)
    state.move = state.score = state.bonus = state.cleared = state.refilled = 0
    state.wasted = state.stuck = state.dead_boards = state.reshuffles = state.longest_chain = 0
    state.last_chain = state.last_cells = state.last_points = 0
    _deal(state, rules)


@compiled
def step(state: State, rules: Rules, action: int) -> None:
    if state.result != PLAYING:
        return
    state.move += 1
    state.last_chain = state.last_cells = state.last_points = 0
    planes = swapped(planes_of(state), rules.swap_cell[at(action)], rules.swap_reach[at(action)])
    lined_up = matches(planes, rules.board)
    if lined_up != NONE:
        _cascade(state, rules, planes, lined_up)
    else:
        state.wasted += 1
        state.stuck += is_dead(state)
    if state.move == rules.move_count:
        _finish(state, rules, TIMEOUT)
    elif is_dead(state):
        state.dead_boards += state.stuck == 0
        if not rules.pity:
            _finish(state, rules, LOSS)
        elif state.stuck >= rules.pity_after:
            _reshuffle(state, rules)


@inlined
def measure(state: State, rules: Rules) -> tuple[int, ...]:
    return (
        state.score,
        state.score - rules.target_score,
        state.move,
        state.cleared,
        state.longest_chain,
        state.wasted,
        state.dead_boards,
        state.reshuffles,
        int(state.move < rules.move_count),
    )


@inlined
def planes_of(state: State) -> Planes:
    return state.low, state.middle, state.high


@inlined
def is_dead(state: State) -> bool:
    return state.open_right | state.open_down == NONE


@inlined
def points(rules: Rules, cells: int, earlier_clears: int) -> int:
    """What one clear scores."""
    plain = cells * rules.points_per_cell + (cells - SHORTEST_LINE) * rules.big_clear_bonus
    return plain * (100 + earlier_clears * rules.cascade_bonus) // 100


@subroutine
def lay(state: State, rules: Rules, planes: Planes) -> None:
    """Put a full board with no match into play."""
    state.low, state.middle, state.high = planes
    state.open_right, state.open_down = open_swaps(planes, rules.board)


@inlined
def _finish(state: State, rules: Rules, short: int) -> None:
    state.result = WIN if state.score >= rules.target_score else short


@inlined
def _cascade(state: State, rules: Rules, planes: Planes, lined_up: Cells) -> None:
    while lined_up != NONE and state.last_chain < MAX_CHAIN:
        cells = count(lined_up)
        state.last_points += points(rules, cells, state.last_chain)
        state.last_cells += cells
        state.last_chain += 1
        planes, holes = fallen(planes, lined_up)
        planes = _filled(state, rules, planes, holes)
        state.refilled += count(holes)
        lined_up = matches(planes, rules.board)
    state.score += state.last_points
    state.bonus += state.last_points - state.last_cells * rules.points_per_cell
    state.cleared += state.last_cells
    state.longest_chain = max(state.longest_chain, state.last_chain)
    if lined_up == NONE:
        lay(state, rules, planes)
    else:
        _deal(state, rules)


@inlined
def _filled(state: State, rules: Rules, planes: Planes, holes: Cells) -> Planes:
    """The board with a new gem in each hole, in reading order."""
    rng = state.rng
    while holes != NONE:
        cell = first_cell(holes)
        holes ^= cell
        rng = minstd(rng)
        planes = painted(planes, cell, remainder(rng, rules.colours))
    state.rng = rng
    return planes


@subroutine
def _deal(state: State, rules: Rules) -> None:
    """Fill the board, redraw the first gem of every line of three, and start over if it is dead."""
    while True:
        planes, redrawn = (NONE, NONE, NONE), rules.board
        while redrawn != NONE:
            planes = _filled(state, rules, planes, redrawn)
            across, downward = line_starts(planes, rules.board)
            redrawn = across | downward
        lay(state, rules, planes)
        if not is_dead(state):
            return


@subroutine
def _reshuffle(state: State, rules: Rules) -> None:
    """Shuffle the same gems until they have a swap and no match; failing that, deal new ones."""
    state.reshuffles += 1
    state.stuck = 0
    planes, moved = planes_of(state), rules.board
    for _ in range(SHUFFLE_TRIES):
        while moved != NONE:
            cell = first_cell(moved)
            moved ^= cell
            here = index_of(cell)
            there = roll(state, rules.height) * DOWN + roll(state, rules.width) * RIGHT
            planes = swapped(planes, ONE << min(here, there), abs(here - there))
        across, downward = line_starts(planes, rules.board)
        moved = across | downward
        if moved == NONE:
            lay(state, rules, planes)
            if not is_dead(state):
                return
            moved = rules.board
    _deal(state, rules)
