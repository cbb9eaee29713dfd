"""Compiles every genre, then search, into the disk cache, in a process of its own.

Compiling holds the GIL for seconds, so a thread would stall the page that is already open.
"""

import os
import sys

import numpy as np

from ashdeck.core.children import running_module
from ashdeck.core.game import Game
from ashdeck.core.garbage import collect_seldom
from ashdeck.core.lineup import SEARCH
from ashdeck.genres.presets import builtin, presets
from ashdeck.genres.registry import GENRES, genre


def warm_in_background(*, search: bool = False) -> bool:
    """True once all are compiled. It waits, so call it from a thread. ASHDECK_WARM=0 skips it."""
    return is_warming_on() and run_module(__name__, *([SEARCH] if search else []))


def is_warming_on() -> bool:
    return os.environ.get("ASHDECK_WARM") != "0"


def run_module(name: str, *arguments: str, given: bytes = b"") -> bool:
    with running_module(name, *arguments) as process:
        process.communicate(given)
    return process.returncode == 0


def warm() -> None:
    """Batches first, which is all that Tune needs, and then stepping."""
    games = [builtin(name) for name in GENRES]
    for game in games:
        game.warnings()
        game.simulator.prepare(game.spec)
    for game in games:
        _warm(game)


def _warm(game: Game) -> None:
    game.simulator.prepare(game.spec)
    match = game.start()
    match.legal_actions()
    match.step(match.bot_action())


def warm_search() -> None:
    """With it go the kernels of real levels, which are too large to make every genre wait for."""
    tunings = [builtin(name, preset.name) for name in GENRES for preset in presets(name)]
    levels = {game.source: game for game in tunings if game.simulator is not genre(game.source)}
    for game in levels.values():
        _warm(game)
    for game in *map(builtin, GENRES), *levels.values():
        game.simulator.play(game.spec, SEARCH, np.empty(0, np.int64))


if __name__ == "__main__":
    collect_seldom()
    if hasattr(os, "nice"):
        os.nice(19)
    (warm_search if SEARCH in sys.argv else warm)()
