"""Tries input that should be refused, in a process whose memory is capped."""

import gc
import multiprocessing
import resource
import signal
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import NamedTuple, Self

import psutil

from ashdeck.core.errors import AshdeckError
from ashdeck.tables.reader import read_table
from ashdeck.workspace.loading import load
from benchmarks.measures import Row
from benchmarks.strain.faults import tally
from benchmarks.strain.memory import fresh_peak, peak_megabytes

MOST_MB, MOST_SECONDS = 700, 10
_GIVE_UP_SECONDS, _LONGEST_MESSAGE = 30, 1000

Attempt = Callable[[], object]


class Limit(NamedTuple):
    most: int
    prepare: Callable[[int], Attempt]
    """Makes an input of a size, and returns what takes it."""
    times: int = 100
    """How far past it the second input is. With 0 there is none."""
    says: str = ""
    """What the message must hold, if not the figure."""


class Outcome(NamedTuple):
    message: str = ""
    fault: str | None = None
    seconds: float = 0.0
    megabytes: float = 0.0

    def saying(self, words: str) -> "Outcome":
        """A refusal for another reason is a fault."""
        if self.fault or words in self.message:
            return self
        return self._replace(fault=f"does not say {words!r}: {self.message}")


class Capped:
    """One process serves until an input ends it."""

    def __enter__(self) -> Self:
        self._process = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _load)
        return self

    def __exit__(self, *error: object) -> None:
        self._process.shutdown()

    def refusal(self, prepare: Callable[..., Attempt], *arguments: object) -> Outcome:
        """Preparing the attempt is neither timed nor capped."""
        try:
            return self._process.submit(_capped, prepare, *arguments).result()
        except BrokenProcessPool:
            self.__enter__()
            return Outcome(fault=f"crashed, or still ran after {_GIVE_UP_SECONDS} s of CPU")


def outcome_of(attempt: Attempt) -> Outcome:
    held, started, message = fresh_peak(), time.process_time(), ""
    fault: str | None = "accepted"
    try:
        attempt()
    except AshdeckError as error:
        message, fault = str(error), None
    except Exception as error:
        fault = repr(error)[:200]
    seconds, megabytes = time.process_time() - started, peak_megabytes() - held
    if len(message) > _LONGEST_MESSAGE:
        fault = f"a message of {len(message):,} characters"
    elif seconds > MOST_SECONDS or megabytes > MOST_MB:
        fault = f"{fault or 'refused'} after {seconds:.1f} s and {megabytes:.0f} MB"
    return Outcome(message, fault, seconds, megabytes)


def row_of(title: str, outcomes: dict[str, Outcome]) -> Row:
    faults = [f"{name}: {outcome.fault}" for name, outcome in outcomes.items() if outcome.fault]
    slowest = max(outcome.seconds for outcome in outcomes.values())
    largest = max(outcome.megabytes for outcome in outcomes.values())
    measured = f"{len(outcomes)} inputs, at worst {slowest:.2f} s and {largest:.0f} MB"
    target = f"refused within {MOST_SECONDS} s of CPU and {MOST_MB} MB"
    return tally(f"{title} past the limits", measured, target, faults)


def _load() -> None:
    read_table(b"a,b\n1,2\n")
    load("deckbuilder")
    gc.freeze()


def _capped(prepare: Callable[..., Attempt], *arguments: object) -> Outcome:
    """The cap only protects the machine: it counts memory that is set aside and never used."""
    attempt, usual = prepare(*arguments), resource.getrlimit(resource.RLIMIT_AS)
    cap = psutil.Process().memory_info().vms + 4 * MOST_MB * 10**6
    resource.setrlimit(resource.RLIMIT_AS, (cap, usual[1]))
    signal.setitimer(signal.ITIMER_PROF, _GIVE_UP_SECONDS)
    signal.alarm(10 * _GIVE_UP_SECONDS)  # for one that hangs without working
    try:
        return outcome_of(attempt)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.alarm(0)
        resource.setrlimit(resource.RLIMIT_AS, usual)
