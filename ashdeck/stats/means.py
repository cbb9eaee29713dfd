"""Student's t intervals for means, from exact sums, so that no row needs keeping."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ashdeck.core.errors import InputError
from ashdeck.core.round_numbers import nearest_float, square_root
from ashdeck.stats import checks
from ashdeck.stats.one_row import OneRow
from ashdeck.stats.skew import SampleMean, Shape

SMALL_SAMPLE = 30
FEW_GAMES = (
    "A few unusual games sway the mean. The interval allows for those seen, but rarer ones may "
    "not have come up: play more games."
)
_EVEN = Shape()


@dataclass(frozen=True)
class Moments:
    """A metric's count, sum and sum of squares. Exact, so a large mean cannot hide the spread."""

    count: int
    total: int | Fraction
    squares: int | Fraction

    def __post_init__(self) -> None:
        object.__setattr__(self, "count", checks.whole("count", self.count, low=1))
        object.__setattr__(self, "total", checks.exact("total", self.total))
        object.__setattr__(self, "squares", checks.exact("squares", self.squares))
        if self.squares * self.count < self.total**2:
            squares, total = nearest_float(self.squares), nearest_float(self.total)
            raise InputError(
                f"squares is {squares:g}, too small for {self.count:,} values that sum "
                f"to {total:g}. Give both sums unrounded, as int or Fraction."
            )

    @classmethod
    def of(cls, values: Iterable[int | Fraction | float]) -> "Moments":
        numbers = [v if type(v) is int else checks.exact("A value", v) for v in values]
        return cls(len(numbers), sum(numbers), sum(number * number for number in numbers))

    @property
    def mean(self) -> Fraction:
        return Fraction(self.total, self.count)

    @property
    def variance(self) -> Fraction:
        """The sample variance; 0 for a single value."""
        return (self.squares - self.total * self.mean) / max(1, self.count - 1)

    def sample_mean(self, shape: Shape) -> SampleMean:
        error = square_root(self.variance / self.count)
        return SampleMean(nearest_float(self.mean), error, self.count - 1, shape.lean)


@dataclass(frozen=True)
class Mean(OneRow):
    """A mean and its interval. One game shows no spread, so its bounds are None."""

    games: int
    estimate: float
    low: float | None
    high: float | None
    confidence: float
    warning: str | None


@dataclass(frozen=True)
class MeanDifference(OneRow):
    """B's mean minus A's. Bounds and p-value are None with one game; `t` also with no spread."""

    estimate: float
    low: float | None
    high: float | None
    p_value: float | None
    confidence: float
    t: float | None
    warning: str | None


def plain_mean(values: Sequence[float]) -> float:
    """Exact only where the sum would overflow."""
    mean = sum(values) / len(values)
    return mean if math.isfinite(mean) else float(Moments.of(values).mean)


def mean_interval(moments: Moments, *, confidence: float = 0.95, shape: Shape = _EVEN) -> Mean:
    """The t interval for one mean. Given the values' `shape`, it allows for their skew."""
    found = paired_t(moments, confidence=confidence, shape=shape)
    return Mean(moments.count, found.estimate, found.low, found.high, confidence, found.warning)


def paired_t(
    differences: Moments, *, confidence: float = 0.95, shape: Shape = _EVEN
) -> MeanDifference:
    """The paired t interval, from the moments of B minus A on each seed, and their `shape`."""
    checks.share("confidence", confidence, ends=False)
    count, mean = differences.count, differences.sample_mean(shape)
    if count == 1:
        alone = "One game shows no spread, so there is no interval."
        return MeanDifference(mean.estimate, None, None, None, confidence, None, alone)
    warning = None
    if count < SMALL_SAMPLE:
        warning = f"With only {count} games the interval may be too narrow if the metric is skewed."
    elif mean.error == 0:
        warning = "The value never varied, so the interval is a point. Rare cases may be unseen."
    elif shape.rests_on_few(count):
        warning = FEW_GAMES
    t = mean.estimate / mean.error if mean.error else None
    low, high = mean.limits(confidence)
    return MeanDifference(mean.estimate, low, high, mean.p_value, confidence, t, warning)


def t_margin(
    estimate: float, error: float, freedom: float, confidence: float
) -> tuple[float, float]:
    """The half-width and two-sided p-value of an estimate with the standard error `error`."""
    from scipy.special import stdtr, stdtrit

    if error == 0:
        return 0.0, float(estimate == 0)
    margin = -error * float(stdtrit(freedom, (1 - confidence) / 2))
    return margin, float(2 * stdtr(freedom, -abs(estimate) / error))
