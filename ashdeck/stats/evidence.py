"""The kinds of data that can be compared. `clusters.Clustered` is one more."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self

from ashdeck.core.wording import Unit
from ashdeck.stats import checks
from ashdeck.stats.differences import Difference, independent_difference, paired_difference
from ashdeck.stats.margins import Margins, rate_margins
from ashdeck.stats.rates import Rate, wilson


class Evidence(ABC):
    """What is known about arms A and B, whose own wins are `a` and `b`."""

    a: Any
    b: Any

    @property
    def sizes(self) -> tuple[int, int]:
        """The games in A and in B."""
        return self.a.games, self.b.games

    @property
    def warnings(self) -> tuple[str, ...]:
        """Reasons to read the result with care."""
        return ()

    def sample(self, unit: Unit) -> tuple[tuple[int, int], Unit]:
        """What it takes more of to decide: how many A and B have, and of what."""
        return self.sizes, unit

    def arms(self, confidence: float) -> tuple[Rate, Rate]:
        """Each arm's own interval."""
        return self.a.interval(confidence), self.b.interval(confidence)

    def margins(self) -> Margins:
        """What the width rule sees."""
        return rate_margins(self.a.wins, self.a.games, self.b.wins, self.b.games)

    @abstractmethod
    def difference(self, confidence: float) -> Difference:
        """The interval of B minus A."""

    @abstractmethod
    def scaled(self, factor: Fraction) -> Self:
        """The same results from `factor` times as many games, to the nearest game."""


@dataclass(frozen=True)
class Wins:
    """One arm's wins out of its games."""

    wins: int
    games: int

    def __post_init__(self) -> None:
        wins, games = checks.counts(self.wins, self.games)
        object.__setattr__(self, "wins", wins)
        object.__setattr__(self, "games", games)

    def interval(self, confidence: float = 0.95) -> Rate:
        return wilson(self.wins, self.games, confidence=confidence)

    def scaled(self, factor: Fraction) -> "Wins":
        games = max(1, round(self.games * factor))
        return Wins(round(Fraction(self.wins * games, self.games)), games)


@dataclass(frozen=True)
class Independent(Evidence):
    """Wins in two unrelated arms."""

    a: Wins
    b: Wins

    def difference(self, confidence: float = 0.95) -> Difference:
        a, b = self.a, self.b
        return independent_difference(
            wins_a=a.wins, games_a=a.games, wins_b=b.wins, games_b=b.games, confidence=confidence
        )

    def scaled(self, factor: Fraction) -> "Independent":
        return Independent(self.a.scaled(factor), self.b.scaled(factor))


@dataclass(frozen=True, kw_only=True)
class Paired(Evidence):
    """Wins on shared seeds: how many seeds both arms won, one alone, or neither."""

    both: int
    a_only: int
    b_only: int
    neither: int

    def __post_init__(self) -> None:
        for name in ("both", "a_only", "b_only", "neither"):
            object.__setattr__(self, name, checks.whole(name, getattr(self, name)))
        checks.whole("The sum of both, a_only, b_only and neither", self.games, low=1)

    @property
    def games(self) -> int:
        return self.both + self.a_only + self.b_only + self.neither

    @property
    def a(self) -> Wins:
        return Wins(self.both + self.a_only, self.games)

    @property
    def b(self) -> Wins:
        return Wins(self.both + self.b_only, self.games)

    @property
    def flip_share(self) -> float:
        """The share of seeds whose outcome differs, which a paired plan needs."""
        return (self.a_only + self.b_only) / self.games

    def difference(self, confidence: float = 0.95) -> Difference:
        return paired_difference(**vars(self), confidence=confidence)

    def scaled(self, factor: Fraction) -> "Paired":
        games = max(1, round(self.games * factor))
        a_only = min(round(self.a_only * factor), games)
        b_only = min(round(self.b_only * factor), games - a_only)
        agreed = games - a_only - b_only
        both = min(round(self.both * factor), agreed)
        return Paired(both=both, a_only=a_only, b_only=b_only, neither=agreed - both)
