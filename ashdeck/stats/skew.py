"""Student's interval, with its long side widened for skew.

A sample from a long tail usually lacks its share of the tail, so its mean and its spread are too
small together. As in Wilson's interval, each candidate for the true mean is therefore judged by the
variance that it would bring, which grows toward the tail at a pace set by the third moment.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ashdeck.core.round_numbers import nearest_float

_UNSEEN_SKEW = 2
"""A sample understates its skew just when that matters. Set by `benchmarks/error_rates.py`."""
_FEW = 10


@dataclass(frozen=True)
class Shape:
    """What a sample's third and fourth moments say about its mean."""

    lean: float = 0
    """The skewness of the mean itself, from -1 to 1: the values' skewness over √n."""
    peak: float = 0
    """The values' kurtosis over n. If k games alone stray from the rest, it is 1/k."""

    @classmethod
    def of(cls, values: ArrayLike, counts: ArrayLike = 1) -> "Shape":
        halves = np.asarray(values, np.float64) / 2  # so that their span is finite
        weights = np.broadcast_to(np.asarray(counts, np.float64), halves.shape)
        if not (span := halves.max() - halves.min()):
            return cls()
        places = (halves - halves.min()) / span
        strays = places - (weights * places).sum() / weights.sum()
        second, third, fourth = (float((weights * strays**power).sum()) for power in (2, 3, 4))
        return cls(round(third / second**1.5, 12), round(fourth / second**2, 12))

    def rests_on_few(self, count: int) -> bool:
        """True if under ten of the values, and under a tenth of them, make most of the spread."""
        return self.peak * min(_FEW, count / _FEW) > 1


@dataclass(frozen=True)
class SampleMean:
    """A mean, or a difference of two, with all that its interval at any level needs."""

    estimate: float
    error: float
    """The standard error."""
    freedom: float
    lean: float = 0

    def limits(self, confidence: float) -> tuple[float, float]:
        from scipy.special import stdtrit

        if self.error == 0:
            return self.estimate, self.estimate
        short = -float(stdtrit(self.freedom, (1 - confidence) / 2))
        pull = _UNSEEN_SKEW * abs(self.lean) * short / 2
        long = short * (pull + math.hypot(1, pull))
        below, above = (long, short) if self.lean < 0 else (short, long)
        low, high = self.estimate - below * self.error, self.estimate + above * self.error
        return nearest_float(low), nearest_float(high)

    @property
    def p_value(self) -> float:
        """Of a true value of 0. It is under α just when the interval at α leaves 0 out."""
        from scipy.special import stdtr

        if self.error == 0 or math.isinf(t := self.estimate / self.error):
            return float(self.estimate == 0)
        growth = max(0.0, -_UNSEEN_SKEW * self.lean * t)
        return float(2 * stdtr(self.freedom, -abs(t) / math.sqrt(1 + growth)))

    def scaled(self, factor: float) -> "SampleMean":
        """As if the same results came from `factor` times as many games."""
        root, freedom = math.sqrt(factor), (self.freedom + 1) * factor - 1
        return replace(self, error=self.error / root, freedom=freedom, lean=self.lean / root)
