"""Win rates at chosen values of a game's parameters: what curves and maps are made of."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise

from ashdeck.core.params import Number, Param
from ashdeck.core.wording import number
from ashdeck.stats.boundary import BAND, Direction, find_crossings
from ashdeck.stats.rates import wilson
from ashdeck.studies.tuning.notches import next_allowed

_THRESHOLD = Param("threshold", "Threshold", 1, 999_999, decimals=6)


@dataclass(frozen=True)
class Point:
    """The win rate at one value, with its Wilson interval."""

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


def skips_of(
    points: Sequence[Point], param: Param, forbidden: Container[Number]
) -> dict[Number, Number]:
    """Each value played that has unplayed ones right after it, and the next one played."""
    pairs = pairwise(point.value for point in points)
    return {low: high for low, high in pairs if next_allowed(param, low, forbidden) < high}


def boundaries_of(
    points: Sequence[Point],
    *,
    threshold: float,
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

    crossings = find_crossings(
        [point.wins for point in points],
        [point.games for point in points],
        threshold=threshold,
        confidence=confidence,
    )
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
