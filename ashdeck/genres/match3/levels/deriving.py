"""Works out a level's values from its packed parameters and tables alone."""

from ashdeck.genres.match3.codes import (
    COLOUR_BITS,
    CRATE,
    GEM,
    HITS_BITS,
    HOLE,
    ITEM,
    JELLY_BITS,
    LOCK_BITS,
    MAX_HITS,
    MAX_JELLY,
    MAX_SIDE,
    ROW_STRIPE,
    SPREADER,
    USUAL_WEIGHT,
)
from ashdeck.genres.match3.codes import WRAPPED as WRAPPED_GEM
from ashdeck.genres.match3.levels.buffers import (
    BLOCKER_GOAL,
    BOARD,
    COLUMNS,
    CRATES,
    DEALT,
    DOWN,
    EXITS,
    FILLED,
    GOAL_ROOM,
    HUES,
    ITEM_GOAL,
    ITEMS,
    JELLY,
    JELLY_GOAL,
    LOCKS,
    LOW,
    RIGHT,
    ROW_STRIPES,
    ROWS,
    SCORE_GOAL,
    SPREADER_GOAL,
    SPREADERS,
    TOPS,
    UNDER_HOLES,
    Values,
)
from ashdeck.genres.match3.levels.wide import NONE, Cells, Sets, cell_at, count, sets_of
from ashdeck.machine.jit import compiled_bare, subroutine


@compiled_bare
def derive(values: Values) -> None:
    _lay_out(values)
    _number_swaps(values)
    _weigh_colours(values)
    _list_goals(values)


@subroutine
def _lay_out(values: Values) -> None:
    start = sets_of(values)
    for index in range(COLUMNS + MAX_SIDE):
        start[index] = NONE
    codes = (
        values.layout_a, values.layout_b, values.layout_c, values.layout_d, values.layout_e,
        values.layout_f, values.layout_g, values.layout_h, values.layout_i, values.layout_j,
    )  # fmt: skip
    for column in range(values.width):
        last = -1
        for row in range(values.height):
            index, code = row * DOWN + column, codes[column][row]
            cell, values.above[index] = cell_at(index), 0
            if code & 15 == HOLE:
                continue
            start[ROWS + row] |= cell
            start[COLUMNS + column] |= cell
            _put(start, cell, code)
            if last < 0:
                start[TOPS] |= cell
            elif last + DOWN < index:
                start[UNDER_HOLES] |= cell
                values.above[index] = last
            last = index
        if last >= 0:
            start[EXITS] |= cell_at(last)


@subroutine
def _put(start: Sets, cell: Cells, code: int) -> None:
    piece, colour = code & 15, code >> COLOUR_BITS & 15
    start[BOARD] |= cell
    for layer in range(min(code >> JELLY_BITS & 15, MAX_JELLY)):
        start[JELLY + layer] |= cell
    for hit in range(min(code >> HITS_BITS & 15, MAX_HITS)):
        start[CRATES + hit] |= cell
    if code >> LOCK_BITS & 1:
        start[LOCKS] |= cell
    if piece != CRATE:
        start[SPREADERS if piece == SPREADER else FILLED] |= cell
    if GEM < piece <= ITEM:
        start[ROW_STRIPES + piece - ROW_STRIPE] |= cell
    if piece <= WRAPPED_GEM and not colour:
        start[DEALT] |= cell
    for bit in range(3):
        if colour and colour - 1 >> bit & 1:
            start[LOW + bit] |= cell


@subroutine
def _number_swaps(values: Values) -> None:
    action = 0
    for row in range(values.height):
        for column in range(values.width):
            index = row * DOWN + column
            if column + 1 < values.width:
                action += 1
                values.swap_cell[action], values.swap_reach[action] = index, RIGHT
                values.action_right[index] = action
            if row + 1 < values.height:
                action += 1
                values.swap_cell[action], values.swap_reach[action] = index, DOWN
                values.action_down[index] = action


@subroutine
def _weigh_colours(values: Values) -> None:
    total = values.is_weighted = 0
    for colour in range(HUES):
        weight = USUAL_WEIGHT
        for row in range(values.weights_rows):
            if values.weights_colour[row] == colour:
                weight = values.weights_weight[row]
        if colour < values.colours:
            total += weight
            values.is_weighted |= colour > 0 and weight != values.weight_sums[0]
        values.weight_sums[colour] = total


@subroutine
def _list_goals(values: Values) -> None:
    start, jelly = sets_of(values), 0
    for layer in range(MAX_JELLY):
        jelly += count(start[JELLY + layer])
    crates, locks, spreaders = count(start[CRATES]), count(start[LOCKS]), count(start[SPREADERS])
    items, blockers = count(start[ITEMS]), crates + locks + spreaders
    all_of = jelly, crates, locks, spreaders, blockers, items, values.target_score
    values.goals, values.items_at_once = values.goals_rows, max(items, 1)
    values.goal_colours = values.items_wanted = score_wanted = 0
    for goal in range(GOAL_ROOM):
        values.goal_kind[goal] = values.goal_need[goal] = values.goal_grows[goal] = 0
    for goal in range(values.goals_rows):
        kind, need = values.goals_kind[goal], values.goals_count[goal]
        if kind < HUES:
            values.goal_colours |= 1 << kind
        elif not need:
            need = all_of[kind - JELLY_GOAL]
            values.goal_grows[goal] = SPREADER_GOAL <= kind <= BLOCKER_GOAL
        if kind == ITEM_GOAL:
            values.items_wanted = max(values.items_wanted, need)
        if kind == SCORE_GOAL:
            score_wanted = max(score_wanted, need)
        values.goal_kind[goal], values.goal_need[goal] = kind, need
    if values.goals and values.target_score > score_wanted:
        values.goal_kind[values.goals] = SCORE_GOAL
        values.goal_need[values.goals] = values.target_score
        values.goals += 1
