"""The games behind a number, described but not yet found: a tuning, a sample and a condition.

A study keeps no seeds. `replays/finding.py` plays the sample again when a game is asked for.
"""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from typing import TYPE_CHECKING, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.info import GameInfo
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.params import Number
from ashdeck.core.terms import Term
from ashdeck.core.wording import counted

if TYPE_CHECKING:
    from ashdeck.core.game import Game

Vary = Callable[["Game"], "Game"]
_UNIT = re.compile(r"(turn|move|round|step|tick|frame|wave)s( played| taken| fought)?", re.I)


class Sample(Protocol):
    """The engine's `Seeds`."""

    @property
    def count(self) -> int: ...


@dataclass(frozen=True)
class Telling:
    """The words for a game that was found. Each `Outcomes` holds just that game."""

    info: GameInfo
    among: str
    """Such as "2,000 games"."""
    term: Callable[[str], Term]
    """Of a metric."""

    def ending(self, one: Outcomes) -> str:
        place = 0 if one.endings is None else int(one.endings[0])
        name = self.info.ending_names[place - 1] if place else None
        return self.info.ending(Result(one.results[0]), name)

    def amount(self, metric: str, one: Outcomes) -> str:
        label = self.term(metric).label
        if unit := _UNIT.fullmatch(label):
            return counted(one.metric(metric)[0].item(), unit[1].lower())
        return f"“{label}” at {self._value(metric, one)}"

    def amounts(self, metric: str, a: Outcomes, b: Outcomes) -> str:
        first, second = self._value(metric, a), self._value(metric, b)
        return f"“{self.term(metric).label}” is {first} in A and {second} in B"

    def _value(self, metric: str, one: Outcomes) -> str:
        term = self.term(metric)
        return term.with_unit(term.amount(one.metric(metric)[0].item()))


class Wanted(ABC):
    """A condition, as a frozen dataclass. It gets one `Outcomes` for a game, or A's and B's."""

    enough: float | None = 1
    """A rank that no later game can better, so that the search may stop."""

    def played_as(self, game: "Game") -> "Wanted":
        """The same, with whatever it needs to know of the game."""
        return self

    def step(self, seed: int) -> int | None:
        """Where Replay should open, if not at the start."""
        return None

    @abstractmethod
    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        """NaN where a game will not do. Of the rest the highest is taken, and then the earliest."""

    @abstractmethod
    def told(self, say: Telling, *sides: Outcomes) -> str:
        """Why the one game in `sides` was taken."""


@dataclass(frozen=True)
class AnyGame(Wanted):
    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        return where(sides[-1].finished)

    def told(self, say: Telling, *sides: Outcomes) -> str:
        return f"The first of {say.among}"


@dataclass(frozen=True)
class Ended(Wanted):
    result: Result | None
    """None for any."""
    name: str | None = None
    """One of a sheet's `ending_names`, or "" for an ending without one. None for any."""
    is_other: bool = False
    """True for any ending but this one."""
    names: tuple[str, ...] = ()

    def played_as(self, game: "Game") -> Wanted:
        return replace(self, names=game.info.ending_names)

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        last = sides[-1]
        is_met = last.results == self.result if self.result else last.finished
        if self.name is not None and last.endings is not None:
            is_met = is_met & (last.endings == ("", *self.names).index(self.name))
        return where(last.finished & ~is_met if self.is_other else is_met)

    def told(self, say: Telling, *sides: Outcomes) -> str:
        return f"Of {say.among}, the first to end in “{say.ending(sides[-1])}”"


@dataclass(frozen=True)
class SeatWins(Wanted):
    seat: int
    """From 1."""
    or_any: bool = False
    """True to take the first game if that seat never wins."""

    def played_as(self, game: "Game") -> Wanted:
        return AnyGame() if game.info.has_only_score else self

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        last = sides[-1]
        is_met = _won_by(last, self.seat)
        return is_met.astype(float) if self.or_any else where(is_met)

    def told(self, say: Telling, *sides: Outcomes) -> str:
        if not self.ranks(*sides)[0]:
            return f"Seat {self.seat} wins none of {say.among}, so this is the first"
        return f"Of {say.among}, the first that seat {self.seat} wins"


@dataclass(frozen=True)
class Between(Wanted):
    """Both ends are included."""

    metric: str
    low: Number
    high: Number
    result: Result | None = None
    """How the game must also end."""

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        values = sides[-1].metric(self.metric)
        is_ended = sides[-1].results == self.result if self.result else sides[-1].finished
        return where(is_ended & (self.low <= values) & (values <= self.high))

    def told(self, say: Telling, *sides: Outcomes) -> str:
        amount = say.amount(self.metric, sides[-1])
        if self.result:
            return f"Of {say.among}, the first to end in “{say.ending(sides[-1])}” with {amount}"
        if self.low == self.high or math.isinf(self.high):
            return f"Of {say.among}, the first with {amount}"
        term = say.term(self.metric)
        span = f"{term.amount(self.low)} to {term.amount(self.high)}"
        return f"Of {say.among}, the first in the range {span}: {amount}"


@dataclass(frozen=True)
class Extreme(Wanted):
    """The least or greatest value; of two games, the least or greatest B minus A."""

    metric: str = ""
    """By default, the game's score."""
    is_greatest: bool = True
    enough = None

    def played_as(self, game: "Game") -> Wanted:
        return replace(self, metric=self.metric or game.info.score or "")

    def ranks(self, *sides: Outcomes) -> NDArray[Any]:
        values = _values(sides[-1], self.metric)
        if len(sides) > 1:
            values = values - _values(sides[0], self.metric)
        return values if self.is_greatest else -values

    def title(self, info: GameInfo) -> str:
        if self.metric == info.length:
            return "The longest" if self.is_greatest else "The shortest"
        return "The highest" if self.is_greatest else "The lowest"

    def told(self, say: Telling, *sides: Outcomes) -> str:
        if len(sides) == 1:
            return f"{self.title(say.info)} of {say.among}: {say.amount(self.metric, *sides)}"
        word, amounts = "rise" if self.is_greatest else "fall", say.amounts(self.metric, *sides)
        if self.ranks(*sides)[0] > 0:
            return f"The largest {word} in {say.among}: {amounts}"
        return f"No {word} in {say.among}. This is the nearest: {amounts}"


@dataclass(frozen=True)
class Differs(Wanted):
    """A and B end differently, or differ in `metric`. Failing that, they differ in anything."""

    metric: str = ""
    rises: bool | None = None
    """The way to prefer: True for a seed that only B wins, or on which B's metric is higher."""
    seat: int = 1
    """Whose win that is, from 1; or 0 for a draw."""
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
        gap = _won_by(b, self.seat).astype(np.int64) - _won_by(a, self.seat)
        if self.metric:
            gap = _values(b, self.metric) - _values(a, self.metric)
            is_other = abs(gap) > 0
        is_best = is_other if self.rises is None else gap > 0 if self.rises else gap < 0
        return np.where(a.finished & b.finished, is_any + 1.0 * is_other + is_best, np.nan)

    def told(self, say: Telling, *sides: Outcomes) -> str:
        a, b = sides[0], sides[-1]
        if not self.ranks(a, b)[0]:
            return f"A and B end alike in all {say.among}, so this is the first"
        lead = f"Of {say.among}, one in which they differ"
        first, second = say.ending(a), say.ending(b)
        names = [self.metric, say.info.margin or "", say.info.score or "", *b.metrics]
        moved = [name for name in names if abs(_values(b, name) - _values(a, name))[0] > 0]
        if moved and (moved[0] == self.metric or first == second):
            return f"{lead}: {say.amounts(moved[0], a, b)}"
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
    step: int | None = None


def with_bot(bot: str) -> Vary:
    return lambda game: game.with_bot(bot)


def with_values(values: Mapping[str, object]) -> Vary:
    return lambda game: game.with_values(values)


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


def _won_by(side: Outcomes, seat: int) -> NDArray[np.bool_]:
    if not seat:
        return side.results == Result.DRAW
    winners = side.won.astype(np.int64) if side.winners is None else side.winners
    return side.finished & (winners >> (seat - 1) & 1 == 1)


def _values(side: Outcomes, metric: str) -> NDArray[Any]:
    values = side.metric(metric).astype(np.longdouble)  # which tells large integers apart
    return np.where(side.finished & np.isfinite(values), values, np.nan)
