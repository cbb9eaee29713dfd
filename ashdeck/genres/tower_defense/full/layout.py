"""The full kernel's buffers.

The paths lie end to end on one *track*, so that one number is an enemy's place on the map.
"""

import numpy as np

from ashdeck.genres.tower_defense.layout import Defense
from ashdeck.genres.tower_defense.layout import Values as SharedValues
from ashdeck.genres.tower_defense.limits import (
    BINS,
    MAX_ALIVE,
    MAX_CORNERS,
    MAX_ENEMY_KINDS,
    MAX_GROUPS,
    MAX_LEVEL,
    MAX_PATHS,
    MAX_PIERCE,
    MAX_SLOTS,
    MAX_SPLITS,
    MAX_TOWER_KINDS,
    MAX_WAVES,
)
from ashdeck.machine.buffers import Array, array, scalar

FLYING, HIDDEN = 1, 2
SORTS = 4
"""An enemy's sort is FLYING and HIDDEN added up, where they apply."""
RANGE, RELOAD, SPLASH, PIERCE, SLOW, SLOW_TIME, BURN, BURN_TIME, SORTS_HIT = range(9)
HP, BODIES, ARMOR, SPEED, ENTERING, FIRST_TICK, LAST_TICK = range(7)
"""ARMOR and SPEED are sums weighted by HP. BODIES counts those that others leave too."""
FRONTS = SORTS * MAX_PATHS
"""A front is the enemies of one sort on one path: path * SORTS + sort."""

# What can sleep is a node: the enemies from 1, then the towers, the groups and the burns' clock.
TOWER_NODES = MAX_ALIVE + 1
GROUP_NODES = TOWER_NODES + MAX_SLOTS
BURN_NODE = GROUP_NODES + MAX_GROUPS
HEADS = BURN_NODE + 1
"""The lists begin at further nodes: one for each tick of the wheel, or for each zone."""
WHEEL = 1024
MAX_ZONES = 2 * (MAX_SLOTS * MAX_CORNERS + MAX_PATHS)
BY_TICK, BY_ZONE = range(2)


class Values(SharedValues):
    is_plain: int
    """1 if only sizes or effects keep it from the quick kernel, whose bots then play it."""
    is_mapped: int
    path_count: int
    path_named: Array = array(MAX_PATHS)
    """By letter: which of the paths it is, or -1."""
    path_from: Array = array(MAX_PATHS)
    path_to: Array = array(MAX_PATHS)
    leg_count: int
    leg_from: Array = array(MAX_CORNERS)
    leg_length: Array = array(MAX_CORNERS)
    leg_x: Array = array(MAX_CORNERS)
    leg_y: Array = array(MAX_CORNERS)
    leg_dx: Array = array(MAX_CORNERS)
    leg_dy: Array = array(MAX_CORNERS)
    slot_x: Array = array(MAX_SLOTS)
    slot_y: Array = array(MAX_SLOTS)

    stats: Array = array(MAX_TOWER_KINDS, MAX_LEVEL + 1, SORTS_HIT + 1)
    """By kind and level. SORTS_HIT has a bit for each sort."""
    cover: Array = array(MAX_SLOTS, MAX_TOWER_KINDS, MAX_LEVEL + 1, MAX_PATHS, dtype=np.int32)
    """By slot, kind and level: the length of each path that is in range."""

    enemy_sort: Array = array(MAX_ENEMY_KINDS)
    first_split: Array = array(MAX_ENEMY_KINDS)
    next_split: Array = array(MAX_SPLITS)
    first_group: Array = array(MAX_WAVES)
    next_group: Array = array(MAX_GROUPS)
    """Chains through the rows of an enemy or a wave, in table order, which end in -1."""
    inner_hp: Array = array(MAX_ENEMY_KINDS)
    """The HP of all that an enemy leaves, and that those leave."""

    # What bots know of the waves to come. These are estimates, which no rule reads.
    family: Array = array(MAX_ENEMY_KINDS, SORTS, SPEED + 1, dtype=np.float64)
    threat: Array = array(MAX_WAVES, FRONTS, LAST_TICK + 1, dtype=np.float64)


class State(Defense):
    work: int
    """Counts towards MAX_WORK."""
    last_income: int
    tower_kind: Array = array(MAX_SLOTS)
    tower_level: Array = array(MAX_SLOTS)
    tower_dealt: Array = array(MAX_SLOTS)

    # The latest wave.
    kind_kills: Array = array(MAX_ENEMY_KINDS, dtype=np.int32)
    kind_leaks: Array = array(MAX_ENEMY_KINDS, dtype=np.int32)
    fell: Array = array(BINS, dtype=np.int32)
    """The kills on each `bin_size` of path. A path's bins begin at its `path_bin`."""


class Field:
    """A wave in progress. It is no part of the state, so search never copies it."""

    now: int
    luck: int = scalar(np.uint64)
    spawn_luck: int = scalar(np.uint64)
    to_enter: int
    alive: int
    serials: int
    """The enemies of the wave's list have the first serials, and those left by others the rest."""
    nodes_used: int
    free_node: int
    is_crowded: int
    is_burning: int

    after: Array = array(2, HEADS + MAX_ZONES, dtype=np.uint16)
    before: Array = array(2, HEADS + MAX_ZONES, dtype=np.uint16)
    """The links of the lists BY_TICK and BY_ZONE. 0 ends a list."""
    ticks_used: Array = array(WHEEL // 64)

    zone_count: int
    zone_from: Array = array(MAX_ZONES, dtype=np.int32)
    zone_towers: Array = array(MAX_ZONES)
    """The track is cut wherever a range begins or ends. Sets of towers have a bit for each slot."""
    hitters: Array = array(SORTS)
    loaded: int
    alert: int
    """The towers that may have a target."""
    ready_at: Array = array(MAX_SLOTS)
    stretch_count: Array = array(MAX_SLOTS)
    stretches: Array = array(MAX_SLOTS, MAX_CORNERS, 2, dtype=np.int32)
    """By slot: the first and the last zone of each stretch in range."""
    shot_tick: Array = array(MAX_SLOTS)
    shot_place: Array = array(MAX_SLOTS)

    group_sent: Array = array(MAX_GROUPS, dtype=np.int32)
    group_serial: Array = array(MAX_GROUPS, dtype=np.int32)
    group_due: Array = array(MAX_GROUPS, dtype=np.int32)

    kind: Array = array(TOWER_NODES, dtype=np.uint8)
    path: Array = array(TOWER_NODES, dtype=np.uint8)
    zone: Array = array(TOWER_NODES, dtype=np.uint16)
    serial: Array = array(TOWER_NODES, dtype=np.int32)
    hp: Array = array(TOWER_NODES, dtype=np.int32)
    place: Array = array(TOWER_NODES, dtype=np.int32)
    since: Array = array(TOWER_NODES, dtype=np.int32)
    """The tick on which it was at `place`."""
    slow_speed: Array = array(TOWER_NODES, dtype=np.int16)
    slow_until: Array = array(TOWER_NODES, dtype=np.int32)
    burn: Array = array(TOWER_NODES, dtype=np.int32)
    burn_until: Array = array(TOWER_NODES, dtype=np.int32)
    burner: Array = array(TOWER_NODES, dtype=np.uint8)

    ranks: Array = array(MAX_PIERCE + 2)
    listed: Array = array(max(MAX_ZONES, MAX_ALIVE + MAX_PIERCE + 2))
    """Room to sort in: the track's cuts, or those whom a shot or a burn hurts."""
