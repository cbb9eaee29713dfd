"""Estimates of what each wave brings, and of the damage that a tower would do to it.

They use only + - * / of doubles, which are the same on every machine, and cannot overflow.
"""

import numpy as np

from ashdeck.genres.tower_defense.derived import drawn_share
from ashdeck.genres.tower_defense.full.layout import (
    ARMOR,
    BODIES,
    BURN,
    BURN_TIME,
    ENTERING,
    FIRST_TICK,
    FRONTS,
    HP,
    LAST_TICK,
    PIERCE,
    RELOAD,
    SLOW,
    SLOW_TIME,
    SORTS,
    SORTS_HIT,
    SPEED,
    SPLASH,
    Values,
)
from ashdeck.genres.tower_defense.limits import SECOND, TENTH_OF_CELL
from ashdeck.machine.buffers import Array, array
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.rng import BaseMemory, at, remainder

RAW, CAREFUL, WITH_SLOW = range(3)
"""RAW goes by damage, reload and range. CAREFUL adds armor, overkill, splash, pierce and burn."""
SIGHT = 4
_PLAIN_OVERKILL = 3
"""Even RAW sees that a hit of more than so many times an enemy's HP is wasted."""
_BURN_FELT = 0.75
"""Some enemies die or leave before their burn is over."""


class Forecast(BaseMemory):
    """Scratch for one decision. Slowing is the share by which enemies stay longer in range."""

    hp: Array = array(SIGHT, FRONTS, dtype=np.float64)
    damage: Array = array(SIGHT, FRONTS, dtype=np.float64)
    slowed: Array = array(SIGHT, FRONTS, dtype=np.float64)
    """By wave in sight and front: its HP, and what the towers that stand would do to it."""
    dealt: Array = array(FRONTS, dtype=np.float64)
    slowing: Array = array(FRONTS, dtype=np.float64)
    """What one tower would do, as `estimate` leaves it."""
    before: Array = array(2, FRONTS, dtype=np.float64)
    towers: int


@inlined
def derive_threats(values: Values) -> None:
    for kind in range(values.enemies_rows):
        values.inner_hp[kind] = -1
    for _ in range(values.enemies_rows):  # each pass settles another generation
        for kind in range(values.enemies_rows):
            if values.inner_hp[kind] < 0:
                _derive_family(values, kind)
    for row in range(values.wave_cycle):
        for front in range(FRONTS):
            for part in range(LAST_TICK + 1):
                values.threat[row, front, part] = 0
        group = values.first_group[row]
        if group < 0 and values.waves_rows:
            drawn, count = row % values.waves_rows, values.wave_size[row]
            ticks = 0, (count - 1) * values.waves_gap[drawn]
            for kind in range(values.enemies_rows):
                share = drawn_share(values, drawn, kind, count) / values.wave_tickets[drawn]
                _add_threat(values, row, (kind, -1), share, ticks)
        while group >= 0:
            letter, start = values.groups_path[group], values.groups_start[group]
            who = values.groups_enemy[group], values.path_named[letter] if letter >= 0 else -1
            ticks = start, max(start, values.groups_end[group])
            _add_threat(values, row, who, float(values.groups_count[group]), ticks)
            group = values.next_group[group]


@inlined
def _derive_family(values: Values, kind: int) -> None:
    """Its `inner_hp` stays -1 while that of a kind which it leaves is unknown."""
    hp, inner = values.enemies_hp[kind], 0
    own = hp, 1, hp * values.enemies_armor[kind], hp * values.enemies_speed[kind]
    for sort in range(SORTS):
        for part in range(SPEED + 1):
            values.family[kind, sort, part] = own[part] * (sort == values.enemy_sort[kind])
    split = values.first_split[kind]
    while split >= 0:
        child, count = values.splits_leaves[split], values.splits_count[split]
        if values.inner_hp[child] < 0:
            return
        # A family beyond this is refused, unless no wave holds it.
        inner = min(inner + count * (values.enemies_hp[child] + values.inner_hp[child]), 1 << 42)
        for sort in range(SORTS):
            for part in range(SPEED + 1):
                values.family[kind, sort, part] += count * min(
                    values.family[child, sort, part], 1e30
                )
        split = values.next_split[split]
    values.inner_hp[kind] = inner


@inlined
def _add_threat(
    values: Values, row: int, who: tuple[int, int], count: float, ticks: tuple[int, int]
) -> None:
    """`who` is a kind, and its path or -1 for all in turn."""
    kind, only = who
    share = count if only >= 0 else count / values.path_count
    for front in range(values.path_count * SORTS):
        path, sort = divmod(front, SORTS)
        if share * values.family[kind, sort, HP] == 0 or 0 <= only != path:
            continue
        if values.threat[row, front, HP] == 0 or ticks[0] < values.threat[row, front, FIRST_TICK]:
            values.threat[row, front, FIRST_TICK] = ticks[0]
        if ticks[1] > values.threat[row, front, LAST_TICK]:
            values.threat[row, front, LAST_TICK] = ticks[1]
        for part in range(SPEED + 1):
            values.threat[row, front, part] += share * values.family[kind, sort, part]
        values.threat[row, front, ENTERING] += share * (sort == values.enemy_sort[kind])


@inlined
def front_hp(values: Values, wave: int, front: int) -> float:
    row = at(remainder(wave, values.wave_cycle))
    added = values.threat[row, at(front), ENTERING] * wave * values.wave_hp_step
    return values.threat[row, at(front), HP] + added


@subroutine
def estimate(
    values: Values, wave: int, tower: tuple[int, int, int], care: int, memory: Forecast
) -> None:
    """What a slot, kind and level could do to each front of a wave, if it never ran out."""
    slot, kind, level = at(tower[0]), at(tower[1]), at(tower[2])
    row, fronts = at(remainder(wave, values.wave_cycle)), values.path_count * SORTS
    reload, power = values.stats[kind, level, RELOAD], float(values.power[kind, level])
    all_busy, first, last = 0.0, 1e18, 0.0
    for front in range(fronts):
        f = at(front)
        hp, cover = values.threat[row, f, HP], values.cover[slot, kind, level, at(front // SORTS)]
        memory.dealt[f] = memory.slowing[f] = 0
        if not (hp and cover and values.stats[kind, level, SORTS_HIT] >> (front % SORTS) & 1):
            continue
        passing = cover * hp / values.threat[row, f, SPEED]
        start, end = values.threat[row, f, FIRST_TICK], values.threat[row, f, LAST_TICK] + passing
        bodies, whole = values.threat[row, f, BODIES], front_hp(values, wave, front)
        each = min(power, _PLAIN_OVERKILL * whole / bodies)
        busy = min(end - start, passing * max(1.0, values.threat[row, f, ENTERING]))
        all_busy, first, last = all_busy + busy, min(first, start), max(last, end)
        if care > RAW:
            # The others in range at a time. Not all that will be left are there yet, and of
            # those that are, half are dead.
            crowd = (bodies + values.threat[row, f, ENTERING]) / 2
            others = max(0.0, crowd * passing / (end - start) - 1) / 2
            splashed = min(1.0, 2 * values.stats[kind, level, SPLASH] * TENTH_OF_CELL / cover)
            hit = 1 + min(others, values.stats[kind, level, PIERCE] + others * splashed)
            # An enemy that is hit again soon gets less out of each burn.
            seconds = min(
                values.stats[kind, level, BURN_TIME], reload * (1 + others) / hit / SECOND
            )
            damage = max(1.0, power - values.threat[row, f, ARMOR] / hp)
            damage += values.stats[kind, level, BURN] * seconds * _BURN_FELT
            # On average half of the last hit on an enemy is wasted.
            each = hit * whole * min(1 / bodies, 2 * damage / (2 * whole + damage * bodies))
            if care == WITH_SLOW:
                slow, held = values.stats[kind, level, SLOW], values.stats[kind, level, SLOW_TIME]
                share = min(1.0, held * hit * busy / (reload * passing * bodies))
                memory.slowing[f] = share * slow / (110 - slow)
        memory.dealt[f] = each * busy / reload
    if all_busy > last - first > 0:  # it cannot serve several fronts at once
        for front in range(fronts):
            memory.dealt[at(front)] *= (last - first) / all_busy
