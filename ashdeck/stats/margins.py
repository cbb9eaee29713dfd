"""The margins that the width rule adds up: Wilson's intervals in whole permille."""

from dataclasses import dataclass
from math import isqrt

from ashdeck.stats import checks
from ashdeck.stats.one_row import OneRow


@dataclass(frozen=True)
class Margins(OneRow):
    """What the width rule sees, in permille: B minus A, and the sum of the half-widths."""

    gap: int
    width: int


def rate_margins(wins_a: int, games_a: int, wins_b: int, games_b: int) -> Margins:
    """Without floats, so that every machine gives the same digits. Each rate is floored."""
    wins_a, games_a = checks.counts(wins_a, games_a)
    wins_b, games_b = checks.counts(wins_b, games_b)
    gap = 1000 * wins_b // games_b - 1000 * wins_a // games_a
    return Margins(gap, half_width(wins_a, games_a) + half_width(wins_b, games_b))


def half_width(wins: int, games: int) -> int:
    """Wilson's at z = 2, in permille. Give Python ints: the product exceeds 64 bits."""
    return isqrt(4_000_000 * (wins * (games - wins) + games) // games) // (games + 4)


def in_permille(share: float) -> float:
    """A share in permille, without the binary noise that would put 0.007 above 7."""
    return float(f"{1000 * share:.12g}")
