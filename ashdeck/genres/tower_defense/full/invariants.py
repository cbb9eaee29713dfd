"""What must hold after every action of the full kernel."""

from ashdeck.genres.tower_defense.aftermath import fallen_in_bins
from ashdeck.genres.tower_defense.full.layout import BURN, RANGE, SORTS_HIT, SPLASH, State, Values
from ashdeck.genres.tower_defense.full.track import point_at
from ashdeck.genres.tower_defense.invariants import (
    built,
    damage_conserved,
    gold_conserved,
    levels_in_range,
    lives_match_leaks,
    wave_in_range,
)
from ashdeck.genres.tower_defense.limits import TENTH_OF_CELL

__all__ = [
    "damage_conserved",
    "enemies_conserved",
    "gold_conserved",
    "kills_in_range",
    "levels_in_range",
    "lives_match_leaks",
    "wave_in_range",
]


def enemies_conserved(state: State, values: Values) -> bool:
    """Also, the latest wave held those that it lists and those that its dead left."""
    if not state.wave:
        return state.kills == state.leaks == state.spawned == 0
    rows = slice(values.splits_rows)
    left = state.kind_kills[values.splits_enemy[rows]] @ values.splits_count[rows]
    listed = values.wave_size[(state.wave - 1) % values.wave_cycle]
    ended = state.kind_kills.sum() + state.kind_leaks.sum()
    return state.kills + state.leaks == state.spawned and ended == listed + left


def kills_in_range(state: State, values: Values) -> bool:
    """Each kind killed is one that a tower hits. Only the burning may fall beyond every reach."""
    towers = [(slot, values.stats[kind, level]) for slot, kind, level in built(state, values)]
    # An upgrade since the wave may have given up some reach, so each level so far counts.
    towers += [(s, values.stats[k, n]) for s, k, top in built(state, values) for n in range(1, top)]
    for kind in state.kind_kills.nonzero()[0]:
        if not any(stats[SORTS_HIT] >> values.enemy_sort[kind] & 1 for _, stats in towers):
            return False
    if state.fell.sum() != state.kind_kills.sum():
        return False
    return any(stats[BURN] for _, stats in towers) or all(
        any(
            (x - values.slot_x[slot]) ** 2 + (y - values.slot_y[slot]) ** 2
            <= ((stats[RANGE] + stats[SPLASH]) * TENTH_OF_CELL + values.bin_size) ** 2
            for slot, stats in towers
        )
        for place, _ in fallen_in_bins(state, values)
        for x, y in [point_at(values, place)]
    )
