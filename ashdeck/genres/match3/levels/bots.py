"""The bots of a level. With no goals, blockers or specials they choose as `match3.bots` do."""

from ashdeck.genres.match3.bots import CASUAL, DECISIVE, EXPERT, SKILLED
from ashdeck.genres.match3.codes import MAX_HITS
from ashdeck.genres.match3.kernel import MAX_CHAIN, SHORTEST_LINE, WAIT, points
from ashdeck.genres.match3.levels.buffers import (
    BLOCKER_GOAL,
    BOARD,
    BOARD_SETS,
    BOMBS,
    COLUMN_STRIPES,
    CRATE_GOAL,
    CRATES,
    DOWN,
    FILLED,
    HUES,
    ITEM_GOAL,
    ITEMS,
    JELLY,
    JELLY_GOAL,
    LAST_HIT,
    LOCK_GOAL,
    LOCKS,
    OPEN_DOWN,
    OPEN_RIGHT,
    RIGHT,
    ROW_STRIPES,
    SCORE_GOAL,
    SPREADER_GOAL,
    SPREADERS,
    WRAPPED,
    State,
    Values,
)
from ashdeck.genres.match3.levels.clearing import clear
from ashdeck.genres.match3.levels.falling import settle
from ashdeck.genres.match3.levels.kernel import is_dead, meets_goals
from ashdeck.genres.match3.levels.lines import (
    beside,
    exchange,
    gems_of,
    in_line,
    line_starts,
    nth_index,
    of_colour,
    specials_of,
)
from ashdeck.genres.match3.levels.specials import shaped, struck
from ashdeck.genres.match3.levels.wide import NONE, Cells, cell_at, count, first_index, sets_of
from ashdeck.machine.buffers import dtype_of, scalar
from ashdeck.machine.driver import Bot
from ashdeck.machine.jit import compiled_bare, inlined, subroutine
from ashdeck.machine.rng import BaseMemory, at, bot_roll

Wants = tuple[Cells, Cells, Cells]
"""The gems of a goal's colour, the cells worth a hit, and the blockers that are in a goal's way."""

# What things are worth to a bot, where any gem is worth 1.
_WANTED, _BLOCKER, _ITEM = 6, 2, 60
_STRIPE, _WRAPPER, _BOMB = 10, 18, 36
_PLACES = 128


class Memory(BaseMemory):
    trial: State = scalar(dtype_of(State))
    """A board on which to try swaps. Nothing is kept in it from one move to the next."""


@compiled_bare
def choose(state: State, values: Values, bot: Bot, memory: Memory) -> int:
    if is_dead(state):
        return WAIT
    board, style = sets_of(state), bot.style
    right, down = board[OPEN_RIGHT], board[OPEN_DOWN]
    if style not in (SKILLED, EXPERT):
        action = _any_swap(values, memory, right, down)
        if style != CASUAL:
            return action
        other, wants = _any_swap(values, memory, right, down), _wants(state, values)
        is_better = _worth(state, values, memory.trial, wants, other) > _worth(
            state, values, memory.trial, wants, action
        )
        return other if is_better else action
    wants, best_value, best = _wants(state, values), -DECISIVE, WAIT
    now = _standing(state, values, wants) if style == EXPERT else 0
    for reach, cells in (RIGHT, right), (DOWN, down):
        while cells:
            index = first_index(cells)
            cell = cell_at(index)
            cells ^= cell
            if style == EXPERT:
                value = _foreseen(state, values, memory.trial, wants, cell | cell << reach, now)
            elif reach == RIGHT:  # apart, so that each shifts by a constant
                value = _at_a_glance(state, values, memory.trial, wants, cell, RIGHT)
            else:
                value = _at_a_glance(state, values, memory.trial, wants, cell, DOWN)
            value = value * _PLACES + (index if values.play_low else _PLACES - 1 - index)
            if value > best_value or best == WAIT:
                best_value, best = value, _action(values, index, reach)
    return best


@inlined
def _action(values: Values, index: int, reach: int) -> int:
    return int(values.action_right[at(index)] if reach == RIGHT else values.action_down[at(index)])


@inlined
def _any_swap(values: Values, memory: Memory, right: Cells, down: Cells) -> int:
    skipped = bot_roll(memory, count(right) + count(down))
    if skipped < count(right):
        return _action(values, nth_index(right, skipped), RIGHT)
    return _action(values, nth_index(down, skipped - count(right)), DOWN)


@subroutine
def _wants(state: State, values: Values) -> Wants:
    board = sets_of(state)
    gems = cells = blockers = NONE
    for goal in range(values.goals):
        kind = values.goal_kind[goal]
        if not state.goal_left[goal]:
            continue
        if kind < HUES:
            gems |= of_colour(board, kind)
        if kind == JELLY_GOAL:
            cells |= board[JELLY]
        if kind == ITEM_GOAL:
            cells |= _below(board[ITEMS], values)
        if kind in (LOCK_GOAL, BLOCKER_GOAL):
            cells |= board[LOCKS]
        if kind in (CRATE_GOAL, BLOCKER_GOAL):
            blockers |= board[CRATES]
    solid = board[CRATES] | board[SPREADERS]
    # Left alone, spreaders get in the way of any goal.
    return gems, cells & ~solid, blockers | cells & solid | board[SPREADERS]


@inlined
def _below(items: Cells, values: Values) -> Cells:
    under = items << DOWN
    for rows in 1, 2, 3, 2:
        under |= under << rows * DOWN
    return under & sets_of(values)[BOARD]


@subroutine
def _worth(state: State, values: Values, trial: State, wants: Wants, action: int) -> int:
    cell, is_right = cell_at(values.swap_cell[at(action)]), values.swap_reach[at(action)] == RIGHT
    return _at_a_glance(state, values, trial, wants, cell, RIGHT if is_right else DOWN)


@inlined
def _at_a_glance(
    state: State, values: Values, trial: State, wants: Wants, cell: Cells, reach: int
) -> int:
    """What a swap's first clear is worth."""
    board, pair = sets_of(state), cell | cell << reach
    low, middle, high, gems = gems_of(board)
    colours = _swapped(low, cell, reach), _swapped(middle, cell, reach), _swapped(high, cell, reach)
    across, downward = line_starts((*colours, _swapped(gems, cell, reach)))
    hit = near = in_line(across, RIGHT) | in_line(downward, DOWN)
    if (hit | pair) & specials_of(board):
        _set_up(trial, state, pair)
        hit, near, _ = struck(sets_of(trial), sets_of(values), hit, pair)
    shaken = hit | beside(near)
    wanted = count(hit & wants[1] | shaken & wants[2]) + count(
        hit & _swapped(wants[0], cell, reach)
    )
    blockers = count(shaken & board[CRATES] | hit & board[LOCKS])
    value = count(hit & board[FILLED]) + _WANTED * wanted + _BLOCKER * blockers
    fours, crossings, fives = shaped(across, downward)
    if values.specials and fours | crossings:
        value += _BOMB if fives else _WRAPPER if crossings else _STRIPE
    return value


@inlined
def _swapped(cells: Cells, cell: Cells, reach: int) -> Cells:
    differs = (cells ^ cells >> reach) & cell
    return cells ^ differs ^ differs << reach


@subroutine
def _set_up(trial: State, state: State, pair: Cells) -> None:
    for index in range(BOARD_SETS):
        sets_of(trial)[index] = sets_of(state)[index]
    exchange(sets_of(trial), pair)


@subroutine
def _foreseen(
    state: State, values: Values, trial: State, wants: Wants, pair: Cells, now: int
) -> int:
    """What the cascade of the gems in sight is worth, and a little for each gem moved.

    `now` is the `_standing` before the swap.
    """
    _set_up(trial, state, pair)
    after = sets_of(trial)
    after[LAST_HIT] = NONE
    trial.move, trial.grown = state.move + 1, state.grown
    trial.last_chain = trial.last_cells = trial.last_points = 0
    for kind in range(SCORE_GOAL):
        trial.got[kind] = state.got[kind]
    while trial.last_chain < MAX_CHAIN and clear(trial, values, pair):
        settle(trial, values)
        pair = NONE
    trial.score = state.score + trial.last_points
    wins = meets_goals(trial, values) or (
        not values.goals and state.score < values.target_score <= trial.score
    )
    gain, is_for_score = _standing(trial, values, wants) - now, True
    for goal in range(values.goals):
        kind, done = values.goal_kind[goal], state.goal_left[goal] - trial.goal_left[goal]
        if kind != SCORE_GOAL:
            gain += done * (_ITEM if kind == ITEM_GOAL else _WANTED)
            is_for_score &= not state.goal_left[goal]
    gain += _WANTED * min(trial.got[SPREADER_GOAL] - state.got[SPREADER_GOAL], 1)
    stirred = after[LAST_HIT]
    for rows in 1, 2, 4:
        stirred |= stirred >> rows * DOWN
    moved, line = count(stirred & sets_of(values)[BOARD]), points(values, SHORTEST_LINE, 0)
    if is_for_score:
        value = 64 * (trial.last_points + gain * line // SHORTEST_LINE) + moved * line
    else:
        value = 64 * (trial.last_cells + gain) + moved * SHORTEST_LINE
        value += 16 * count(stirred & (wants[1] | beside(wants[2])))
    return value + wins * DECISIVE


@subroutine
def _standing(state: State, values: Values, wants: Wants) -> int:
    """The special gems in hand, less the blockers and the way that items have yet to go."""
    board = sets_of(state)
    worth = _STRIPE * count(board[ROW_STRIPES] | board[COLUMN_STRIPES])
    worth += _WRAPPER * count(board[WRAPPED]) + _BOMB * count(board[BOMBS])
    worth -= _BLOCKER * count(board[LOCKS]) + _WANTED * count(board[LOCKS] & wants[1])
    for hits in range(MAX_HITS if board[CRATES] else 0):
        crates = board[CRATES + hits]
        worth -= _BLOCKER * count(crates) + _WANTED * count(crates & wants[2])
    if values.items_wanted > state.got[ITEM_GOAL]:
        worth -= _WANTED * count(_below(board[ITEMS], values))
    return worth
