"""Faults of a tower defense spec that no single value shows."""

from ashdeck.core.errors import InputError, shown
from ashdeck.core.spec import Spec
from ashdeck.genres.tower_defense.derived import FullRow, drawn_in, full_rows, spawn_pool, stretch
from ashdeck.genres.tower_defense.info import ENEMIES, SLOTS, TOWERS, WAVES
from ashdeck.genres.tower_defense.layout import CELL, TENTH_OF_CELL

MAX_EFFORT = 30_000_000
"""Shots in one game, times the enemies and slots that each looks over."""
_NAMES_SHOWN = 5


def waves_fought(spec: Spec) -> list[FullRow]:
    waves = full_rows(spec, WAVES)
    return [waves[wave % len(waves)] for wave in range(spec.params["waveCount"])]


def refuse_faults(spec: Spec) -> None:
    if not spawn_pool(spec):
        raise InputError(
            "Every weight in enemies is 0, so no wave could be filled. Raise at least one."
        )
    if spec.script and "wave" not in spec.script:
        raise InputError(
            "strategy never starts a wave, so the game could not finish. "
            'Add the action "wave" to the script.'
        )
    if (effort := most_effort(spec)) > MAX_EFFORT:
        raise InputError(
            f"With waveCount {spec.params['waveCount']} and these tables, one game could take "
            f"{effort:,} targeting checks; the limit is {MAX_EFFORT:,}. Use fewer or smaller "
            "waves, faster enemies, or towers that hit harder and reload more slowly."
        )


def list_warnings(spec: Spec) -> list[str]:
    pool, waves = spawn_pool(spec), waves_fought(spec)
    towers, path_end = full_rows(spec, TOWERS), spec.params["pathLength"] * CELL
    met = {enemy["name"] for wave in waves for enemy in drawn_in(wave, pool)}
    met |= {wave["leader"] for wave in waves}
    absent = [name for name in spec.names("enemies") if name not in met]
    stranded = [
        slot["name"]
        for slot in full_rows(spec, SLOTS)
        if all(start > end for start, end in (stretch(slot, kind, path_end) for kind in towers))
    ]
    found = []
    if absent:
        found.append(
            f"No wave can spawn {_listed(absent)}. Raise the enemy's weight or a wave's kinds, "
            "or make it a wave's leader."
        )
    if stranded:
        found.append(
            f"No tower can reach the path from {_listed(stranded)}. Lower the slot's offset, or "
            "raise a tower's range."
        )
    if spec.params["startGold"] < min(tower["cost"] for tower in towers):
        found.append("startGold buys no tower, so the whole first wave leaks.")
    return found


def _listed(names: list[str]) -> str:
    more = f" or {len(names) - _NAMES_SHOWN} more" if len(names) > _NAMES_SHOWN else ""
    return ", ".join(shown(name) for name in names[:_NAMES_SHOWN]) + more


def most_effort(spec: Spec) -> int:
    """An upper bound: shots are limited by the HP to take off, and by the time in range."""
    params, slots = spec.params, len(spec.rows("slots"))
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
    for number, wave in enumerate(waves_fought(spec)):
        hits = -(-(most_hp + number * params["waveHpStep"]) // least_hit)
        # A tower may also wake for each enemy and find it dead.
        events = wave["count"] * (min(hits, slots * passing_shots) + slots)
        effort += events * (wave["count"] + slots)
    return effort
