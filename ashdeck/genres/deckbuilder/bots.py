"""The deckbuilder's bots. They see the table and the enemy's intent, never the order of a pile.

They price everything in quarters of a point of damage.
"""

from ashdeck.genres.deckbuilder.kernel import can_play, card_damage, enemy_damage
from ashdeck.genres.deckbuilder.layout import END_TURN, FIRST_TAKE, State, Values
from ashdeck.machine.buffers import Array, array
from ashdeck.machine.driver import Bot
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import BaseMemory, at, bot_roll

RANDOM, CASUAL, SKILLED, EXPERT, FIRST_SLOT_BOT = range(5)
_DAMAGE = 4
_SKILLED_HP, _EXPERT_HP, _CARRIED_HP, _LAST_HP = 2, 1, 6, 16
"""A point of the player's HP: in the last fight, with fights to come, and when it saves a life."""
_DECISIVE = 1 << 54
_SLOT, _COST, _DEALS, _BLOCKS, _EXTRA = range(5)
_TYPICAL_TURNS = 3
_WEIGHED_CARDS = 8


class Memory(BaseMemory):
    weighed: Array = array(_WEIGHED_CARDS, 5)
    """The expert's scratch paper."""


@compiled
def choose(state: State, values: Values, bot: Bot, memory: Memory) -> int:
    style = bot.style
    if state.in_offer:
        return _reward(state, values, memory, style)
    if style >= FIRST_SLOT_BOT:
        slot = style - FIRST_SLOT_BOT
        return slot if can_play(state, values, slot) else END_TURN
    if style == EXPERT:
        return _best_combination(state, values, memory)
    if style != RANDOM:
        lethal = state.enemy_hp + state.enemy_block
        for slot in range(state.in_hand):
            damage = card_damage(state, values, state.hand[at(slot)])
            if damage >= lethal and can_play(state, values, slot):
                return slot
    if style == SKILLED:
        return _best_value(state, values)
    return _any_card(state, values, memory, style == RANDOM)


@inlined
def _any_card(state: State, values: Values, memory: Memory, may_pass: bool) -> int:
    """It rolls for every card and takes back a needless roll, which is quicker than to branch."""
    action, seen = END_TURN, int(may_pass)
    for slot in range(state.in_hand if state.plays_left else 0):
        can_pay, before = values.cards_cost[state.hand[at(slot)]] <= state.energy, memory.rng
        seen += int(can_pay)
        is_picked = bot_roll(memory, seen) == 0
        memory.rng = memory.rng if can_pay else before
        action = slot if can_pay & is_picked else action
    return action


@inlined
def _best_value(state: State, values: Values) -> int:
    incoming = max(0, enemy_damage(state, values) - state.block)
    hp_worth = _CARRIED_HP if state.fight + 1 < values.fights else _SKILLED_HP
    if incoming >= state.player_hp:
        hp_worth = _LAST_HP
    action, best_value, best_cost = END_TURN, 0, 1
    for slot in range(state.in_hand if state.plays_left else 0):
        card = state.hand[at(slot)]
        cost = values.cards_cost[card]
        value = _DAMAGE * card_damage(state, values, card)
        value += hp_worth * min(values.cards_block[card], incoming)
        if values.has_effects and cost <= state.energy:
            value += _effects_now(state, values, card, hp_worth)
        if cost <= state.energy and value * best_cost > best_value * cost:
            action, best_value, best_cost = slot, value, cost
    return action


@subroutine
def _best_combination(state: State, values: Values, memory: Memory) -> int:
    """A card of the affordable set that wins, else survives, else does the most."""
    incoming = max(0, enemy_damage(state, values) - state.block)
    hp_worth = _CARRIED_HP if state.fight + 1 < values.fights else _EXPERT_HP
    weighed, count, free_slot = memory.weighed, 0, END_TURN
    for slot in range(state.in_hand):
        if not can_play(state, values, slot):
            continue
        card = state.hand[at(slot)]
        cost, deals = values.cards_cost[card], card_damage(state, values, card)
        if deals >= state.enemy_hp + state.enemy_block:
            return slot
        blocks, extra = values.cards_block[card], 0
        if values.has_effects:
            extra = _effects_now(state, values, card, hp_worth)
            blocks += min(values.cards_heal[card], values.player_hp - state.player_hp)
        if deals + min(blocks, incoming) + extra == 0:
            continue
        if cost <= values.cards_energy[card] and state.plays_left >= state.in_hand:
            if _sets_up(values, card):
                return slot
            free_slot = slot
        elif count < _WEIGHED_CARDS:
            row = at(count)
            weighed[row, _SLOT], weighed[row, _COST], weighed[row, _DEALS] = slot, cost, deals
            weighed[row, _BLOCKS], weighed[row, _EXTRA] = blocks, extra
            count += 1
    chosen, action = _best_set(state, memory, count, incoming, hp_worth), END_TURN
    for row in range(count):
        if chosen >> row & 1:
            action = weighed[at(row), _SLOT]
            if _sets_up(values, state.hand[at(action)]):
                return action
    return action if free_slot == END_TURN else free_slot


@inlined
def _best_set(state: State, memory: Memory, count: int, incoming: int, hp_worth: int) -> int:
    """Counts through the sets of weighed cards as bits, skipping those that cost too much."""
    weighed, best, best_value = memory.weighed, 0, 0
    chosen = cards = cost = deals = blocks = extra = row = 0
    while row < count:
        chosen ^= 1 << row
        sign = 1 if chosen >> row & 1 else -1
        cards += sign
        cost += sign * weighed[at(row), _COST]
        deals += sign * weighed[at(row), _DEALS]
        blocks += sign * weighed[at(row), _BLOCKS]
        extra += sign * weighed[at(row), _EXTRA]
        if sign < 0:
            row += 1
        elif cost <= state.energy and cards <= state.plays_left:
            wounds = max(0, deals - state.enemy_block)
            value = _DAMAGE * wounds + hp_worth * min(blocks, incoming) + extra
            if wounds + state.enemy_poison >= state.enemy_hp:
                value += 2 * _DECISIVE
            elif incoming >= state.player_hp > incoming - blocks:
                value += _DECISIVE
            if value > best_value:
                best, best_value = chosen, value
            row = 0
    return best


@inlined
def _sets_up(values: Values, card: int) -> bool:
    """True if the card makes later ones better, and so goes first."""
    more = values.cards_draw[card] + values.cards_energy[card]
    return more + values.cards_strength[card] + values.cards_vulnerable[card] > 0


@inlined
def _effects_now(state: State, values: Values, card: int, hp_worth: int) -> int:
    effects = values.cards_poison[card] + values.cards_weak[card] + values.cards_heal[card]
    if effects == 0 and not _sets_up(values, card):
        return 0
    turns = 1 + min(state.enemy_hp // values.turn_damage, values.turn_limit - state.turn)
    value = hp_worth * min(values.cards_heal[card], values.player_hp - state.player_hp)
    if state.enemy_weak == 0:
        saved = enemy_damage(state, values) * values.weak_percent // 100
        value += hp_worth * saved * min(values.cards_weak[card], turns)
    value += _offence(values, card, turns, max(0, turns - state.enemy_vulnerable))
    if state.plays_left > 1:
        can_use = state.energy + values.cards_energy[card] > values.cards_cost[card]
        value += _tempo(values, values.cards_draw[card] * int(can_use), values.cards_energy[card])
    return value


@inlined
def _offence(values: Values, card: int, turns: int, unexposed_turns: int) -> int:
    """What a card's poison, strength and vulnerable add over the turns that a fight has left."""
    poison = values.cards_poison[card]
    ticks = min(poison, turns)
    damage = poison * ticks - ticks * (ticks - 1) // 2
    damage += values.cards_strength[card] * (2 * turns - 1)
    exposed = min(values.cards_vulnerable[card], unexposed_turns)
    damage += max(0, 2 * exposed - 1) * values.turn_damage * values.vulnerable_percent // 200
    return _DAMAGE * damage


@inlined
def _tempo(values: Values, cards: int, energy: int) -> int:
    """An energy is worth its share of a turn's damage, and a card drawn half of its share."""
    turn = _DAMAGE * values.turn_damage
    return turn * energy // max(values.energy_max, 1) + turn * cards // max(2 * values.hand_size, 1)


@subroutine
def _reward(state: State, values: Values, memory: Memory, style: int) -> int:
    if style >= FIRST_SLOT_BOT:
        return FIRST_TAKE + min(style - FIRST_SLOT_BOT, state.in_offer - 1)
    if style <= CASUAL:
        may_decline = int(style == RANDOM)
        return FIRST_TAKE - may_decline + bot_roll(memory, state.in_offer + may_decline)
    action, best = END_TURN, 0
    if style == EXPERT:
        # A card that is worse than the deck's average would only dilute it.
        size = values.deck_size + state.in_taken
        for index in range(size):
            later = index - values.deck_size
            card = values.deck[at(index)] if later < 0 else state.taken[at(later)]
            best += _rating(values, card)
        best //= max(size, 1)
    for slot in range(state.in_offer):
        rating = _rating(values, state.offer[at(slot)])
        if rating > best:
            action, best = FIRST_TAKE + slot, rating
    return action


@subroutine
def _rating(values: Values, card: int) -> int:
    """A card's worth in a typical fight, for the energy and the place in the hand that it takes."""
    if values.cards_cost[card] > values.energy_max:
        return 0
    value = _DAMAGE * (
        values.cards_damage[card] * values.cards_hits[card] + values.cards_block[card]
    )
    value += _CARRIED_HP * (values.cards_heal[card] + 2 * values.cards_weak[card])
    value += _offence(values, card, _TYPICAL_TURNS, _TYPICAL_TURNS)
    value += _tempo(values, values.cards_draw[card], values.cards_energy[card])
    return 4 * value // (values.cards_cost[card] + 1)
