"""What must hold after every action of tower defense."""

from ashdeck.genres.tower_defense.layout import TENTH_OF_CELL, Rules, State


def built(state: State, rules: Rules) -> list[tuple[int, int, int]]:
    """The slot, kind and level of each tower."""
    return [
        (slot, int(state.tower_kind[slot]), int(level))
        for slot, level in enumerate(state.tower_level[: rules.slots_rows])
        if level
    ]


def enemies_conserved(state: State, rules: Rules) -> bool:
    listed = sum(rules.waves_count[wave % rules.waves_rows] for wave in range(state.wave))
    return state.kills + state.leaks == state.spawned == listed


def kills_in_range(state: State, rules: Rules) -> bool:
    stretches = [
        (rules.reach_from[slot, kind] - splash, rules.reach_to[slot, kind] + splash)
        for slot, kind, _ in built(state, rules)
        for splash in [rules.towers_splash[kind] * TENTH_OF_CELL]
    ]
    return all(
        place == rules.path_end if hp else any(start <= place <= end for start, end in stretches)
        for hp, place in zip(state.enemy_hp[: state.wave_size], state.enemy_fell, strict=False)
    )


def damage_conserved(state: State, rules: Rules) -> bool:
    return state.spawned_hp - state.leaked_hp == state.dealt == state.tower_dealt.sum()


def gold_conserved(state: State, rules: Rules) -> bool:
    spent = sum(rules.price[kind, :level].sum() for _, kind, level in built(state, rules))
    return state.gold >= 0 and state.gold + spent == rules.start_gold + state.earned


def levels_in_range(state: State, rules: Rules) -> bool:
    levels = [level for _, _, level in built(state, rules)]
    return all(0 < level <= rules.max_level for level in levels) and sum(levels) == state.purchases


CHECKS = {
    "enemiesConserved": enemies_conserved,
    "waveInRange": lambda state, rules: 0 <= state.wave <= rules.wave_count,
    "killsInRange": kills_in_range,
    "damageConserved": damage_conserved,
    "goldConserved": gold_conserved,
    "levelsInRange": levels_in_range,
    "livesMatchLeaks": lambda state, rules: (
        state.lives == max(0, rules.start_lives - state.leak_damage)
    ),
}
