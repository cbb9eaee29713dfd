"""The margins that the width rule adds up: Wilson's intervals in whole permille."""

from dataclasses import dataclass
from math import isqrt

from ashdeck.stats import checks
from ashdeck.stats.results import OneRow


@dataclass(frozen=True)
class IntegerWilson(OneRow):
    """Wilson's interval at z = 2, in whole permille. `rate` is the floored observed rate."""

    rate: int
    centre: int
    half_width: int
    low: int
    high: int


@dataclass(frozen=True)
class Margins(OneRow):
    """What the width rule sees, in permille: B minus A, and the sum of the half-widths."""

    gap: int
    width: int


def rate_margins(wins_a: int, games_a: int, wins_b: int, games_b: int) -> Margins:
    a, b = integer_wilson(wins_a, games_a), integer_wilson(wins_b, games_b)
    return Margins(b.rate - a.rate, a.half_width + b.half_width)


def integer_wilson(wins: int, games: int) -> IntegerWilson:
    """Wilson's interval without floats, so that every machine gives the same digits."""
    wins, games = checks.counts(wins, games)
    centre, half = 1000 * (wins + 2) // (games + 4), half_width(wins, games)
    low, high = max(0, centre - half), min(1000, centre + half)
    # Flooring twice can leave the interval a permille short of the rate, as at 16 out of 16.
    rate = 1000 * wins // games
    return IntegerWilson(rate, centre, half, min(low, rate), max(high, rate))


def half_width(wins: int, games: int) -> int:
    """The half-width in permille. The counts must be Python ints: the product exceeds 64 bits."""
    return isqrt(4_000_000 * (wins * (games - wins) + games) // games) // (games + 4)


def in_permille(share: float) -> float:
    """A share in permille, without the binary noise that would put 0.007 above 7."""
    return float(f"{1000 * share:.12g}")
