"""Reads a few numbers off many games at chosen steps, within a budget of work and memory."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, Self, cast

import numpy as np

from ashdeck.core.game import Game
from ashdeck.genres.genre import Genre
from ashdeck.labs.declaring import Sample
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import Batch, Bot
from ashdeck.machine.kernel import Kernel

MAX_READINGS = 500_000
"""Games times marks, which bounds the memory."""


@dataclass(frozen=True)
class Spread:
    """One number over many games. Each quantile is a value that some game had."""

    mean: float
    deviation: float | None
    least: int
    low: int
    median: int
    high: int
    """`low` and `high` are the 10th and 90th percentiles."""
    most: int

    @classmethod
    def of(cls, values: Array) -> Self:
        ordered, size = np.sort(values), len(values)
        low, median, high = (int(ordered[(tenths * size - 1) // 10]) for tenths in (1, 5, 9))
        deviation = float(ordered.std(ddof=1)) if size > 1 else None
        mean = float(ordered.mean())
        return cls(mean, deviation, int(ordered[0]), low, median, high, int(ordered[-1]))


@cache
def _observed(kernel: Kernel, observe: Callable[..., None]) -> Kernel:
    return kernel if observe is kernel.measure else replace(kernel, measure=observe)


@dataclass(frozen=True, kw_only=True)
class Tracer:
    """Plays a genre's batches with `observe` in place of its `measure`."""

    observe: Callable[..., None]
    fields: tuple[str, ...]
    max_actions: int
    """The budget: games times the most actions that each could take."""

    def trace(
        self, tunings: Sequence[Game], sample: Sample, marks: Sequence[int]
    ) -> tuple[Sample, list[dict[str, Array]]]:
        """Play each tuning on the same seeds, and read it after each of `marks` actions.

        Returns the sample within budget and, for each tuning, an array (games, marks) by field.
        """
        sample = sample.at_most(min(MAX_READINGS // len(marks), self.max_actions // marks[-1]))
        pacer = sample.pacer(tunings[0], len(tunings))
        steps, readings = np.array(marks, np.int64), []
        for game in tunings:
            genre = cast(Genre, game.simulator)
            kernel = _observed(genre.kernel, self.observe)
            read = partial(self._read, kernel, genre.buffers(game.spec), steps)
            pieces = pacer.follow(game, sample.seeds, read)
            readings.append(dict(zip(self.fields, np.concatenate(pieces, axis=1), strict=True)))
        return sample, readings

    def _read(
        self, kernel: Kernel, buffers: tuple[Any, ...], marks: Array, bot: Bot, seeds: Array
    ) -> Array:
        batch = Batch.empty(bot, seeds, marks, len(self.fields))
        kernel.play(*buffers, batch)
        return batch.table.reshape(len(self.fields), len(seeds), len(marks))
