"""Which seeds a sample plays.

Neighbouring MINSTD seeds give related games, so a sample hashes (stream, index) into each seed.
A larger sample extends a smaller one, and every variant of a game meets the same seeds.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.core.params import Param
from ashdeck.core.validation import SEED
from ashdeck.machine.jit import standalone
from ashdeck.machine.rng import GOLDEN_GAMMA, mix64

MAX_GAMES = 2_000_000_000
GAMES = Param("games", "Games", 1, MAX_GAMES)
_STREAM = Param("stream", "Sample seed", 1, MAX_SEED)


@dataclass(frozen=True)
class Seeds:
    """An ordered set of seeds, for a study's `games`. Make one with `sample` or `between`.

    >>> import ashdeck
    >>> seeds = ashdeck.Seeds.between(1, 16)
    >>> ashdeck.simulate(ashdeck.load("deckbuilder"), games=seeds).win_rate.games
    16
    """

    count: int
    stream: int | None = 1
    """None for consecutive seeds."""
    first: int = 1

    @classmethod
    def sample(cls, games: int, *, stream: int = 1) -> "Seeds":
        """Unrelated seeds. A larger sample extends a smaller one.

        Args:
            games: How many.
            stream: Another number gives fresh seeds.

        >>> import ashdeck
        >>> ashdeck.Seeds.sample(1000, stream=2).count
        1000
        """
        return cls(GAMES.to_stored(games), _STREAM.to_stored(stream))

    @classmethod
    def between(cls, first: int | str, last: int | str) -> "Seeds":
        """Consecutive seeds.

        Args:
            first: The first seed.
            last: The last, which is included.

        >>> import ashdeck
        >>> ashdeck.Seeds.between(5, 8).array().tolist()
        [5, 6, 7, 8]
        """
        first, last = SEED.to_stored(first), SEED.to_stored(last)
        if last < first:
            raise InputError(f"The seeds run from {first} to {last}. Put the smaller one first.")
        return cls(last - first + 1, None, first)

    @classmethod
    def of(cls, games: "int | Seeds | None", default: int) -> "Seeds":
        """What a study's `games` argument stands for."""
        if isinstance(games, Seeds):
            return games
        return cls.sample(default if games is None else games)

    def head(self, count: int) -> "Seeds":
        return replace(self, count=min(count, self.count))

    def array(self, start: int = 0, stop: int | None = None) -> NDArray[np.int64]:
        """The seeds at the indices from `start` up to, but not including, `stop`."""
        stop = self.count if stop is None else stop
        if self.stream is None:
            return np.arange(self.first + start, self.first + stop, dtype=np.int64)
        seeds = np.empty(stop - start, np.int64)
        hash_seeds(self.stream, start, seeds)
        return seeds


def fresh_seeds(searched: Seeds, times: int = 1) -> Seeds:
    """Others, on which to check what a search found: the best of many tries is flattered."""
    return Seeds.sample(times * searched.count, stream=(searched.stream or 1) % MAX_SEED + 1)


@standalone
def hash_seeds(stream: int, start: int, seeds: NDArray[np.int64]) -> None:
    origin = mix64(stream)
    for index in range(len(seeds)):
        hashed = mix64(origin + np.uint64(start + index + 1) * np.uint64(GOLDEN_GAMMA))
        seeds[index] = np.int64(hashed % np.uint64(MAX_SEED)) + 1
