"""The numbers that do nothing in a given spec, which Tune and the studies therefore leave out."""

from collections.abc import Iterable, Iterator

from ashdeck.core.spec import Spec
from ashdeck.genres.tower_defense.info import PATHS, SLOTS, SPOTS, WAVES
from ashdeck.genres.tower_defense.maps import is_mapped
from ashdeck.genres.tower_defense.rosters import rosters, tower_levels

_EFFECTS = ("pierce", "slow", "burn")


def idle_paths(spec: Spec) -> set[str]:
    return {*_of_map(spec), *_of_waves(spec), *_of_towers(spec)}


def _cells(table: str, rows: Iterable[str], columns: Iterable[str]) -> list[str]:
    return [f"{table}.{row}.{column}" for row in rows for column in columns]


def _of_map(spec: Spec) -> Iterator[str]:
    mapped = is_mapped(spec)
    if mapped:
        yield "pathLength"
    for schema in [SLOTS] if mapped else [PATHS, SPOTS]:
        yield from _cells(schema.name, spec.names(schema.name), schema.numbers)


def _of_waves(spec: Spec) -> Iterator[str]:
    if not spec.rows("groups"):
        return
    drawn = {wave.drawn["name"] for wave in rosters(spec) if wave.drawn}
    yield from _cells("waves", set(spec.names("waves")) - drawn, WAVES.numbers)
    if not drawn:
        yield from _cells("enemies", spec.names("enemies"), ["weight"])


def _of_towers(spec: Spec) -> Iterator[str]:
    """Also effects that no tower has. They are added in the table, as a new rule would be."""
    rows = [*spec.rows("towers"), *spec.rows("upgrades")]
    if not any(effect in row for row in rows for effect in _EFFECTS):
        for table in "towers", "upgrades":
            yield from _cells(table, spec.names(table), _EFFECTS)
    for tower, levels in tower_levels(spec).items():
        upgrades = [row["name"] for row in spec.rows("upgrades") if row["tower"] == tower]
        if upgrades:
            yield from _cells("towers", [tower], ["upgradeCost", "upgradeDamage"])
        times = [f"{name}Time" for name in ("slow", "burn") if not any(n[name] for n in levels)]
        yield from _cells("towers", [tower], times) + _cells("upgrades", upgrades, times)
