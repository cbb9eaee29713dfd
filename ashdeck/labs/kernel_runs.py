"""For studies that call a kernel themselves: the right genre, a bounded sample, and progress."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.genre import Genre
from ashdeck.genres.registry import genre

_STEPS_A_PIECE = 1_000_000


def required_genre(game: Game, name: str) -> Genre:
    wanted = genre(name)
    if not isinstance(game.simulator, type(wanted)):
        raise InputError(
            f"This study belongs to the game {name}, not to {game.info.title}. "
            f"Load {name}, or choose one of this game's own studies."
        )
    return wanted


def bounded_sample(
    games: int | Seeds | None, *, default: int, most: int
) -> tuple[Seeds, tuple[str, ...]]:
    """The seeds to play, and a note if they are fewer than were asked for."""
    seeds = Seeds.of(games, default)
    if seeds.count <= most:
        return seeds, ()
    note = f"Played the first {most:,} of the {seeds.count:,} games asked for, this study's budget."
    return seeds.head(most), (note,)


def seed_pieces(
    game: Game, seeds: Seeds, runner: Runner | None, *, part: int = 0, parts: int = 1
) -> Iterator[NDArray[np.int64]]:
    """`seeds` a few at a time, as one of `parts` equal runs, with progress after each piece."""
    runner = runner or Runner()
    size = max(1, _STEPS_A_PIECE // (game.simulator.step_limit(game.spec) or 1))
    for start in range(0, seeds.count, size):
        stop = min(start + size, seeds.count)
        yield seeds.array(start, stop)
        runner.report(part * seeds.count + stop, parts * seeds.count)
