"""Intervals for a percentile, which assume nothing about the shape of the values."""

import math
from fractions import Fraction

from ashdeck.stats import checks

Bounded = tuple[float, float, float]
"""An estimate, and the low and high ends of its interval."""


def percentile_rank(share: float, count: int) -> int:
    """The place of a percentile among `count` ordered values, from 1."""
    # As written, not as stored: in floating point, 0.07 of 100 is more than 7.
    return max(math.ceil(Fraction(str(share)) * count), 1)


def rank_limits(share: float, count: int, confidence: float) -> tuple[int | None, int | None]:
    """The places of the two values that hold the true percentile between them, by the binomial.

    None where even the least or the greatest value would not be far enough.
    """
    from scipy.special import bdtr

    tail = (1 - checks.share("confidence", confidence, ends=False)) / 2

    def first_beyond(chance: float) -> int:
        """The least k for which at most k values lie under the percentile with more than this."""
        below, above = 0, count
        while below < above:
            middle = (below + above) // 2
            below, above = (
                (below, middle) if bdtr(middle, count, share) > chance else (middle + 1, above)
            )
        return below

    low, high = first_beyond(tail), first_beyond(1 - tail) + 1
    return low or None, high if high <= count else None


def percentile_gap(a: Bounded, b: Bounded) -> Bounded:
    """B's percentile minus A's, by squaring and adding their own margins (Zou and Donner 2008).

    It gains nothing from shared seeds, so it errs on the wide side for them.
    """
    (in_a, a_low, a_high), (in_b, b_low, b_high) = a, b
    gap = in_b - in_a
    below, above = math.hypot(in_b - b_low, a_high - in_a), math.hypot(b_high - in_b, in_a - a_low)
    return gap, gap - below, gap + above
