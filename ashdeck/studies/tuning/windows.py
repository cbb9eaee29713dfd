"""The stretch of an axis in which its curves change. It is only a view: all of it is played."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ashdeck.core.params import Number, Param
from ashdeck.core.round_numbers import exact, power_of_ten
from ashdeck.studies.tuning.notches import as_value, step_size

_FLAT = 0.01
"""A curve is flat while it keeps within this share of the chart's height."""
_MARGIN, _NARROWEST, _WIDEST = Fraction(1, 10), Fraction(1, 8), Fraction(4, 5)
_MOST_NOTCHES, _FEWEST_STEPS = 40, 4


class Window(NamedTuple):
    low: Number
    high: Number

    @property
    def width(self) -> Fraction:
        return exact(self.high) - exact(self.low)

    def holds(self, other: "Window") -> bool:
        return self.low <= other.low and other.high <= self.high

    def joined(self, other: "Window") -> "Window":
        return Window(min(self.low, other.low), max(self.high, other.high))

    def within(self, other: "Window") -> "Window":
        return Window(*(min(max(end, other.low), other.high) for end in self))


class Mark(NamedTuple):
    """A point of a curve. Luck alone could move its height by `doubt`."""

    value: Number
    height: float
    doubt: float = 0


@dataclass(frozen=True)
class Outline:
    """What a view of some curves must hold."""

    param: Param
    whole: Window
    here: Number
    changing: Window | None
    """None if every curve is flat."""

    @classmethod
    def of(
        cls,
        param: Param,
        here: Number,
        lines: Sequence[Sequence[Mark]],
        *,
        is_share: bool,
        landmarks: Iterable[Number] = (),
    ) -> "Outline":
        """Each line is in the order of its values. `landmarks`, such as boundaries, are held."""
        values = [here, *(mark.value for line in lines for mark in line)]
        heights = [mark.height for line in lines for mark in line]
        flat = _FLAT if is_share else _FLAT * max(heights) - _FLAT * min(heights)
        ends = [*landmarks]
        for line in lines:
            ends += _end_of_flat(line, flat) + _end_of_flat(line[::-1], flat)
        changing = Window(min(ends), max(ends)) if ends else None
        return cls(param, Window(min(values), max(values)), here, changing)

    def fitted(self) -> Window:
        """Round ends around the change and the present value, unless little would be gained."""
        if self.changing is None:
            return self.whole
        window = self._around(self.changing.joined(Window(self.here, self.here)))
        return self.whole if window.width > _WIDEST * self.whole.width else window

    def grown(self, seen: Window, *, is_rough: bool = False) -> Window:
        """The view after `seen`, which keeps still for as long as it holds all that it must.

        A rough curve is too noisy to widen it by.
        """
        window = seen.within(self.whole)
        for needed in Window(self.here, self.here), None if is_rough else self.changing:
            if needed and not window.holds(needed):
                window = window.joined(self._around(needed))
        return window

    def _around(self, needed: Window) -> Window:
        step, whole = step_size(self.param), self.whole.width
        if not whole:
            return self.whole
        narrowest = max(_NARROWEST * whole, _FEWEST_STEPS * step)
        margin = max(_MARGIN * needed.width, (narrowest - needed.width) / 2)
        power = power_of_ten(whole / _MOST_NOTCHES)
        notch = max(
            step, next(n * power for n in (1, 2, 5, 10) if n * power >= whole / _MOST_NOTCHES)
        )
        low = max(math.floor((exact(needed.low) - margin) / notch) * notch, exact(self.whole.low))
        high = min(math.ceil((exact(needed.high) + margin) / notch) * notch, exact(self.whole.high))
        return Window(as_value(self.param, low), as_value(self.param, high)).joined(needed)


def _end_of_flat(line: Sequence[Mark], flat: float) -> list[Number]:
    """The last value at which a line is still as it began; none if it always is."""
    for before, mark in pairwise(line):
        if abs(mark.height - line[0].height) > max(flat, line[0].doubt):
            return [before.value]
    return []
