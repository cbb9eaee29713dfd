"""The auto-battler's sizes, action codes and buffers.

A piece is a unit at a star rank, coded as `kind * STARS + stars - 1`. The pool is a bag with one
entry for each copy that the shop may offer, so a draw takes constant time.
"""

import numpy as np

from ashdeck.machine.buffers import Array, array
from ashdeck.machine.rng import BaseState

MAX_KINDS = 24
MAX_TRAITS = 12
MAX_COPIES = 60
MAX_SHOP = 8
MAX_BENCH = 10
MAX_FIELD = 10
STARS = 3
COPIES = (1, 3, 9)
"""The copies in a piece of one, two and three stars."""

FIGHT, REROLL, LEVEL, BUY = range(4)
FIELD = BUY + MAX_SHOP
BENCH = FIELD + MAX_BENCH
SELL = BENCH + MAX_FIELD


class Values:
    rounds: int
    player_hp: int
    enemy_power: int
    enemy_step: int
    luck_permille: int
    loss_damage: int
    rout_damage: int
    start_gold: int
    income: int
    win_gold: int
    interest_step: int
    interest_cap: int
    win_streak_cap: int
    loss_streak_cap: int
    shop_size: int
    reroll_cost: int
    bench_size: int
    star_permille: int
    start_level: int
    top_level: int
    level_cost: int
    level_cost_step: int
    action_limit: int
    units_rows: int
    units_cost: Array = array(MAX_KINDS)
    units_copies: Array = array(MAX_KINDS)
    units_level: Array = array(MAX_KINDS)
    traits_size: Array = array(MAX_TRAITS)
    traits_bonus_permille: Array = array(MAX_TRAITS)
    piece_kind: Array = array(MAX_KINDS * STARS, dtype=np.uint8)
    piece_trait: Array = array(MAX_KINDS * STARS, dtype=np.uint8)
    piece_copies: Array = array(MAX_KINDS * STARS, dtype=np.uint8)
    piece_power: Array = array(MAX_KINDS * STARS, 2)
    """Without and with the bonus of its trait."""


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
