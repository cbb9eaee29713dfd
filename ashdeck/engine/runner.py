"""Runs tasks in units sized by measured time, on the shared thread pool or any other executor."""

import math
import os
import threading
from collections import deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from cachetools import LRUCache

from ashdeck.core.errors import Cancelled
from ashdeck.core.game import Game
from ashdeck.core.halting import POLL_SECONDS, in_background, new_flag, watching
from ashdeck.core.lineup import SEARCH
from ashdeck.core.params import Param
from ashdeck.engine.cache import RESULTS
from ashdeck.engine.tasks import Slice, T, Task, play_unit

Answer = TypeVar("Answer")
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_WORKERS = Param("workers", "Workers", 1, 1024)
_MAX_UNIT_GAMES = 1 << 17
_MAX_UNIT_SLICES = 256
_GROWTH = 8
_LONGEST_STRETCH_SECONDS = 0.4

# Kernels release the GIL. The spare threads let a small run start beside other callers' big ones.
_POOL = ThreadPoolExecutor(max(32, 4 * CORES), thread_name_prefix="ashdeck")
_PACES: LRUCache[Hashable, float] = LRUCache(1024)
_PACES_LOCK = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class Runner:
    """How a study is run. None of this changes its result.

    Args:
        workers: Units of work played at once; by default, one a core.
        progress: Called in your thread with games done and games in all. Raising stops the run.
        cancel: Set it from any thread to stop the run with `Cancelled`.
        cache: Whether games that were already played are reused.

    >>> import ashdeck
    >>> done = []
    >>> runner = ashdeck.Runner(progress=lambda games, total: done.append(games), cache=False)
    >>> result = ashdeck.simulate(ashdeck.load("deckbuilder"), games=500, runner=runner)
    >>> done[-1]
    500
    """

    workers: int | None = None
    progress: Callable[[int, int], object] | None = None
    cancel: threading.Event | None = None
    cache: bool = True
    executor: Executor | None = None
    """Where units are played, if not in this process's thread pool."""
    unit_seconds: float = 0.04

    def __post_init__(self) -> None:
        if self.workers is not None:
            _WORKERS.to_stored(self.workers)

    def run(self, tasks: Sequence[Task[T]]) -> list[T]:
        """The tally of each task."""
        known = [self._known(task) for task in tasks]
        played, tallies = [count for count, _ in known], [tally for _, tally in known]
        for index, piece, tally in self._play(tasks, played):
            tallies[index] = tally if tallies[index] is None else tallies[index] + tally
            if self.cache and piece.stop == piece.task.seeds.count:
                RESULTS.store(piece.task, piece.stop, tallies[index])
        return tallies

    def report(self, done: int, total: int) -> None:
        """For a study with a loop of its own: pass on its progress, and stop it if cancelled."""
        self._stop_if_cancelled()
        if self.progress:
            self.progress(done, total)

    def call(self, work: Callable[[], Answer], done: int, total: int) -> Answer:
        """Do work in which search may think long, and `report` while waiting for it."""
        self.report(done, total)
        return in_background(work, lambda: self.report(done, total))

    def _stop_if_cancelled(self) -> None:
        if self.cancel and self.cancel.is_set():
            raise Cancelled("The run was cancelled.")

    def _known(self, task: Task[Any]) -> tuple[int, Any]:
        return RESULTS.longest_prefix(task) if self.cache else (0, None)

    def _play(
        self, tasks: Sequence[Task[Any]], played: list[int]
    ) -> Iterator[tuple[int, Slice, Any]]:
        """Yield (task index, slice, its tally) in seed order, whichever worker finishes first."""
        todo = deque(
            (index, Slice(task, start, task.seeds.count))
            for index, (task, start) in enumerate(zip(tasks, played, strict=True))
            if start < task.seeds.count
        )
        total, done = sum(piece.games for _, piece in todo), 0
        workers, size, unsent, shortest = self.workers or CORES, 1, total, math.inf
        sent: deque[tuple[list[tuple[int, Slice]], Future[Any]]] = deque()
        halt, timed = new_flag(), None
        try:
            while todo or sent:
                self._stop_if_cancelled()
                running = [future for _, future in sent if not future.done()]
                while todo and len(running) < workers and len(sent) < 4 * workers:
                    # Smaller units near the end keep every worker busy to the last.
                    most = min(size, max(size // _GROWTH, unsent // workers, 1))
                    unit = _cut(todo, most, timed)
                    pieces = [piece for _, piece in unit]
                    unsent -= sum(piece.games for piece in pieces)
                    running.append(
                        (self.executor or _POOL).submit(watching, halt, play_unit, pieces)
                    )
                    sent.append((unit, running[-1]))
                if not sent[0][1].done():
                    wait(running, POLL_SECONDS, FIRST_COMPLETED)
                while sent and sent[0][1].done():
                    unit, future = sent.popleft()
                    tallies, seconds = future.result()
                    games = sum(piece.games for _, piece in unit)
                    done, shortest = done + games, min(shortest, seconds)
                    size = self._next_size(unit[-1][1].task.games[0], games, seconds, shortest)
                    timed = unit[-1][0]
                    for (index, piece), tally in zip(unit, tallies, strict=True):
                        yield index, piece, tally
                if self.progress:
                    self.progress(done, total)
        finally:
            halt[0] = 1
            for _, future in sent:
                future.cancel()

    def _next_size(self, game: Game, games: int, seconds: float, shortest: float) -> int:
        pace = max(seconds, 1e-6) / games
        with _PACES_LOCK:
            known = _PACES.get(_pace_key(game), pace)
            # A short unit's time is mostly overhead, so it can only lower the estimate.
            is_reliable = seconds > self.unit_seconds / 4
            _PACES[_pace_key(game)] = (pace + known) / 2 if is_reliable else min(pace, known)
        # The shortest unit so far may be all set-up, as with long tables or on a busy machine.
        # Units must outlast it several times over, or they would stay at one seed for ever.
        stretched = min(_GROWTH * shortest, _LONGEST_STRETCH_SECONDS)
        in_time = int(max(self.unit_seconds, stretched) / pace)
        return max(1, min(in_time, games * _GROWTH**2, _MAX_UNIT_GAMES))


def seconds_a_game(game: Game) -> float | None:
    """How long one game has lately taken on one worker, with this simulator and bot."""
    with _PACES_LOCK:
        return _PACES.get(_pace_key(game))


def _pace_key(game: Game) -> Hashable:
    return game.info.name, game.info.version, game.lineup


def _cut(todo: deque[tuple[int, Slice]], games: int, timed: int | None) -> list[tuple[int, Slice]]:
    """Take about `games` games, as fit the pace of the task `timed`, off the front of `todo`."""
    unit: list[tuple[int, Slice]] = []
    while todo and games > 0 and len(unit) < _MAX_UNIT_SLICES:
        index, (task, start, stop) = todo[0]
        # Search may think a thousand times longer in the next task, and progress would stall.
        if index != timed and any(SEARCH in game.lineup.ready_made for game in task.games):
            if unit:
                break
            games = 1
        todo.popleft()
        middle = min(stop, start + max(1, games // len(task.games)))
        if middle < stop:
            todo.appendleft((index, Slice(task, middle, stop)))
        unit.append((index, Slice(task, start, middle)))
        games -= unit[-1][1].games
    return unit
