"""Round ends and steps for the sliders of decimals, in exact arithmetic, whatever their size."""

import sys
from decimal import Decimal
from fractions import Fraction

LARGEST = sys.float_info.max
_SMALLEST = sys.float_info.min
_ROUND_ENDS = tuple(
    Fraction(tenths, 10) for tenths in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100)
)
_USUAL_STEPS = 300
_MOST_STEPS = 1000


def exact(value: float) -> Fraction:
    """The number as it is written: 0.1 is one tenth."""
    return Fraction(Decimal(str(value)))


def nearest_float(value: Fraction) -> float:
    return float(max(-LARGEST, min(value, LARGEST)))


def power_of_ten(value: Fraction) -> Fraction:
    """The largest that is at most `value`, which is above 0."""
    power = Fraction(10) ** (len(str(value.numerator)) - len(str(value.denominator)))
    return power if power <= value else power / 10


def round_end(least: Fraction) -> float:
    """The first round number from `least` up, which is above 0."""
    power = power_of_ten(least)
    return nearest_float(next(end * power for end in _ROUND_ENDS if end * power >= least))


def round_step(low: float, high: float, value: float) -> float:
    """A power of ten that cuts a slider into 30 to 300 steps, or finer to land on `value`."""
    span = abs(exact(high) - exact(low)) or abs(exact(high)) or Fraction(1)
    step = power_of_ten(span * 10 / _USUAL_STEPS)
    marks = [exact(mark) / step for mark in (low, high, value)]
    misses, finer_misses = (sum(mark * n % 1 != 0 for mark in marks) for n in (1, 10))
    if finer_misses < misses and span * 10 / step <= _MOST_STEPS:
        step /= 10
    return max(float(step), _SMALLEST)
