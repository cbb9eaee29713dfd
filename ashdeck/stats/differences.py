"""Score intervals for the difference of two rates, B minus A."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ashdeck.core.errors import InputError
from ashdeck.stats import checks
from ashdeck.stats.one_row import OneRow
from ashdeck.stats.rates import z_value


@dataclass(frozen=True)
class Difference(OneRow):
    """B minus A, its interval, and the two-sided p-value of "no difference"."""

    estimate: float
    low: float
    high: float
    p_value: float
    confidence: float


def paired_difference(
    *, both: int, a_only: int, b_only: int, neither: int, confidence: float = 0.95
) -> Difference:
    """Tango's (1998) interval and McNemar's test, from the seeds won by both, one or neither."""
    a_only, b_only = checks.whole("a_only", a_only), checks.whole("b_only", b_only)
    games = checks.whole("both", both) + a_only + b_only + checks.whole("neither", neither)
    if games == 0:
        raise InputError("both, a_only, b_only and neither are all 0. Give at least one game.")
    return score_difference(
        (b_only - a_only) / games,
        lambda d: paired_variance(a_only, b_only, games, d),
        confidence,
    )


def independent_difference(
    *, wins_a: int, games_a: int, wins_b: int, games_b: int, confidence: float = 0.95
) -> Difference:
    """Miettinen and Nurminen's (1985) interval and its score test, for unrelated arms."""
    wins_a, games_a = checks.counts(wins_a, games_a, arm="A")
    wins_b, games_b = checks.counts(wins_b, games_b, arm="B")
    return score_difference(
        (wins_b * games_a - wins_a * games_b) / (games_a * games_b),
        lambda d: independent_variance(wins_a, games_a, wins_b, games_b, d),
        confidence,
    )


def score_difference(
    estimate: float, variance: Callable[[float], float], confidence: float
) -> Difference:
    """Every true difference d within z standard errors of the estimate, given `variance(d)`."""
    z = z_value(confidence)

    def bound(outside: float) -> float:
        inside = estimate
        for _ in range(56):
            middle = (inside + outside) / 2
            if (estimate - middle) ** 2 <= z * z * variance(middle):
                inside = middle
            else:
                outside = middle
        return inside

    null_variance = variance(0.0)
    p_value = math.erfc(abs(estimate) / math.sqrt(2 * null_variance)) if null_variance else 1.0
    return Difference(estimate, bound(-1.0), bound(1.0), p_value, confidence)


def paired_variance(a_only: int, b_only: int, games: int, d: float) -> float:
    """The variance of a paired estimate if the true difference were `d`."""
    lost, gained = a_only / games, b_only / games
    if d < 0:  # the mirror image subtracts no nearly equal numbers
        lost, gained, d = gained, lost, -d
    w = -gained - lost + (2 - gained + lost) * d
    likeliest_lost = (math.sqrt(w * w + 8 * lost * d * (1 - d)) - w) / 4
    return (2 * likeliest_lost + d * (1 - d)) / games


def independent_variance(
    wins_a: float, games_a: float, wins_b: float, games_b: float, d: float
) -> float:
    """The variance of an independent estimate if the true difference were `d`."""
    total = games_a + games_b
    if 2 * (wins_a + wins_b) > total:  # floats are finer near 0 than near 1, so count the losses
        wins_a, wins_b, d = games_a - wins_a, games_b - wins_b, -d
    if d < 0:
        wins_a, games_a, wins_b, games_b, d = wins_b, games_b, wins_a, games_a, -d
    # A's likeliest rate is the root of a cubic, but the closed form loses half its digits where
    # two roots meet, which ruins 0/1 against 0/10^9. Bisecting the likelihood's slope does not.
    a, above = 0.0, 1 - d
    for _ in range(64):
        middle = (a + above) / 2
        b = middle + d
        if (wins_a - games_a * middle) * b * (1 - b) > (games_b * b - wins_b) * middle * (
            1 - middle
        ):
            a = middle
        else:
            above = middle
    b = a + d
    return (a * (1 - a) / games_a + b * (1 - b) / games_b) * total / (total - 1)


def independent_variances(
    wins_a: ArrayLike, games_a: int, wins_b: ArrayLike, games_b: int, d: float
) -> NDArray[np.float64]:
    """`independent_variance` for arrays that broadcast, by the cubic: quick, and less precise."""
    total = games_a + games_b
    weight_a, rate_a = games_a / total, np.divide(wins_a, games_a)
    a = pooled = np.add(wins_a, wins_b) / total
    if d != 0:
        square = d * (1 + weight_a) - 1 - pooled
        linear = weight_a * d * d - d * (1 + 2 * weight_a * rate_a) + pooled
        v = (
            square * square * square / 27
            - square * linear / 6
            + weight_a * rate_a * d * (1 - d) / 2
        )
        u = np.sqrt(np.maximum(square**2 / 9 - linear / 3, 1e-100))
        angle = (np.pi + np.arccos(np.clip(v / u**3, -1, 1))) / 3
        a = np.clip(2 * u * np.cos(angle) - square / 3, max(0, -d), min(1, 1 - d))
    b = np.clip(a + d, 0, 1)
    return (a * (1 - a) / games_a + b * (1 - b) / games_b) * total / (total - 1)
