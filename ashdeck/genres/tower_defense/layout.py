"""The buffers of the quick kernel, and the fields that the full kernel shares with it."""

from typing import TYPE_CHECKING

from ashdeck.genres.tower_defense.limits import (
    MAX_ENEMY_KINDS,
    MAX_LEVEL,
    MAX_PATHS,
    MAX_SLOTS,
    MAX_TOWER_KINDS,
    MAX_WAVES,
    QUICK_SLOTS,
    QUICK_WAVE_SIZE,
)
from ashdeck.machine.buffers import Array, BaseValues, array
from ashdeck.machine.rng import BaseState


class Values(BaseValues):
    path_end: int
    bin_size: int
    path_bin: Array = array(MAX_PATHS)
    """By path: the first of its bins."""
    slot_count: int
    wave_cycle: int
    """The waves start over after this many."""
    wave_size: Array = array(MAX_WAVES)
    """By wave of that cycle: the enemies that enter."""

    pool_size: int
    pool_kind: Array = array(MAX_ENEMY_KINDS)
    """The enemies that can be drawn, in table order. Each wave draws from a prefix."""
    pool_ticket: Array = array(MAX_ENEMY_KINDS)
    """Their running total of weights."""
    wave_tickets: Array = array(MAX_WAVES)
    wave_mean_hp: Array = array(MAX_WAVES)
    wave_mean_armor: Array = array(MAX_WAVES)
    wave_mean_spacing: Array = array(MAX_WAVES)
    """By row of the waves table; the means are what a player can tell from its preview."""
    top_level: Array = array(MAX_TOWER_KINDS)
    price: Array = array(MAX_TOWER_KINDS, MAX_LEVEL + 1)
    """By kind and present level: the gold for the next level, where level 0 is an empty slot."""
    power: Array = array(MAX_TOWER_KINDS, MAX_LEVEL + 1)
    """By kind and level: the damage of a hit, before jitter and armor."""
    slot_place: Array = array(MAX_SLOTS)
    reach_from: Array = array(MAX_SLOTS, MAX_TOWER_KINDS)
    reach_to: Array = array(MAX_SLOTS, MAX_TOWER_KINDS)
    """By slot and kind: the stretch of path in range, both ends included. It may be empty."""
    coverage: Array = array(MAX_SLOTS, MAX_TOWER_KINDS)
    """That stretch's length over the reload time: the shots at one passing enemy, scaled."""
    gift_kind: Array = array(MAX_SLOTS)
    gift_level: Array = array(MAX_SLOTS)
    """By slot: the tower that stands there from the start. Only card power gives any."""


class Defense(BaseState):
    """What both kernels count. Each adds its own arrays of towers."""

    wave: int
    """The waves fought so far."""
    lives: int
    gold: int
    earned: int
    purchases: int
    spawned: int
    kills: int
    leaks: int
    leak_damage: int
    spawned_hp: int
    leaked_hp: int
    dealt: int
    if TYPE_CHECKING:
        tower_kind: Array
        tower_level: Array
        tower_dealt: Array


class State(Defense):
    tower_kind: Array = array(QUICK_SLOTS)
    tower_level: Array = array(QUICK_SLOTS)
    """0 for an empty slot."""
    tower_dealt: Array = array(QUICK_SLOTS)

    # The latest wave. Only the first `wave_size` enemies mean anything.
    wave_size: int
    enemy_kind: Array = array(QUICK_WAVE_SIZE)
    enemy_hp: Array = array(QUICK_WAVE_SIZE)
    enemy_spawn: Array = array(QUICK_WAVE_SIZE)
    enemy_speed: Array = array(QUICK_WAVE_SIZE)
    enemy_fell: Array = array(QUICK_WAVE_SIZE)
    """Where it died, or the end of the path if it leaked."""
    tower_wake: Array = array(QUICK_SLOTS)
