"""Tower defense's buffers, their capacities and their units.

A tick is a hundredth of a second, and a place on the path is in ten-thousandths of a cell. So a
speed stored in hundredths of a cell a second is also the distance walked in one tick.
"""

from ashdeck.machine.buffers import Array, BaseValues, array
from ashdeck.machine.rng import BaseState

MAX_WAVES = 100
MAX_WAVE_SIZE = 200
MAX_ENEMY_KINDS = 100
MAX_TOWER_KINDS = 12
MAX_SLOTS = 16
MAX_LEVEL = 10

CELL = 10_000
TENTH_OF_CELL = CELL // 10
TARGETING = ("first", "strongest", "nearest")
FIRST, STRONGEST, NEAREST = range(3)


class Values(BaseValues):
    path_end: int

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


class State(BaseState):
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
    tower_kind: Array = array(MAX_SLOTS)
    tower_level: Array = array(MAX_SLOTS)
    """0 for an empty slot."""
    tower_dealt: Array = array(MAX_SLOTS)

    # The latest wave. Only the first `wave_size` enemies mean anything.
    wave_size: int
    enemy_kind: Array = array(MAX_WAVE_SIZE)
    enemy_hp: Array = array(MAX_WAVE_SIZE)
    enemy_spawn: Array = array(MAX_WAVE_SIZE)
    enemy_speed: Array = array(MAX_WAVE_SIZE)
    enemy_fell: Array = array(MAX_WAVE_SIZE)
    """Where it died, or the end of the path if it leaked."""
    tower_wake: Array = array(MAX_SLOTS)
