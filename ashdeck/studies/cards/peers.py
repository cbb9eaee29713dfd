"""Which rows are like each other, and which stand out from their like."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import median
from typing import Any, Literal

from ashdeck.core.wording import number
from ashdeck.studies.cards.copies import Copies
from ashdeck.studies.measures.measured import Measured

_OUTLIER_SPREADS = 2
_COST = re.compile(r"(mana_?|energy_?|gold_?)?cost|price|费用|价格|消耗", re.IGNORECASE)
_RARITY = re.compile(r"rarity|tier|odds|(reward_?)?weight|稀有度|品质", re.IGNORECASE)
_SIDE = re.compile(r"side|team|阵营", re.IGNORECASE)
_FEWEST_ALIKE, _FEWEST, _NEAREST = 4, 2, 3
_MAD_TO_SD = 1.4826
_SMALL_TABLE = 12
_LEAST_SHARE, _LEAST_OF_GAME_SPREAD, _LEAST_SHARE_OF_USUAL = 0.01, 0.02, 0.1


@dataclass(frozen=True)
class Group:
    """One row's peers, without itself."""

    label: str
    """Such as "cost 2"."""
    scales: Mapping[str, float]
    """By peer: what its worth is multiplied by, to stand for this row's cost."""

    def usual(self, worths: Mapping[str, float], now: Measured) -> float | None:
        """The median. However it is scaled, no copy can take a share beyond 0% or 100%."""
        known = [worths[name] * scale for name, scale in self.scales.items() if name in worths]
        if known and now.measure.is_share:
            return min(max(median(known), -now.estimate), 1 - now.estimate)
        return median(known) if known else None

    def side(
        self, worth: Measured, spread: float, worths: Mapping[str, float], now: Measured
    ) -> Literal["above", "below"] | None:
        """Where an outlier lies: far from the middle of its peers, or well beyond them all."""
        usual = self.usual(worths, now)
        if usual is None or reaches(worth.low, worth.high, usual, spread):
            return None
        sign = 1 if worth.estimate > usual else -1
        leads = [sign * (worth.estimate - worths[name]) for name in self.scales if name in worths]
        is_far = abs(worth.estimate - usual) > _OUTLIER_SPREADS * spread
        if is_far or (len(leads) >= _FEWEST_ALIKE and min(leads) > spread):
            return "above" if sign > 0 else "below"
        return None


def reaches(low: float, high: float, usual: float, spread: float) -> bool:
    """True if a row with that interval may be in line with its peers."""
    return low <= usual + spread and high >= usual - spread


class Peers:
    def __init__(self, copies: Copies) -> None:
        schema = copies.game.schema(copies.table)
        self._schema, self._is_free = schema, copies.is_free
        defaults = {column.name: column.default for column in schema.columns}
        self._rows: dict[str, dict[str, Any]] = {
            row["name"]: defaults | dict(row) for row in copies.game.spec.rows(schema.name)
        }
        self.cost = next(filter(_COST.fullmatch, schema.numbers), None)
        varied = [name for name in defaults if len({row[name] for row in self._rows.values()}) > 1]
        self.rarity = next(filter(_RARITY.fullmatch, varied), None)
        self._side = next(filter(_SIDE.fullmatch, varied), None)

    def of(self, name: str) -> Group:
        """The same cost and rarity if enough rows have them, or else the nearest that will do."""
        side, cost, rarity = ([c] if c else [] for c in (self._side, self.cost, self.rarity))
        for columns, fewest in (cost + rarity, _FEWEST_ALIKE), (cost, _FEWEST), (rarity, _FEWEST):
            if columns and len(alike := self._alike(name, side + columns)) >= fewest:
                return Group(self._label(name, side + columns), dict.fromkeys(alike, 1))
        others = self._alike(name, side)
        if not self.cost:
            return Group(self._label(name, side) or "all rows", dict.fromkeys(others, 1))
        costs = {each: row[self.cost] for each, row in self._rows.items()}
        nearest = sorted(others, key=lambda other: abs(costs[other] - costs[name]))[:_NEAREST]
        if self._is_free and all(costs[each] > 0 for each in (name, *nearest)):
            return Group("nearest in cost, scaled", {n: costs[name] / costs[n] for n in nearest})
        return Group("nearest in cost", dict.fromkeys(nearest, 1))

    def _alike(self, name: str, columns: list[str]) -> list[str]:
        own = self._rows[name]
        return [
            other
            for other, row in self._rows.items()
            if other != name and all(row[column] == own[column] for column in columns)
        ]

    def _label(self, name: str, columns: list[str]) -> str:
        def told(column: str, cell: Any) -> str:
            param = self._schema.numbers.get(column)
            label = param.label.lower() if param and param.label != column else column
            return f"{label} {number(param.to_shown(cell)) if param else cell or 'blank'}"

        return ", ".join(told(column, self._rows[name][column]) for column in columns)


def spreads(
    groups: Mapping[str, Group], worths: Mapping[str, float], now: Measured
) -> dict[str, float]:
    """By row: how far rows usually lie from their peers, as a robust standard deviation.

    In a small table one outlier would set this itself, so there each row is left out of its own.
    """

    def spread(known: Mapping[str, float]) -> float:
        usuals = {name: groups[name].usual(known, now) for name in known}
        gaps = [abs(known[name] - usual) for name, usual in usuals.items() if usual is not None]
        return _MAD_TO_SD * median(gaps) if gaps else 0

    pooled, least, found = spread(worths), _least_spread(now), {}
    for name in worths:
        is_small = len(worths) <= _SMALL_TABLE
        own = spread({n: w for n, w in worths.items() if n != name}) if is_small else pooled
        found[name] = max(
            own, least, _LEAST_SHARE_OF_USUAL * abs(groups[name].usual(worths, now) or 0)
        )
    return found


def _least_spread(now: Measured) -> float:
    """Where rows hardly differ, a gap too small to matter to a game is still no outlier."""
    if now.measure.is_share:
        return _LEAST_SHARE
    between_games = (now.high - now.low) / 4 * math.sqrt(now.games) if now.is_bounded else 0
    return _LEAST_OF_GAME_SPREAD * between_games
