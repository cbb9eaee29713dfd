"""The match-3 bots. They see the board, never the gems that will fall in."""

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
    matches,
    swapped,
)
from ashdeck.genres.match3.kernel import (
    SHORTEST_LINE,
    WAIT,
    State,
    Values,
    is_dead,
    planes_of,
    points,
)
from ashdeck.machine.driver import Bot
from ashdeck.machine.jit import compiled, inlined
from ashdeck.machine.rng import BaseMemory, at, bot_roll

RANDOM, CASUAL, SKILLED, EXPERT = range(4)
_CELLS = SIDE * SIDE
DECISIVE = 1 << 50


@compiled
def choose(state: State, values: Values, bot: Bot, memory: BaseMemory) -> int:
    style = bot.style
    if is_dead(state):
        return WAIT
    if style in (SKILLED, EXPERT):
        return _best_swap(state, values, style == EXPERT)
    action = _any_swap(state, values, memory)
    if style == CASUAL:
        other = _any_swap(state, values, memory)
        if _size(state, values, other) > _size(state, values, action):
            return other
    return action


@inlined
def _any_swap(state: State, values: Values, memory: BaseMemory) -> int:
    rightward = count(state.open_right)
    skipped = bot_roll(memory, rightward + count(state.open_down))
    is_right = skipped < rightward
    cells = state.open_right if is_right else state.open_down
    for _ in range(skipped if is_right else skipped - rightward):
        cells &= cells - ONE
    return _action(values, first_cell(cells), RIGHT if is_right else DOWN)


@inlined
def _size(state: State, values: Values, action: int) -> int:
    cell, reach = values.swap_cell[at(action)], values.swap_reach[at(action)]
    return count(matches(swapped(planes_of(state), cell, reach), values.board))


@inlined
def _best_swap(state: State, values: Values, looks_ahead: bool) -> int:
    """The best swap. Of equals it takes the lowest on the board or the highest, by `play_low`."""
    best_value, best_cell, best_reach = -1, NONE, RIGHT
    for reach, cells in (RIGHT, state.open_right), (DOWN, state.open_down):
        while cells != NONE:
            cell = first_cell(cells)
            cells ^= cell
            planes = swapped(planes_of(state), cell, reach)
            lined_up = matches(planes, values.board)
            value = _foreseen(state, values, planes, lined_up) if looks_ahead else count(lined_up)
            place = index_of(cell)
            value = value * _CELLS + (place if values.play_low else _CELLS - 1 - place)
            if value > best_value:
                best_value, best_cell, best_reach = value, cell, reach
    return _action(values, best_cell, best_reach)


@inlined
def _foreseen(state: State, values: Values, planes: Planes, lined_up: Cells) -> int:
    """The points of the cascade that the gems in sight make, and a little for each gem moved."""
    holes = stirred = NONE
    sure = clears = 0
    while lined_up != NONE:
        sure += points(values, count(lined_up), clears)
        clears += 1
        stirred |= lined_up
        planes, holes = fallen(planes, holes | lined_up)
        lined_up = matches(planes, values.board & ~holes)
    for rows in 1, 2, 4:
        stirred |= stirred >> rows * DOWN
    wins = state.score < values.target_score <= state.score + sure
    return 64 * sure + count(stirred) * points(values, SHORTEST_LINE, 0) + wins * DECISIVE


@inlined
def _action(values: Values, cell: Cells, reach: int) -> int:
    index = at(index_of(cell))
    return int(values.action_right[index] if reach == RIGHT else values.action_down[index])
