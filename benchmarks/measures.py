"""A benchmark's row, and how times are taken."""

import contextlib
import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    def markdown(self) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.what} | {self.measured} | {self.target} | {verdict} |"


def best_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of a few wall times: other load on the machine only ever adds."""
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return min(times)


class Turns(NamedTuple):
    """Medians: of our time over the peer's in the same turn, and of each side's own times."""

    ratio: float
    ours: float
    theirs: float


def in_turns(ours: Callable[[], float], theirs: Callable[[], float], turns: int = 15) -> Turns:
    """Each side's best would not do: a machine's quick spell may fall to one side alone."""
    with on_one_core():
        times = [(ours(), theirs()) for _ in range(turns)]
    ratio = statistics.median(mine / peer for mine, peer in times)
    return Turns(ratio, *map(statistics.median, zip(*times, strict=True)))


@contextlib.contextmanager
def on_one_core() -> Iterator[None]:
    """Where the system allows it. A shared machine's cores run at different speeds."""
    if sys.platform != "linux":
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
