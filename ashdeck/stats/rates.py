"""Wilson's score interval for one rate (Wilson 1927)."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from ashdeck.core.wording import percent
from ashdeck.stats import checks
from ashdeck.stats.one_row import OneRow


@dataclass(frozen=True)
class Rate(OneRow):
    """`wins` out of `games`, with the interval from `low` to `high`. Rates run from 0 to 1."""

    wins: int
    games: int
    rate: float
    low: float
    high: float
    confidence: float


def interval_text(rate: Rate, digits: int = 1) -> str:
    return f"{percent(rate.low, digits)} to {percent(rate.high, digits)}"


def rate_text(rate: Rate) -> str:
    return f"{percent(rate.rate)} ({interval_text(rate)})"


def z_value(confidence: float) -> float:
    """The normal quantile of a two-sided interval: 1.96 for 0.95."""
    return -NormalDist().inv_cdf((1 - checks.share("confidence", confidence, ends=False)) / 2)


def wilson(wins: int, games: int, *, confidence: float = 0.95) -> Rate:
    """A rate with Wilson's (1927) interval, which reaches exactly 0 or 1 when due.

    Args:
        wins: The games won.
        games: All the games played.
        confidence: The level of the interval.

    >>> import ashdeck
    >>> rate = ashdeck.wilson(30, 100)
    >>> round(rate.low, 3), round(rate.high, 3)
    (0.219, 0.396)
    """
    wins, games = checks.counts(wins, games)
    low, high = wilson_limits(wins / games, games, z_value(confidence))
    return Rate(wins, games, wins / games, low, high, confidence)


def wilson_limits(rate: float, games: float, z: float) -> tuple[float, float]:
    """Wilson's bounds for a rate seen in `games` games, which may be an effective number."""
    centre = rate * games + z * z / 2
    half = z * math.sqrt(games * rate * (1 - rate) + z * z / 4)
    low = 0.0 if rate == 0 else (centre - half) / (games + z * z)
    high = 1.0 if rate == 1 else (centre + half) / (games + z * z)
    return min(max(low, 0.0), rate), max(min(high, 1.0), rate)
