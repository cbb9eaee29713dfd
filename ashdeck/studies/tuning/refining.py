"""Rough answers first. A larger sample extends a smaller one, so no rough game is wasted."""

import math
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from ashdeck.core.errors import Cancelled
from ashdeck.core.game import Game
from ashdeck.engine.compiling import costs
from ashdeck.engine.runner import CORES, Runner, seconds_a_game
from ashdeck.studies.following import thinks
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.skill_axes import is_searching

Answer = TypeVar("Answer")

_GLIMPSE_SECONDS = 0.01
_FIRST_SECONDS = 0.15
_FEWEST_GAMES = 8
_REFINEMENT = 8
_UNCOMPILED_SECONDS = 0.3, 2, 8
_FEWEST_POINTS, _MOST_POINTS, _FEWEST_UNCOMPILED = 5, 21, 2
_FEWEST_SEARCH_GAMES, _SEARCH_REFINEMENT = 2, 3


def if_cached(study: Callable[[Runner], Answer]) -> Answer | None:
    """The study's answer if it needs no game played, else None."""
    stop = threading.Event()
    stop.set()
    try:
        return study(Runner(cancel=stop))
    except Cancelled:
        return None


def glimpse_size(game: Game, *, axes: Sequence[Axis]) -> int | None:
    """The games a cell that take about one frame in all. None if that is too few, or not known."""
    size = _size_within(_GLIMPSE_SECONDS, game, axes)
    return size if size >= _FEWEST_GAMES else None


def rough_sizes(game: Game, *, axes: Sequence[Axis], games: int) -> list[int]:
    """Sample sizes below `games` that are worth showing on the way; none for a quick run.

    They depend on measured speed. The full sample, and so the final answer, never does.
    """
    fewest, growth = _FEWEST_GAMES, _REFINEMENT
    if is_searching(game):
        fewest, growth = _FEWEST_SEARCH_GAMES, _SEARCH_REFINEMENT
    elif thinks(game):  # solving takes as long for a few games as for all
        return []
    size, sizes = max(_size_within(_FIRST_SECONDS, game, axes), fewest), []
    while 3 * size <= games:
        sizes.append(size)
        size *= growth
    return sizes


def uncompiled_sizes(game: Game, games: int, curves: int) -> list[tuple[int, int]]:
    """The points of a curve, and the games a point, for each pass of a game that is compiling."""
    set_up, a_game = (curves * seconds for seconds in costs(game))
    sizes = []
    for seconds in _UNCOMPILED_SECONDS:
        points = int(seconds / (set_up + _FEWEST_GAMES * a_game))
        points = min(max(points, _FEWEST_POINTS), _MOST_POINTS)
        size = int((seconds / (points + 1) - set_up) / a_game)  # one more for the headline
        size = 1 << max(size, _FEWEST_UNCOMPILED).bit_length() >> 1
        sizes.append((points, min(size, games)))
    return list(dict.fromkeys(sizes))


def _size_within(seconds: float, game: Game, axes: Sequence[Axis]) -> int:
    """A power of two, so that small changes of pace ask for sizes that are already cached."""
    pace, cells = seconds_a_game(game), math.prod(len(axis.values(game)) for axis in axes)
    affordable = int(seconds * CORES / (pace * cells)) if pace else 0
    return 1 << affordable.bit_length() >> 1
