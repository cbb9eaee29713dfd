"""Works out the deck, the fights and the enemies' moves from the packed cards and enemies."""

from ashdeck.genres.deckbuilder.layout import MAX_DECK, Values
from ashdeck.machine.jit import compiled, inlined


@compiled
def derive(values: Values) -> None:
    _deal_deck(values)
    _line_up_enemies(values)
    _invert_sizes(values)
    values.has_effects = int(values.enemies_rows > 0 or _has_card_effects(values))


@inlined
def _deal_deck(values: Values) -> None:
    deck, counts, weights = values.deck, values.cards_count, values.cards_reward_weight
    damages, hits, costs = values.cards_damage, values.cards_hits, values.cards_cost
    size = weight = damage = cost = 0
    for kind in range(values.cards_rows):
        weight += weights[kind]
        count = counts[kind]
        if count:
            for place in range(size, size + count):
                deck[place] = kind
            size += count
            damage += count * damages[kind] * hits[kind]
            cost += count * costs[kind]
    for place in range(size, values.deck_size):  # what a larger deck left behind
        deck[place] = 0
    values.deck_size, values.reward_weight = size, weight
    # The deck's damage, times the share of it that one turn can draw and pay for.
    drawn = damage * min(values.hand_size, size) // max(1, size)
    values.turn_damage = max(1, min(drawn, damage * values.energy_max // cost) if cost else drawn)


@inlined
def _invert_sizes(values: Values) -> None:
    """Division by multiplication (Granlund and Montgomery, 1994), for each size of a pile."""
    inverses, shifts, bits = values.inverses, values.shifts, 0
    most = min(values.deck_size + values.fights, MAX_DECK)
    for size in range(1, most + 1):
        if size > 1 << bits:
            bits += 1
        inverses[size], shifts[size] = (1 << 31 + bits) // size + 1, 31 + bits
    for size in range(most + 1, MAX_DECK + 1):
        if shifts[size] == 0:  # the end of what a larger deck left behind
            break
        inverses[size] = shifts[size] = 0


@inlined
def _has_card_effects(values: Values) -> bool:
    hits, draw, energy = values.cards_hits, values.cards_draw, values.cards_energy
    heal, poison, strength = values.cards_heal, values.cards_poison, values.cards_strength
    vulnerable, weak, exhaust = values.cards_vulnerable, values.cards_weak, values.cards_exhaust
    for kind in range(values.cards_rows):
        if hits[kind] > 1 or draw[kind] or energy[kind] or heal[kind] or poison[kind]:
            return True
        if strength[kind] or vulnerable[kind] or weak[kind] or exhaust[kind]:
            return True
    return False


@inlined
def _line_up_enemies(values: Values) -> None:
    """With no table of enemies there is one fight, and an enemy with no intents only attacks."""
    values.fights, owners = max(1, values.enemies_rows), values.intents_enemy
    run_hp = moves = 0
    for fight in range(values.fights):
        hp = values.enemy_hp
        if values.enemies_rows:
            hp = max(1, values.enemies_hp[fight] + hp * values.enemies_hp_percent[fight] // 100)
        values.fight_hp[fight] = hp
        run_hp += hp
        for row in range(values.intents_rows):
            if owners[row] == fight:
                _copy_intent(values, row, moves)
                moves += 1
        if moves == values.first_move[fight]:
            values.move_attack[moves], values.move_hits[moves] = values.enemy_attack, 1
            moves += 1
        values.first_move[fight + 1] = moves
    values.run_hp = run_hp


@inlined
def _copy_intent(values: Values, row: int, move: int) -> None:
    share = values.enemy_attack * values.intents_attack_percent[row] // 100
    values.move_attack[move] = values.intents_attack[row] + share
    values.move_hits[move] = values.intents_hits[row]
    values.move_block[move] = values.intents_block[row]
    values.move_strength[move] = values.intents_strength[row]
    values.move_vulnerable[move] = values.intents_vulnerable[row]
    values.move_weak[move] = values.intents_weak[row]
