"""What must hold after every action of the auto-battler."""

from collections import Counter

from ashdeck.genres.autobattler.layout import STARS, State, Values


def held_pieces(state: State) -> list[int]:
    return state.field[: state.in_field].tolist() + state.bench[: state.in_bench].tolist()


def trait_counts(state: State, values: Values) -> Counter[int]:
    """How many different units of each trait are on the field."""
    kinds = {piece // STARS for piece in state.field[: state.in_field].tolist()}
    return Counter(int(values.piece_trait[kind * STARS]) for kind in kinds)


def units_conserved(state: State, values: Values) -> bool:
    found = Counter(state.pool[: state.in_pool].tolist() + state.shop[: state.in_shop].tolist())
    for piece in held_pieces(state):
        found[piece // STARS] += int(values.piece_copies[piece])
    unlocked = values.units_copies * (values.units_level <= state.level)
    return found == Counter(dict(enumerate(unlocked.tolist())))


def triples_combined(state: State, values: Values) -> bool:
    held = Counter(held_pieces(state))
    return all(count < 3 for piece, count in held.items() if piece % STARS < STARS - 1)


def power_adds_up(state: State, values: Values) -> bool:
    counts, total = trait_counts(state, values), 0
    for piece in state.field[: state.in_field]:
        trait = values.piece_trait[piece]
        total += values.piece_power[piece, int(counts[trait] >= values.traits_size[trait])]
    return state.power == total


def streak_in_range(state: State, values: Values) -> bool:
    fights = state.round_number - (not state.result)
    return state.rounds_won - fights <= state.streak <= state.rounds_won


def gold_conserved(state: State, values: Values) -> bool:
    return 0 <= state.gold == state.earned - state.spent


def slots_in_range(state: State, values: Values) -> bool:
    return (
        values.start_level <= state.level <= values.top_level
        and 0 <= state.in_field <= state.level
        and 0 <= state.in_bench <= values.bench_size
        and 0 <= state.in_shop <= values.shop_size
    )


def interest_capped(state: State, values: Values) -> bool:
    return 0 <= state.interest <= values.interest_cap * (state.round_number - 1)


def hp_in_range(state: State, values: Values) -> bool:
    return 0 <= state.hp <= values.player_hp


def round_in_range(state: State, values: Values) -> bool:
    return (
        1 <= state.round_number <= values.rounds and 0 <= state.actions_left <= values.action_limit
    )
