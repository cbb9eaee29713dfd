"""What a timeline found. Every time and length is in the clock's own unit."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from ashdeck.machine.buffers import Array
from ashdeck.studies.timeline.clocks import Clock

TENTHS = 1, 5, 9


@dataclass(frozen=True)
class Spread:
    """Over games: the 10th, 50th and 90th percentiles, each a value that occurred."""

    low: float
    median: float
    high: float

    @classmethod
    def of(cls, values: Array) -> "Spread":
        ordered = np.sort(values)
        return cls(*(float(ordered[(len(values) * tenth + 9) // 10 - 1]) for tenth in TENTHS))


@dataclass(frozen=True)
class Point:
    time: float
    games: int
    """Those that it rests on."""
    low: float
    median: float
    high: float


def curve_of(times: Iterable[float], values: Array, counts: Array) -> tuple[Point, ...]:
    """`values` and `counts`, which says whether each does, are by game and time."""
    samples = (column[kept] for column, kept in zip(values.T, counts.T, strict=True))
    return tuple(
        Point(time, len(sample), **vars(Spread.of(sample)))
        for time, sample in zip(times, samples, strict=True)
        if len(sample)
    )


@dataclass(frozen=True)
class Wait:
    length: float
    begins: float
    ends: float
    event: str | None
    """The name of the event that ended it. None if the game ended without one."""
    ended_by: str
    is_cut_short: bool
    """True if the game ended first."""
    step: int | None = field(default=None, compare=False)
    """Of its replay, in which the wait ended."""


@dataclass(frozen=True)
class TypicalGame:
    """The game whose longest wait is nearest to the median, in its length and its beginning."""

    seed: int
    lasts: float
    wait_count: int
    waits: tuple[Wait, ...]
    """The longest few, the longest first."""


@dataclass(frozen=True)
class CountedEvent:
    name: str
    label: str
    per_game: float
    """The firings of its busiest row."""
    ends_longest: int
    """The games whose longest wait it ended."""


@dataclass(frozen=True)
class TimedEnding:
    label: str
    games: int
    share: float
    low: float
    high: float
    """Wilson's interval of the share."""
    time: Spread
    ended: tuple[int, ...]
    """The games that have ended so by each of the timeline's times."""


@dataclass(frozen=True, kw_only=True)
class Measured:
    games: int
    clock: Clock
    variable: str | None
    """None if the sheet has no number variable."""
    label: str
    times: tuple[float, ...]
    going: tuple[int, ...]
    """The games that are under way at each of the times, or end just then."""
    curves: dict[str, tuple[Point, ...]]
    """The variable's one curve, or one for each seat or ending."""
    waiting: tuple[Point, ...]
    """The whole length of the wait that is under way."""
    longest_wait: Spread
    longest_wait_begins: Spread
    cut_short: int
    """The games that ended during their longest wait."""
    typical: TypicalGame
    game_ends: Spread
    events: tuple[CountedEvent, ...]
    endings: tuple[TimedEnding, ...]
    keep_ended: bool
    scale: str
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
