"""What must hold after every action of tower defense."""

from ashdeck.genres.tower_defense.layout import Defense, State, Values
from ashdeck.genres.tower_defense.limits import TENTH_OF_CELL


def built(state: Defense, values: Values) -> list[tuple[int, int, int]]:
    """The slot, kind and level of each tower."""
    return [
        (slot, int(state.tower_kind[slot]), int(level))
        for slot, level in enumerate(state.tower_level[: values.slot_count])
        if level
    ]


def enemies_conserved(state: State, values: Values) -> bool:
    listed = sum(values.waves_count[wave % values.waves_rows] for wave in range(state.wave))
    return state.kills + state.leaks == state.spawned == listed


def kills_in_range(state: State, values: Values) -> bool:
    stretches = [
        (values.reach_from[slot, kind] - splash, values.reach_to[slot, kind] + splash)
        for slot, kind, _ in built(state, values)
        for splash in [values.towers_splash[kind] * TENTH_OF_CELL]
    ]
    return all(
        place == values.path_end if hp else any(start <= place <= end for start, end in stretches)
        for hp, place in zip(state.enemy_hp[: state.wave_size], state.enemy_fell, strict=False)
    )


def damage_conserved(state: State, values: Values) -> bool:
    return state.spawned_hp - state.leaked_hp == state.dealt == state.tower_dealt.sum()


def gold_conserved(state: State, values: Values) -> bool:
    spent = sum(values.price[kind, :level].sum() for _, kind, level in built(state, values))
    return state.gold >= 0 and state.gold + spent == values.start_gold + state.earned


def levels_in_range(state: State, values: Values) -> bool:
    towers = built(state, values)
    are_allowed = all(0 < level <= values.top_level[kind] for _, kind, level in towers)
    return are_allowed and sum(level for _, _, level in towers) == state.purchases


def wave_in_range(state: State, values: Values) -> bool:
    return 0 <= state.wave <= values.wave_count


def lives_match_leaks(state: State, values: Values) -> bool:
    return state.lives == max(0, values.start_lives - state.leak_damage)
