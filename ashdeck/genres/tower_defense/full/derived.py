"""Works out from the packed spec what the full kernel looks up."""

from ashdeck.genres.tower_defense.derived import derive_shared
from ashdeck.genres.tower_defense.full.forecast import derive_threats
from ashdeck.genres.tower_defense.full.layout import (
    BURN,
    BURN_TIME,
    FLYING,
    HIDDEN,
    PIERCE,
    RANGE,
    RELOAD,
    SLOW,
    SORTS_HIT,
    Values,
)
from ashdeck.genres.tower_defense.full.track import within
from ashdeck.genres.tower_defense.geometry import bin_size_for, root
from ashdeck.genres.tower_defense.limits import (
    AIR,
    GROUND,
    MAX_LEVEL,
    MAX_PATHS,
    MAX_WAVES,
    TENTH_OF_CELL,
)
from ashdeck.machine.jit import compiled, inlined


@compiled
def derive(values: Values) -> None:
    derive_shared(values)
    _derive_waves(values)
    _derive_track(values)
    for kind in range(values.towers_rows):
        _derive_levels(values, kind)
        for slot in range(values.slot_count):
            _derive_cover(values, slot, kind)
    derive_threats(values)


@inlined
def _derive_waves(values: Values) -> None:
    new = values.groups_rows + values.splits_rows + values.upgrades_rows + values.is_mapped
    for kind in range(values.enemies_rows):
        sort = FLYING * values.enemies_flying[kind] + HIDDEN * values.enemies_hidden[kind]
        values.enemy_sort[kind], values.first_split[kind] = sort, -1
        new += sort
    values.is_plain = new == 0
    for split in range(values.splits_rows - 1, -1, -1):
        values.next_split[split] = values.first_split[values.splits_enemy[split]]
        values.first_split[values.splits_enemy[split]] = split
    for row in range(MAX_WAVES):
        values.first_group[row], values.wave_size[row] = -1, 0
    for group in range(values.groups_rows - 1, -1, -1):
        row = values.groups_wave[group] - 1
        values.next_group[group], values.first_group[row] = values.first_group[row], group
        values.wave_size[row] += values.groups_count[group]
        values.wave_cycle = max(values.wave_cycle, row + 1)
    for row in range(values.wave_cycle):
        if values.first_group[row] < 0 and values.waves_rows:
            values.wave_size[row] = values.waves_count[row % values.waves_rows]


@inlined
def _derive_track(values: Values) -> None:
    values.path_count = values.leg_count = place = 0
    for letter in range(MAX_PATHS):
        start, corners, x, y = place, 0, 0, 0
        for row in range(values.paths_rows * values.is_mapped):
            if values.paths_path[row] == letter:
                to = values.paths_x[row] * TENTH_OF_CELL, values.paths_y[row] * TENTH_OF_CELL
                place += _add_leg(values, place, (x, y), to) if corners else 0
                corners, (x, y) = corners + 1, to
        if letter == 0 and not values.is_mapped:
            corners, place = 2, _add_leg(values, place, (x, y), (values.path_end, y))
        values.path_named[letter] = values.path_count if corners > 1 else -1
        if corners > 1:
            values.path_from[values.path_count], values.path_to[values.path_count] = start, place
            values.path_count += 1
            place += 2
    values.bin_size = bin_size_for(place - 2)
    bins = 0
    for path in range(values.path_count):
        values.path_bin[path] = bins
        bins += (values.path_to[path] - values.path_from[path]) // values.bin_size + 1
    values.slot_count = values.spots_rows if values.is_mapped else values.slots_rows
    for slot in range(values.slot_count):
        x, y = values.slot_place[slot], values.slots_offset[slot] * TENTH_OF_CELL
        if values.is_mapped:
            x, y = values.spots_x[slot] * TENTH_OF_CELL, values.spots_y[slot] * TENTH_OF_CELL
        values.slot_x[slot], values.slot_y[slot] = x, y


@inlined
def _add_leg(values: Values, place: int, start: tuple[int, int], end: tuple[int, int]) -> int:
    """Returns its length. One of no length is left out."""
    leg, dx, dy = values.leg_count, end[0] - start[0], end[1] - start[1]
    values.leg_from[leg], values.leg_length[leg] = place, root(dx * dx + dy * dy)
    values.leg_x[leg], values.leg_y[leg] = start
    values.leg_dx[leg], values.leg_dy[leg] = dx, dy
    values.leg_count += values.leg_length[leg] > 0
    return values.leg_length[leg]


@inlined
def _derive_levels(values: Values, kind: int) -> None:
    first = (
        values.towers_range[kind], values.towers_reload[kind], values.towers_splash[kind],
        values.towers_pierce[kind], values.towers_slow[kind], values.towers_slow_time[kind],
        values.towers_burn[kind], values.towers_burn_time[kind],
    )  # fmt: skip
    hits, sees = values.towers_hits[kind], values.towers_sees_hidden[kind]
    for level in range(1, MAX_LEVEL + 1):
        for stat in range(SORTS_HIT):
            values.stats[kind, level, stat] = first[stat]
        values.stats[kind, level, SORTS_HIT] = _sorts_hit(hits, sees)
    level = 1
    for row in range(values.upgrades_rows):
        if values.upgrades_tower[row] != kind or level == values.max_level:
            continue
        given = (
            values.upgrades_range[row], values.upgrades_reload[row], values.upgrades_splash[row],
            values.upgrades_pierce[row], values.upgrades_slow[row], values.upgrades_slow_time[row],
            values.upgrades_burn[row], values.upgrades_burn_time[row],
        )  # fmt: skip
        values.price[kind, level] = values.upgrades_cost[row]
        values.power[kind, level + 1] = values.upgrades_damage[row] or values.power[kind, level]
        for stat in range(SORTS_HIT):
            values.stats[kind, level + 1, stat] = given[stat] or values.stats[kind, level, stat]
        hits = values.upgrades_hits[row] if values.upgrades_hits[row] >= 0 else hits
        sees = values.upgrades_sees_hidden[row] if values.upgrades_sees_hidden[row] >= 0 else sees
        values.top_level[kind] = level = level + 1
        values.stats[kind, level, SORTS_HIT] = _sorts_hit(hits, sees)


@inlined
def _sorts_hit(hits: int, sees_hidden: int) -> int:
    in_sight = int(hits != AIR) | int(hits != GROUND) << FLYING
    return in_sight | in_sight * sees_hidden << HIDDEN


@inlined
def _derive_cover(values: Values, slot: int, kind: int) -> None:
    x, y, total = values.slot_x[slot], values.slot_y[slot], 0
    for level in range(1, values.top_level[kind] + 1):
        radius, path = values.stats[kind, level, RANGE] * TENTH_OF_CELL, 0
        for each in range(MAX_PATHS):
            values.cover[slot, kind, level, each] = 0
        for leg in range(values.leg_count):
            while values.leg_from[leg] > values.path_to[path]:
                path += 1
            start, end = within(values, leg, x, y, radius)
            values.cover[slot, kind, level, path] += max(0, end - start + 1)
            total += max(0, end - start + 1) * (level == 1)
    # The quick kernel's bots know only `coverage`, so effects count as more of it.
    burned = values.stats[kind, 1, BURN] * values.stats[kind, 1, BURN_TIME]
    percent = 100 + 50 * values.stats[kind, 1, PIERCE] + values.stats[kind, 1, SLOW]
    percent = min(400, percent + 50 * burned // values.power[kind, 1])
    values.coverage[slot, kind] = -(-total // values.stats[kind, 1, RELOAD]) * percent // 100
