"""The values along which a parameter is swept."""

import math
from dataclasses import dataclass, replace

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.params import Number

MAX_POINTS = 10_001
AXIS_FORM = "PATH=LOW:HIGH[:STEP]"


@dataclass(frozen=True)
class Axis:
    """The values to try for one number, in the units that the designer sees.

    Args:
        path: A parameter or a table cell.
        low: The first value.
        high: The last value.
        step: By default 1. For decimals, the slider's step, made finer if it would miss `high`.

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
    def of(cls, game: Game, axis: "Axis | str | None", *, points: int | None = 65) -> "Axis":
        """What a study's `axis` argument stands for: PATH=LOW:HIGH[:STEP], or a path alone."""
        if isinstance(axis, Axis):
            return axis
        if (path := path_alone(game, axis)) is not None:
            return cls.over_slider(game, path, points=points)
        path, _, ends = str(axis).rpartition("=")
        parts = ends.split(":")
        if len(parts) not in (2, 3):
            raise InputError(
                f"The axis {shown(axis)} is not PATH=LOW:HIGH or PATH=LOW:HIGH:STEP. "
                f"Write it like {path}=0:10."
            )
        return cls(path.strip(), *parts)

    @classmethod
    def over_slider(cls, game: Game, path: str, *, points: int | None = 65) -> "Axis":
        """The parameter's slider range, in a round step that gives at most `points` values."""
        param = game.param(path)
        low, high = slider_range(game, path)
        if points is None:
            return cls(path, param.to_shown(low), param.to_shown(high))
        needed = (high - low) / param.step / (points - 1)
        scale = 10 ** max(0, math.floor(math.log10(max(needed, 1))))
        step = param.step * scale * next(n for n in (1, 2, 3, 4, 5, 10) if n * scale >= needed)
        return cls(path, param.to_shown(low), param.to_shown(high), param.to_shown(step))

    @classmethod
    def through_value(cls, game: Game, path: str, *, points: int) -> "Axis":
        """As `over_slider`, shifted by less than a step so that it holds the current value."""
        axis, param = cls.over_slider(game, path, points=points), game.param(path)
        stored = axis.stored(game)
        shift = (game.stored(path) - stored.start) % stored.step
        return replace(axis, low=param.to_shown(stored.start + shift))

    def thinned(self, game: Game, *, points: int) -> "Axis":
        """Every nth value, so that at most `points` are left."""
        values = self.values(game)
        stride = math.ceil(len(values) / points)
        if stride == 1:
            return self
        param = game.param(self.path)
        step = param.scale(values[stride]) - param.scale(values[0])
        return replace(self, step=param.to_shown(step))

    def stored(self, game: Game, *, finest: bool = False) -> range:
        """The values as stored. With `finest`, an axis that names no step takes every one."""
        param = game.param(self.path)
        low, high = param.to_stored(self.low), param.to_stored(self.high)
        if high < low:
            raise InputError(
                f"The axis of {self.path} runs from {self.low} down to {self.high}. "
                "Put the smaller value first."
            )
        if self.step is not None:
            step = param.scale(self.step)
        else:
            step = 1 if finest or not param.decimals else math.gcd(param.step, high - low)
        if step <= 0:
            raise InputError(f"The step of {self.path} is {self.step}. Use a step above 0.")
        return range(low, high + 1, step)

    def values(self, game: Game) -> list[Number]:
        stored = self.stored(game)
        if len(stored) > MAX_POINTS:
            raise InputError(
                f"The axis of {self.path} has {len(stored):,} values, and the limit is "
                f"{MAX_POINTS:,}. Narrow it, or give a larger step."
            )
        return list(map(game.param(self.path).to_shown, stored))


def path_alone(game: Game, axis: Axis | str | None) -> str | None:
    """The path of an `axis` argument that leaves the values to the study; else None."""
    if axis is None:
        if not game.paths():
            raise InputError(f"{game.info.title} has no parameter to vary. Give it one.")
        return game.info.axes[0] if game.info.axes else game.paths()[0]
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
