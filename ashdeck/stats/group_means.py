"""Means of unrelated groups, in which a player may have several rows: Welch's, and clustered."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ashdeck.stats.skew import SampleMean, Shape

Floats = NDArray[np.float64]
_ROUNDING = 1e-12
_MUCH_SMALLER = 2 / 3


@dataclass(frozen=True)
class GroupMean:
    """One arm, summarised. Without a player column, each row counts as a player."""

    games: int
    """The rows."""
    players: int
    mean: float
    error: float
    lean: float
    median: float
    is_swayed: bool
    """True if a few players make most of its spread."""

    @property
    def sample_mean(self) -> SampleMean:
        return SampleMean(self.mean, self.error, self.players - 1, self.lean)


@dataclass(frozen=True, eq=False)
class PlayerPulls:
    """An arm, and how far each of its players pulls its mean. Their squares add to its variance."""

    summary: GroupMean
    players: NDArray[np.int64]
    pulls: Floats

    @classmethod
    def of(cls, values: Floats, players: NDArray[np.int64]) -> "PlayerPulls":
        ordered, (ids, codes) = np.sort(values), np.unique(players, return_inverse=True)
        mean = float(ordered[0] if ordered[0] == ordered[-1] else ordered.mean())
        pulls = np.bincount(codes, values - mean) / len(values)
        pulls *= math.sqrt(len(ids) / (len(ids) - 1)) if len(ids) > 1 else 0
        median = float(ordered[(len(values) - 1) // 2])
        error, shape = math.sqrt((pulls**2).sum()), Shape.of(pulls)
        is_swayed = shape.rests_on_few(len(ids))
        summary = GroupMean(len(values), len(ids), mean, error, shape.lean, median, is_swayed)
        return cls(summary, ids, pulls)


def welch(a: GroupMean, b: GroupMean) -> SampleMean:
    """B's mean minus A's, on Satterthwaite's degrees of freedom. Like tails cancel each other."""
    errors, fewest = (_error_beside(a, b), _error_beside(b, a)), min(a.players, b.players)
    if not (error := math.hypot(*errors)) or fewest < 2:
        return SampleMean(b.mean - a.mean, error, fewest - 1)
    in_a, in_b = errors[0] / error, errors[1] / error
    freedom = 1 / (in_a**4 / (a.players - 1) + in_b**4 / (b.players - 1))
    return SampleMean(b.mean - a.mean, error, freedom, b.lean * in_b**3 - a.lean * in_a**3)


def _error_beside(arm: GroupMean, other: GroupMean) -> float:
    """A small arm may just not have met the rare values that a large one shows. It borrows them."""
    may_lack_them = arm.is_swayed or other.is_swayed or not arm.error
    if arm.players < _MUCH_SMALLER * other.players and may_lack_them:
        return max(arm.error, other.error * math.sqrt(other.players / arm.players))
    return arm.error


def overlapping(a: PlayerPulls, b: PlayerPulls) -> SampleMean | None:
    """B's mean minus A's, if they share players. With one row each in both, it is the paired t."""
    ids, codes = np.unique(np.concatenate([a.players, b.players]), return_inverse=True)
    if len(ids) == len(codes):
        return None
    pulls = np.bincount(codes, np.concatenate([-a.pulls, b.pulls]))
    error, first, second = math.sqrt((pulls**2).sum()), a.summary, b.summary
    if error <= _ROUNDING * (first.error + second.error):
        error = 0.0
    freedom = min(first.players, second.players) - 1
    return SampleMean(second.mean - first.mean, error, freedom, Shape.of(pulls).lean)
