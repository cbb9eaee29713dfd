"""One wave of the quick kernel, from event to event.

An enemy's place follows from its spawn tick, so nothing moves. Each tower sleeps until it has
reloaded, or until the next enemy walks into its range. Towers due on one tick act in slot order.
"""

from typing import Any

import numpy as np

from ashdeck.genres.tower_defense.layout import Defense, State, Values
from ashdeck.genres.tower_defense.limits import FIRST, STRONGEST, TENTH_OF_CELL
from ashdeck.machine.jit import inlined
from ashdeck.machine.rng import MODULUS, at, minstd, mix64, remainder, roll

_NEVER = 1 << 40
# A rank or a tick carries its index in the low bits, so that one min or max finds both.
_INDEX_BITS = 8
_INDEX_MASK = (1 << _INDEX_BITS) - 1


@inlined
def spawn_wave(state: State, values: Values) -> None:
    row = at(remainder(state.wave, values.waves_rows))
    gap, leader = values.waves_gap[row], values.waves_leader[row]
    spread = gap * values.spawn_jitter_permille // 1000
    state.wave_size = values.waves_count[row]
    tick = 0
    for enemy in range(state.wave_size):
        drawn = kind_drawn(values, roll(state, values.wave_tickets[row]))
        kind = leader if enemy == 0 and leader >= 0 else drawn
        hp = values.enemies_hp[at(kind)] + state.wave * values.wave_hp_step
        state.enemy_kind[at(enemy)] = kind
        state.enemy_hp[at(enemy)] = hp
        state.enemy_spawn[at(enemy)] = tick
        state.enemy_speed[at(enemy)] = values.enemies_speed[at(kind)]
        state.enemy_fell[at(enemy)] = values.path_end
        state.spawned_hp += hp
        tick += gap - spread + roll(state, 2 * spread + 1)
    state.spawned += state.wave_size


@inlined
def kind_drawn(values: Values, ticket: int) -> int:
    drawn = 0
    for entry in range(values.pool_size):
        drawn += values.pool_ticket[at(entry)] <= ticket
    return values.pool_kind[at(drawn)]


@inlined
def luck_of_hits(state: Defense) -> Any:
    """Hits draw from a stream of their own, so that the defense never changes what spawns."""
    return mix64(state.rng) % np.uint64(MODULUS - 1) + np.uint64(1)


@inlined
def hit_damage(values: Values, power: int, enemy_kind: int, luck: Any) -> int:
    jitter = values.jitter_permille
    rolled = power * (1000 - jitter + remainder(luck, 2 * jitter + 1)) // 1000
    return max(1, rolled - values.enemies_armor[at(enemy_kind)])


@inlined
def fight(state: State, values: Values) -> None:
    """Let the towers fire until none has anything left to wait for."""
    luck = luck_of_hits(state)
    for slot in range(values.slots_rows):
        is_built = state.tower_level[at(slot)] > 0
        _sleep(state, slot, _next_arrival(state, values, slot, -1, 0) if is_built else _NEVER)
    front = 0  # Every enemy before this one is dead.
    while front < state.wave_size:
        due = _NEVER << _INDEX_BITS
        for slot in range(values.slots_rows):
            due = min(due, state.tower_wake[at(slot)])
        now, slot = due >> _INDEX_BITS, due & _INDEX_MASK
        if now == _NEVER:
            return
        target = _target(state, values, slot, now, front)
        if target < 0:
            _sleep(state, slot, _next_arrival(state, values, slot, now, front))
            continue
        luck = _fire(state, values, slot, target, now, front, luck)
        _sleep(state, slot, now + values.towers_reload[at(state.tower_kind[at(slot)])])
        while front < state.wave_size and state.enemy_hp[at(front)] == 0:
            front += 1


@inlined
def _sleep(state: State, slot: int, until: int) -> None:
    state.tower_wake[at(slot)] = until << _INDEX_BITS | slot


@inlined
def _place(state: State, enemy: int, now: int) -> int:
    return (now - state.enemy_spawn[at(enemy)]) * state.enemy_speed[at(enemy)]


@inlined
def _target(state: State, values: Values, slot: int, now: int, front: int) -> int:
    """The enemy in range that the tower prefers, the earlier spawned of equals; -1 for none."""
    kind = at(state.tower_kind[at(slot)])
    start, end = values.reach_from[at(slot), kind], values.reach_to[at(slot), kind]
    targeting, beside = values.towers_targeting[kind], values.slot_place[at(slot)]
    best, enemy = -1, front
    while enemy < state.wave_size and state.enemy_spawn[at(enemy)] <= now:
        place, hp = _place(state, enemy, now), state.enemy_hp[at(enemy)]
        rank = hp if targeting == STRONGEST else _NEVER - abs(place - beside)
        rank = place if targeting == FIRST else rank
        # Negative exactly when the enemy is dead or out of range; a branch here is unpredictable.
        excluded = (place - start) | (end - place) | (hp - 1)
        best = max(best, rank << _INDEX_BITS | (_INDEX_MASK - enemy) | excluded >> 63)
        enemy += 1
    return _INDEX_MASK - (best & _INDEX_MASK) if best >= 0 else -1


@inlined
def _next_arrival(state: State, values: Values, slot: int, now: int, front: int) -> int:
    """The first tick after `now` on which a living enemy reaches the tower's stretch."""
    start = values.reach_from[at(slot), at(state.tower_kind[at(slot)])]
    soonest = _NEVER
    for enemy in range(front, state.wave_size):
        spawn, speed = state.enemy_spawn[at(enemy)], state.enemy_speed[at(enemy)]
        arrival = spawn + np.int64(np.uint32(start + speed - 1) // np.uint32(speed))
        is_coming = (arrival > now) & (state.enemy_hp[at(enemy)] > 0)
        soonest = min(soonest, arrival if is_coming else _NEVER)
    return soonest


@inlined
def _fire(
    state: State, values: Values, slot: int, target: int, now: int, front: int, luck: Any
) -> Any:
    """Hit the target and all within the splash, in spawn order. Returns the advanced stream."""
    splash = values.towers_splash[at(state.tower_kind[at(slot)])] * TENTH_OF_CELL
    impact = _place(state, target, now)
    if not splash:
        return _hit(state, values, slot, target, impact, luck)
    start, end = max(0, impact - splash), min(values.path_end, impact + splash)
    for enemy in range(front, state.wave_size):
        place = _place(state, enemy, now)
        if (place - start) | (end - place) | (state.enemy_hp[at(enemy)] - 1) >= 0:
            luck = _hit(state, values, slot, enemy, place, luck)
    return luck


@inlined
def _hit(state: State, values: Values, slot: int, enemy: int, place: int, luck: Any) -> Any:
    power = values.power[at(state.tower_kind[at(slot)]), at(state.tower_level[at(slot)])]
    hp, luck = state.enemy_hp[at(enemy)], minstd(luck)
    damage = min(hp, hit_damage(values, power, state.enemy_kind[at(enemy)], luck))
    state.enemy_hp[at(enemy)] = hp - damage
    state.enemy_fell[at(enemy)] = place if damage == hp else values.path_end
    state.tower_dealt[at(slot)] += damage
    state.dealt += damage
    return luck
