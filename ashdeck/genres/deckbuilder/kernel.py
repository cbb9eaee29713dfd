"""The deckbuilder's kernel. docs/games/deckbuilder.md states the same order of effects in words.

An action is a slot of the hand to play, END_TURN, or FIRST_TAKE plus a slot of the reward on offer.
END_TURN also declines a reward, so any script that ends its turns finishes a run.
"""

from typing import Any

import numpy as np

from ashdeck.genres.deckbuilder.layout import END_TURN, FIRST_TAKE, MAX_HAND, State, Values
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import LOSS, PLAYING, TIMEOUT, WIN, fill_column
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import MODULUS, MULTIPLIER, at, begin, reseed, roll

_BLOCK = 16
"""Piles are copied this many cards at a time, which takes no loop. It divides MAX_DECK."""


@compiled
def reset(state: State, values: Values, seed: int) -> None:
    begin(state, seed)
    state.fight = state.earlier_turns = state.dealt = state.played = 0
    state.in_offer = state.in_taken = 0
    state.player_hp = values.player_hp
    _start_fight(state, values)


@compiled
def step(state: State, values: Values, action: int) -> None:
    if can_play(state, values, action):
        _play(state, values, action)
    elif action < END_TURN or action >= FIRST_TAKE + state.in_offer:
        return
    elif state.in_offer == 0:
        _end_turn(state, values)
    if state.enemy_hp == 0:
        _after_fight(state, values, action)


@compiled
def legal(state: State, values: Values, moves: Array) -> int:
    count = 0
    for slot in range(state.in_hand):
        moves[count] = slot
        count += can_play(state, values, slot)
    for slot in range(state.in_offer):
        moves[count + slot] = FIRST_TAKE + slot
    moves[count + state.in_offer] = END_TURN
    return count + state.in_offer + 1


@inlined
def likeness(state: State, values: Values, action: int) -> int:
    """Equal cards in a hand are one move."""
    return -1 - state.hand[action] if 0 <= action < state.in_hand else action


@compiled
def resample(state: State, values: Values, seat: int, seed: int) -> None:
    """The draw pile is sorted first, so that nothing of its true order survives the shuffle."""
    for size in range(1, state.in_draw):
        card, place = state.draw[size], size
        while place and state.draw[place - 1] > card:
            state.draw[place] = state.draw[place - 1]
            place -= 1
        state.draw[place] = card
    reseed(state, seed)
    _shuffle(state, values)


@inlined
def measure(state: State, values: Values, table: Array, column: int) -> None:
    won = state.result == WIN
    margin = state.player_hp if won else state.dealt - values.run_hp
    cleared = state.fight + int(won)
    turns = state.earlier_turns + state.turn
    metrics = turns, margin, state.player_hp, state.played, values.reward_gold * cleared, cleared
    fill_column(table, column, metrics)


@inlined
def can_play(state: State, values: Values, slot: int) -> bool:
    return (
        at(slot) < at(state.in_hand)
        and values.cards_cost[state.hand[at(slot)]] <= state.energy
        and state.plays_left > 0
    )


@inlined
def card_damage(state: State, values: Values, card: int) -> int:
    """What a card would deal now, over all its hits and before the enemy's block."""
    damage = values.cards_damage[card]
    if values.has_effects:
        hit = _hit(values, damage, state.strength, state.weak, state.enemy_vulnerable)
        return hit * values.cards_hits[card]
    return damage


@inlined
def enemy_damage(state: State, values: Values) -> int:
    """What the enemy intends to deal, over all its hits and before the player's block."""
    attack = values.move_attack[at(state.move)]
    if values.has_effects:
        hit = _hit(values, attack, state.enemy_strength, state.enemy_weak, state.vulnerable)
        return hit * values.move_hits[at(state.move)]
    return attack


@inlined
def _hit(values: Values, base: int, strength: int, weak: int, vulnerable: int) -> int:
    damage = base + strength if base else 0
    if weak:
        damage = damage * (100 - values.weak_percent) // 100
    if vulnerable:
        damage = damage * (100 + values.vulnerable_percent) // 100
    return damage


@inlined
def _shuffle(state: State, values: Values) -> None:
    """Gives what `roll` would, but no card waits for a division, or for the last one's modulus."""
    rng: Any = np.int64(state.rng)
    folded = rng
    for size in range(state.in_draw, 1, -1):
        product = folded * MULTIPLIER
        folded = (product & MODULUS) + (product >> 31)
        rng = folded - MODULUS if folded >= MODULUS else folded
        quotient = rng * values.inverses[at(size)] >> values.shifts[at(size)]
        here, there = at(size - 1), at(rng - quotient * size)
        state.draw[here], state.draw[there] = state.draw[there], state.draw[here]
    state.rng = rng


@inlined
def _fill_draw_pile(state: State, cards: Array, count: int) -> None:
    start = 0
    while start < count:
        for index in range(_BLOCK):
            state.draw[at(start + index)] = cards[at(start + index)]
        start += _BLOCK


@inlined
def _draw(state: State, values: Values, count: int) -> None:
    held, left = state.in_hand, state.in_draw
    state.in_hand = min(held + min(count, left + state.in_discard), values.hand_limit)
    for slot in range(held, state.in_hand):
        if left == 0:
            left = state.in_draw = state.in_discard
            _fill_draw_pile(state, state.discard, left)
            state.in_discard = 0
            _shuffle(state, values)
        left -= 1
        state.hand[at(slot)] = state.draw[at(left)]
    state.in_draw = left


@inlined
def _discard_hand(state: State) -> None:
    size, held = state.in_discard, state.in_hand
    for slot in range(MAX_HAND):  # as in `_play`
        if slot == held:
            break
        state.discard[at(size + slot)] = state.hand[slot]
    state.in_discard = size + held
    state.in_hand = 0


@inlined
def _start_fight(state: State, values: Values) -> None:
    state.turn = state.in_hand = state.in_discard = state.in_exhausted = 0
    state.strength = state.vulnerable = state.weak = state.enemy_block = state.enemy_poison = 0
    state.enemy_strength = state.enemy_vulnerable = state.enemy_weak = 0
    state.enemy_hp = values.fight_hp[at(state.fight)]
    state.move = values.first_move[at(state.fight)]
    state.in_draw = values.deck_size + state.in_taken
    _fill_draw_pile(state, values.deck, values.deck_size)
    for index in range(state.in_taken):
        state.draw[at(values.deck_size + index)] = state.taken[at(index)]
    _shuffle(state, values)
    _start_turn(state, values)
    if values.enemy_first:
        _enemy_moves(state, values)


@inlined
def _start_turn(state: State, values: Values) -> None:
    state.turn += 1
    state.energy = values.energy_max
    state.block = 0
    state.plays_left = values.play_limit
    _draw(state, values, values.hand_size)


@inlined
def _play(state: State, values: Values, slot: int) -> None:
    card = state.hand[at(slot)]
    state.in_hand = held = state.in_hand - 1
    for moved in range(MAX_HAND - 1):  # a fixed length is unrolled, and not vectorised
        if moved == held - slot:
            break
        state.hand[at(slot + moved)] = state.hand[at(slot + moved + 1)]
    state.energy -= values.cards_cost[card]
    state.plays_left -= 1
    state.played += 1
    state.block += values.cards_block[card]
    damage = card_damage(state, values, card)
    if values.has_effects:
        blocked = min(damage, state.enemy_block)
        state.enemy_block -= blocked
        damage -= blocked
        _card_effects(state, values, card)
    # The card lands last, so that it cannot draw itself.
    if values.has_effects and values.cards_exhaust[card]:
        state.exhausted[at(state.in_exhausted)] = card
        state.in_exhausted += 1
    else:
        state.in_discard = size = state.in_discard + 1
        state.discard[at(size - 1)] = card
    _wound(state, damage)


@subroutine
def _card_effects(state: State, values: Values, card: int) -> None:
    state.energy += values.cards_energy[card]
    state.player_hp = min(values.player_hp, state.player_hp + values.cards_heal[card])
    state.strength += values.cards_strength[card]
    state.enemy_poison += values.cards_poison[card]
    state.enemy_vulnerable += values.cards_vulnerable[card]
    state.enemy_weak += values.cards_weak[card]
    if values.cards_draw[card]:
        _draw(state, values, values.cards_draw[card])


@inlined
def _wound(state: State, damage: int) -> None:
    damage = min(damage, state.enemy_hp)
    state.enemy_hp -= damage
    state.dealt += damage


@inlined
def _end_turn(state: State, values: Values) -> None:
    _discard_hand(state)
    if state.enemy_poison:
        _wound(state, state.enemy_poison)
        state.enemy_poison -= 1
        if state.enemy_hp == 0:
            return
    _enemy_moves(state, values)
    if state.result != PLAYING:
        return
    if state.turn >= values.turn_limit:
        state.player_hp = max(0, state.player_hp - values.punish_hp)
        state.result = TIMEOUT
    else:
        _start_turn(state, values)


@inlined
def _enemy_moves(state: State, values: Values) -> None:
    state.player_hp = max(0, state.player_hp - max(0, enemy_damage(state, values) - state.block))
    if state.player_hp == 0:
        state.result = LOSS
    elif values.has_effects:
        move = at(state.move)
        state.enemy_block = values.move_block[move]
        state.enemy_strength += values.move_strength[move]
        state.enemy_vulnerable = max(0, state.enemy_vulnerable - 1)
        state.enemy_weak = max(0, state.enemy_weak - 1)
        state.vulnerable = max(0, state.vulnerable - 1) + values.move_vulnerable[move]
        state.weak = max(0, state.weak - 1) + values.move_weak[move]
        state.move += 1
        if state.move == values.first_move[at(state.fight + 1)]:
            state.move = values.first_move[at(state.fight)]


@subroutine
def _after_fight(state: State, values: Values, action: int) -> None:
    """`action` has won the fight, or chooses its reward."""
    if state.fight + 1 == values.fights:
        state.result = WIN
        return
    if state.in_offer == 0:
        _rest_and_offer(state, values)
    else:
        if action != END_TURN:
            state.taken[at(state.in_taken)] = state.offer[at(action - FIRST_TAKE)]
            state.in_taken += 1
        state.in_offer = 0
    if state.in_offer == 0:  # in one place, since each call would compile to another copy
        state.fight += 1
        state.earlier_turns += state.turn
        _start_fight(state, values)


@inlined
def _rest_and_offer(state: State, values: Values) -> None:
    """Offer different cards, each drawn with a chance in proportion to its reward weight."""
    _discard_hand(state)
    state.player_hp = min(values.player_hp, state.player_hp + values.rest_heal)
    weight_left = values.reward_weight
    while state.in_offer < values.reward_choices and weight_left:
        ticket, card = roll(state, weight_left), -1
        while ticket >= 0:
            card += 1
            weight = values.cards_reward_weight[at(card)]
            for slot in range(state.in_offer):
                if state.offer[at(slot)] == card:
                    weight = 0
            ticket -= weight
        state.offer[at(state.in_offer)] = card
        state.in_offer += 1
        weight_left -= values.cards_reward_weight[at(card)]
