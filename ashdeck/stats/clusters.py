"""Cluster-robust rates and differences, for playtests in which a player has several tries."""

import math
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ashdeck.core.wording import Unit
from ashdeck.stats import checks
from ashdeck.stats.differences import (
    Difference,
    independent_variance,
    score_difference,
)
from ashdeck.stats.evidence import Evidence, Independent, Wins
from ashdeck.stats.margins import Margins, half_width
from ashdeck.stats.means import SMALL_SAMPLE, t_margin
from ashdeck.stats.rates import Rate, wilson, wilson_limits, z_value

if TYPE_CHECKING:
    import pandas as pd

# With fewer players than this on the rarer side, the observed spread cannot be trusted alone.
_FEW_PLAYERS = 10


@dataclass(frozen=True)
class ClusteredWins:
    """One arm, summarised. `rarer` is the fewer of the players who won and those who lost."""

    wins: int
    games: int
    players: int
    rarer: int
    variance: float

    @property
    def single_tries(self) -> bool:
        """Whether each player played once, so that there is nothing to cluster."""
        return self.players == self.games

    @property
    def sparse(self) -> bool:
        return self.rarer < _FEW_PLAYERS or self.variance == 0

    @property
    def warnings(self) -> tuple[str, ...]:
        if self.single_tries or self.players >= SMALL_SAMPLE:
            return ()
        return (f"An arm's players number only {self.players}, so its interval is rough.",)

    def interval(self, confidence: float = 0.95) -> Rate:
        """The rate ± t standard errors; if sparse, widened to Wilson's with one game a player."""
        plain = wilson(self.wins, self.games, confidence=confidence)
        if self.single_tries:
            return plain
        error = math.sqrt(self.variance)
        margin, _ = t_margin(plain.rate, error, self.players - 1, confidence)
        low, high = max(0.0, plain.rate - margin), min(1.0, plain.rate + margin)
        if self.sparse:
            safe_low, safe_high = wilson_limits(plain.rate, self.players, z_value(confidence))
            low, high = min(low, safe_low), max(high, safe_high)
        return replace(plain, low=low, high=high)

    def scaled(self, factor: Fraction) -> "ClusteredWins":
        """The same behaviour from `factor` times as many players."""
        games, players = max(1, round(self.games * factor)), max(1, round(self.players * factor))
        wins = round(Fraction(self.wins * games, self.games))
        variance = self.variance / factor if players > 1 else 0.0
        return ClusteredWins(wins, games, players, round(self.rarer * factor), variance)


@dataclass(frozen=True)
class ClusterSums:
    """Whole-number sums over players, which add in any order and keep no row."""

    players: int = 0
    wins: int = 0
    tries: int = 0
    wins_squared: int = 0
    wins_by_tries: int = 0
    tries_squared: int = 0
    winners: int = 0
    losers: int = 0
    """The players who won at least once, and those who lost at least once."""

    @classmethod
    def of(cls, wins: int, tries: int) -> "ClusterSums":
        """One player's."""
        products = wins * wins, wins * tries, tries * tries
        return cls(int(tries > 0), wins, tries, *products, int(wins > 0), int(wins < tries))

    def __add__(self, other: "ClusterSums") -> "ClusterSums":
        return ClusterSums(*(getattr(self, f.name) + getattr(other, f.name) for f in fields(self)))

    def summary(self) -> ClusteredWins:
        """As `player_totals` gives from the rows."""
        rate, players = Fraction(self.wins, self.tries), self.players
        squares = self.wins_squared - 2 * rate * self.wins_by_tries + rate**2 * self.tries_squared
        variance = squares / self.tries**2 * players / max(players - 1, 1)
        rarer = min(self.winners, self.losers)
        return ClusteredWins(self.wins, self.tries, players, rarer, float(variance))


@dataclass(frozen=True, eq=False)
class PlayerTotals:
    """One arm by player. `residuals` holds each player's pull on the rate, in the order of `ids`.

    Rows without a player follow, one residual each.
    """

    counts: ClusteredWins
    ids: "pd.Index"
    residuals: NDArray[np.float64]


@dataclass(frozen=True)
class Clustered(Evidence):
    """Two arms whose players may overlap: evidence for `compare`. Build it with `of`."""

    a: ClusteredWins
    b: ClusteredWins
    covariance: float
    shared_players: int

    @classmethod
    def of(cls, a: PlayerTotals, b: PlayerTotals) -> "Clustered":
        in_b = b.ids.get_indexer(a.ids)
        shared = np.flatnonzero(in_b >= 0)
        covariance = math.fsum(a.residuals[shared] * b.residuals[in_b[shared]])
        return cls(a.counts, b.counts, covariance, len(shared))

    @property
    def warnings(self) -> tuple[str, ...]:
        if self.a.single_tries and self.b.single_tries:
            return ()
        blind = "The width rule counts every try as a new player, so its margins may be too small."
        return (*self.a.warnings, *self.b.warnings, blind)

    def difference(self, confidence: float = 0.95) -> Difference:
        """B minus A ± t standard errors; if sparse, widened as if each player had one game."""
        a, b = self.a, self.b
        if a.single_tries and b.single_tries and not self.shared_players:
            return Independent(Wins(a.wins, a.games), Wins(b.wins, b.games)).difference(confidence)
        checks.share("confidence", confidence, ends=False)
        rate_a, rate_b = a.wins / a.games, b.wins / b.games
        estimate, apart = rate_b - rate_a, a.variance + b.variance
        variance = apart - 2 * self.covariance
        error = math.sqrt(variance) if variance > 1e-12 * apart else 0.0
        freedom = max(1, min(a.players, b.players) - 1)
        margin, p_value = t_margin(estimate, error, freedom, confidence)
        low, high = max(-1.0, estimate - margin), min(1.0, estimate + margin)
        if a.sparse or b.sparse or error == 0:
            as_players = rate_a * a.players, a.players, rate_b * b.players, b.players
            safe = score_difference(
                estimate, lambda d: independent_variance(*as_players, d), confidence
            )
            low, high = min(low, safe.low), max(high, safe.high)
            p_value = max(p_value, safe.p_value)
        return Difference(estimate, low, high, p_value, confidence)

    def scaled(self, factor: Fraction) -> "Clustered":
        shared = math.ceil(self.shared_players * factor)
        return type(self)(
            self.a.scaled(factor), self.b.scaled(factor), self.covariance / factor, shared
        )


class ByPlayer(Clustered):
    """For a few people with many games each: the width rule and the advice count players too."""

    @property
    def warnings(self) -> tuple[str, ...]:
        return (*self.a.warnings, *self.b.warnings)

    def sample(self, unit: Unit) -> tuple[tuple[int, int], Unit]:
        return (self.a.players, self.b.players), "player"

    def margins(self) -> Margins:
        arms = self.a, self.b
        halves = (half_width(round(a.wins * a.players / a.games), a.players) for a in arms)
        return replace(super().margins(), width=sum(halves))


def player_totals(
    *, players: ArrayLike, successes: ArrayLike, trials: ArrayLike | None = None
) -> PlayerTotals:
    """Group one arm's rows by player. Without `trials`, each row is one try.

    A row may have more successes than trials, or no trial; only the arm's totals must make a
    rate. A row whose player is missing counts as a player of its own.
    """
    import pandas as pd

    codes, ids = pd.factorize(pd.Index(players))
    won = np.asarray(successes, float)
    tried = np.ones(len(codes)) if trials is None else np.asarray(trials, float)
    wins, games = checks.counts(int(won.sum()), int(tried.sum()))
    codes = np.where(codes < 0, len(ids) + np.cumsum(codes < 0) - 1, codes)
    won, tried = (np.bincount(codes, column).astype(float) for column in (won, tried))
    active = int(np.count_nonzero(tried))
    residuals = (won * games - tried * wins) / float(games) ** 2
    residuals *= math.sqrt(active / (active - 1)) if active > 1 else 0.0
    rarer = int(min(np.count_nonzero(won), np.count_nonzero(tried > won)))
    counts = ClusteredWins(wins, games, active, rarer, math.fsum(residuals**2))
    return PlayerTotals(counts, ids, residuals)
