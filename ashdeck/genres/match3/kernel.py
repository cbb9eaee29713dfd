"""The match-3 kernel. An action is WAIT, or the index of a swap in `Values.swap_cell`.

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
from ashdeck.machine.buffers import Array, BaseValues, array, scalar
from ashdeck.machine.driver import LOSS, PLAYING, TIMEOUT, WIN, fill_column
from ashdeck.machine.jit import compiled, compiled_bare, inlined, subroutine
from ashdeck.machine.rng import BaseState, at, begin, minstd, remainder, roll

WAIT = 0
MAX_ACTIONS = 1 + 2 * SIDE * (SIDE - 1)
MAX_CHAIN = 50
"""The most clears in one move. A board that would go on is dealt afresh."""
SHUFFLE_TRIES = 40
SHORTEST_LINE = 3


class Values(BaseValues):
    board: Cells = scalar(np.uint64)
    swap_cell: Array = array(MAX_ACTIONS, dtype=np.uint64)
    """The left or upper cell of each action's swap; no cell for WAIT."""
    swap_reach: Array = array(MAX_ACTIONS, dtype=np.uint8)
    """RIGHT or DOWN."""
    action_right: Array = array(SIDE * SIDE, dtype=np.uint8)
    action_down: Array = array(SIDE * SIDE, dtype=np.uint8)
    """The action that swaps each cell with that neighbour."""


class Counters(BaseState):
    """What the states of both kernels hold beside the board."""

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


class State(Counters):
    low: Cells = scalar(np.uint64)
    middle: Cells = scalar(np.uint64)
    high: Cells = scalar(np.uint64)
    """The three planes of the board."""
    open_right: Cells = scalar(np.uint64)
    open_down: Cells = scalar(np.uint64)
    """The swaps that would match now."""


@compiled_bare
def derive(values: Values) -> None:
    values.board, action = NONE, 0
    for row in range(values.height):
        for column in range(values.width):
            index = row * SIDE + column
            cell = ONE << np.uint64(index)
            values.board |= cell
            if column + 1 < values.width:
                action += 1
                values.swap_cell[action], values.swap_reach[action] = cell, RIGHT
                values.action_right[index] = action
            if row + 1 < values.height:
                action += 1
                values.swap_cell[action], values.swap_reach[action] = cell, DOWN
                values.action_down[index] = action


@compiled
def reset(state: State, values: Values, seed: int) -> None:
    begin(state, seed)
    state.move = state.score = state.bonus = state.cleared = state.refilled = 0
    state.wasted = state.stuck = state.dead_boards = state.reshuffles = state.longest_chain = 0
    state.last_chain = state.last_cells = state.last_points = 0
    _deal(state, values)


@compiled
def step(state: State, values: Values, action: int) -> None:
    if state.result != PLAYING:
        return
    state.move += 1
    state.last_chain = state.last_cells = state.last_points = 0
    planes = swapped(planes_of(state), values.swap_cell[at(action)], values.swap_reach[at(action)])
    lined_up = matches(planes, values.board)
    if lined_up != NONE:
        _cascade(state, values, planes, lined_up)
    else:
        state.wasted += 1
        state.stuck += is_dead(state)
    if state.move == values.move_count:
        _finish(state, values, TIMEOUT)
    elif is_dead(state):
        state.dead_boards += state.stuck == 0
        if not values.pity:
            _finish(state, values, LOSS)
        elif state.stuck >= values.pity_after:
            _reshuffle(state, values)


@compiled
def legal(state: State, values: Values, moves: Array) -> int:
    moves[0], found = WAIT, 0
    for cell in range(SIDE * SIDE):
        if state.open_right >> cell & ONE:
            moves[found] = values.action_right[cell]
            found += 1
        if state.open_down >> cell & ONE:
            moves[found] = values.action_down[cell]
            found += 1
    return max(found, 1)


@inlined
def measure(state: State, values: Values, table: Array, column: int) -> None:
    metrics = (
        state.score,
        state.score - values.target_score,
        state.move,
        state.cleared,
        state.longest_chain,
        state.wasted,
        state.dead_boards,
        state.reshuffles,
        int(state.move < values.move_count),
    )
    fill_column(table, column, metrics)


@inlined
def planes_of(state: State) -> Planes:
    return state.low, state.middle, state.high


@inlined
def is_dead(state: State) -> bool:
    return state.open_right | state.open_down == NONE


@inlined
def points(values: BaseValues, cells: int, earlier_clears: int) -> int:
    """What one clear scores."""
    plain = cells * values.points_per_cell + max(cells - SHORTEST_LINE, 0) * values.big_clear_bonus
    return plain * (100 + earlier_clears * values.cascade_bonus) // 100


@subroutine
def lay(state: State, values: Values, planes: Planes) -> None:
    """Put a full board with no match into play."""
    state.low, state.middle, state.high = planes
    state.open_right, state.open_down = open_swaps(planes, values.board)


@inlined
def _finish(state: State, values: Values, short: int) -> None:
    state.result = WIN if state.score >= values.target_score else short


@inlined
def _cascade(state: State, values: Values, planes: Planes, lined_up: Cells) -> None:
    while lined_up != NONE and state.last_chain < MAX_CHAIN:
        cells = count(lined_up)
        state.last_points += points(values, cells, state.last_chain)
        state.last_cells += cells
        state.last_chain += 1
        planes, holes = fallen(planes, lined_up)
        planes = _filled(state, values, planes, holes)
        state.refilled += count(holes)
        lined_up = matches(planes, values.board)
    state.score += state.last_points
    state.bonus += state.last_points - state.last_cells * values.points_per_cell
    state.cleared += state.last_cells
    state.longest_chain = max(state.longest_chain, state.last_chain)
    if lined_up == NONE:
        lay(state, values, planes)
    else:
        _deal(state, values)


@inlined
def _filled(state: State, values: Values, planes: Planes, holes: Cells) -> Planes:
    """The board with a new gem in each hole, in reading order."""
    rng = state.rng
    while holes != NONE:
        cell = first_cell(holes)
        holes ^= cell
        rng = minstd(rng)
        planes = painted(planes, cell, remainder(rng, values.colours))
    state.rng = rng
    return planes


@subroutine
def _deal(state: State, values: Values) -> None:
    """Fill the board, redraw the first gem of every line of three, and start over if it is dead."""
    while True:
        planes, redrawn = (NONE, NONE, NONE), values.board
        while redrawn != NONE:
            planes = _filled(state, values, planes, redrawn)
            across, downward = line_starts(planes, values.board)
            redrawn = across | downward
        lay(state, values, planes)
        if not is_dead(state):
            return


@subroutine
def _reshuffle(state: State, values: Values) -> None:
    """Shuffle the same gems until they have a swap and no match; failing that, deal new ones."""
    state.reshuffles += 1
    state.stuck = 0
    planes, moved = planes_of(state), values.board
    for _ in range(SHUFFLE_TRIES):
        while moved != NONE:
            cell = first_cell(moved)
            moved ^= cell
            here = index_of(cell)
            there = roll(state, values.height) * DOWN + roll(state, values.width) * RIGHT
            planes = swapped(planes, ONE << min(here, there), abs(here - there))
        across, downward = line_starts(planes, values.board)
        moved = across | downward
        if moved == NONE:
            lay(state, values, planes)
            if not is_dead(state):
                return
            moved = values.board
    _deal(state, values)
