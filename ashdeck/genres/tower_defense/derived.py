"""Works out from the packed spec what the kernels look up: spawn pools, prices and ranges."""

from ashdeck.genres.tower_defense.geometry import bin_size_for, half_chord
from ashdeck.genres.tower_defense.layout import Values
from ashdeck.genres.tower_defense.limits import CELL, MAX_LEVEL, QUICK_WAVE_SIZE, TENTH_OF_CELL
from ashdeck.machine.jit import compiled, inlined


@compiled
def derive(values: Values) -> None:
    derive_shared(values)


@inlined
def derive_shared(values: Values) -> None:
    """As for a game without groups, upgrades or a map. The full kernel then adds those."""
    values.path_end = values.path_length * CELL
    values.bin_size = bin_size_for(values.path_end)
    values.slot_count, values.wave_cycle = values.slots_rows, values.waves_rows
    values.pool_size = tickets = 0
    for kind in range(values.enemies_rows):
        if values.enemies_weight[kind]:
            tickets += values.enemies_weight[kind]
            values.pool_kind[values.pool_size] = kind
            values.pool_ticket[values.pool_size] = tickets
            values.pool_size += 1
    for row in range(values.waves_rows):
        _derive_wave(values, row)
    for kind in range(values.towers_rows):
        _derive_tower(values, kind)


@inlined
def drawn_share(values: Values, row: int, kind: int, count: int) -> int:
    """How many of `count` enemies are of this kind on average, times the wave's tickets."""
    leader = values.waves_leader[row]
    is_drawn = kind < values.waves_kinds[row] or kind == values.pool_kind[0]
    share = values.enemies_weight[kind] * (count - (leader >= 0)) * is_drawn
    return share + values.wave_tickets[row] * (kind == leader)


@inlined
def _derive_wave(values: Values, row: int) -> None:
    values.wave_size[row] = values.waves_count[row]
    values.wave_tickets[row] = max(1, values.pool_ticket[0])
    for entry in range(values.pool_size):
        if values.pool_kind[entry] < values.waves_kinds[row]:
            values.wave_tickets[row] = values.pool_ticket[entry]
    count = min(values.waves_count[row], QUICK_WAVE_SIZE)  # more could overflow, for the same mix
    shares, hp, speed = values.wave_tickets[row] * count, 0, 0
    for kind in range(values.enemies_rows):
        share = drawn_share(values, row, kind, count)
        hp += share * values.enemies_hp[kind]
        speed += share * values.enemies_speed[kind]
    # Tougher enemies take more of the hits. The sum is divided term by term, so that it fits.
    armor = rest = 0
    for kind in range(values.enemies_rows):
        weight = drawn_share(values, row, kind, count) * values.enemies_hp[kind]
        whole, rest = divmod(weight * values.enemies_armor[kind] + rest, max(1, hp))
        armor += whole
    values.wave_mean_hp[row], values.wave_mean_armor[row] = hp // shares, armor
    values.wave_mean_spacing[row] = max(1, values.waves_gap[row] * speed // shares)


@inlined
def _derive_tower(values: Values, kind: int) -> None:
    values.top_level[kind] = values.max_level
    cost, damage = values.towers_cost[kind], values.towers_damage[kind]
    for level in range(MAX_LEVEL):
        upgrade = cost * values.towers_upgrade_cost[kind] * level // 100
        values.price[kind, level] = upgrade if level else cost
        gain = values.towers_upgrade_damage[kind] * level
        values.power[kind, level + 1] = damage * (100 + gain) // 100
    radius = values.towers_range[kind] * TENTH_OF_CELL
    for slot in range(values.slots_rows):
        values.slot_place[slot] = place = values.slots_position[slot] * values.path_end // 100
        half = half_chord(radius, values.slots_offset[slot] * TENTH_OF_CELL)
        start = max(0, place - half) if half >= 0 else 1
        end = min(values.path_end, place + half) if half >= 0 else 0
        values.reach_from[slot, kind], values.reach_to[slot, kind] = start, end
        values.coverage[slot, kind] = -((start - end - 1) // values.towers_reload[kind])
