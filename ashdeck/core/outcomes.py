"""What a batch of games returns: one row a seed."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

MAX_SEED = 2_147_483_646
KEPT_FAILURES = 10


class Result(IntEnum):
    """How a game ended. An error is no result of the game's, and never counts as a loss."""

    WIN = 1
    LOSS = 2
    DRAW = 3
    TIMEOUT = 4
    ERROR = 5


@dataclass(frozen=True)
class Failure:
    """A game that could not be played to its end."""

    seed: int
    message: str


@dataclass(frozen=True, eq=False)
class Outcomes:
    """A row depends only on the simulator's version, the spec, the bot and its own seed."""

    seeds: NDArray[np.int64]
    results: NDArray[np.int8]
    """A `Result` a seed."""
    metrics: dict[str, NDArray[Any]]
    """An int64 or float64 column a metric. NaN marks a game that did not report it."""
    failures: tuple[Failure, ...] = ()
    """Why games ended in `Result.ERROR`: at least the first KEPT_FAILURES, in seed order."""
    endings: NDArray[np.int64] | None = None
    """In a game with named endings: 1 for the first of `GameInfo.ending_names`, and 0 for none."""
    winners: NDArray[np.int64] | None = None
    """In a game of several seats: a bit for each seat that won, the lowest for the first."""

    @property
    def won(self) -> NDArray[np.bool_]:
        return self.results == Result.WIN.value

    @property
    def finished(self) -> NDArray[np.bool_]:
        return self.results != Result.ERROR.value

    def metric(self, name: str) -> NDArray[Any]:
        """All NaN if no game reported it."""
        return self.metrics.get(name, np.full(len(self.seeds), np.nan))
