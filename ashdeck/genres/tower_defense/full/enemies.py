"""How enemies enter, walk, leak and die.

An enemy's place follows from its speed, so it sleeps until it reaches the next zone. There it
alerts the towers that reach that zone, which is why no tower ever looks at an enemy out of range.
"""

import numpy as np

from ashdeck.genres.tower_defense.battle import kind_drawn
from ashdeck.genres.tower_defense.full.layout import (
    BY_TICK,
    BY_ZONE,
    GROUP_NODES,
    Field,
    State,
    Values,
)
from ashdeck.genres.tower_defense.full.lists import link, sleep, unlink
from ashdeck.genres.tower_defense.full.track import zone_at
from ashdeck.genres.tower_defense.limits import MAX_ALIVE
from ashdeck.machine.bits import int64
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.rng import at, minstd, mix64, remainder


@inlined
def place_now(values: Values, field: Field, enemy: int) -> int:
    node = at(enemy)
    walked = field.now - field.since[node]
    slowed = min(walked, max(0, field.slow_until[node] - field.since[node]))
    speed = values.enemies_speed[field.kind[node]]
    return field.place[node] + field.slow_speed[node] * slowed + speed * (walked - slowed)


@inlined
def send_group(state: State, values: Values, field: Field, group: int) -> None:
    """Let in those that are due. A drawn wave is group 0 of a wave without groups."""
    row = remainder(state.wave, values.wave_cycle)
    is_drawn = values.first_group[row] < 0
    count = values.wave_size[row] if is_drawn else values.groups_count[group]
    while field.group_sent[group] < count and field.group_due[group] <= field.now:
        number = int64(field.group_sent[group])
        serial = field.group_serial[group] + number
        path = remainder(serial, values.path_count)
        if is_drawn:
            kind = _draw(values, field, remainder(row, values.waves_rows), number)
        else:
            kind, letter = values.groups_enemy[group], values.groups_path[group]
            if letter >= 0 and values.path_named[letter] >= 0:
                path = values.path_named[letter]
            field.group_due[group] = _due(values, field, group, number + 1)
        hp = values.enemies_hp[kind] + state.wave * values.wave_hp_step
        state.spawned_hp += hp + values.inner_hp[kind]
        field.group_sent[group] += 1
        field.to_enter -= 1
        _add(state, values, field, (kind, hp, serial), path, values.path_from[path])
    if field.group_sent[group] < count:
        sleep(field, GROUP_NODES + group, int64(field.group_due[group]))


@inlined
def _draw(values: Values, field: Field, row: int, number: int) -> int:
    """The next kind of a drawn wave, and the time to the one after it, as the quick kernel's."""
    ticket = minstd(field.spawn_luck)
    field.spawn_luck = minstd(ticket)
    gap, leader = values.waves_gap[row], values.waves_leader[row]
    spread = gap * values.spawn_jitter_permille // 1000
    field.group_due[0] += gap - spread + remainder(field.spawn_luck, 2 * spread + 1)
    drawn = kind_drawn(values, remainder(ticket, values.wave_tickets[row]))
    return leader if number == 0 and leader >= 0 else drawn


@inlined
def _due(values: Values, field: Field, group: int, number: int) -> int:
    """All but a group's first and last are up to half a gap early or late, so none overtakes."""
    start, gaps = values.groups_start[group], values.groups_count[group] - 1
    span = max(0, values.groups_end[group] - start)
    if number >= gaps:
        return start + span
    spread = span * values.spawn_jitter_permille // (2000 * gaps)
    luck = mix64(int64(field.spawn_luck) << 32 | field.group_serial[group] + number)
    return start + span * number // gaps - spread + remainder(luck, 2 * spread + 1)


@subroutine
def _add(
    state: State, values: Values, field: Field, who: tuple[int, int, int], path: int, place: int
) -> None:
    """`who` is its kind, its HP and its serial."""
    if field.alive == MAX_ALIVE:
        field.is_crowded = 1
        return
    if field.free_node:
        enemy = field.free_node
        field.free_node = field.after[BY_ZONE, at(enemy)]
    else:
        field.nodes_used = enemy = field.nodes_used + 1
    node = at(enemy)
    field.kind[node], field.hp[node], field.serial[node] = who
    field.path[node], field.place[node], field.since[node] = path, place, field.now
    field.slow_speed[node] = field.slow_until[node] = field.burn_until[node] = -1
    field.alive += 1
    state.spawned += 1
    _settle(values, field, enemy, zone_at(field, place))


@inlined
def walk(state: State, values: Values, field: Field, enemy: int) -> None:
    """Bring an enemy that has woken up to date."""
    node, place = at(enemy), place_now(values, field, enemy)
    unlink(field, BY_ZONE, enemy)
    if place > values.path_to[field.path[node]]:
        kind = field.kind[node]
        state.leaks += 1
        state.kind_leaks[kind] += 1
        state.leaked_hp += field.hp[node] + values.inner_hp[kind]
        state.leak_damage += values.enemies_damage[kind]
        _release(field, enemy)
        return
    field.place[node], field.since[node] = place, field.now
    zone = int64(field.zone[node])
    while place >= field.zone_from[at(zone + 1)]:
        zone += 1
    _settle(values, field, enemy, zone)


@inlined
def _settle(values: Values, field: Field, enemy: int, zone: int) -> None:
    """A later slow only makes it wake early, which does no harm."""
    node = at(enemy)
    field.zone[node] = zone
    link(field, BY_ZONE, zone, enemy)
    sort = at(values.enemy_sort[field.kind[node]])
    field.alert |= field.zone_towers[at(zone)] & field.hitters[sort]
    ahead = field.zone_from[at(zone + 1)] - field.place[node]
    ticks, speed = max(0, field.slow_until[node] - field.now), int64(field.slow_speed[node])
    if ticks * speed >= ahead:
        ticks = 0
    else:
        ahead -= ticks * speed
        speed = values.enemies_speed[field.kind[node]]
    ticks += int64(np.uint32(ahead + speed - 1) // np.uint32(speed))
    sleep(field, enemy, field.now + ticks)


@inlined
def _release(field: Field, enemy: int) -> None:
    field.hp[at(enemy)] = 0
    field.after[BY_ZONE, at(enemy)], field.free_node = field.free_node, enemy
    field.alive -= 1


@subroutine
def hurt(state: State, values: Values, field: Field, enemy: int, damage: int, slot: int) -> bool:
    """True if it lives. What is left of the damage does not reach those that it leaves."""
    node = at(enemy)
    damage = min(damage, field.hp[node])
    field.hp[node] -= damage
    state.dealt += damage
    state.tower_dealt[at(slot)] += damage
    if field.hp[node]:
        return True
    kind, path, place = (
        field.kind[node],
        int64(field.path[node]),
        place_now(values, field, enemy),
    )
    state.kills += 1
    state.kind_kills[kind] += 1
    state.fell[values.path_bin[path] + (place - values.path_from[path]) // values.bin_size] += 1
    unlink(field, BY_ZONE, enemy)
    unlink(field, BY_TICK, enemy)
    _release(field, enemy)
    split = values.first_split[kind]
    while split >= 0:
        child = values.splits_leaves[split]
        for _ in range(values.splits_count[split]):
            _add(
                state, values, field, (child, values.enemies_hp[child], field.serials), path, place
            )
            field.serials += 1
        split = values.next_split[split]
    return False
