"""The level kernel. On a spec that `match3.kernel` can play, it plays exactly the same games."""

from ashdeck.genres.match3.kernel import MAX_CHAIN, WAIT
from ashdeck.genres.match3.levels.buffers import (
    BOARD_SETS,
    CRATES,
    DEALT,
    EVER_HIT,
    GOAL_ROOM,
    ITEMS,
    JELLY,
    LAST_HIT,
    LOCKS,
    OPEN_DOWN,
    OPEN_RIGHT,
    PRIMED,
    RIGHT,
    SCORE_GOAL,
    SPREADER_GOAL,
    SPREADERS,
    State,
    Values,
)
from ashdeck.genres.match3.levels.clearing import clear
from ashdeck.genres.match3.levels.dealing import deal, refill, reshuffle, spread
from ashdeck.genres.match3.levels.falling import settle
from ashdeck.genres.match3.levels.lines import (
    exchange,
    find_swaps,
    gems_of,
    line_starts,
    plain_gems,
)
from ashdeck.genres.match3.levels.wide import NONE, Cells, cell_at, first_index, halves, sets_of
from ashdeck.machine.bits import int64
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import LOSS, PLAYING, TIMEOUT, WIN, fill_column
from ashdeck.machine.jit import compiled_bare, inlined
from ashdeck.machine.rng import at, begin

_METRICS = 9
MAPPED = JELLY, CRATES, LOCKS, SPREADERS, ITEMS, EVER_HIT
MOVE_READINGS = (
    *("score", "margin", "move", "cleared", "longest_chain", "wasted", "dead_boards"),
    *("reshuffles", "deadlocked", "result", "last_chain", "last_cells", "last_points", "stuck"),
)
READINGS = (
    *MOVE_READINGS,
    *(f"left {goal}" for goal in range(GOAL_ROOM)),
    *(f"set {index} {word}" for index in MAPPED for word in (0, 1)),
)
"""The metrics, and what `measure` adds in a table with more rows, so that labs compile nothing."""
_LEFT, _SETS = READINGS.index("left 0"), READINGS.index(f"set {JELLY} 0")


@compiled_bare
def reset(state: State, values: Values, seed: int) -> None:
    begin(state, seed)
    state.move = state.score = state.bonus = state.cleared = state.refilled = 0
    state.wasted = state.stuck = state.dead_boards = state.reshuffles = state.longest_chain = 0
    state.last_chain = state.last_cells = state.last_points = state.grown = state.specials_made = 0
    for kind in range(SCORE_GOAL + 1):
        state.got[kind] = 0
    for goal in range(GOAL_ROOM):
        state.goal_left[goal] = values.goal_need[goal]
    board, start = sets_of(state), sets_of(values)
    for index in range(BOARD_SETS):
        board[index] = start[index]
    board[LAST_HIT] = board[EVER_HIT] = NONE
    deal(state, values, start[DEALT])


@compiled_bare
def step(state: State, values: Values, action: int) -> None:
    if state.result != PLAYING:
        return
    board, spreaders = sets_of(state), state.got[SPREADER_GOAL]
    state.move += 1
    state.last_chain = state.last_cells = state.last_points = 0
    board[LAST_HIT] = NONE
    cell, reach = cell_at(values.swap_cell[at(action)]), int64(values.swap_reach[at(action)])
    was_dead = is_dead(state)
    if action != WAIT and cell & board[OPEN_RIGHT if reach == RIGHT else OPEN_DOWN]:
        _cascade(state, values, cell | cell << reach)
    else:
        state.wasted += 1
        state.stuck += was_dead
    if meets_goals(state, values):
        state.result = WIN
    elif board[SPREADERS] and state.got[SPREADER_GOAL] == spreaders:
        spread(state)
        meets_goals(state, values)
    has_swaps = find_swaps(board)
    if state.result != PLAYING:
        return
    if state.move == values.move_count:
        _finish(state, values, TIMEOUT)
    elif not has_swaps:
        state.dead_boards += state.stuck == 0
        is_due = values.pity != 0 and state.stuck >= values.pity_after
        if is_due:
            reshuffle(state, values)
        if not values.pity or (is_due and is_dead(state)):
            _finish(state, values, LOSS)


@compiled_bare
def legal(state: State, values: Values, moves: Array) -> int:
    board = sets_of(state)
    moves[0], found, waiting = WAIT, 0, board[OPEN_RIGHT] | board[OPEN_DOWN]
    while waiting:
        index = first_index(waiting)
        cell = cell_at(index)
        waiting ^= cell
        if cell & board[OPEN_RIGHT]:
            moves[found] = values.action_right[index]
            found += 1
        if cell & board[OPEN_DOWN]:
            moves[found] = values.action_down[index]
            found += 1
    return max(found, 1)


@inlined
def measure(state: State, values: Values, table: Array, column: int) -> None:
    has_met_goals = values.goals > 0 and state.result == WIN
    metrics = (
        state.score,
        _margin(state, values) if values.goals else state.score - values.target_score,
        state.move,
        state.cleared,
        state.longest_chain,
        state.wasted,
        state.dead_boards,
        state.reshuffles,
        int(state.move < values.move_count and not has_met_goals),
    )
    fill_column(table, column, metrics)
    if len(table) < _LEFT:
        return
    more = state.result, state.last_chain, state.last_cells, state.last_points, state.stuck
    for row in range(len(more)):
        table[_METRICS + row, column] = more[row]
    if len(table) == _LEFT:
        return
    for goal in range(GOAL_ROOM):
        table[_LEFT + goal, column] = state.goal_left[goal]
    for place in range(len(MAPPED)):
        row = _SETS + 2 * place
        table[row, column], table[row + 1, column] = halves(sets_of(state)[MAPPED[place]])


@inlined
def is_dead(state: State) -> bool:
    return not sets_of(state)[OPEN_RIGHT] | sets_of(state)[OPEN_DOWN]


@inlined
def meets_goals(state: State, values: Values) -> bool:
    """Bring `goal_left` up to date. True if the level has goals, and none is left."""
    state.got[SCORE_GOAL] = state.score
    is_met = values.goals > 0
    for goal in range(values.goals):
        need = values.goal_need[goal] + values.goal_grows[goal] * state.grown
        state.goal_left[goal] = max(need - state.got[at(values.goal_kind[goal])], 0)
        is_met &= state.goal_left[goal] == 0
    return is_met


@inlined
def _margin(state: State, values: Values) -> int:
    """In percent: the moves to spare, or below 0, the mean share of each goal that is left."""
    if state.result == WIN:
        return 100 * (values.move_count - state.move) // values.move_count
    shares = 0
    for goal in range(values.goals):
        need = max(values.goal_need[goal] + values.goal_grows[goal] * state.grown, 1)
        shares -= 10_000 * state.goal_left[goal] // need
    return min(shares // (100 * values.goals), -1)


@inlined
def _finish(state: State, values: Values, short: int) -> None:
    state.result = WIN if not values.goals and state.score >= values.target_score else short


@inlined
def _cascade(state: State, values: Values, moved: Cells) -> None:
    board = sets_of(state)
    exchange(board, moved)
    while state.last_chain < MAX_CHAIN and clear(state, values, moved):
        settle(state, values)
        refill(state, values)
        moved = NONE
    state.score += state.last_points
    state.bonus += state.last_points - state.last_cells * values.points_per_cell
    state.cleared += state.last_cells
    state.longest_chain = max(state.longest_chain, state.last_chain)
    board[EVER_HIT] |= board[LAST_HIT]
    if state.last_chain == MAX_CHAIN:
        across, downward = line_starts(gems_of(board))
        if across | downward | board[PRIMED]:
            board[PRIMED] = NONE
            deal(state, values, plain_gems(board))
