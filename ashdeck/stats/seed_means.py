"""Means over seeds, and weighed sums of several players' results on the same seeds.

Results that lie between 0 and 1 are `bounded`. Their intervals allow for outcomes that the sample
happens not to hold, so twenty draws in a row are not taken for certainty.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.round_numbers import nearest_float
from ashdeck.stats.means import Mean, t_margin
from ashdeck.stats.rates import wilson_limits, z_value

Column = NDArray[np.float64]
_ROUNDING = 2.0**-48
_UNSEEN = 2
"""Imagined games at the extremes, as in Agresti and Coull's interval. They only widen it."""


class _Spread(NamedTuple):
    mean: float
    squares: float
    """Of the deviations."""


def share_interval(shares: Column, confidence: float) -> Mean:
    """Wilson's interval, at the number of games that has this spread. For 0s and 1s, just his."""
    return share_interval_from(len(shares), *_spread(shares), confidence)


def share_interval_from(count: int, mean: float, squares: float, confidence: float) -> Mean:
    """As `share_interval`, from the shares' mean and the sum of their squared deviations."""
    widest = mean * (1 - mean)
    variance = (squares + _UNSEEN * widest) / (count + _UNSEEN)
    effective = count * widest / variance if variance else count
    return Mean(count, mean, *wilson_limits(mean, effective, z_value(confidence)), confidence, None)


def weighed_interval(
    columns: Sequence[Column], weights: Sequence[float], confidence: float, *, bounded: bool
) -> Mean:
    """Student's interval for the mean of each seed's weighed sum, such as a paired difference."""
    unit, count = _unit(columns), len(columns[0])
    terms = [w * (column / unit) for w, column in zip(weights, columns, strict=True)]
    # Terms that cancel leave a trace of rounding, which over many seeds would pass for a trend.
    sums, sizes = np.asarray(sum(terms)), np.asarray(sum(np.abs(term) for term in terms))
    mean, squares = _spread(np.where(np.abs(sums) > _ROUNDING * sizes, sums, 0.0))
    if count < 2:
        return Mean(count, nearest_float(mean * unit), None, None, confidence, None)
    reach = sum(max(weight, 0) for weight in weights) if bounded else math.inf
    squares += _UNSEEN * reach**2 if bounded else 0
    margin, _ = t_margin(mean, math.sqrt(squares / (count - 1) / count), count - 1, confidence)
    ends = mean, max(mean - margin, -reach), min(mean + margin, reach)
    estimate, low, high = (nearest_float(end * unit) for end in ends)
    return Mean(count, estimate, low, high, confidence, None)


def swing_interval(columns: Sequence[Column], confidence: float, *, bounded: bool) -> Mean:
    """The standard deviation of one game's result, about the mean of its own column."""
    unit, count = _unit(columns), len(columns[0])
    scaled = [column / unit for column in columns]
    squares = np.asarray(sum((c - _spread(c).mean) ** 2 for c in scaled)) / len(columns)
    if count < 2:
        return Mean(count, 0.0, None, None, confidence, None)
    if bounded:
        found = share_interval(squares, confidence)
    else:
        found = weighed_interval([squares], [1], confidence, bounded=False)
    # The squares are taken about an estimated mean, whose own error may account for some of them.
    low = (found.low or 0) - z_value(confidence) ** 2 * found.estimate / count
    most, unbiased = 0.25 if bounded else math.inf, count / (count - 1)
    estimate, low, high = (
        nearest_float(unit * math.sqrt(min(max(variance, 0), most)))
        for variance in (found.estimate * unbiased, low, (found.high or 0) * unbiased)
    )
    return Mean(count, estimate, low, high, confidence, None)


def slope_weights(places: Sequence[float]) -> list[float]:
    """The weights that give the slope of the least-squares line through results at these places."""
    middle = math.fsum(places) / len(places)
    squares = math.fsum((place - middle) ** 2 for place in places)
    return [(place - middle) / squares for place in places]


def _unit(columns: Sequence[Column]) -> float:
    """A power of two that keeps squares finite. It is 1 for bounded results."""
    largest = max(float(np.abs(column).max()) for column in columns)
    return 1.0 if largest <= 1 else math.ldexp(1, math.frexp(largest)[1] - 1)


def _spread(values: Column) -> _Spread:
    """Summed without rounding, so that every machine agrees."""
    if values.min() == values.max():
        return _Spread(float(values[0]), 0.0)
    mean = math.fsum(values.tolist()) / len(values)
    return _Spread(mean, math.fsum(((values - mean) ** 2).tolist()))
