"""A level's state and values. Both hold the board as sets of cells, named by the indices here.

A cell is bit `11 * row + column`. The eleventh column is in no set, so no line runs round the edge.
"""

import numpy as np

from ashdeck.genres.match3.codes import (
    COLOURS,
    GOAL_KINDS,
    MAX_GOALS,
    MAX_HITS,
    MAX_JELLY,
    MAX_SIDE,
)
from ashdeck.genres.match3.kernel import Counters
from ashdeck.genres.match3.levels.wide import Cells, Constant, sets_field
from ashdeck.machine.buffers import Array, BaseValues, array

RIGHT, DOWN = 1, MAX_SIDE + 1
BITS = MAX_SIDE * DOWN
GRID: Cells = Constant(sum((1 << MAX_SIDE) - 1 << row * DOWN for row in range(MAX_SIDE)))
MAX_ACTIONS = 1 + 2 * MAX_SIDE * (MAX_SIDE - 1)

# What moves with a piece. LOW, MIDDLE and HIGH are the bits of a gem's colour.
FILLED, LOW, MIDDLE, HIGH, ROW_STRIPES, COLUMN_STRIPES, WRAPPED, BOMBS, ITEMS = range(9)
PRIMED = 9
"""Wrapped gems that have burst once, and burst again after the fall: widely, if still WRAPPED."""
FRESH = 10
"""Gems that have fallen in, and have no colour yet."""
MOVING_SETS = 11

# What stays in its cell. JELLY + n holds more than n layers, and CRATES + n more than n hits.
LOCKS, SPREADERS, JELLY = range(MOVING_SETS, MOVING_SETS + 3)
CRATES = JELLY + MAX_JELLY
BOARD_SETS = CRATES + MAX_HITS

# The state's further sets: the swaps on offer, and the cells that this move and this game have hit.
OPEN_RIGHT, OPEN_DOWN, LAST_HIT, EVER_HIT = range(BOARD_SETS, BOARD_SETS + 4)

# The values' further sets. Their first ones are the opening position, less the colours of DEALT.
BOARD, DEALT, TOPS, EXITS, UNDER_HOLES, ROWS = range(BOARD_SETS, BOARD_SETS + 6)
COLUMNS = ROWS + MAX_SIDE

HUES = len(COLOURS)
"""The kinds of goal begin with the colours."""
JELLY_GOAL, CRATE_GOAL, LOCK_GOAL, SPREADER_GOAL, BLOCKER_GOAL, ITEM_GOAL, SCORE_GOAL = range(
    HUES, len(GOAL_KINDS)
)
GOAL_ROOM = MAX_GOALS + 1
"""With `targetScore` as a last one."""


class Values(BaseValues):
    sets: Array = sets_field(COLUMNS + MAX_SIDE)
    above: Array = array(BITS, dtype=np.uint8)
    """For a cell of UNDER_HOLES, the cell from which gems drop to it."""
    swap_cell: Array = array(MAX_ACTIONS, dtype=np.uint8)
    """The left or upper cell of each action's swap."""
    swap_reach: Array = array(MAX_ACTIONS, dtype=np.uint8)
    """RIGHT or DOWN."""
    action_right: Array = array(BITS, dtype=np.uint8)
    action_down: Array = array(BITS, dtype=np.uint8)
    weight_sums: Array = array(HUES)
    """Of the colours up to each."""
    is_weighted: int
    goals: int
    goal_kind: Array = array(GOAL_ROOM)
    goal_need: Array = array(GOAL_ROOM)
    goal_grows: Array = array(GOAL_ROOM)
    """1 for all the spreaders, which are more whenever one grows."""
    goal_colours: int
    """A bit for each colour that a goal counts."""
    items_wanted: int
    items_at_once: int


class State(Counters):
    sets: Array = sets_field(EVER_HIT + 1)
    got: Array = array(len(GOAL_KINDS))
    """What has been cleared, by kind of goal. Colours that no goal names are not counted."""
    goal_left: Array = array(GOAL_ROOM)
    grown: int
    """Gems that spreaders have taken."""
    specials_made: int
