"""Exact arithmetic on decimals of any size, and round ends and steps for their sliders."""

import functools
import math
import sys
from decimal import Decimal
from fractions import Fraction
from typing import Any

LARGEST = sys.float_info.max
Ends = tuple[float, float]

_SMALLEST = sys.float_info.min
_LARGEST_ROUND = 1e308
_ROUND_TENTHS = 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100
_ROUNDEST_TENTHS = 10, 20, 50, 100
_USUAL_STEPS = 300
_MOST_STEPS = 1000
_MOST_CHOSEN_STEPS = 10_000


class Percentage(float):
    """A decimal that its designer writes as a percentage. It is 0.15, and prints as 15%."""

    def __str__(self) -> str:
        return f"{written(nearest_float(100 * exact(self))).removesuffix('.0')}%"


def written(value: object) -> str:
    """A value as it can be typed again, to the last digit: 0.15, 15% or 5.4e26."""
    if isinstance(value, float):
        return str(value).replace("e+", "e").replace("e-0", "e-")
    return str(value)


def for_json(value: Any) -> Any:
    """A percentage as text, or it would come back as a plain number."""
    return str(value) if isinstance(value, Percentage) else value


def exact(value: float) -> Fraction:
    """The number as it is written: 0.1 is one tenth."""
    return Fraction(Decimal(repr(float(value))) if isinstance(value, float) else value)


def nearest_float(value: Fraction | float) -> float:
    return float(max(-LARGEST, min(value, LARGEST)))


def square_root(value: Fraction) -> float:
    """Even of a value that no float can hold."""
    halves = (value.numerator.bit_length() - value.denominator.bit_length()) // 2
    scale = Fraction(2) ** halves
    return nearest_float(Fraction(math.sqrt(value / scale**2)) * scale)


def power_of_ten(value: Fraction) -> Fraction:
    """The largest that is at most `value`, which is above 0."""
    power = Fraction(10) ** (len(str(value.numerator)) - len(str(value.denominator)))
    return power if power <= value else power / 10


def round_step(low: float, high: float, value: float) -> float:
    """A power of ten that cuts a slider into 30 to 300 steps, or finer to land on `value`."""
    span = abs(exact(high) - exact(low)) or abs(exact(high)) or Fraction(1)
    step = power_of_ten(span * 10 / _USUAL_STEPS)
    marks = [exact(mark) / step for mark in (low, high, value)]
    misses, finer_misses = (sum(mark * n % 1 != 0 for mark in marks) for n in (1, 10))
    if finer_misses < misses and span * 10 / step <= _MOST_STEPS:
        step /= 10
    return max(float(step), _SMALLEST)


def usual_ends(least: float, most: float, usual_size: float, is_percent: bool) -> Ends:
    """From 0 to about twice the values. A percentage that starts within 100% stays there."""

    def reach(size: float) -> float:
        end = max(min(_round_up(2 * exact(size), _ROUND_TENTHS), _LARGEST_ROUND), size)
        return min(end, 1.0) if is_percent and size <= 1 else end

    low = -reach(-least) if least < 0 else 0.0
    return low, reach(most) if most > 0 else 0.0 if low else reach(usual_size)


@functools.lru_cache(maxsize=1 << 15)  # a page lists every cell at each run
def cell_slider(value: float, usual_size: float, is_percent: bool) -> tuple[Ends, float]:
    ends = usual_ends(value, value, usual_size, is_percent)
    return ends, round_step(*ends, value)


def widened(ends: Ends, step: float, value: float) -> tuple[Ends, float]:
    """A slider that holds `value`. It grows in leaps, so that it keeps still while dragged."""
    low, high = ends
    if low <= value <= high and (high - low) / step <= _MOST_CHOSEN_STEPS:
        return ends, step
    far = _round_up(abs(exact(value)), _ROUNDEST_TENTHS) if value else 0.0
    if value > high:
        high = far if value > 0 else 0.0
    if value < low:
        low = -far if value < 0 else 0.0
    if (high - low) / step > _MOST_STEPS:
        step = round_step(low, high, high)
        low, high = (
            nearest_float(side * (side * exact(end) // exact(step)) * exact(step))
            for side, end in ((1, low), (-1, high))
        )
    return (low, high), step


def _round_up(least: Fraction, tenths: tuple[int, ...]) -> float:
    tenth = power_of_ten(least) / 10
    return nearest_float(next(n * tenth for n in tenths if n * tenth >= least))
