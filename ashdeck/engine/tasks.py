"""What is to be played, and the picklable units into which the runner cuts it."""

import time
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.game import Game
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Tally

T = TypeVar("T", bound=Tally)


@dataclass(frozen=True)
class Task(Generic[T]):
    """Play each of `games` on the same `seeds`, and keep a `tally` of what happened."""

    games: tuple[Game, ...]
    seeds: Seeds
    tally: type[T]

    @property
    def key(self) -> Hashable:
        """Shared by tasks that differ only in how many seeds they play."""
        games = tuple(game.cache_key for game in self.games)
        return games, self.seeds.stream, self.seeds.first, self.tally

    def play(self, seeds: NDArray[np.int64]) -> T:
        return self.tally.of(*(g.simulator.play(g.spec, g.bot, seeds) for g in self.games))


class Slice(NamedTuple):
    """The seeds of one task from index `start` up to `stop`."""

    task: Task
    start: int
    stop: int

    @property
    def games(self) -> int:
        return (self.stop - self.start) * len(self.task.games)


def play_unit(slices: list[Slice]) -> tuple[list[Tally], float]:
    """Runs on a worker. Returns a tally a slice, and the seconds that playing took."""
    for task, _, _ in slices:
        for game in task.games:
            game.simulator.prepare(game.spec)
    started = time.perf_counter()
    tallies = [task.play(task.seeds.array(start, stop)) for task, start, stop in slices]
    return tallies, time.perf_counter() - started
