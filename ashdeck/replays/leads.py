"""By how much one move leads another that was played out on the same luck."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ashdeck.bots.imagining import POINTS, SCORE
from ashdeck.core.lineup import FOR_SCORE
from ashdeck.core.wording import short_number
from ashdeck.machine.buffers import Array
from ashdeck.stats.means import t_margin

CONFIDENCE = 0.95
_ROUNDING = 1e-12
"""Scores that differ by less than this share differ only by the order of a sum."""


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


@dataclass(frozen=True)
class Sums:
    """Of some playouts' results, or of their differences. Any that failed are left out."""

    count: int = 0
    mean: float = 0.0
    spread: float = 0.0
    """The root of the mean squared distance from the mean, which stays finite for any score."""

    @classmethod
    def of(
        cls, values: Array, weights: Array | None = None, spreads: Array | None = None
    ) -> "Sums":
        """With `weights` and `spreads`, each value is the mean of that many."""
        weights = np.isfinite(values).astype(int) if weights is None else weights
        if not (count := int(weights.sum())):
            return cls()
        values, shares = np.where(weights, values, 0), weights / count
        first = float(values[np.argmax(weights)])  # so that equal values have no spread at all
        mean = first + math.fsum((values - first) * shares)
        parts = np.append(values - mean, 0 * values if spreads is None else spreads)
        return cls(count, mean, math.hypot(*(parts * np.sqrt(np.append(shares, shares)))))

    @classmethod
    def pooled(cls, parts: "list[Sums]") -> "Sums":
        counts, means, spreads = np.array([(p.count, p.mean, p.spread) for p in parts]).T
        return cls.of(means, counts, spreads)

    def estimate(self, aim: str, confidence: float = CONFIDENCE) -> Estimate:
        """A few equal results are not taken for certainty: one more might have gone otherwise."""
        if self.count < 2:
            widest = math.inf if aim == FOR_SCORE else 1.0
            return Estimate(self.mean, -widest, widest)
        error = self.spread / math.sqrt(self.count - 1)
        error = error if aim == FOR_SCORE else math.hypot(error, 1 / self.count)
        margin, _ = t_margin(self.mean, error, self.count - 1, confidence)
        low, high = self.mean - margin, self.mean + margin
        if aim == FOR_SCORE:
            return Estimate(self.mean, low, high)
        return Estimate(self.mean, max(low, -1.0), min(high, 1.0))


def results(ends: Array, aim: str) -> Array:
    return ends[:, SCORE if aim == FOR_SCORE else POINTS]


def lead(ends: Array, other_ends: Array, aim: str) -> Sums:
    one, other = results(ends, aim), results(other_ends, aim)
    return Sums.of(np.where(abs(one - other) <= _ROUNDING * abs(one), 0, one - other))


def amount(value: float, aim: str) -> str:
    """Without its unit. A share of wins is in points, to a tenth at most unless it is tiny."""
    if aim != FOR_SCORE:
        value = 100 * value
        value = round(value, 0 if abs(value) >= 10 else 1) if abs(value) >= 0.1 else value
    return short_number(value).replace("-", "−")


def with_unit(value: float, aim: str) -> str:
    """A score's unit is left to the sentence."""
    told = amount(value, aim)
    return told if aim == FOR_SCORE else f"{told} {'point' if told == '1' else 'points'}"


def span(estimate: Estimate, aim: str) -> str:
    if not math.isfinite(estimate.low):
        return "too few for an interval"
    return f"{amount(estimate.low, aim)} to {amount(estimate.high, aim)}"
