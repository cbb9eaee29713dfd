"""The numbers that may move. A tuning is a `Point`: for each dial, the place of its value."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import exact, nearest_float, power_of_ten
from ashdeck.core.wording import number
from ashdeck.studies.tuning.axis import Axis, path_alone

MAX_DIALS = 30
_MOST_UNASKED_VALUES = 1001
Point = tuple[int, ...]
Moved = tuple[int, ...]
"""The places of some dials."""
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Dial:
    axis: Axis
    values: tuple[Number, ...]
    """In order. The present value is among them, even if the range or its steps miss it."""
    start: int

    @classmethod
    def of(cls, game: Game, given: Axis | str) -> "Dial":
        axis = Axis.of(game, given, points=_MOST_UNASKED_VALUES)
        if axis.path in game.info.seat_params:
            raise InputError(f"{axis.path} chooses a row, and has no more or less. Choose another.")
        if axis.step is None and path_alone(game, given) is None:
            axis = _with_usual_step(game, axis)
        here = game.value(axis.path)
        values = tuple(sorted({*axis.values(game), here}))
        if len(values) == 1:
            raise InputError(
                f"The axis of {axis.path} holds only its present value, {number(here)}. Widen it."
            )
        return cls(axis, values, values.index(here))

    @property
    def path(self) -> str:
        return self.axis.path

    @property
    def last(self) -> int:
        return len(self.values) - 1

    @cached_property
    def sizes(self) -> Floats:
        """Of the change to each value: as a share of the present one or, from 0, of the range."""
        values = [exact(value) for value in self.values]
        here = values[self.start]
        whole = abs(here) or values[-1] - values[0]
        return np.array([min(nearest_float(abs(value - here) / whole), 1e6) for value in values])

    @cached_property
    def oddness(self) -> Floats:
        """Of each value: its digits after the first, with a last 5 as half of one. 120 has 1."""

        def digits(value: Number) -> float:
            figures = f"{abs(value):.11e}".partition("e")[0].replace(".", "").rstrip("0")
            return max(len(figures) - 1 - figures.endswith("5") / 2, 0)

        found = np.array([digits(value) for value in self.values])
        found[self.start] = 0
        return found


def dials_of(game: Game, axes: Sequence[Axis | str]) -> tuple[Dial, ...]:
    if len(axes) > MAX_DIALS:
        raise InputError(
            f"{len(axes):,} numbers may move, and the limit is {MAX_DIALS}. Leave some out: "
            "Sensitivity shows which matter least."
        )
    dials = tuple(Dial.of(game, axis) for axis in axes)
    paths = [dial.path for dial in dials]
    if twice := next((path for path in paths if paths.count(path) > 1), None):
        raise InputError(f"{twice} has {paths.count(twice)} ranges. Give it one.")
    return dials


def moved(dials: Sequence[Dial], point: Point) -> Moved:
    """The places of the dials that differ from their present values."""
    return tuple(place for place, dial in enumerate(dials) if point[place] != dial.start)


def values_at(dials: Sequence[Dial], point: Point) -> dict[str, Number]:
    return {dials[place].path: dials[place].values[point[place]] for place in moved(dials, point)}


def size_of(dials: Sequence[Dial], point: Point) -> tuple[int, float]:
    """Fewer changed numbers come first, then smaller changes."""
    return len(moved(dials, point)), sum(d.sizes[at] for d, at in zip(dials, point, strict=True))


def _with_usual_step(game: Game, axis: Axis) -> Axis:
    """A range of millions is walked in round steps."""
    stored, param = axis.stored(game), game.param(axis.path)
    if len(stored) <= _MOST_UNASKED_VALUES or axis.is_by_doublings(game):
        return axis
    span = exact(param.to_shown(stored[-1])) - exact(param.to_shown(stored[0]))
    step = power_of_ten(span / 100)
    low = -(-exact(param.to_shown(stored[0])) // step) * step
    return replace(axis, low=nearest_float(low), step=nearest_float(step))
