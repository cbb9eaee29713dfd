"""Declares a genre's own study, beside the function that runs it."""

from collections.abc import Callable
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.registry import GENRES, genre
from ashdeck.labs.sample import Sample
from ashdeck.studies.study import Found, Option, Study, no_options


def lab_study(
    name: str,
    title: str,
    question: str,
    options: Callable[[Game], tuple[Option, ...]] = no_options,
    *,
    default_games: int | None = None,
    samples: bool = True,
) -> Callable[[Callable[..., Found]], Study[Found]]:
    """Turn function(game, sample, **options) into a study of the genre whose folder it is in.

    The function gets every option, checked, and each number as the kernel stores it.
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
            seeds = Seeds.of(games, default_games or game.simulator.default_games)
            return function(game, Sample(seeds, runner or Runner()), **values)

        study = Study(name, title, question, run, options, samples=samples)
        return study

    return declare
