"""Compiles one game in another process, and meanwhile plays it uncompiled in this one."""

import os
import pickle
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any, cast

import numpy as np

from ashdeck.core.game import Game
from ashdeck.core.garbage import collect_seldom
from ashdeck.core.locations import cache_folder
from ashdeck.engine.distribution import Distribution, prepare_bins
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.genre import Genre
from ashdeck.genres.warming import is_warming_on, run_module
from ashdeck.machine.linking import loop_bitcode

_JOBS: dict[type, threading.Thread] = {}
_JOBS_LOCK = threading.Lock()
_MOST_TIMED, _TELLING_SECONDS = 64, 0.005


def compile_elsewhere(game: Game) -> bool:
    """Start on a genre that is not yet in the disk cache. True while that goes on."""
    simulator = game.simulator
    if not isinstance(simulator, Genre) or not is_warming_on() or simulator.ready:
        return False
    with _JOBS_LOCK:
        if type(simulator) not in _JOBS and _can_write_cache():
            job = threading.Thread(target=run_module, args=(__name__,), daemon=True,
                                   kwargs={"given": pickle.dumps(game)})  # fmt: skip
            job.start()
            _JOBS[type(simulator)] = job
    return is_compiling(game)


def is_compiling(game: Game) -> bool:
    job = _JOBS.get(type(game.simulator))
    return job is not None and job.is_alive() and not game.simulator.ready


def wait_for_all() -> None:
    for job in list(_JOBS.values()):
        job.join()


def _can_write_cache() -> bool:
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(cache_folder(), os.W_OK)


class _InThisThread(Executor):
    def submit(self, work: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(work(*arguments, **options))
        return future


def uncompiled_runner(progress: Callable[[int, int], object] | None = None) -> Runner:
    """For a thread that allows uncompiled play. No final answer rests on it: nothing is kept."""
    return Runner(progress=progress, executor=_InThisThread(), workers=1, cache=False)


def costs(game: Game) -> tuple[float, float]:
    """The seconds that this thread takes to set a tuning up, and to play one game of it."""
    genre, seeds, games = cast(Genre, game.simulator), Seeds.sample(_MOST_TIMED).array(), 1

    def seconds(work: Callable[..., object], *arguments: object) -> float:
        started = time.perf_counter()
        work(game.spec, *arguments)
        return time.perf_counter() - started

    genre.play(game.spec, game.bot, seeds[:0])  # the genre now keeps its packed values
    while (spent := seconds(genre.play, game.bot, seeds[:games])) < _TELLING_SECONDS:
        if games == _MOST_TIMED:
            break
        games *= 8
    return seconds(genre.pack), spent / games


def _compile(game: Game) -> None:
    """The game's own loop comes last, since that is what the page waits for."""
    Seeds.sample(1).array()
    prepare_bins()
    Distribution.of(np.array([0.5]))
    loop_bitcode()
    game.warnings()
    game.simulator.prepare(game.spec)


if __name__ == "__main__":
    collect_seldom()
    if hasattr(os, "nice"):
        os.nice(5)
    _compile(pickle.load(sys.stdin.buffer))
