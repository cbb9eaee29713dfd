"""A curve along one parameter, and how it is told."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

from ashdeck.core.findings import Figure, Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import exact
from ashdeck.core.wording import counted, number
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.stats.boundary import BAND
from ashdeck.studies.measures.fallback import fallback_notice
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.tuning.notches import as_value, step_size
from ashdeck.studies.tuning.points import (
    AnyPoint,
    Boundary,
    MeanPoint,
    Point,
    are_apart,
    level_text,
    row_of,
    skips_of,
)
from ashdeck.studies.tuning.score_curve import ScoreCurve
from ashdeck.studies.tuning.skill_axes import is_skill
from ashdeck.studies.tuning.trends import draws_sentence, skill_sentence

Method = Literal["grid", "bisect"]


@dataclass(frozen=True)
class Sweep:
    game: Game
    path: str
    seeds: Seeds
    measure: Measure
    threshold: float | None
    """None for a metric that was given none, which then has no boundary."""
    confidence: float
    method: Method
    grid: tuple[Number, ...] = field(repr=False)
    """Every value of the axis that is not known to be forbidden, played or not."""
    points: tuple[AnyPoint, ...] = field(repr=False)
    boundaries: tuple[Boundary, ...]
    counts: Counts = field(repr=False)
    """All the games played, failures included."""
    notes: tuple[str, ...] = ()
    forbidden: frozenset[Number] = field(default=frozenset(), repr=False)
    """The values that were left out because the game does not allow them."""
    whole_slider: bool = field(default=False, repr=False)
    """True if the axis was a path alone, so that the sweep chose the values."""
    draws: tuple[float, ...] = field(default=(), repr=False)
    """In a game of several seats that can be won, the share of games drawn at each point."""
    fallback: "Sweep | None" = field(default=None, repr=False)
    """The curve of the score, where the win rate is stuck. The sentence and the chart go by it."""

    @property
    def shown(self) -> "Sweep":
        return self.fallback or self

    @property
    def shares(self) -> tuple[Point, ...]:
        """The points, unless they are of a metric."""
        return tuple(point for point in self.points if isinstance(point, Point))

    @cached_property
    def score(self) -> ScoreCurve | None:
        """For a metric: its `means`, by value, and where it is `lowest` and `highest`."""
        means = [point for point in self.points if isinstance(point, MeanPoint)]
        here = self.game.value(self.path)
        return ScoreCurve(self.measure, self.path, here, means) if means else None

    @property
    def transition_band(self) -> tuple[tuple[Number, Number], ...]:
        """The first and last value of each stretch whose rate is between 10% and 90%."""
        runs = groupby(self.points, lambda point: point.in_transition)
        stretches = [list(points) for inside, points in runs if inside]
        return tuple((points[0].value, points[-1].value) for points in stretches)

    @property
    def band_text(self) -> str:
        """The band in words. An end that unplayed values could move is said to be rough."""
        if self.score:
            return "none"
        stretches, last = [], self.points[-1].value
        for low, high in self._joined_band():
            is_rough = low in self._skips.values() or high in self._skips
            is_open = high == last != self.grid[-1]
            ends = " to ".join(map(number, sorted({low, high})))
            stretches.append(f"{'about ' if is_rough else ''}{ends}{' or more' if is_open else ''}")
        if stretches:
            return ", ".join(stretches)
        rates = {point.value: point.estimate > 0.5 for point in self.points}
        is_hidden = any(rates[low] != rates[high] for low, high in self._skips.items())
        return "none seen" if is_hidden or last != self.grid[-1] else "none"

    def played_before(self, boundary: Boundary) -> Number | None:
        """The last value played before the boundary, if values between the two were skipped."""
        return next((low for low, high in self._skips.items() if high == boundary.value), None)

    @property
    def nearest_boundary(self) -> Boundary | None:
        """The boundary nearest to the game's current value, a certain one if there is any."""
        here = self.game.value(self.path)
        return min(
            self.boundaries, key=lambda b: (not b.certain, abs(b.value - here)), default=None
        )

    def __str__(self) -> str:
        """Where the game tips over, and how far the current value is from it."""
        if self.fallback:
            return f"{fallback_notice(self.counts, self.fallback.measure)} {self.fallback}"
        if is_skill(self.game, self.path) and len(self.points) > 1:
            ends = self.points[0], self.points[-1]
            told = skill_sentence(self.game, self.path, self.measure.title, *ends)
            # "It falls" must not follow "no clear difference" on the strength of luck.
            if any(boundary.certain or are_apart(*ends) for boundary in self.boundaries):
                told += f" {self._tipping('It')}"
        else:
            told = self._tipping(self.measure.title)
        return f"{told} {draws_sentence(self.draws)}" if any(self.draws) else told

    def _tipping(self, subject: str) -> str:
        if self.threshold is None:
            return str(self.score)
        level, boundary = level_text(self.measure, self.threshold), self.nearest_boundary
        if boundary is None:
            side = "at or above" if self.points[0].estimate >= self.threshold else "below"
            is_complete = not self._skips and len(self.points) == len(self.grid)
            where = "throughout" if is_complete else "at every value played"
            return (
                f"No boundary in this range: {self.measure.name} stays {side} {level} "
                f"{where}, from {self.path} {number(self.grid[0])} to {number(self.grid[-1])}."
            )
        verb = "falls below" if boundary.direction == "down" else "reaches"
        text = f"{subject} {verb} {level} {self._place(boundary)}."
        if not boundary.certain:
            text += " Chance alone could explain this crossing: play more games to be sure."
        if len(self.boundaries) > 1:
            text += f" The curve crosses {level} {len(self.boundaries)} times in this range."
        return text

    def rows(self) -> list[dict[str, Any]]:
        rows = [row_of(point, self.measure) for point in self.points]
        if self.draws:
            return [row | {"draws": share} for row, share in zip(rows, self.draws, strict=True)]
        return rows

    def to_frame(self) -> DataFrame:
        """One row a value played."""
        return DataFrame(self.rows())

    def findings(self) -> Findings:
        return Findings(sentence=str(self), figures=self.shown._figures(), notes=self.notes)

    def _figures(self) -> tuple[Figure, ...]:
        boundary = Figure("Boundary", "None", "in this range")
        if found := self.nearest_boundary:
            about = "" if self.played_before(found) is None else "About "
            boundary = Figure("Boundary", about + number(found.value), found.range_text)
        if self.score:
            lowest, highest = self.score.figures()
            return lowest if self.threshold is None else boundary, highest
        share = "win rate" if self.measure.is_win_rate else "share"
        return boundary, Figure(
            "Transition band", self.band_text.capitalize(), f"{share} 10% to 90%"
        )

    def to_document(self) -> dict[str, Any]:
        keys = "path", "points", "boundaries", "transition_band", "threshold", "method", "notes"
        document = {key: getattr(self, key) for key in keys} | {"points": self.rows()}
        if not self.measure.is_win_rate:
            document["metric"] = self.measure.text
        if self.score:
            del document["transition_band"]
            document |= {"lowest": self.score.lowest, "highest": self.score.highest}
        return document | {"fallback": self.fallback.to_document()} if self.fallback else document

    @cached_property
    def _skips(self) -> dict[Number, Number]:
        return skips_of(self.points, self.game.param(self.path), self.forbidden)

    def _joined_band(self) -> list[tuple[Number, Number]]:
        """The band's stretches, joined where luck alone could explain the values between them."""
        stretches = []
        for may_be, run in groupby(self.points, lambda p: p.high >= BAND[0] and p.low <= BAND[1]):
            if may_be and (inside := [point.value for point in run if point.in_transition]):
                stretches.append((inside[0], inside[-1]))
        return stretches

    def _place(self, boundary: Boundary) -> str:
        """Where the boundary is, and where the current value is from there."""
        param, here = self.game.param(self.path), self.game.value(self.path)
        if (before := self.played_before(boundary)) is not None:
            side = "under" if here <= before else "over" if here >= boundary.value else "inside"
            gap = f"between {self.path} {number(before)} and {number(boundary.value)}"
            return f"{gap}; your {number(here)} is {side} that gap"
        at = f"at {self.path} {number(boundary.value)}"
        distance = exact(boundary.value) - exact(here)
        if distance == 0:
            return f"{at}; that is your value"
        steps, rest = divmod(abs(distance), step_size(param))
        size = number(as_value(param, abs(distance))) if rest else counted(steps, "step")
        return f"{at}; you are {size} {'under' if distance > 0 else 'over'} it"
