"""The deckbuilder's bots. They see the table and the enemy's intent, never the order of a pile.

They price everything in quarters of a point of damage.
"""

from ashdeck.genres.deckbuilder.kernel import can_play, card_damage, enemy_damage
from ashdeck.genres.deckbuilder.layout import END_TURN, FIRST_TAKE, WEIGHED_CARDS, Rules, State
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import at, bot_roll

RANDOM, CASUAL, SKILLED, EXPERT, FIRST_SLOT_BOT = range(5)
_DAMAGE = 4
_SKILLED_HP, _EXPERT_HP, _CARRIED_HP, _LAST_HP = 2, 1, 6, 16
"""A point of the player's HP: in the last fight, with fights to come, and when it saves a life."""
_DECISIVE = 1 << 54
_SLOT, _COST, _DEALS, _BLOCKS, _EXTRA = range(5)
_TYPICAL_TURNS = 3


@compiled
def choose(state: State, rules: Rules, bot: int) -> int:
    if state.in_offer:
        return _reward(state, rules, bot)
    if bot >= FIRST_SLOT_BOT:
        slot = bot - FIRST_SLOT_BOT
        return slot if can_play(state, rules, slot) else END_TURN
    if bot == EXPERT:
        return _best_combination(state, rules)
    if bot != RANDOM:
        lethal = state.enemy_hp + state.enemy_block
        for slot in range(state.in_hand):
            damage = card_damage(state, rules, state.hand[at(slot)])
            if damage >= lethal and can_play(state, rules, slot):
                return slot
    if bot == SKILLED:
        return _best_value(state, rules)
    return _any_card(state, rules, bot == RANDOM)


@inlined
def _any_card(state: State, rules: Rules, may_pass: bool) -> int:
    action, seen = END_TURN, int(may_pass)
    for slot in range(state.in_hand):
        if can_play(state, rules, slot):
            seen += 1
            if bot_roll(state, seen) == 0:
                action = slot
    return action


@inlined
def _best_value(state: State, rules: Rules) -> int:
    incoming = max(0, enemy_damage(state, rules) - state.block)
    hp_worth = _CARRIED_HP if state.fight + 1 < rules.fights else _SKILLED_HP
    if incoming >= state.player_hp:
        hp_worth = _LAST_HP
    action, best_value, best_cost = END_TURN, 0, 1
    for slot in range(state.in_hand if state.plays_left else 0):
        card = state.hand[at(slot)]
        cost = rules.cards_cost[card]
        value = _DAMAGE * card_damage(state, rules, card)
        value += hp_worth * min(rules.cards_block[card], incoming)
        if rules.has_effects and cost <= state.energy:
            value += _effects_now(state, rules, card, hp_worth)
        if cost <= state.energy and value * best_cost > best_value * cost:
            action, best_value, best_cost = slot, value, cost
    return action


@subroutine
def _best_combination(state: State, rules: Rules) -> int:
    """A card of the affordable set that wins, else survives, else does the most."""
    incoming = max(0, enemy_damage(state, rules) - state.block)
    hp_worth = _CARRIED_HP if state.fight + 1 < rules.fights else _EXPERT_HP
    weighed, count, free_slot = state.weighed, 0, END_TURN
    for slot in range(state.in_hand):
        if not can_play(state, rules, slot):
            continue
        card = state.hand[at(slot)]
        cost, deals = rules.cards_cost[card], card_damage(state, rules, card)
        if deals >= state.enemy_hp + state.enemy_block:
            return slot
        blocks, extra = rules.cards_block[card], 0
        if rules.has_effects:
            extra = _effects_now(state, rules, card, hp_worth)
            blocks += min(rules.cards_heal[card], rules.player_hp - state.player_hp)
        if deals + min(blocks, incoming) + extra == 0:
            continue
        if cost <= rules.cards_energy[card] and state.plays_left >= state.in_hand:
            if _sets_up(rules, card):
                return slot
            free_slot = slot
        elif count < WEIGHED_CARDS:
            row = at(count)
            weighed[row, _SLOT], weighed[row, _COST], weighed[row, _DEALS] = slot, cost, deals
            weighed[row, _BLOCKS], weighed[row, _EXTRA] = blocks, extra
            count += 1
    chosen, action = _best_set(state, count, incoming, hp_worth), END_TURN
    for row in range(count):
        if chosen >> row & 1:
            action = weighed[at(row), _SLOT]
            if _sets_up(rules, state.hand[at(action)]):
                return action
    return action if free_slot == END_TURN else free_slot


@inlined
def _best_set(state: State, count: int, incoming: int, hp_worth: int) -> int:
    """Counts through the sets of weighed cards as bits, skipping those that cost too much."""
    weighed, best, best_value = state.weighed, 0, 0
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
def _sets_up(rules: Rules, card: int) -> bool:
    """True if the card makes later ones better, and so goes first."""
    more = rules.cards_draw[card] + rules.cards_energy[card]
    return more + rules.cards_strength[card] + rules.cards_vulnerable[card] > 0


@inlined
def _effects_now(state: State, rules: Rules, card: int, hp_worth: int) -> int:
    effects = rules.cards_poison[card] + rules.cards_weak[card] + rules.cards_heal[card]
    if effects == 0 and not _sets_up(rules, card):
        return 0
    turns = 1 + min(state.enemy_hp // rules.turn_damage, rules.turn_limit - state.turn)
    value = hp_worth * min(rules.cards_heal[card], rules.player_hp - state.player_hp)
    if state.enemy_weak == 0:
        saved = enemy_damage(state, rules) * rules.weak_percent // 100
        value += hp_worth * saved * min(rules.cards_weak[card], turns)
    value += _offence(rules, card, turns, max(0, turns - state.enemy_vulnerable))
    if state.plays_left > 1:
        can_use = state.energy + rules.cards_energy[card] > rules.cards_cost[card]
        value += _tempo(rules, rules.cards_draw[card] * int(can_use), rules.cards_energy[card])
    return value


@inlined
def _offence(rules: Rules, card: int, turns: int, unexposed_turns: int) -> int:
    """What a card's poison, strength and vulnerable add over the turns that a fight has left."""
    poison = rules.cards_poison[card]
    ticks = min(poison, turns)
    damage = poison * ticks - ticks * (ticks - 1) // 2
    damage += rules.cards_strength[card] * (2 * turns - 1)
    exposed = min(rules.cards_vulnerable[card], unexposed_turns)
    damage += max(0, 2 * exposed - 1) * rules.turn_damage * rules.vulnerable_percent // 200
    return _DAMAGE * damage


@inlined
def _tempo(rules: Rules, cards: int, energy: int) -> int:
    """An energy is worth its share of a turn's damage, and a card drawn half of its share."""
    turn = _DAMAGE * rules.turn_damage
    return turn * energy // max(rules.energy_max, 1) + turn * cards // max(2 * rules.hand_size, 1)


@subroutine
def _reward(state: State, rules: Rules, bot: int) -> int:
    if bot >= FIRST_SLOT_BOT:
        return FIRST_TAKE + min(bot - FIRST_SLOT_BOT, state.in_offer - 1)
    if bot <= CASUAL:
        may_decline = int(bot == RANDOM)
        return FIRST_TAKE - may_decline + bot_roll(state, state.in_offer + may_decline)
    action, best = END_TURN, 0
    if bot == EXPERT:
        # A card that is worse than the deck's average would only dilute it.
        size = rules.deck_size + state.in_taken
        for index in range(size):
            later = index - rules.deck_size
            card = rules.deck[at(index)] if later < 0 else state.taken[at(later)]
            best += _rating(rules, card)
        best //= max(size, 1)
    for slot in range(state.in_offer):
        rating = _rating(rules, state.offer[at(slot)])
        if rating > best:
            action, best = FIRST_TAKE + slot, rating
    return action


@subroutine
def _rating(rules: Rules, card: int) -> int:
    """A card's worth in a typical fight, for the energy and the place in the hand that it takes."""
    if rules.cards_cost[card] > rules.energy_max:
        return 0
    value = _DAMAGE * (rules.cards_damage[card] * rules.cards_hits[card] + rules.cards_block[card])
    value += _CARRIED_HP * (rules.cards_heal[card] + 2 * rules.cards_weak[card])
    value += _offence(rules, card, _TYPICAL_TURNS, _TYPICAL_TURNS)
    value += _tempo(rules, rules.cards_draw[card], rules.cards_energy[card])
    return 4 * value // (rules.cards_cost[card] + 1)
