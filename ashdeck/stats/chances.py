"""The chance of each verdict against the true difference, for independent arms.

For a given count of wins in A, a verdict changes at only a few counts in B. Those cuts are found
once by bisection, and each true difference then costs one cumulative binomial sum.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.frames import DataFrame
from ashdeck.stats import checks
from ashdeck.stats.differences import independent_variances
from ashdeck.stats.hypothesis import Hypothesis
from ashdeck.stats.margins import half_width, in_permille
from ashdeck.stats.rates import z_value
from ashdeck.stats.verdicts import OUTCOMES, Outcome

MAX_GAMES = 10**10
_MOST_COUNTS = 8192
_PASS, _FAIL, _INSUFFICIENT = range(3)  # positions in OUTCOMES

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class VerdictChances:
    """For each rule and outcome, its chance at each of `differences`.

    If not `exact`, only every `stride`-th count of A's wins was summed; `note` says which.
    """

    differences: tuple[float, ...]
    width_rule: dict[Outcome, tuple[float, ...]]
    interval_rule: dict[Outcome, tuple[float, ...]]
    exact: bool
    stride: int
    note: str

    def to_frame(self) -> DataFrame:
        """Long form, with the columns difference, rule, verdict and chance."""
        rows = [
            (difference, rule, outcome, chance)
            for rule, table in (("width", self.width_rule), ("interval", self.interval_rule))
            for outcome, chances in table.items()
            for difference, chance in zip(self.differences, chances, strict=True)
        ]
        return DataFrame(rows, columns=["difference", "rule", "verdict", "chance"])


def verdict_chances(
    *,
    baseline: float,
    games_a: int,
    games_b: int | None = None,
    hypothesis: Hypothesis | None = None,
    confidence: float = 0.95,
    differences: Sequence[float] | None = None,
) -> VerdictChances:
    """How often each rule gives each verdict if A's true rate is `baseline`.

    `differences` defaults to steps of Δ/10 as far as 2Δ, within what the baseline allows.
    """
    hypothesis = hypothesis or Hypothesis()
    checks.share("baseline", baseline)
    games_a = checks.whole("games_a", games_a, low=1, high=MAX_GAMES)
    games_b = checks.whole(
        "games_b", games_a if games_b is None else games_b, low=1, high=MAX_GAMES
    )
    truths = _true_differences(baseline, hypothesis) if differences is None else tuple(differences)

    wins_a, weights = _likely_counts(games_a, baseline)
    stride = math.ceil(len(wins_a) / _MOST_COUNTS)
    wins_a, weights = wins_a[::stride], weights[::stride] / weights[::stride].sum()
    segments = (
        _width_segments(wins_a, games_a, games_b, hypothesis),
        _interval_segments(wins_a, games_a, games_b, hypothesis, z_value(confidence)),
    )
    chances = np.empty((len(segments), len(OUTCOMES), len(truths)))
    for column, truth in enumerate(truths):
        wins_b, mass = _likely_counts(games_b, baseline + truth)
        fewer = np.concatenate([[0.0], np.cumsum(mass)])
        for row, (starts, outcomes) in enumerate(segments):
            before = fewer[np.clip(starts - wins_b[0], 0, len(mass))]
            within = np.diff(before, append=fewer[-1]) * weights[:, None]
            chances[row, :, column] = np.bincount(outcomes.ravel(), within.ravel(), len(OUTCOMES))
    by_width, by_interval = (
        dict(zip(OUTCOMES, map(tuple, table), strict=True)) for table in chances.clip(0, 1).tolist()
    )
    note = "Exact: summed over every result, except those rarer in all than one in a billion."
    if stride > 1:
        note = f"Approximate: summed over one in {stride} of A's likely results, and all of B's."
    return VerdictChances(truths, by_width, by_interval, stride == 1, stride, note)


def _true_differences(baseline: float, hypothesis: Hypothesis) -> tuple[float, ...]:
    first, last = {"up": (-10, 20), "down": (-20, 10), "either": (-20, 20)}[hypothesis.direction]
    steps = np.arange(first, last + 1) * hypothesis.delta / 10
    return tuple(np.unique(steps.clip(-baseline, 1 - baseline).round(14) + 0.0).tolist())


def _likely_counts(games: int, rate: float) -> tuple[Ints, Floats]:
    """The consecutive counts that hold all but 1e-10 of a binomial's mass, and their chances."""
    if not 0 < rate < 1:
        return np.array([games if rate >= 1 else 0]), np.ones(1)
    reach = 7 * math.sqrt(games * rate * (1 - rate)) + 20
    first, last = max(0, int(games * rate - reach)), min(games, int(games * rate + reach))
    wins = np.arange(first, last + 1, dtype=np.int64)
    # Ratios of neighbours stay accurate where differences of log-factorials would not.
    steps = np.log((games - wins[:-1]) / wins[1:]) + math.log(rate / (1 - rate))
    logs = np.concatenate([[0.0], np.cumsum(steps)])
    mass = np.exp(logs - logs.max())
    return wins, mass / mass.sum()


def _first_true(holds: Callable[[Ints], NDArray[np.bool_]], rows: int, last: int) -> Ints:
    """For each row, the first count up to `last` from which `holds` is true, or `last + 1`."""
    low, high = np.zeros(rows, np.int64), np.full(rows, last + 1, np.int64)
    for _ in range((last + 1).bit_length()):
        middle = np.minimum((low + high) // 2, last)
        true = holds(middle)
        low, high = np.where(true, low, middle + 1), np.where(true, middle, high)
    return high[:, None]


def _starts(*cuts: Ints) -> Ints:
    """Where each row's stretches of one verdict begin."""
    return np.sort(np.hstack([np.zeros_like(cuts[0]), *cuts]))


def _interval_segments(
    wins_a: Ints, games_a: int, games_b: int, hypothesis: Hypothesis, z: float
) -> tuple[Ints, Ints]:
    """Each row's stretches of B's wins: where they start, and the interval rule's outcome."""

    def clear_of(d: float, side: int) -> Callable[[Ints], NDArray[np.bool_]]:
        def clear(wins_b: Ints) -> NDArray[np.bool_]:
            variance = independent_variances(wins_a, games_a, wins_b, games_b, d)
            return side * (wins_b / games_b - wins_a / games_a - d) > z * np.sqrt(variance)

        return clear

    def low_exceeds(d: float) -> Ints:
        return _first_true(clear_of(d, 1), len(wins_a), games_b)

    def high_reaches(d: float) -> Ints:
        below = clear_of(d, -1)
        return _first_true(lambda wins_b: ~below(wins_b), len(wins_a), games_b)

    positive, not_negative = low_exceeds(0), high_reaches(0)
    no_large_fall, may_rise = low_exceeds(-hypothesis.delta), high_reaches(hypothesis.delta)
    starts = _starts(positive, not_negative, no_large_fall, may_rise)
    up, down = hypothesis.direction != "down", hypothesis.direction != "up"
    still_possible = up & (starts >= may_rise) | down & (starts < no_large_fall)
    real = up & (starts >= positive) | down & (starts < not_negative)
    return starts, np.select([~still_possible, real], [_FAIL, _PASS], _INSUFFICIENT)


def _width_segments(
    wins_a: Ints, games_a: int, games_b: int, hypothesis: Hypothesis
) -> tuple[Ints, Ints]:
    """The same for the width rule. B's half-width peaks at half its games, and is symmetric."""

    def half_widths(wins: Ints, games: int) -> Ints:
        return np.array([half_width(count, games) for count in wins.tolist()])

    delta, rate_a, rows = in_permille(hypothesis.delta), 1000 * wins_a // games_a, len(wins_a)
    halves_a, row_half = np.unique(half_widths(wins_a, games_a), return_inverse=True)
    too_wide = _first_true(
        lambda wins_b: halves_a + half_widths(wins_b, games_b) > delta, len(halves_a), games_b // 2
    )[row_half]
    narrow_again = games_b + 1 - too_wide
    risen = _first_true(lambda wins_b: 1000 * wins_b // games_b - rate_a >= delta, rows, games_b)
    not_fallen = _first_true(
        lambda wins_b: rate_a - 1000 * wins_b // games_b < delta, rows, games_b
    )
    starts = _starts(too_wide, narrow_again, risen, not_fallen)
    up, down = hypothesis.direction != "down", hypothesis.direction != "up"
    wide = (starts >= too_wide) & (starts < narrow_again)
    reached = up & (starts >= risen) | down & (starts < not_fallen)
    return starts, np.select([wide, reached], [_INSUFFICIENT, _PASS], _FAIL)
