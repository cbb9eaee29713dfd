"""The values that a search tells apart.

For whole numbers that is every one. Between two decimals there is always a third, so theirs are
the multiples of a power of ten, at least as fine as the slider's step.
"""

import math
from collections.abc import Container, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from ashdeck.core.params import Number, Param
from ashdeck.core.round_numbers import LARGEST, exact, nearest_float, power_of_ten, round_step

_FEWEST_STEPS, _MOST_STEPS, _UNROUND_STEPS = 10, 100, 20


@dataclass(frozen=True)
class DecimalRange(Sequence[float]):
    """As `range`, but 0.1 + 0.2 is 0.3. No value lies beyond `last`."""

    start: Fraction
    last: Fraction
    step: Fraction
    size: int

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: Any) -> Any:
        return float(min(self.start + range(self.size)[index] * self.step, self.last))


def step_across(param: Param, span: Fraction) -> Fraction:
    """A step for an axis of decimals that lands on its end: the slider's, if that suits."""
    power = power_of_ten(span / _MOST_STEPS)
    for step in exact(param.step), *(n * power for n in (10, 5, 2, 1, 20, 50)):
        if span % step == 0 and _FEWEST_STEPS <= span / step <= _MOST_STEPS:
            return step
    return span / _UNROUND_STEPS


def values_between(param: Param, low: Number, high: Number, *, at_most: int = 1) -> list[Number]:
    """Every value above `low` and below `high`, or the middle one if there are more."""
    grain = _grain(param, max(abs(low), abs(high)))
    below, above = exact(low) // grain, -(-exact(high) // grain)
    notches = range(below + 1, above) if above - below <= at_most + 1 else [(below + above) // 2]
    return [as_value(param, notch * grain) for notch in notches]


def next_allowed(param: Param, value: Number, forbidden: Container[Number] = ()) -> Number:
    """The first value above `value`, whatever the slider's step."""
    while True:
        grain = _grain(param, abs(value))
        value = as_value(param, (exact(value) // grain + 1) * grain)
        if value not in forbidden or value == LARGEST:
            return value


def as_value(param: Param, amount: Fraction) -> Number:
    """An exact amount in the designer's units, as the game gives it."""
    stored: Any = nearest_float(amount) if param.is_real else round(amount * 10**param.decimals)
    return param.to_shown(stored)


def step_size(param: Param) -> Fraction:
    """The slider's step, in the designer's units."""
    return exact(param.step) / 10**param.decimals


def finest_step(param: Param) -> float:
    """Of a decimal: the slider's step, or a usual one if that is coarse."""
    low, high = param.slider or (0, 1)
    return min(param.step, round_step(low, high, low))


def _grain(param: Param, size: Number) -> Fraction:
    if not param.is_real:
        return Fraction(1, 10**param.decimals)
    # Far beyond the slider's end, a float cannot tell two of its steps apart.
    return power_of_ten(exact(max(finest_step(param), 1000 * math.ulp(size))))
