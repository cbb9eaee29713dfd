"""The auto-battler's sizes, action codes and buffers.

A piece is a unit at a star rank, coded as `kind * STARS + stars - 1`. The pool is a bag with one
entry for each copy that the shop may offer, so a draw takes constant time.
"""

import numpy as np

from ashdeck.machine.buffers import Array, BaseValues, array
from ashdeck.machine.rng import BaseState

MAX_KINDS = 24
MAX_TRAITS = 12
MAX_COPIES = 60
MAX_SHOP = 8
MAX_BENCH = 10
MAX_FIELD = 10
MAX_GIFTS = 2
"""Too few to combine."""
STARS = 3
COPIES = (1, 3, 9)
"""The copies in a piece of one, two and three stars."""

FIGHT, REROLL, LEVEL, BUY = range(4)
FIELD = BUY + MAX_SHOP
BENCH = FIELD + MAX_BENCH
SELL = BENCH + MAX_FIELD


class Values(BaseValues):
    top_level: int
    piece_kind: Array = array(MAX_KINDS * STARS, dtype=np.uint8)
    piece_trait: Array = array(MAX_KINDS * STARS, dtype=np.uint8)
    piece_copies: Array = array(MAX_KINDS * STARS, dtype=np.uint8)
    piece_power: Array = array(MAX_KINDS * STARS, 2)
    """Without and with the bonus of its trait."""
    gifts: int
    gift_kind: Array = array(MAX_GIFTS)
    """The units held from the start, which come from outside the pool. Only card power has any."""


class State(BaseState):
    round_number: int
    actions_left: int
    hp: int
    gold: int
    earned: int
    spent: int
    """Less what sales gave back."""
    level: int
    streak: int
    """Wins in a row, or minus the losses in a row."""
    rounds_won: int
    interest: int
    rerolls: int
    bought: int
    combined: int
    last_enemy: int
    power: int
    weakest: int
    """The slot of the field that adds the least power."""
    weakest_power: int
    fielded_kinds: int
    """One bit a kind."""
    in_pool: int
    in_shop: int
    in_bench: int
    in_field: int
    shop: Array = array(MAX_SHOP, dtype=np.uint8)
    bench: Array = array(MAX_BENCH, dtype=np.uint8)
    field: Array = array(MAX_FIELD, dtype=np.uint8)
    owned: Array = array(MAX_KINDS, dtype=np.uint8)
    """Copies of each kind on the bench and the field."""
    pool: Array = array(MAX_KINDS * MAX_COPIES, dtype=np.uint8)
