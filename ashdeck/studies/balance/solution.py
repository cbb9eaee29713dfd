"""What the solver found, and how it is told."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.core.findings import Figure, Findings, Marker, Plot, Scale
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import Percentage
from ashdeck.core.such_games import SuchGame, with_values
from ashdeck.core.wording import (
    TINY,
    WRITTEN_OUT,
    counted,
    number,
    percent,
    significant,
    value_column,
)
from ashdeck.engine.tallies import Counts
from ashdeck.studies.measures.fallback import fallback_notice
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.tuning.notches import values_between
from ashdeck.studies.tuning.points import is_moved, level_text
from ashdeck.studies.tuning.score_curve import ScoreCurve
from ashdeck.studies.tuning.simulation import failure_notice
from ashdeck.studies.tuning.sweep_result import Sweep
from ashdeck.studies.variant_games import variant_games

_METHOD = """\
A scan of the range on a few games a value finds the likely values, halving each gap in which the \
target could lie. The likely values then play the whole sample, and the nearest one wins.

Picking the best of many flatters it, so that value and its neighbours are played again on fresh \
seeds. Only those fresh games decide whether it fits."""


@dataclass(frozen=True)
class Estimate:
    """The measure at one value. An end is infinite where the games are too few to give it."""

    value: Number
    games: int
    estimate: float
    low: float
    high: float


@dataclass(frozen=True)
class Solution:
    game: Game
    path: str
    measure: Measure
    target: float
    tolerance: float
    nearest: Estimate
    """The value nearest to the target, measured on fresh seeds."""
    neighbours: tuple[Estimate, ...]
    """The values on either side of it, also on fresh seeds."""
    searched: tuple[Estimate, ...] = field(repr=False)
    counts: Counts = field(repr=False)
    left_out: tuple[str, ...] = ()
    """A note on the values tried that the game does not allow."""
    has_own_step: bool = field(default=False, repr=False)
    """True if the axis named its step, which may skip values."""
    fallback: Sweep | None = field(default=None, repr=False)
    """The curve of the score, where the win rate is stuck throughout."""

    @property
    def metric(self) -> str | None:
        """None for the win rate."""
        return None if self.measure.is_win_rate else self.measure.text

    @property
    def suggested(self) -> Number:
        """The nearest value, unless the score shows which way a stuck win rate would give."""
        score = self.fallback and self.fallback.score
        if not score or not is_moved(score.points):
            return self.value
        return score.highest if self.nearest.estimate < self.target else score.lowest

    @property
    def value(self) -> Number:
        return self.nearest.value

    @property
    def fits(self) -> bool:
        rounding = 1e-12 * (1 if self.measure.is_share else abs(self.target))
        return abs(self.nearest.estimate - self.target) <= self.tolerance + rounding

    @property
    def solved(self) -> Game:
        """The game with the nearest value set."""
        return self.game.with_values({self.path: self.value})

    @property
    def jump(self) -> tuple[Estimate, Estimate] | None:
        """Two neighbouring values, in order, if the target lies between them and neither fits."""
        beyond = [n for n in self.neighbours if self._is_over(n) != self._is_over(self.nearest)]
        if self.fits or self.may_fit or not beyond:
            return None
        first, second = sorted([self.nearest, beyond[0]], key=lambda found: found.value)
        return first, second

    def __str__(self) -> str:
        if self.fallback and (score := self.fallback.score):
            notice, way = fallback_notice(self.counts, score.measure), "Try another parameter."
            if is_moved(score.points):
                way = f"Start from {number(self.suggested)}, and change another parameter too."
            return f"No value in this range fits {self._goal}. {notice} {score} {way}"
        at, got = f"{self.path} {number(self.value)}", self._amount(self.nearest.estimate)
        if self.fits:
            verb, then = ("Keep", "") if self.value == self._present else ("Set", " then")
            return f"{verb} {at}: {self._subject} is{then} {got}, against a target of {self._goal}."
        if self.may_fit:
            return (
                f"No value is shown to fit {self._goal}, but {at} may: {self._subject} there is "
                f"{self._interval(self.nearest)}. Play more games to settle it."
            )
        if not self.jump and len({self._is_over(found) for found in self.searched}) == 2:
            return (
                f"The target lies near {at}, but fresh games gave {got} there, outside "
                f"{self._goal}. Play more games, or allow more."
            )
        if not self.jump:
            nearest = f"The nearest is {at}, where {self._subject} is {got}."
            return f"No value in this range fits {self._goal}. {nearest}"
        (first, second), param = self.jump, self.game.param(self.path)
        among, remedy = "", "another parameter" if param.is_real else "a finer parameter"
        if self.has_own_step and (
            param.is_real or values_between(param, first.value, second.value)
        ):
            among, remedy = " on these steps", "the axis without its step"
        return (
            f"No value{among} fits {self._goal}: {self._subject} jumps from "
            f"{self._amount(first.estimate)} at {self.path} {number(first.value)} to "
            f"{self._amount(second.estimate)} at {number(second.value)}. Try {remedy}."
        )

    def to_frame(self) -> DataFrame:
        """The nearest value and its neighbours, on fresh seeds."""
        return DataFrame(map(vars, (self.nearest, *self.neighbours))).sort_values("value")

    def to_document(self) -> dict[str, Any]:
        key = self.measure.key
        nearest, *neighbours = (
            {"value": at.value, key: at.estimate, "low": at.low, "high": at.high, "games": at.games}
            for at in (self.nearest, *self.neighbours)
        )
        about = {"path": self.path, "fits": self.fits, "tolerance": self.tolerance}
        document = {**about, **nearest, "neighbours": neighbours, "notes": self.left_out}
        document |= {"metric": self.metric} if self.metric else {}
        if self.fallback:
            document["fallback"] = self.fallback.to_document() | {"suggested": self.suggested}
        return document

    def findings(self) -> Findings:
        found, label = self.nearest, self.measure.title
        plot = self._plot(
            self.measure,
            self.searched,
            Marker("y", self.target, f"target {self._goal}"),
            Marker("x", self.value, f"nearest: {number(self.value)}"),
        )
        fresh = sorted((found, *self.neighbours), key=lambda row: row.value)
        rows = [
            (value, self._amount(row.estimate), self._interval(row), row.games)
            for row, value in zip(fresh, value_column(row.value for row in fresh), strict=True)
        ]
        spills = max(found.high - self.target, self.target - found.low) > self.tolerance
        unsure = (
            "The interval reaches outside the tolerance. Play more games to be sure of the fit."
        )
        verdict = "✓ Yes" if self.fits else "? Not sure" if self.may_fit else "✗ No"
        findings = Findings(
            sentence=str(self),
            figures=(
                Figure("Nearest value", number(self.value), f"now {number(self._present)}"),
                Figure(f"{label} there", self._amount(found.estimate), self._interval(found)),
                Figure("Fits the target", verdict, self._goal),
            ),
            plots=(plot,),
            table=DataFrame(rows, columns=[self.path, label, "Interval", "Fresh games"]),
            table_games=self._games(self.measure, fresh),
            warnings=(*filter(None, [failure_notice(self.counts)]),),
            notes=(*self.left_out, unsure) if self.fits and spills else self.left_out,
            method=_METHOD,
            games=self.counts.games,
        )
        score = self.fallback and self.fallback.score
        return self._by_score(findings, score) if score else findings

    def _by_score(self, findings: Findings, score: ScoreCurve) -> Findings:
        heights = [Estimate(p.value, p.games, p.estimate, p.low, p.high) for p in score.points]
        here = Marker("x", self._present, f"you: {number(self._present)}")
        markers = [here] if self._present in score.means else []
        return replace(
            findings,
            figures=(*score.figures(), findings.figures[-1]),
            plots=(self._plot(score.measure, heights, *markers),),
            table=score.table(),
            table_games=self._games(score.measure, heights),
            games=self.counts.games + sum(point.games for point in score.points),
        )

    def _plot(self, measure: Measure, heights: Sequence[Estimate], *markers: Marker) -> Plot:
        caption, scale = self.game.param(self.path).caption, measure.scale
        curve = DataFrame(map(vars, heights)).rename(columns={"value": "x", "estimate": "y"})
        if not measure.is_share and all(each.value > 0 for each in markers if each.axis == "y"):
            scale = Scale.suiting(measure.title, [*curve["y"]])
        return Plot(
            "line",
            f"{measure.title} along {caption}",
            curve.replace([-math.inf, math.inf], math.nan),
            x=Scale(caption, "percent" if isinstance(self.value, Percentage) else "number"),
            y=scale,
            markers=markers,
            games=self._games(measure, heights),
        )

    def _games(self, measure: Measure, heights: Sequence[Estimate]) -> tuple[SuchGame, ...]:
        label = self.game.param(self.path).label
        rows = [
            (f"{label} {number(at.value)}", with_values({self.path: at.value}), 0) for at in heights
        ]
        return variant_games(rows, measure, self.nearest.games)

    @property
    def _present(self) -> Number:
        return self.game.value(self.path)

    @property
    def may_fit(self) -> bool:
        """Whether luck alone could explain a miss."""
        found = self.nearest
        return found.low - self.tolerance <= self.target <= found.high + self.tolerance

    @property
    def _subject(self) -> str:
        return self.measure.name

    @property
    def _goal(self) -> str:
        level = level_text(self.measure, self.target)
        if not self.measure.is_share:
            return f"{level} ± {number(float(f'{self.tolerance:.4g}'))}"
        return f"{level} ± {counted(round(100 * self.tolerance, 4), 'point')}"

    def _amount(self, amount: float) -> str:
        if self.measure.is_share:
            # Enough digits to tell a fit from a miss.
            return percent(amount, 2 if 0 < self.tolerance < 0.005 else 1)
        if self.measure.kind == "percentile" and float(amount).is_integer():
            return level_text(self.measure, amount)
        size = abs(self.target or self.nearest.estimate) or 1
        if amount and not TINY <= max(size, abs(amount)) < WRITTEN_OUT:
            return significant(amount, 4)
        digits = min(max(2 - math.floor(math.log10(size)), 2), 12)
        return f"{amount:,.{digits}f}".replace("-", "−")

    def _interval(self, found: Estimate) -> str:
        if math.isinf(found.low) or math.isinf(found.high):
            return f"about {self._amount(found.estimate)}, from too few games for an interval"
        return f"{self._amount(found.low)} to {self._amount(found.high)}"

    def _is_over(self, found: Estimate) -> bool:
        return found.estimate >= self.target
