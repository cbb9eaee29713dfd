"""The values along which a parameter is swept."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.params import Number, Param
from ashdeck.core.round_numbers import exact, power_of_ten
from ashdeck.core.wording import number
from ashdeck.genres.genre import Genre
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.sheets.limits import DEFAULT_TURNS
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.studies.tuning.notches import DecimalRange, as_value, step_across, step_size
from ashdeck.studies.tuning.sizes import CURVE_POINTS, curve_points
from ashdeck.studies.tuning.skill_axes import is_playouts, require_effect, round_playouts

MAX_POINTS = 10_001
_FINEST_DECIMAL_STEPS = 100
_MOST_DECIMAL_STEPS = 10**12
AXIS_FORM = "PATH=LOW:HIGH[:STEP]"


@dataclass(frozen=True)
class Axis:
    """The values to try for one number, in the units that the designer sees.

    Args:
        path: A parameter or a table cell.
        low: The first value.
        high: The last value.
        step: By default 1. For decimals, one that lands on `high`: the slider's, if it suits.
            Playouts go 10, 20, 50, 100 and so on.

    >>> import ashdeck
    >>> axis = ashdeck.Axis("enemyHp", 40, 60, 10)
    >>> list(ashdeck.sweep(ashdeck.load("deckbuilder"), axis, games=100).grid)
    [40, 50, 60]
    """

    path: str
    low: Number | str
    high: Number | str
    step: Number | str | None = None

    @classmethod
    def of(
        cls,
        game: Game,
        axis: "Axis | str | None",
        *,
        points: int | Literal["usual"] | None = "usual",
    ) -> "Axis":
        """What a study's `axis` argument stands for: PATH=LOW:HIGH[:STEP], or a path alone."""
        if (path := path_alone(game, axis)) is not None:
            points = curve_points(game) if points == "usual" else points
            axis = cls.over_slider(game, path, points=points)
        found = axis if isinstance(axis, Axis) else cls._typed(str(axis))
        require_effect(game, found.path)
        return found

    @classmethod
    def _typed(cls, axis: str) -> "Axis":
        path, _, ends = axis.rpartition("=")
        parts = ends.split(":")
        if len(parts) not in (2, 3):
            raise InputError(
                f"The axis {shown(axis)} is not PATH=LOW:HIGH or PATH=LOW:HIGH:STEP. "
                f"Write it like {path}=0:10."
            )
        return cls(path.strip(), *parts)

    @classmethod
    def over_slider(cls, game: Game, path: str, *, points: int | None = CURVE_POINTS) -> "Axis":
        """The parameter's slider range, in a round step that gives at most `points` values."""
        param = game.param(path)
        low, high = slider_range(game, path)
        if points is None or is_playouts(game, path):
            return cls(path, param.to_shown(low), param.to_shown(high))
        needed = (exact(high) - exact(low)) / exact(param.step) / (points - 1)
        scale = 10 ** max(0, math.floor(math.log10(max(float(needed), 1))))
        step = (
            step_size(param) * scale * next(n for n in (1, 2, 3, 4, 5, 10) if n * scale >= needed)
        )
        return cls(path, param.to_shown(low), param.to_shown(high), as_value(param, step))

    @classmethod
    def through_value(cls, game: Game, path: str, *, points: int) -> "Axis":
        """As `over_slider`, shifted by less than a step so that it holds the current value."""
        axis, param = cls.over_slider(game, path, points=points), game.param(path)
        if axis.step is None:
            return axis
        low, step = (_amount(param, given) for given in (axis.low, axis.step))
        return replace(axis, low=as_value(param, low + (exact(game.value(path)) - low) % step))

    def around_value(self, game: Game, points: int) -> "Axis":
        """At most `points` of its values, with the current one as near the middle as can be."""
        values = self.values(game)
        first = bisect_left(values, game.value(self.path)) - points // 2
        kept = values[max(0, min(first, len(values) - points)) :][:points]
        return replace(self, low=kept[0], high=kept[-1])

    def thinned(self, game: Game, *, points: int) -> "Axis":
        """Every nth value, so that at most `points` are left."""
        if self.is_by_doublings(game):
            return self
        stored, param = self.stored(game), game.param(self.path)
        if (stride := math.ceil(len(stored) / points)) == 1:
            return self
        first, second = (exact(param.to_shown(stored[index])) for index in (0, stride))
        return replace(self, step=as_value(param, second - first))

    def is_by_doublings(self, game: Game) -> bool:
        return self.step is None and is_playouts(game, self.path)

    def stored(self, game: Game, *, finest: bool = False) -> "range | DecimalRange":
        """The values as stored. With `finest`, an axis that names no step takes every one.

        Of a sheet's decimals, it takes 100 to 1,000.
        """
        param = game.param(self.path)
        low, high = param.to_stored(self.low), param.to_stored(self.high)
        if high < low:
            raise InputError(
                f"The axis of {self.path} runs from {self.low} down to {self.high}. "
                "Put the smaller value first."
            )
        if param.is_real:
            return self._decimals(param, exact(low), exact(high), finest=finest)
        if self.step is not None:
            step = param.scale(self.step)
        else:
            step = 1 if finest or not param.decimals else math.gcd(param.step, high - low)
        if step <= 0:
            raise self._step_not_above_zero()
        return range(low, high + 1, step)

    def values(self, game: Game) -> list[Number]:
        stored: Sequence[Any] = self.stored(game)
        if self.is_by_doublings(game):
            return [*round_playouts(stored[0], stored[-1])]
        if len(stored) > MAX_POINTS:
            raise self._too_many(f"{len(stored):,}")
        return list(map(game.param(self.path).to_shown, stored))

    def _decimals(self, param: Param, low: Fraction, high: Fraction, finest: bool) -> DecimalRange:
        if self.step is not None:
            if (step := _amount(param, self.step)) <= 0:
                raise self._step_not_above_zero()
            steps = (high - low) // step
        elif low == high:
            step, steps = step_size(param), 0
        else:
            fine = power_of_ten((high - low) / _FINEST_DECIMAL_STEPS)
            step = fine if finest else step_across(param, high - low)
            steps = math.ceil((high - low) / step)
        if steps > _MOST_DECIMAL_STEPS:
            raise self._too_many(f"more than {number(_MOST_DECIMAL_STEPS)}")
        if steps and step < math.ulp(max(-low, high)):
            raise InputError(
                f"The axis of {self.path} has steps too small to change a number of about "
                f"{number(float(high))}, which keeps 15 digits. Widen it, or give a larger step."
            )
        return DecimalRange(low, high, step, steps + 1)

    def _step_not_above_zero(self) -> InputError:
        return InputError(f"The step of {self.path} is {self.step}. Use a step above 0.")

    def _too_many(self, count: str) -> InputError:
        return InputError(
            f"The axis of {self.path} has {count} values, and the limit is {MAX_POINTS:,}. "
            "Narrow it, or give a larger step."
        )


def _amount(param: Param, given: object) -> Fraction:
    """A value or a step in the designer's units, exactly."""
    if param.is_real:
        return exact(param.to_stored(given))
    return Fraction(param.scale(given), 10**param.decimals)


def live_paths(game: Game) -> list[str]:
    """The game's paths, less those that its genre knows to do nothing in this tuning."""
    idle = game.simulator.idle_paths(game.spec) if isinstance(game.simulator, Genre) else ()
    return [path for path in game.paths() if path not in idle]


def amount_paths(game: Game) -> list[str]:
    """The paths that a study varies unasked. A seat's row is a choice, and has no more or less."""
    return [path for path in live_paths(game) if path not in game.info.seat_params]


def main_paths(game: Game) -> list[str]:
    """The paths worth a curve or a map, with the game's main sliders first.

    A sheet's long turn limit is left out: it only guards against games that never end.
    """
    axes = [path for path in game.info.axes if path not in game.info.seat_params]
    paths = dict.fromkeys([*axes, *amount_paths(game)])
    if rulebook_of(game) and game.origin.params[TURN_LIMIT] >= DEFAULT_TURNS:
        del paths[TURN_LIMIT]
    return list(paths)


def path_alone(game: Game, axis: Axis | str | None) -> str | None:
    """The path of an `axis` argument that leaves the values to the study; else None."""
    if axis is None:
        if not (paths := main_paths(game) or amount_paths(game)):
            raise InputError(f"{game.info.title} has no parameter to vary. Give it one.")
        return paths[0]
    return axis if isinstance(axis, str) and ("=" not in axis or axis in game.paths()) else None


def slider_range(game: Game, path: str) -> tuple[int, int]:
    """The declared slider range as stored, widened to hold the current value."""
    param = game.param(path)
    low, high = param.slider or (param.low, param.high)
    value = game.stored(path)
    # Doubling leaves the range still while a slider is dragged within it.
    while value > high:
        high += max(high - low, 1)
    while value < low:
        low -= max(high - low, 1)
    return max(low, param.low), min(high, param.high)
