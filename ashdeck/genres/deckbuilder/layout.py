"""The deckbuilder's buffers, and the sizes that they are built for."""

import numpy as np

from ashdeck.machine.buffers import Array, BaseValues, array
from ashdeck.machine.rng import BaseState

MAX_CARD_KINDS = 250
MAX_DECK = 256
MAX_HAND = 20
MAX_OFFER = 5
MAX_ENEMIES = 30
MAX_INTENTS = 200
PILES = ("hand", "draw", "discard", "exhausted")

END_TURN = MAX_HAND
FIRST_TAKE = END_TURN + 1


class Values(BaseValues):
    has_effects: int
    """0 if no card has an effect and there is no table of enemies, so those steps are skipped."""
    fights: int
    run_hp: int
    """The HP of all enemies together."""
    reward_weight: int
    """The sum of the cards' reward weights."""
    turn_damage: int
    """For bots: about what the starting deck deals in a turn."""
    deck_size: int
    deck: Array = array(MAX_DECK, dtype=np.uint8)
    inverses: Array = array(MAX_DECK + 1)
    shifts: Array = array(MAX_DECK + 1)
    """For a pile's size: x // size is x * inverses[size] >> shifts[size], if x is below 2^31."""

    fight_hp: Array = array(MAX_ENEMIES)
    first_move: Array = array(MAX_ENEMIES + 1)
    """Fight n cycles through the moves from first_move[n] up to first_move[n + 1]."""
    move_attack: Array = array(MAX_INTENTS + MAX_ENEMIES)
    move_hits: Array = array(MAX_INTENTS + MAX_ENEMIES)
    move_block: Array = array(MAX_INTENTS + MAX_ENEMIES)
    move_strength: Array = array(MAX_INTENTS + MAX_ENEMIES)
    move_vulnerable: Array = array(MAX_INTENTS + MAX_ENEMIES)
    move_weak: Array = array(MAX_INTENTS + MAX_ENEMIES)


class State(BaseState):
    turn: int
    energy: int
    block: int
    player_hp: int
    enemy_hp: int
    plays_left: int
    move: int
    """What the enemy intends: an index of the `move_` arrays."""
    in_hand: int
    in_draw: int

    in_discard: int
    in_exhausted: int
    strength: int
    vulnerable: int
    weak: int
    enemy_block: int
    enemy_poison: int
    enemy_strength: int
    enemy_vulnerable: int
    enemy_weak: int

    fight: int
    """Counted from 0. It moves on when the next fight begins, after the reward."""
    earlier_turns: int
    dealt: int
    played: int
    in_offer: int
    """Above 0 exactly while a reward is being chosen."""
    in_taken: int

    hand: Array = array(MAX_HAND, dtype=np.uint8)
    draw: Array = array(MAX_DECK, dtype=np.uint8)
    """Its top card is its last."""
    discard: Array = array(MAX_DECK, dtype=np.uint8)
    exhausted: Array = array(MAX_DECK, dtype=np.uint8)
    offer: Array = array(MAX_OFFER, dtype=np.uint8)
    taken: Array = array(MAX_ENEMIES, dtype=np.uint8)


def pile(state: State, name: str) -> list[int]:
    return getattr(state, name)[: getattr(state, f"in_{name}")].tolist()
