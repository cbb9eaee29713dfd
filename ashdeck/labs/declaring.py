"""Declares a genre's own study, and gives it its seeds and a way to report its progress."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self, TypeVar

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Tally
from ashdeck.engine.tasks import Task
from ashdeck.genres.registry import GENRES, genre
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import Bot
from ashdeck.studies.following import followed, suited_games, thinks, with_own_bot
from ashdeck.studies.study import Found, Option, Study, no_options

_STEPS_A_PIECE = 1_000_000
T = TypeVar("T")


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

    def pieces(self, items: int, games_each: int = 1, size: int = 0) -> Iterator[tuple[int, int]]:
        """The start and stop of each piece of `items`."""
        size = size or max(1, self.piece_games // games_each)
        for start in range(0, items, size):
            stop = min(items, start + size)
            yield start, stop
            self.done += (stop - start) * games_each
            self.runner.report(self.done, self.total)

    def seed_pieces(self, seeds: Seeds) -> Iterator[Array]:
        return (seeds.array(start, stop) for start, stop in self.pieces(seeds.count))

    def played(self, game: Game, seeds: Seeds, play: Callable[[Array], T]) -> list[T]:
        """What `play` gives for each piece. A bot that thinks can be stopped within a game."""
        if game.lineup.is_plain:
            return [play(piece) for piece in self.seed_pieces(seeds)]
        pieces = self.pieces(seeds.count, size=1 if thinks(game) else 0)
        work = (partial(play, seeds.array(start, stop)) for start, stop in pieces)
        return [self.runner.call(each, self.done, self.total) for each in work]

    def follow(self, game: Game, seeds: Seeds, loop: Callable[[Bot, Array], T]) -> list[T]:
        """Run `loop(bot, seeds)`, which takes its actions from `next_action`, for any lineup."""
        parts = self.played(
            game, seeds, lambda some: [loop(*each) for each in followed(game, some)]
        )
        return [each for part in parts for each in part]


def lab_study(
    name: str,
    title: str,
    question: str,
    options: Callable[[Game], tuple[Option, ...]] = no_options,
    *,
    default_games: int | None = None,
    samples: bool = True,
    runs: int = 1,
) -> Callable[[Callable[..., Found]], Study[Found]]:
    """Turn function(game, sample, **options) into a study of the genre whose folder it is in.

    The function gets every option, checked, and each number as the kernel stores it.
    `runs` is about how often the game's bot plays the sample: 0 if the study picks its own bots.
    """

    def declare(function: Callable[..., Found]) -> Study[Found]:
        folder = function.__module__.split(".")[-2]
        [owner] = [owner for owner, entry in GENRES.items() if entry.package == folder]

        def run(game: Game, *, games: Any = None, runner: Any = None, **given: object) -> Found:
            if not isinstance(game.simulator, type(genre(owner))):
                raise InputError(
                    f"This study belongs to the game {owner}, not to {game.info.title}. "
                    f"Load {owner}, or choose one of this game's own studies."
                )
            values = study.settled(game, given)
            for option in options(game):
                if isinstance(option, Param):
                    values[option.name] = option.to_stored(values[option.name])
            game = game if runs else with_own_bot(game)
            usual = suited_games(game, default_games or game.default_games, runs or 1)
            seeds = Seeds.of(games, usual)
            return function(game, Sample(seeds, runner or Runner()), **values)

        study = Study(name, title, question, run, options, samples=samples)
        return study

    return declare
