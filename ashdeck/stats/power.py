"""Sample size and power for a change in a rate, by the normal approximation.

`delta` is signed: B's rate is `baseline + delta`. `ratio` is B's games for each of A's.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

from ashdeck.core.errors import InputError
from ashdeck.core.wording import in_points, short_percent
from ashdeck.stats import checks
from ashdeck.stats.ladder import doublings
from ashdeck.stats.margins import half_width, in_permille
from ashdeck.stats.rates import z_value

MAX_RATIO = 10_000
FLIPS = "The share of seeds that flip"
_NOISE = 1e-12  # 0.85 + 0.15 must count as 100%


def changed_rate(baseline: float, delta: float) -> float:
    """B's rate, or an explanation of why there is no such rate."""
    rate = checks.share("baseline", baseline) + _change(delta)
    if not -_NOISE <= rate <= 1 + _NOISE:
        word, other, room = (
            ("plus", "fall", 1 - baseline) if delta > 0 else ("minus", "rise", baseline)
        )
        smaller = f"Choose a change of at most {in_points(room)}, or plan" if room else "Plan"
        raise InputError(
            f"A baseline of {short_percent(baseline)} {word} a delta of "
            f"{in_points(abs(delta))} is {short_percent(rate)}, and a rate lies between 0% "
            f"and 100%. {smaller} for a {other} instead."
        )
    return min(1.0, max(0.0, rate))


@dataclass(frozen=True)
class Design:
    """A test of `delta`, with one game's standard deviation if nothing changed and if it did."""

    delta: float
    unchanged: float
    changed: float

    @classmethod
    def independent(cls, *, baseline: float, delta: float, ratio: float = 1) -> "Design":
        """Unrelated arms (Fleiss, without continuity correction). It counts the games in A."""
        a, b = baseline, changed_rate(baseline, delta)
        pooled = (a + checked_ratio(ratio) * b) / (1 + ratio)
        unchanged = pooled * (1 - pooled) * (1 + 1 / ratio)
        return cls(delta, math.sqrt(unchanged), math.sqrt(a * (1 - a) + b * (1 - b) / ratio))

    @classmethod
    def paired(cls, *, flip_share: float, delta: float) -> "Design":
        """Shared seeds, of which `flip_share` change outcome (Connor 1987)."""
        if checks.share(FLIPS, flip_share) < abs(_change(delta)) - _NOISE:
            raise InputError(
                f"{FLIPS} is {short_percent(flip_share)}, but a change of "
                f"{in_points(abs(delta))} flips the outcome of at least "
                f"{short_percent(abs(delta))} of the seeds. Raise it, or test a smaller change."
            )
        return cls(delta, math.sqrt(flip_share), math.sqrt(max(0.0, flip_share - delta**2)))

    def games(self, power: float, confidence: float) -> float:
        """The games needed, unrounded."""
        z_power = NormalDist().inv_cdf(checks.share("power", power, ends=False))
        spread = z_value(confidence) * self.unchanged + z_power * self.changed
        return (max(0.0, spread) / self.delta) ** 2

    def power(self, games: int, confidence: float) -> float:
        """The chance that the interval excludes 0."""
        shift = abs(self.delta) * math.sqrt(checks.whole("games", games, low=1))
        needed = z_value(confidence) * self.unchanged
        if self.changed == 0:
            return float(shift >= needed)
        observed = NormalDist(shift, self.changed)
        return 1 - observed.cdf(needed) + observed.cdf(-needed)


def width_rule_rung(*, rate_a: float, rate_b: float, delta: float) -> int:
    """The first of 8, 16, 32 ... games an arm at which the width rule can judge `delta`."""
    rates = checks.share("rate_a", rate_a), checks.share("rate_b", rate_b)
    allowed = in_permille(abs(_change(delta)))
    # Every half-width floors to 0 from a million games on, so a rung is always found.
    return next(
        games
        for games in doublings(2**20)
        if sum(half_width(round(rate * games), games) for rate in rates) <= allowed
    )


def days_needed(games: int, *, per_day: float) -> int:
    """Whole days until `games` players, over all arms, have arrived."""
    days = checks.whole("games", games) / checks.positive("players a day", per_day)
    if days > checks.MAX_COUNT:
        raise InputError(f"players a day is {per_day:g}, so the test would never end. Give more.")
    return math.ceil(round(days, 9))


def whole_games(games: float) -> int:
    """A sample size rounded up."""
    if games > checks.MAX_COUNT:
        raise InputError(
            f"That needs about {games:.0e} games, and the limit is {checks.MAX_COUNT:.0e}. "
            "Look for a larger change."
        )
    return max(1, math.ceil(round(games, 9)))


def checked_ratio(ratio: float) -> float:
    if not 1 / MAX_RATIO <= checks.finite("ratio", ratio) <= MAX_RATIO:
        raise InputError(
            f"ratio is {ratio:g}. Give B's games for each of A's, from {1 / MAX_RATIO:g} to "
            f"{MAX_RATIO:,}."
        )
    return ratio


def _change(delta: float) -> float:
    if not _NOISE <= abs(checks.finite("delta", delta)) <= 1:
        raise InputError(
            f"delta is {delta:g}. Give the smallest change that matters as a share from -1 to 1, "
            "such as 0.15 for 15 points. No sample can detect a change of 0."
        )
    return delta
