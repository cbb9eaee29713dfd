"""Plays levels on common seeds. Each level is a task of its own, so an edit replays only it."""

import contextlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes
from ashdeck.engine.exact_sums import decimal_sums, whole_sums
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, Summed
from ashdeck.engine.tasks import Task

USUAL_GAMES = 1000


@dataclass(frozen=True)
class Sums(Summed):
    """Of one metric, over the games that finished and reported it."""

    games: int = 0
    total: int | Fraction = 0
    squares: int | Fraction = 0

    @classmethod
    def of(cls, values: NDArray[Any]) -> "Sums":
        if values.dtype.kind == "f":
            values = np.sort(values[np.isfinite(values)])
            return cls(len(values), *decimal_sums(values)) if len(values) else cls()
        return cls(len(values), *whole_sums(values)[2:]) if len(values) else cls()

    @property
    def mean(self) -> float | None:
        return float(Fraction(self.total) / self.games) if self.games else None

    @property
    def error(self) -> float:
        """The standard error of the mean."""
        if self.games < 2 or not self.squares:
            return 0.0
        spread = (self.squares - Fraction(self.total) ** 2 / self.games) / (self.games - 1)
        size = abs(Fraction(self.total)) / self.games or Fraction(1)  # its square may be no float
        return math.sqrt(min(spread / size**2, Fraction(10**300)) / self.games) * float(size)


@dataclass(frozen=True)
class Played(Summed):
    """One level under one lineup. With `counts.games` of 0, it could not be played."""

    counts: Counts = field(default_factory=Counts)
    lengths: Sums = Sums()
    scores: Sums = Sums()
    fault: str = ""
    """The rule that it broke, if it did."""

    @property
    def rate(self) -> float | None:
        return self.counts.wins / self.counts.games if self.counts.games else None

    @property
    def length(self) -> float | None:
        """The mean, if the game has a length."""
        return self.lengths.mean

    @property
    def score(self) -> float | None:
        return self.scores.mean


@dataclass(frozen=True)
class _Playing:
    length: str | None
    score: str | None

    def of(self, outcomes: Outcomes) -> Played:
        counts = Counts.of(outcomes)
        finished = outcomes.finished if counts.errors else slice(None)
        lengths, scores = (
            Sums.of(outcomes.metrics[name][finished]) if name in outcomes.metrics else Sums()
            for name in (self.length, self.score)
        )
        return Played(counts, lengths, scores)


def usual_games(game: Game) -> int:
    """Games a level, when the caller names none."""
    return min(game.default_games, USUAL_GAMES)


def play_levels(games: Sequence[Game], seeds: Seeds, runner: Runner | None = None) -> list[Played]:
    """For another lineup, pass `game.with_bot(…).with_values({"bot.mistakes": …})` of each."""
    runner = runner or Runner()
    tasks = [_task(game, seeds) for game in games]
    with contextlib.suppress(InputError):
        return runner.run(tasks)
    played = []
    for task in tasks:  # one of them breaks a rule sheet
        try:
            played += runner.run([task])
        except InputError as error:
            played.append(Played(fault=str(error)))
    return played


def _task(game: Game, seeds: Seeds) -> Task[Any]:
    tally: Any = _Playing(game.info.length, game.info.score)
    return Task((game,), seeds, tally)
