"""Faults of a tower defense spec that no single value shows, and which kernel can play it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from ashdeck.core.errors import InputError, shown
from ashdeck.core.spec import Spec
from ashdeck.genres.tower_defense.info import ENEMIES, GROUPS, TOWERS, WAVES
from ashdeck.genres.tower_defense.limits import (
    CELL,
    MAX_BODIES,
    MAX_LEVEL,
    QUICK_SLOTS,
    QUICK_WAVE_SIZE,
    TENTH_OF_CELL,
)
from ashdeck.genres.tower_defense.maps import (
    drawn_paths,
    in_range,
    is_mapped,
    paths_of,
    slot_names,
    slot_points,
)
from ashdeck.genres.tower_defense.rosters import (
    by_name,
    can_hit,
    family_totals,
    full_rows,
    leavings,
    rosters,
    spawn_pool,
    tower_levels,
)

MAX_EFFORT = 30_000_000
"""The quick kernel's shots in one game, times the enemies and slots that each looks over."""
_NAMES_SHOWN = 5


def is_quick(spec: Spec) -> bool:
    """True if the quick kernel can play it, and would not take long."""
    if spec.tables.keys() != {"waves", "enemies", "towers", "slots"}:
        return False
    return (
        0 < len(spec.rows("slots")) <= QUICK_SLOTS
        and 0 < max((wave["count"] for wave in spec.rows("waves")), default=0) <= QUICK_WAVE_SIZE
        and not any("flying" in enemy or "hidden" in enemy for enemy in spec.rows("enemies"))
        and not any(t.keys() & {"pierce", "slow", "burn", "hits"} for t in spec.rows("towers"))
        and most_effort(spec) <= MAX_EFFORT
    )


def most_effort(spec: Spec) -> int:
    """The quick kernel's upper bound: shots are limited by the HP, and by the time in range."""
    params, slots, waves = spec.params, len(spec.rows("slots")), spec.rows(WAVES.name)
    enemies, towers = full_rows(spec, ENEMIES), full_rows(spec, TOWERS)
    softest = min(tower["damage"] for tower in towers) * (1000 - params["jitterPermille"]) // 1000
    least_hit = max(1, softest - max(enemy["armor"] for enemy in enemies))
    most_hp, slowest = max(e["hp"] for e in enemies), min(e["speed"] for e in enemies)
    passing_shots = max(
        min(2 * tower["range"] * TENTH_OF_CELL, params["pathLength"] * CELL)
        // (slowest * tower["reload"])
        + 1
        for tower in towers
    )
    effort = 0
    for number in range(params["waveCount"]):
        count = waves[number % len(waves)]["count"]
        hits = -(-(most_hp + number * params["waveHpStep"]) // least_hit)
        # A tower may also wake for each enemy and find it dead.
        effort += count * (min(hits, slots * passing_shots) + slots) * (count + slots)
    return effort


def refuse_faults(spec: Spec) -> None:
    if not (spec.rows("waves") or spec.rows("groups")):
        raise InputError("The tables waves and groups have no rows. Give one of them a row.")
    if not (spec.rows("slots") or spec.rows("spots") or spec.rows("paths")):
        raise InputError("The slots table has no rows, and there is no map. Add a slot.")
    if not spawn_pool(spec) and any(wave.drawn for wave in rosters(spec)):
        raise InputError(
            "Every weight in enemies is 0, so no wave could be filled. Raise at least one."
        )
    if spec.script and "wave" not in spec.script:
        raise InputError(
            "strategy never starts a wave, so the game could not finish. "
            'Add the action "wave" to the script.'
        )
    for tower, rows in Counter(row["tower"] for row in spec.rows("upgrades")).items():
        if rows >= MAX_LEVEL:
            raise InputError(
                f"upgrades has {rows} rows for {shown(tower)}, but the highest level is "
                f"{MAX_LEVEL}. Give a tower at most {MAX_LEVEL - 1} rows."
            )
    if spec.rows("splits") or spec.rows("groups"):
        for number, most in enumerate(most_in_waves(spec), 1):
            if most > MAX_BODIES:
                amount = f"{most:,}" if most < 10**15 else "more than 10^15"
                raise InputError(
                    f"Wave {number} could hold {amount} enemies, with those that they leave; the "
                    f"limit is {MAX_BODIES:,}. Lower the counts of its groups, or those in splits."
                )


def most_in_waves(spec: Spec, column: str | None = None) -> list[int]:
    """By wave, the most that its enemies and all they leave can number, or hold of a column."""
    totals = family_totals(spec, column)
    largest = max(totals.values())
    return [
        largest * wave.size
        if wave.drawn
        else sum(g["count"] * totals[g["enemy"]] for g in wave.groups)
        for wave in rosters(spec)
    ]


def list_warnings(spec: Spec) -> list[str]:
    found = [*_wave_warnings(spec), *_map_warnings(spec)]
    if spec.params["startGold"] < min(tower["cost"] for tower in spec.rows("towers")):
        found.append("startGold buys no tower, so the whole first wave leaks.")
    rows, top = Counter(row["tower"] for row in spec.rows("upgrades")), spec.params["maxLevel"]
    if capped := [tower for tower, count in rows.items() if count >= top]:
        found.append(
            f"maxLevel is {top}, so no player reaches the last row of upgrades for "
            f"{_listed(capped)}. Raise it to {max(rows.values()) + 1} to use them all."
        )
    return found


def _wave_warnings(spec: Spec) -> Iterator[str]:
    waves, left, enemies = rosters(spec), leavings(spec), by_name(spec, ENEMIES)
    met = list(dict.fromkeys(name for wave in waves for name in wave.kinds))
    for name in met:
        met.extend([child for child in left[name] if child not in met])
    if absent := [name for name in enemies if name not in met]:
        drawing = "Raise the enemy's weight or a wave's kinds, or make it a wave's leader."
        listing = "Give the enemy a group in one of the waves that waveCount reaches."
        yield f"No wave can spawn {_listed(absent)}. {listing if spec.rows('groups') else drawing}"
    levels = [level for each in tower_levels(spec).values() for level in each]
    if safe := [n for n in met if not any(can_hit(level, enemies[n]) for level in levels)]:
        yield f"No tower can hit {_listed(safe)}. Change a tower's hits or seesHidden."
    if empty := [str(number) for number, wave in enumerate(waves, 1) if not wave.size]:
        yield f"No enemy comes in wave {_listed(empty, str)}. Give it a group."
    groups = full_rows(spec, GROUPS)
    if (last := max((group["wave"] for group in groups), default=0)) > len(waves):
        yield f"The groups go on to wave {last}, but waveCount ends the game after {len(waves)}."
    if backwards := [group["name"] for group in groups if 0 < group["end"] < group["start"]]:
        yield (
            f"The group {_listed(backwards)} ends before it starts, so its enemies enter together. "
            "Make its end later."
        )


def _map_warnings(spec: Spec) -> Iterator[str]:
    paths, names = paths_of(spec), slot_names(spec)
    if lone := [letter for letter, corners in drawn_paths(spec).items() if len(corners) == 1]:
        yield f"Path {_listed(lone, str)} has only one corner, so it is not used. Add another."
    if not is_mapped(spec) and (spec.rows("paths") or spec.rows("spots")):
        yield "The map is not used until it has a path of two corners, and a slot in spots."
    elif not names:
        yield "The map has no slot, so no tower can be built. Add one to spots."
    if lost := [g["name"] for g in spec.rows("groups") if g.get("path", "") not in ("", *paths)]:
        yield (
            f"The group {_listed(lost)} names a path that the map lacks, so it takes the others "
            "in turn. Add that path, or empty the group's."
        )
    radius = max(level["range"] for each in tower_levels(spec).values() for level in each) / 10
    stranded = [
        name
        for name, point in zip(names, slot_points(spec), strict=True)
        if not any(in_range(corners, point, radius) for corners in paths.values())
    ]
    if stranded:
        remedy = "Move the slot nearer" if is_mapped(spec) else "Lower the slot's offset"
        yield (
            f"No tower can reach the path from {_listed(stranded)}. {remedy}, or raise a tower's "
            "range."
        )


def _listed(names: Iterable[str], written: Callable[[str], str] = shown) -> str:
    names = list(names)
    more = f" or {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(map(written, names[:_NAMES_SHOWN])) + more
