"""The deckbuilder's rules. docs/games/deckbuilder.md states the same order of effects in words.

An action is a slot of the hand to play, END_TURN, or FIRST_TAKE plus a slot of the reward on offer.
END_TURN also declines a reward, so any script that ends its turns finishes a run.
"""

from ashdeck.genres.deckbuilder.layout import END_TURN, FIRST_TAKE, Rules, State
from ashdeck.machine.driver import LOSS, PLAYING, TIMEOUT, WIN
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import at, begin, minstd, remainder, roll


@compiled
def reset(state: State, rules: Rules, seed: int) -> None:
    begin(state, seed)
    state.fight = state.earlier_turns = state.dealt = state.played = 0
    state.in_offer = state.in_taken = 0
    state.player_hp = rules.player_hp
    _start_fight(state, rules)


@compiled
def step(state: State, rules: Rules, action: int) -> None:
    if action < END_TURN:
        if can_play(state, rules, action):
            _play(state, rules, action)
    elif state.in_offer:
        if action == END_TURN:
            _next_fight(state, rules)
        elif action - FIRST_TAKE < state.in_offer:
            state.taken[at(state.in_taken)] = state.offer[at(action - FIRST_TAKE)]
            state.in_taken += 1
            _next_fight(state, rules)
    elif action == END_TURN:
        _end_turn(state, rules)


@inlined
def measure(state: State, rules: Rules) -> tuple[int, ...]:
    won = state.result == WIN
    margin = state.player_hp if won else state.dealt - rules.run_hp
    cleared = state.fight + int(won)
    turns = state.earlier_turns + state.turn
    return turns, margin, state.player_hp, state.played, rules.reward_gold * cleared, cleared


@inlined
def can_play(state: State, rules: Rules, slot: int) -> bool:
    return (
        at(slot) < at(state.in_hand)
        and rules.cards_cost[state.hand[at(slot)]] <= state.energy
        and state.plays_left > 0
    )


@inlined
def card_damage(state: State, rules: Rules, card: int) -> int:
    """What a card would deal now, over all its hits and before the enemy's block."""
    damage = rules.cards_damage[card]
    if rules.has_effects:
        hit = _hit(rules, damage, state.strength, state.weak, state.enemy_vulnerable)
        return hit * rules.cards_hits[card]
    return damage


@inlined
def enemy_damage(state: State, rules: Rules) -> int:
    """What the enemy intends to deal, over all its hits and before the player's block."""
    attack = rules.move_attack[at(state.move)]
    if rules.has_effects:
        hit = _hit(rules, attack, state.enemy_strength, state.enemy_weak, state.vulnerable)
        return hit * rules.move_hits[at(state.move)]
    return attack


@inlined
def _hit(rules: Rules, base: int, strength: int, weak: int, vulnerable: int) -> int:
    damage = base + strength if base else 0
    if weak:
        damage = damage * (100 - rules.weak_percent) // 100
    if vulnerable:
        damage = damage * (100 + rules.vulnerable_percent) // 100
    return damage


@inlined
def _shuffle(state: State) -> None:
    rng = state.rng
    for index in range(state.in_draw - 1, 0, -1):
        rng = minstd(rng)
        here, there = at(index), at(remainder(rng, index + 1))
        state.draw[here], state.draw[there] = state.draw[there], state.draw[here]
    state.rng = rng


@inlined
def _draw(state: State, rules: Rules, count: int) -> None:
    held, left = state.in_hand, state.in_draw
    state.in_hand = min(held + min(count, left + state.in_discard), rules.hand_limit)
    for slot in range(held, state.in_hand):
        if left == 0:
            left = state.in_draw = state.in_discard
            for index in range(left):
                state.draw[at(index)] = state.discard[at(index)]
            state.in_discard = 0
            _shuffle(state)
        left -= 1
        state.hand[at(slot)] = state.draw[at(left)]
    state.in_draw = left


@inlined
def _discard_hand(state: State) -> None:
    size = state.in_discard
    for slot in range(state.in_hand):
        state.discard[at(size)] = state.hand[at(slot)]
        size += 1
    state.in_discard = size
    state.in_hand = 0


@inlined
def _start_fight(state: State, rules: Rules) -> None:
    state.turn = state.in_hand = state.in_discard = state.in_exhausted = 0
    state.strength = state.vulnerable = state.weak = state.enemy_block = state.enemy_poison = 0
    state.enemy_strength = state.enemy_vulnerable = state.enemy_weak = 0
    state.enemy_hp = rules.fight_hp[at(state.fight)]
    state.move = rules.first_move[at(state.fight)]
    state.in_draw = rules.deck_size + state.in_taken
    for index in range(rules.deck_size):
        state.draw[at(index)] = rules.deck[at(index)]
    for index in range(state.in_taken):
        state.draw[at(rules.deck_size + index)] = state.taken[at(index)]
    _shuffle(state)
    _start_turn(state, rules)
    if rules.enemy_first:
        _enemy_moves(state, rules)


@inlined
def _start_turn(state: State, rules: Rules) -> None:
    state.turn += 1
    state.energy = rules.energy_max
    state.block = 0
    state.plays_left = rules.play_limit
    _draw(state, rules, rules.hand_size)


@inlined
def _play(state: State, rules: Rules, slot: int) -> None:
    card = state.hand[at(slot)]
    state.in_hand -= 1
    for index in range(slot, state.in_hand):
        state.hand[at(index)] = state.hand[at(index + 1)]
    state.energy -= rules.cards_cost[card]
    state.plays_left -= 1
    state.played += 1
    state.block += rules.cards_block[card]
    damage, exhausts = card_damage(state, rules, card), 0
    if rules.has_effects:
        blocked = min(damage, state.enemy_block)
        state.enemy_block -= blocked
        damage -= blocked
        exhausts = rules.cards_exhaust[card]
        _card_effects(state, rules, card)
    _wound(state, damage)
    # The card lands last, so that it cannot draw itself.
    if exhausts:
        state.exhausted[at(state.in_exhausted)] = card
        state.in_exhausted += 1
    else:
        state.discard[at(state.in_discard)] = card
        state.in_discard += 1
    if state.enemy_hp == 0:
        _win_fight(state, rules)


@subroutine
def _card_effects(state: State, rules: Rules, card: int) -> None:
    state.energy += rules.cards_energy[card]
    state.player_hp = min(rules.player_hp, state.player_hp + rules.cards_heal[card])
    state.strength += rules.cards_strength[card]
    state.enemy_poison += rules.cards_poison[card]
    state.enemy_vulnerable += rules.cards_vulnerable[card]
    state.enemy_weak += rules.cards_weak[card]
    if rules.cards_draw[card]:
        _draw(state, rules, rules.cards_draw[card])


@inlined
def _wound(state: State, damage: int) -> None:
    damage = min(damage, state.enemy_hp)
    state.enemy_hp -= damage
    state.dealt += damage


@inlined
def _end_turn(state: State, rules: Rules) -> None:
    _discard_hand(state)
    if state.enemy_poison:
        _wound(state, state.enemy_poison)
        state.enemy_poison -= 1
        if state.enemy_hp == 0:
            _win_fight(state, rules)
            return
    _enemy_moves(state, rules)
    if state.result != PLAYING:
        return
    if state.turn >= rules.turn_limit:
        state.player_hp = max(0, state.player_hp - rules.punish_hp)
        state.result = TIMEOUT
    else:
        _start_turn(state, rules)


@inlined
def _enemy_moves(state: State, rules: Rules) -> None:
    state.player_hp = max(0, state.player_hp - max(0, enemy_damage(state, rules) - state.block))
    if state.player_hp == 0:
        state.result = LOSS
    elif rules.has_effects:
        move = at(state.move)
        state.enemy_block = rules.move_block[move]
        state.enemy_strength += rules.move_strength[move]
        state.enemy_vulnerable = max(0, state.enemy_vulnerable - 1)
        state.enemy_weak = max(0, state.enemy_weak - 1)
        state.vulnerable = max(0, state.vulnerable - 1) + rules.move_vulnerable[move]
        state.weak = max(0, state.weak - 1) + rules.move_weak[move]
        state.move += 1
        if state.move == rules.first_move[at(state.fight + 1)]:
            state.move = rules.first_move[at(state.fight)]


@inlined
def _win_fight(state: State, rules: Rules) -> None:
    if state.fight + 1 == rules.fights:
        state.result = WIN
    else:
        _rest_and_offer(state, rules)


@subroutine
def _rest_and_offer(state: State, rules: Rules) -> None:
    """Offer different cards, each drawn with a chance in proportion to its reward weight."""
    _discard_hand(state)
    state.player_hp = min(rules.player_hp, state.player_hp + rules.rest_heal)
    weight_left = rules.reward_weight
    while state.in_offer < rules.reward_choices and weight_left:
        ticket, card = roll(state, weight_left), -1
        while ticket >= 0:
            card += 1
            weight = rules.cards_reward_weight[at(card)]
            for slot in range(state.in_offer):
                if state.offer[at(slot)] == card:
                    weight = 0
            ticket -= weight
        state.offer[at(state.in_offer)] = card
        state.in_offer += 1
        weight_left -= rules.cards_reward_weight[at(card)]
    if state.in_offer == 0:
        _next_fight(state, rules)


@subroutine
def _next_fight(state: State, rules: Rules) -> None:
    state.in_offer = 0
    state.fight += 1
    state.earlier_turns += state.turn
    _start_fight(state, rules)
