"""The kept-alive workers of every plug-in in this process: one for each call in progress."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ashdeck.engine.runner import CORES
from ashdeck.plugins.sources import PluginSource, digests_of
from ashdeck.plugins.worker import Worker

MAX_WORKERS = max(8, 2 * CORES)
IDLE_SECONDS = 300.0


class _Idle(NamedTuple):
    path: Path
    version: str
    worker: Worker
    since: float


class WorkerPool:
    """Holds at most `size` workers, busy or idle. Further callers wait their turn."""

    def __init__(self, size: int = MAX_WORKERS, idle_seconds: float = IDLE_SECONDS) -> None:
        self._size, self._idle_seconds = size, idle_seconds
        self._turns = threading.Semaphore(size)
        self._lock = threading.Lock()
        self._idle: list[_Idle] = []
        self._busy = 0
        self._newest: dict[Path, str] = {}
        self._reads: dict[Path, dict[Path, str]] = {}
        self._sweeper: threading.Thread | None = None

    @contextlib.contextmanager
    def lease(self, source: PluginSource, *, fresh: bool = False) -> Iterator[Worker]:
        """A worker for this caller alone. It is closed if the block raises."""
        with self._turns:
            worker = self._take(source, fresh)
            try:
                if worker is None:
                    source.refuse_if_edited()
                    worker = Worker(source)
                    source.refuse_if_edited()
                yield worker
            except BaseException:
                if worker:
                    worker.close()
                raise
            finally:
                with self._lock:
                    self._busy -= 1
                if worker:
                    self._keep(source, worker)

    def begin_version(self, source: PluginSource, worker: Worker) -> None:
        """Adopt the worker that described a plug-in, and close those of its earlier versions."""
        with self._lock:
            self._newest[source.path] = source.version
            self._reads[source.path] = {}
        self._keep(source, worker)

    def has_idle(self, source: PluginSource) -> bool:
        with self._lock:
            return any(idle[:2] == (source.path, source.version) for idle in self._idle)

    def later_reads(self, path: Path) -> dict[Path, str]:
        """The files that a plug-in was first seen to read after it was loaded, and their hashes."""
        with self._lock:
            return dict(self._reads.get(path, {}))

    def close_idle(self, unwanted: Callable[[_Idle], bool] = lambda idle: True) -> None:
        """Close the idle workers that are unwanted, superseded or beyond the pool's size."""
        with self._lock:
            kept = [
                idle
                for idle in self._idle
                if self._newest.get(idle.path, idle.version) == idle.version
                and idle.worker.alive
                and not unwanted(idle)
            ]
            kept = kept[max(0, len(kept) + self._busy - self._size) :]
            closing, self._idle = [idle for idle in self._idle if idle not in kept], kept
        for idle in closing:
            idle.worker.close()

    def _take(self, source: PluginSource, fresh: bool) -> Worker | None:
        with self._lock:
            self._busy += 1
            for idle in () if fresh else reversed(self._idle):
                if idle[:2] == (source.path, source.version) and idle.worker.alive:
                    self._idle.remove(idle)
                    return idle.worker
        self.close_idle(lambda idle: False)
        return None

    def _keep(self, source: PluginSource, worker: Worker) -> None:
        reads, worker.reads = digests_of(worker.reads - source.digests.keys()), set()
        with self._lock:
            if reads:
                self._reads[source.path] = reads | self._reads.get(source.path, {})
            self._idle.append(_Idle(source.path, source.version, worker, time.monotonic()))
            if self._sweeper is None:
                self._sweeper = threading.Thread(target=self._sweep, daemon=True)
                self._sweeper.start()
        self.close_idle(lambda idle: False)

    def _sweep(self) -> None:
        while True:
            time.sleep(self._idle_seconds / 4)
            self.close_idle(lambda idle: time.monotonic() - idle.since > self._idle_seconds)


WORKERS = WorkerPool()
