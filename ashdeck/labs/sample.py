"""The seeds that a lab study plays, and the progress of one that calls a kernel itself."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Tally
from ashdeck.engine.tasks import Task
from ashdeck.machine.buffers import Array

_STEPS_A_PIECE = 1_000_000


@dataclass(frozen=True)
class Sample:
    seeds: Seeds
    runner: Runner
    notes: tuple[str, ...] = ()
    """Says so if the seeds are fewer than were asked for."""

    def at_most(self, most: int) -> Self:
        if (asked := self.seeds.count) <= most:
            return self
        note = f"Played the first {most:,} of the {asked:,} games asked for, this study's budget."
        return replace(self, seeds=self.seeds.head(most), notes=(note,))

    def tally(self, kind: type[Tally], groups: Iterable[tuple[Game, ...]]) -> list[Any]:
        """One tally for each group of games."""
        return self.runner.run([Task(games, self.seeds, kind) for games in groups])

    def pacer(self, game: Game, runs: int = 1) -> "Pacer":
        """For a study that plays all the seeds `runs` times."""
        piece_games = _STEPS_A_PIECE // (game.simulator.step_limit(game.spec) or 1)
        return Pacer(self.runner, runs * self.seeds.count, piece_games)


@dataclass
class Pacer:
    """Cuts a study into short pieces, between which it reports progress and can be cancelled."""

    runner: Runner
    total: int
    """The games that the whole study plays."""
    piece_games: int
    done: int = 0

    def pieces(self, items: int, games_each: int = 1) -> Iterator[tuple[int, int]]:
        """The start and stop of each piece of `items`."""
        size = max(1, self.piece_games // games_each)
        for start in range(0, items, size):
            stop = min(items, start + size)
            yield start, stop
            self.done += (stop - start) * games_each
            self.runner.report(self.done, self.total)

    def seed_pieces(self, seeds: Seeds) -> Iterator[Array]:
        return (seeds.array(start, stop) for start, stop in self.pieces(seeds.count))
