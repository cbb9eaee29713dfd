"""What must hold after every action of the auto-battler."""

from collections import Counter

from ashdeck.genres.autobattler.layout import STARS, Rules, State


def held_pieces(state: State) -> list[int]:
    return state.field[: state.in_field].tolist() + state.bench[: state.in_bench].tolist()


def trait_counts(state: State, rules: Rules) -> Counter[int]:
    """How many different units of each trait are on the field."""
    kinds = {piece // STARS for piece in state.field[: state.in_field].tolist()}
    return Counter(int(rules.piece_trait[kind * STARS]) for kind in kinds)


def units_conserved(state: State, rules: Rules) -> bool:
    found = Counter(state.pool[: state.in_pool].tolist() + state.shop[: state.in_shop].tolist())
    for piece in held_pieces(state):
        found[piece // STARS] += int(rules.piece_copies[piece])
    unlocked = rules.units_copies * (rules.units_level <= state.level)
    return found == Counter(dict(enumerate(unlocked.tolist())))


def triples_combined(state: State, rules: Rules) -> bool:
    held = Counter(held_pieces(state))
    return all(count < 3 for piece, count in held.items() if piece % STARS < STARS - 1)


def power_adds_up(state: State, rules: Rules) -> bool:
    counts, total = trait_counts(state, rules), 0
    for piece in state.field[: state.in_field]:
        trait = rules.piece_trait[piece]
        total += rules.piece_power[piece, int(counts[trait] >= rules.traits_size[trait])]
    return state.power == total


def streak_in_range(state: State, rules: Rules) -> bool:
    fights = state.round_number - (not state.result)
    return state.rounds_won - fights <= state.streak <= state.rounds_won


CHECKS = {
    "goldConserved": lambda state, rules: 0 <= state.gold == state.earned - state.spent,
    "unitsConserved": units_conserved,
    "triplesCombined": triples_combined,
    "slotsInRange": lambda state, rules: (
        rules.start_level <= state.level <= rules.top_level
        and 0 <= state.in_field <= state.level
        and 0 <= state.in_bench <= rules.bench_size
        and 0 <= state.in_shop <= rules.shop_size
    ),
    "powerAddsUp": power_adds_up,
    "interestCapped": lambda state, rules: (
        0 <= state.interest <= rules.interest_cap * (state.round_number - 1)
    ),
    "streakInRange": streak_in_range,
    "hpInRange": lambda state, rules: 0 <= state.hp <= rules.player_hp,
    "roundInRange": lambda state, rules: (
        1 <= state.round_number <= rules.rounds and 0 <= state.actions_left <= rules.action_limit
    ),
}
