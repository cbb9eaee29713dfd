"""A measure's value in one sample, or its change between two, and how each is written."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.core.findings import Figure
from ashdeck.core.wording import Unit, counted, percent, points
from ashdeck.stats.means import Mean
from ashdeck.studies.mean_scores import mean_figure, mean_text, range_text
from ashdeck.studies.measures.measure import Measure


@dataclass(frozen=True)
class Measured:
    """An end of the interval is infinite where the games are too few to give it."""

    measure: Measure
    games: int
    estimate: float
    low: float
    high: float
    confidence: float
    warning: str | None = None
    """A reason to doubt the interval."""
    unit: Unit = field(default="game", kw_only=True)
    lacking: str = field(default="too few games for an interval", kw_only=True)
    """What stands in place of an interval that is not bounded."""

    @property
    def is_bounded(self) -> bool:
        return math.isfinite(self.low) and math.isfinite(self.high)

    @property
    def text(self) -> str:
        return self.written(self.estimate)

    @property
    def range_text(self) -> str:
        if not self.is_bounded:
            return self.lacking
        if self.measure.kind == "mean":
            return range_text(self._as_mean)
        if self.low == self.high:
            return "very probably exact"
        return f"{self.written(self.low)} to {self.written(self.high)}"

    def __str__(self) -> str:
        return f"{self.text} ({self.range_text})"

    def written(self, value: float) -> str:
        """A value of this measure, to as many digits as this sample can bear."""
        return percent(value) if self.measure.is_share else mean_text(self._as_mean, value)

    def figure(self, label: str | None = None) -> Figure:
        label = label or self.measure.title
        if self.measure.kind == "mean" and self.is_bounded:
            return mean_figure(label, self._as_mean, self.unit)
        return Figure(label, self.text, f"{self.range_text}, {counted(self.games, self.unit)}")

    def to_document(self) -> dict[str, Any]:
        ends = {"low": self.low, "high": self.high}
        return {self.measure.key: self.estimate, **ends, "games": self.games}

    @property
    def _as_mean(self) -> Mean:
        mean = Mean(self.games, self.estimate, None, None, self.confidence, None)
        # A percentile is a value that occurred, and a whole one needs no decimals.
        is_whole = self.measure.kind == "percentile" and float(self.estimate).is_integer()
        if is_whole or not self.is_bounded:
            return mean
        return replace(mean, low=self.low, high=self.high)


@dataclass(frozen=True)
class MeasuredChange(Measured):
    """B minus A, on the `games` seeds that both finished."""

    p_value: float | None = None
    """Of "no change". None for a percentile, and for one game."""

    @property
    def is_clear(self) -> bool:
        return not self.low <= 0 <= self.high

    @property
    def text(self) -> str:
        """With its sign, and for a share its unit: "+2.5 points"."""
        return self.written(self.estimate) + (" points" if self.measure.is_share else "")

    @property
    def range_text(self) -> str:
        if not self.is_bounded:
            return self.lacking
        if self.low == self.high:
            return "on every seed" if self.measure.kind == "mean" else "very probably exact"
        return f"{self.written(self.low)} to {self.written(self.high)}"

    def written(self, value: float) -> str:
        if self.measure.is_share:
            return points(value)
        return mean_text(self._as_mean, value, signed=True)

    def figure(self, label: str | None = None) -> Figure:
        chance = "" if self.is_clear or self.low == self.high else ", may be chance"
        return Figure(
            label or f"Change in {self.measure.name}", self.text, self.range_text + chance
        )

    def to_document(self) -> dict[str, Any]:
        return {"change": self.estimate, "low": self.low, "high": self.high, "games": self.games}
