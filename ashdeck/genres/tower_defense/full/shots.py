"""Whom a tower hits, and what a hit does."""

from ashdeck.genres.tower_defense.battle import hit_damage
from ashdeck.genres.tower_defense.full.enemies import hurt, place_now
from ashdeck.genres.tower_defense.full.layout import (
    BURN,
    BURN_NODE,
    BURN_TIME,
    BY_ZONE,
    HEADS,
    PIERCE,
    RELOAD,
    SLOW,
    SLOW_TIME,
    SORTS_HIT,
    SPLASH,
    TOWER_NODES,
    Field,
    State,
    Values,
)
from ashdeck.genres.tower_defense.full.lists import sleep, sort_listed
from ashdeck.genres.tower_defense.full.track import point_at, within, zone_at
from ashdeck.genres.tower_defense.limits import FIRST, SECOND, STRONGEST, TENTH_OF_CELL
from ashdeck.machine.bits import int64
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.rng import at, minstd

# An enemy is listed as its serial with its node in the low bits, so that a list sorts by serial.
_NODE_BITS = 16
_NODE_MASK = (1 << _NODE_BITS) - 1


@subroutine
def fire(state: State, values: Values, field: Field, slot: int) -> None:
    kind, level = at(state.tower_kind[at(slot)]), at(state.tower_level[at(slot)])
    sorts = values.stats[kind, level, SORTS_HIT]
    count = _aim(state, values, field, slot, sorts, values.stats[kind, level, PIERCE] + 1)
    if count == 0:
        field.alert &= ~(1 << slot)
        return
    impact = place_now(values, field, field.listed[0] & _NODE_MASK)
    field.shot_tick[at(slot)], field.shot_place[at(slot)] = field.now, impact
    splash = values.stats[kind, level, SPLASH] * TENTH_OF_CELL
    if splash:
        count = _splash(state, values, field, (impact, splash), sorts, count)
    for index in range(sort_listed(field, count) if count > 1 else 1):
        enemy = field.listed[at(index)] & _NODE_MASK
        field.luck = minstd(field.luck)
        damage = hit_damage(values, values.power[kind, level], field.kind[at(enemy)], field.luck)
        if hurt(state, values, field, enemy, damage, slot):
            _afflict(state, values, field, enemy, slot)
    field.loaded &= ~(1 << slot)
    field.ready_at[at(slot)] = field.now + values.stats[kind, level, RELOAD]
    sleep(field, TOWER_NODES + slot, field.ready_at[at(slot)])


@inlined
def _entry(field: Field, enemy: int) -> int:
    return int64(field.serial[at(enemy)]) << _NODE_BITS | enemy


@inlined
def _aim(state: State, values: Values, field: Field, slot: int, sorts: int, wanted: int) -> int:
    """List up to `wanted` enemies in range, the preferred first. Of equals, the lower serial."""
    targeting, count, seen = values.towers_targeting[at(state.tower_kind[at(slot)])], 0, 0
    for stretch in range(field.stretch_count[at(slot)]):
        zone, found = int64(field.stretches[at(slot), at(stretch), 1]), 0
        while zone >= field.stretches[at(slot), at(stretch), 0]:
            enemy = int64(field.after[BY_ZONE, at(HEADS + zone)])
            while enemy:
                seen += 1
                if sorts >> values.enemy_sort[field.kind[at(enemy)]] & 1:
                    found += 1
                    rank = _rank(values, field, slot, enemy, targeting)
                    count = _insert(field, rank, _entry(field, enemy), count, wanted)
                enemy = int64(field.after[BY_ZONE, at(enemy)])
            if targeting == FIRST and found >= wanted:
                break
            zone -= 1
    state.work += seen
    return count


@inlined
def _rank(values: Values, field: Field, slot: int, enemy: int, targeting: int) -> int:
    """Lower is preferred."""
    if targeting == STRONGEST:
        return -int64(field.hp[at(enemy)])
    place = place_now(values, field, enemy)
    if targeting == FIRST:
        return values.path_to[field.path[at(enemy)]] - place
    x, y = point_at(values, place)
    x, y = x - values.slot_x[at(slot)], y - values.slot_y[at(slot)]
    return x * x + y * y


@inlined
def _insert(field: Field, rank: int, entry: int, count: int, wanted: int) -> int:
    hole = count
    while hole:
        rival_rank, rival = field.ranks[at(hole - 1)], field.listed[at(hole - 1)]
        if rival_rank < rank or (rival_rank == rank and rival < entry):
            break
        field.ranks[at(hole)], field.listed[at(hole)] = rival_rank, rival
        hole -= 1
    field.ranks[at(hole)], field.listed[at(hole)] = rank, entry
    return min(count + 1, wanted)


@inlined
def _splash(
    state: State, values: Values, field: Field, blast: tuple[int, int], sorts: int, count: int
) -> int:
    """List also those in the `blast`, a place and a radius, on whatever path."""
    x, y = point_at(values, blast[0])
    covered = -1  # A corner belongs to two legs.
    for leg in range(values.leg_count):
        start, end = within(values, leg, x, y, blast[1])
        start = max(start, covered + 1)
        if start > end:
            continue
        covered, zone = end, zone_at(field, start)
        while field.zone_from[at(zone)] <= end:
            enemy = int64(field.after[BY_ZONE, at(HEADS + zone)])
            while enemy:
                state.work += 1
                is_open = sorts >> values.enemy_sort[field.kind[at(enemy)]] & 1
                if is_open and start <= place_now(values, field, enemy) <= end:
                    field.listed[at(count)] = _entry(field, enemy)
                    count += 1
                enemy = int64(field.after[BY_ZONE, at(enemy)])
            zone += 1
    return count


@inlined
def _afflict(state: State, values: Values, field: Field, enemy: int, slot: int) -> None:
    """Slows do not add up, nor do burns: the strongest holds until the last runs out."""
    kind, level = at(state.tower_kind[at(slot)]), at(state.tower_level[at(slot)])
    node, now = at(enemy), field.now
    slow = values.stats[kind, level, SLOW]
    if slow:
        field.place[node], field.since[node] = place_now(values, field, enemy), now
        speed = values.enemies_speed[field.kind[node]] * (100 - slow) // 100
        if field.slow_until[node] <= now or speed < field.slow_speed[node]:
            field.slow_speed[node] = speed
        until = now + values.stats[kind, level, SLOW_TIME]
        field.slow_until[node] = max(field.slow_until[node], until)
    burn = values.stats[kind, level, BURN]
    if burn:
        if field.burn_until[node] <= now or burn >= field.burn[node]:
            field.burn[node], field.burner[node] = burn, slot
        until = now + SECOND * values.stats[kind, level, BURN_TIME]
        field.burn_until[node] = max(field.burn_until[node], until)
        if not field.is_burning:
            field.is_burning = 1
            sleep(field, BURN_NODE, (now // SECOND + 1) * SECOND)


@inlined
def burn_all(state: State, values: Values, field: Field) -> None:
    """On a full second."""
    count = 0
    for enemy in range(1, field.nodes_used + 1):
        if field.hp[at(enemy)] and field.burn_until[at(enemy)] >= field.now:
            field.listed[at(count)] = _entry(field, enemy)
            count += 1
    state.work += field.nodes_used
    for index in range(sort_listed(field, count)):
        enemy = field.listed[at(index)] & _NODE_MASK
        damage, slot = int64(field.burn[at(enemy)]), int64(field.burner[at(enemy)])
        hurt(state, values, field, enemy, damage, slot)
    field.is_burning = count
    if count:
        sleep(field, BURN_NODE, field.now + SECOND)
