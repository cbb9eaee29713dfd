"""The games behind a number, described but not yet found: a tuning, a sample and a condition.

A study keeps no seeds. `replays/finding.py` plays the sample again when a game is asked for.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.info import GameInfo
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.params import Number
from ashdeck.core.wording import counted, number

if TYPE_CHECKING:
    from ashdeck.core.game import Game

Vary = Callable[["Game"], "Game"]
_UNIT = re.compile(r"(turn|move|round|step|tick|frame|wave)s( played| taken| fought)?", re.I)


class Sample(Protocol):
    """The engine's `Seeds`."""

    @property
    def count(self) -> int: ...


class Wanted(ABC):
    """A condition, as a frozen dataclass. It gets one `Outcomes` for a game, or A's and B's."""

    enough: float | None = 1
    """A rank that no later game can better, so that the search may stop."""

    @abstractmethod
    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        """NaN where a game will not do. Of the rest the highest is taken, and then the earliest."""

    @abstractmethod
    def told(self, info: GameInfo, among: str, *sides: Outcomes) -> str:
        """Why the one game in `sides` was taken. `among` is such as "2,000 games"."""


@dataclass(frozen=True)
class AnyGame(Wanted):
    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        return where(sides[-1].finished)

    def told(self, info: GameInfo, among: str, *sides: Outcomes) -> str:
        return f"The first of {among}"


@dataclass(frozen=True)
class Ended(Wanted):
    result: Result | None
    ending: int | None = None
    """As in `Outcomes.endings`, where 0 is an ending without a name. None for any."""

    @classmethod
    def named(cls, info: GameInfo, result: Result | None, name: str | None) -> "Ended":
        """One row of a sample's endings."""
        if not info.ending_names:
            return cls(result)
        return cls(result, info.ending_names.index(name) + 1 if name else 0)

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        last = sides[-1]
        is_met = last.results == self.result if self.result else last.finished
        if self.ending is not None and last.endings is not None:
            is_met = is_met & (last.endings == self.ending)
        return where(is_met)

    def told(self, info: GameInfo, among: str, *sides: Outcomes) -> str:
        return f"The first of {among} to end in “{_ending(info, sides[-1])}”"


@dataclass(frozen=True)
class SeatWins(Wanted):
    seat: int
    """From 1."""

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        last = sides[-1]
        winners = last.won.astype(np.int64) if last.winners is None else last.winners
        return where(last.finished & (winners >> (self.seat - 1) & 1 == 1))

    def told(self, info: GameInfo, among: str, *sides: Outcomes) -> str:
        return f"The first of {among} that seat {self.seat} wins"


@dataclass(frozen=True)
class Between(Wanted):
    """Both ends are included."""

    metric: str
    low: Number
    high: Number

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        values = sides[-1].metric(self.metric)
        return where(sides[-1].finished & (self.low <= values) & (values <= self.high))

    def told(self, info: GameInfo, among: str, *sides: Outcomes) -> str:
        amount = _amount(info, self.metric, sides[-1])
        if self.low == self.high:
            return f"The first of {among} with {amount}"
        return f"The first of {among} in that range: {amount}"


@dataclass(frozen=True)
class Extreme(Wanted):
    """The least or greatest value; of two games, the least or greatest B minus A."""

    metric: str
    is_greatest: bool = True
    enough = None

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        values = _values(sides[-1], self.metric)
        if len(sides) > 1:
            values = values - _values(sides[0], self.metric)
        return values if self.is_greatest else -values

    def title(self, info: GameInfo) -> str:
        if self.metric == info.length:
            return "The longest" if self.is_greatest else "The shortest"
        return "The highest" if self.is_greatest else "The lowest"

    def told(self, info: GameInfo, among: str, *sides: Outcomes) -> str:
        if len(sides) == 1:
            return f"{self.title(info)} of {among}: {_amount(info, self.metric, *sides)}"
        word, amounts = "rise" if self.is_greatest else "fall", _amounts(info, self.metric, *sides)
        if self.ranks(*sides)[0] > 0:
            return f"The largest {word} in {among}: {amounts}"
        return f"No {word} in {among}. This is the nearest: {amounts}"


@dataclass(frozen=True)
class Differs(Wanted):
    """A and B end differently, or differ in `metric`. Failing that, they differ in anything."""

    metric: str = ""
    rises: bool | None = None
    """The way to prefer: True for a seed that only B wins, or on which B's metric is higher."""
    enough = 3

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        a, b = sides[0], sides[-1]
        is_other = a.results != b.results
        if a.endings is not None and b.endings is not None:
            is_other |= a.endings != b.endings
        if a.winners is not None and b.winners is not None:
            is_other |= a.winners != b.winners
        is_any = is_other.copy()
        for name in b.metrics:
            is_any |= abs(_values(b, name) - _values(a, name)) > 0
        gap = b.won.astype(np.int64) - a.won
        if self.metric:
            gap = _values(b, self.metric) - _values(a, self.metric)
            is_other = abs(gap) > 0
        is_best = is_other if self.rises is None else gap > 0 if self.rises else gap < 0
        return np.where(a.finished & b.finished, is_any + 1.0 * is_other + is_best, np.nan)

    def told(self, info: GameInfo, among: str, *sides: Outcomes) -> str:
        a, b = sides[0], sides[-1]
        if not self.ranks(a, b)[0]:
            return f"A and B end alike in all {among}, so this is the first"
        lead = f"One of {among} in which they differ"
        first, second = _ending(info, a), _ending(info, b)
        names = [self.metric, info.margin or "", info.score or "", *b.metrics]
        moved = [name for name in names if abs(_values(b, name) - _values(a, name))[0] > 0]
        if moved and (moved[0] == self.metric or first == second):
            return f"{lead}: {_amounts(info, moved[0], a, b)}"
        return lead if first == second else f"{lead}: “{first}” in A, “{second}” in B"


@dataclass(frozen=True, eq=False)
class SuchGame:
    """A game that a page offers to find, and to open in Replay."""

    label: str
    """As a menu lists it, such as "Turns: 7"."""
    wanted: Wanted
    sample: "int | Sample"
    _: KW_ONLY
    row: int | None = None
    """Of the plot's data or the table. A click on it opens the first game that has this row."""
    vary: Vary | None = None
    """Makes the tuning to play, B, from the page's game. By default that game is played."""
    against: Vary | None = None
    """Makes A, for two games side by side."""


def as_it_is(game: "Game") -> "Game":
    return game


def extremes(
    info: GameInfo, metric: str, sample: "int | Sample", lead: str = "", **more: Any
) -> list[SuchGame]:
    """The greatest and the least. `lead` starts each label, and `more` goes to `SuchGame`."""
    ends = Extreme(metric), Extreme(metric, is_greatest=False)
    what = " game" if metric == info.length else f": {info.metric_label(metric)}"
    return [SuchGame(f"{lead}{end.title(info)}{what}", end, sample, **more) for end in ends]


def variant_game(
    label: str,
    vary: Vary,
    sample: "int | Sample",
    *,
    row: int | None = None,
    metric: str = "",
    change: float = 0,
) -> SuchGame:
    """A variant beside the present tuning, on a seed where they differ the way of `change`."""
    wanted = Differs(metric, change > 0 if change else None)
    return SuchGame(label, wanted, sample, row=row, vary=vary, against=as_it_is)


def where(is_met: NDArray[np.bool_]) -> NDArray[np.float64]:
    """The ranks of a condition that a game either meets or does not."""
    return np.where(is_met, 1.0, np.nan)


def _values(side: Outcomes, metric: str) -> NDArray[Any]:
    values = side.metric(metric).astype(np.longdouble)  # which tells large integers apart
    return np.where(side.finished & np.isfinite(values), values, np.nan)


def _ending(info: GameInfo, one: Outcomes) -> str:
    place = 0 if one.endings is None else int(one.endings[0])
    return info.ending(Result(one.results[0]), info.ending_names[place - 1] if place else None)


def _amount(info: GameInfo, metric: str, one: Outcomes) -> str:
    label, value = info.metric_label(metric), one.metric(metric)[0].item()
    unit = _UNIT.fullmatch(label)
    return counted(value, unit[1].lower()) if unit else f"{label} {number(value)}"


def _amounts(info: GameInfo, metric: str, a: Outcomes, b: Outcomes) -> str:
    first, second = (number(side.metric(metric)[0].item()) for side in (a, b))
    return f"{info.metric_label(metric)} {first} in A, {second} in B"
