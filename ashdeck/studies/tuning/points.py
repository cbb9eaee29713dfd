"""A measure at chosen values of a game's parameters: what curves and maps are made of."""

import math
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.params import Number, Param
from ashdeck.core.wording import number, percent, round_percent
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.stats.boundary import BAND, Crossing, Direction, crossings_of, find_crossings
from ashdeck.stats.rates import wilson
from ashdeck.studies.flags import NotGiven
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.measured import Measured
from ashdeck.studies.measures.sampling import Sampled, Sampling
from ashdeck.studies.tuning.allowed import Setting, play_at
from ashdeck.studies.tuning.notches import next_allowed

_THRESHOLD = Param("threshold", "Threshold", 1, 999_999, decimals=6)


@dataclass(frozen=True)
class Point:
    """A share at one value, with its Wilson interval. Of an ending, `wins` counts its games."""

    value: Number
    games: int
    wins: int
    rate: float
    low: float
    high: float

    @classmethod
    def of(cls, value: Number, wins: int, games: int, confidence: float) -> "Point":
        rate = wilson(wins, games, confidence=confidence)
        return cls(value, games, wins, rate.rate, rate.low, rate.high)

    @property
    def in_transition(self) -> bool:
        return BAND[0] <= self.rate <= BAND[1]

    @property
    def estimate(self) -> float:
        return self.rate

    @property
    def text(self) -> str:
        return percent(self.rate, 0)


@dataclass(frozen=True, kw_only=True)
class MeanPoint(Measured):
    """A metric's mean or percentile at one value."""

    value: Number
    sample: Sampled = field(repr=False, compare=False)

    @property
    def mean(self) -> float:
        return self.estimate

    @property
    def in_transition(self) -> bool:
        return False

    def among(self, count: int) -> Measured:
        """With an interval wide enough to be one of `count` that all hold."""
        return self.sample.measured(1 - (1 - self.confidence) / count)


AnyPoint = Point | MeanPoint


@dataclass(frozen=True)
class Boundary:
    """The first value played on the far side of the threshold, going up the axis."""

    value: Number
    direction: Direction
    low: Number
    high: Number | None
    """Where it could really be, given luck and the values that were not played.

    `high` is None if the axis ends before the range does.
    """
    certain: bool
    """False if noise alone could explain this crossing."""

    @property
    def range_text(self) -> str:
        if self.high is None:
            return f"could be {number(self.low)} or more"
        if self.low == self.high:
            return "exact to the step"
        return f"could be {number(self.low)} to {number(self.high)}"


def checked_threshold(threshold: float) -> float:
    _THRESHOLD.to_stored(round(threshold, 6) if isinstance(threshold, float) else threshold)
    return float(threshold)


def threshold_of(measure: Measure, given: float | None) -> float | None:
    """A study's `threshold`, checked. A metric has none unless one is given, in its own units."""
    if measure.is_share:
        return checked_threshold(0.5 if given is None else given)
    if given is None or isinstance(given, NotGiven):
        return None
    if isinstance(given, bool) or not isinstance(given, Real) or not math.isfinite(given):
        raise InputError(f"threshold is {shown(given)}. Give a number in the metric's units.")
    return float(given)


def level_text(measure: Measure, threshold: float) -> str:
    """A threshold with every digit that was typed."""
    return round_percent(threshold) if measure.is_share else number(threshold).replace("-", "−")


def sample_at(
    game: Game,
    paths: tuple[str, ...],
    settings: Iterable[Setting],
    seeds: Seeds,
    measure: Measure,
    runner: Runner | None,
) -> tuple[dict[Setting, Sampled], dict[Setting, str]]:
    """`play_at`, for any measure. The win rate keeps the lightest tally, which others share."""
    if not measure.is_win_rate:
        tally: Any = Sampling(measure)
        return play_at(game, paths, settings, seeds, tally, runner)
    played, refusals = play_at(game, paths, settings, seeds, Counts, runner)
    return {at: Sampled(measure, counts, counts.wins) for at, counts in played.items()}, refusals


def point_of(value: Number, sample: Sampled, confidence: float) -> AnyPoint:
    if sample.measure.is_share:
        return Point.of(value, sample.hits, sample.games, confidence)
    return MeanPoint(**vars(sample.measured(confidence)), value=value, sample=sample)


def row_of(point: AnyPoint, measure: Measure) -> dict[str, Any]:
    """For JSON and tables. An end that the games are too few to give is None."""
    if isinstance(point, MeanPoint):
        ends = {"low": point.low, "high": point.high}
        told = {"value": point.value, "games": point.games, "mean": point.mean}
        return told | {name: end if math.isfinite(end) else None for name, end in ends.items()}
    hits = "wins" if measure.is_win_rate else "count"
    return {hits if name == "wins" else name: item for name, item in vars(point).items()}


def extremes(points: Sequence[AnyPoint]) -> tuple[AnyPoint, AnyPoint]:
    """The first of the lowest, and the first of the highest."""
    heights = [point.estimate for point in points]
    return points[heights.index(min(heights))], points[heights.index(max(heights))]


def are_apart(first: AnyPoint | Measured, last: AnyPoint | Measured) -> bool:
    return first.high < last.low or last.high < first.low


def is_moved(points: Sequence[AnyPoint]) -> bool:
    """True if the lowest and the highest are further apart than luck would put them."""
    least, most = extremes(points)
    if isinstance(least, MeanPoint) and isinstance(most, MeanPoint):
        return are_apart(least.among(len(points)), most.among(len(points)))
    return are_apart(least, most)


def doubts(points: Sequence[AnyPoint]) -> list[str]:
    """The first reason to doubt the interval of a mean that varied."""
    means = (point for point in points if isinstance(point, MeanPoint))
    return [mean.warning for mean in means if mean.warning and mean.low != mean.high][:1]


def skips_of(
    points: Sequence[AnyPoint], param: Param, forbidden: Container[Number]
) -> dict[Number, Number]:
    """Each value played that has unplayed ones right after it, and the next one played."""
    pairs = pairwise(point.value for point in points)
    return {low: high for low, high in pairs if next_allowed(param, low, forbidden) < high}


def boundaries_of(
    points: Sequence[AnyPoint],
    *,
    threshold: float | None,
    confidence: float,
    param: Param,
    forbidden: Container[Number] = (),
) -> tuple[Boundary, ...]:
    """Each range reaches down over the unplayed values of `param`, which no test has ruled out."""

    def lowest(index: int) -> Number:
        value = points[index].value
        return (
            min(next_allowed(param, points[index - 1].value, forbidden), value) if index else value
        )

    crossings = [] if threshold is None else _crossings(points, threshold, confidence)
    return tuple(
        Boundary(
            points[found.index].value,
            found.direction,
            lowest(found.low),
            None if found.high is None else points[found.high].value,
            found.certain,
        )
        for found in crossings
    )


def _crossings(points: Sequence[AnyPoint], threshold: float, confidence: float) -> list[Crossing]:
    means = [point for point in points if isinstance(point, MeanPoint)]
    if not means:
        wins = [point.wins for point in points if isinstance(point, Point)]
        games = [point.games for point in points]
        return find_crossings(wins, games, threshold=threshold, confidence=confidence)

    def side(found: Measured) -> int:
        # A mean that only touches the threshold would be under it after one rare game.
        is_on_it = found.low == threshold and found.measure.kind == "percentile"
        return int(found.low > threshold or is_on_it) - int(found.high < threshold)

    return crossings_of(
        np.array([1 if point.mean >= threshold else -1 for point in means]),
        shown=np.array([side(point) for point in means]),
        clear=np.array([side(point) and side(point.among(len(means))) for point in means]),
    )
