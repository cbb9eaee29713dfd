"""A spec's waves, enemies and tower levels as plain rows, for checks, pictures and studies."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.params import TableSchema
from ashdeck.core.spec import Spec
from ashdeck.genres.tower_defense.info import (
    ENEMIES,
    GROUPS,
    SPLITS,
    TOWERS,
    UPGRADED,
    UPGRADES,
    WAVES,
)

FullRow = dict[str, Any]


def full_rows(spec: Spec, schema: TableSchema) -> list[FullRow]:
    """A table's rows with their defaults filled in."""
    defaults = {column.name: column.default for column in schema.columns}
    return [{**defaults, **row} for row in spec.rows(schema.name)]


def by_name(spec: Spec, schema: TableSchema) -> dict[str, FullRow]:
    return {row["name"]: row for row in full_rows(spec, schema)}


def spawn_pool(spec: Spec) -> list[FullRow]:
    """The enemies that can be drawn at random, each with the number of its `row`."""
    enemies = enumerate(full_rows(spec, ENEMIES))
    return [enemy | {"row": row} for row, enemy in enemies if enemy["weight"]]


def drawn_in(wave: FullRow, pool: list[FullRow]) -> list[FullRow]:
    return [enemy for enemy in pool if enemy["row"] < wave["kinds"]] or pool[:1]


@dataclass(frozen=True)
class Roster:
    """Who enters in one wave: its groups, or else the row of `waves` that it is drawn by."""

    groups: list[FullRow]
    drawn: FullRow | None
    pool: list[FullRow]

    @property
    def size(self) -> int:
        return self.drawn["count"] if self.drawn else sum(group["count"] for group in self.groups)

    @property
    def kinds(self) -> list[str]:
        """Those that may enter, in the order in which they are listed."""
        if not self.drawn:
            return list(dict.fromkeys(group["enemy"] for group in self.groups))
        names = [self.drawn["leader"], *(e["name"] for e in drawn_in(self.drawn, self.pool))]
        return list(dict.fromkeys(filter(None, names)))

    def counts(self) -> dict[str, Fraction]:
        """How many of each kind enter; on average, if they are drawn."""
        counts: dict[str, Fraction] = defaultdict(Fraction)
        for group in self.groups:
            counts[group["enemy"]] += group["count"]
        if self.drawn:
            leader, kinds = self.drawn["leader"], drawn_in(self.drawn, self.pool)
            if leader:
                counts[leader] += 1
            each = Fraction(self.size - bool(leader), sum(enemy["weight"] for enemy in kinds))
            for enemy in kinds:
                counts[enemy["name"]] += each * enemy["weight"]
        return counts


def rosters(spec: Spec) -> list[Roster]:
    """One for each wave of the game."""
    waves, pool, groups = full_rows(spec, WAVES), spawn_pool(spec), defaultdict(list)
    for group in full_rows(spec, GROUPS):
        groups[group["wave"] - 1].append(group)
    cycle = [
        Roster(groups[n], waves[n % len(waves)] if waves and not groups[n] else None, pool)
        for n in range(max(len(waves), max(groups, default=0) + 1))
    ]
    return [cycle[n % len(cycle)] for n in range(spec.params["waveCount"])]


def leavings(spec: Spec) -> dict[str, Counter[str]]:
    """By enemy, what it leaves at once."""
    left: dict[str, Counter[str]] = {name: Counter() for name in spec.names("enemies")}
    for split in full_rows(spec, SPLITS):
        left[split["enemy"]][split["leaves"]] += split["count"]
    return left


def family_totals(spec: Spec, column: str | None = None) -> dict[str, int]:
    """By enemy: a column, or 1, summed over it, all that it leaves, and all that those leave."""
    enemies = by_name(spec, ENEMIES)
    totals = {name: enemy[column] if column else 1 for name, enemy in enemies.items()}
    left = leavings(spec) if spec.rows("splits") else {}
    try:
        for name in TopologicalSorter(left).static_order():
            totals[name] += sum(count * totals[child] for child, count in left[name].items())
    except CycleError as error:
        circle = " leaves ".join(map(shown, reversed(error.args[1])))
        raise InputError(
            f"In splits, {circle}, so a wave would never end. Remove one of those rows."
        ) from None
    return totals


def wave_hp(spec: Spec) -> list[Fraction]:
    """Each wave's HP, with that of all that its enemies leave; on average, if it is drawn."""
    hp, step = family_totals(spec, "hp"), spec.params["waveHpStep"]
    return [
        sum((count * (hp[name] + n * step) for name, count in wave.counts().items()), Fraction())
        for n, wave in enumerate(rosters(spec))
    ]


def tower_levels(spec: Spec) -> dict[str, list[FullRow]]:
    """By tower, its columns at each level that it can reach. `cost` is that level's alone."""
    top, upgrades = spec.params["maxLevel"], full_rows(spec, UPGRADES)
    found = {}
    for tower in full_rows(spec, TOWERS):
        levels = found[tower["name"]] = [tower]
        rows = [row for row in upgrades if row["tower"] == tower["name"]]
        for row in rows[: top - 1]:
            given = {name: row[name] for name in (*UPGRADED, "hits", "seesHidden") if row[name]}
            levels.append(levels[-1] | given | {"cost": row["cost"]})
        for n in range(1, 1 if rows else top):
            cost = tower["cost"] * tower["upgradeCost"] * n // 100
            damage = tower["damage"] * (100 + tower["upgradeDamage"] * n) // 100
            levels.append(tower | {"cost": cost, "damage": damage})
    return found


def can_hit(level: FullRow, enemy: FullRow) -> bool:
    layer = "air" if enemy["flying"] == "yes" else "ground"
    return level["hits"] in (layer, "both") and (level["seesHidden"], enemy["hidden"]) != (
        "no",
        "yes",
    )
