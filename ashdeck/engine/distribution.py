"""One metric over many games, in constant memory.

Sums are exact, and bins are a power of two wide, aligned at zero. So adding two distributions
gives exactly what one pass over both would, however the games were split. Only bins that hold a
game are kept, so a rare jackpot does not blur the common values.
"""

import bisect
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ashdeck.core.errors import InputError, shown
from ashdeck.core.params import Number
from ashdeck.machine.jit import compiled

MAX_BINS = 128
_FINEST_BIN = -20
_WIDEST_COUNTED_SPAN = 1 << 15
"""Whole numbers that span more are sorted instead."""

Exact = int | Fraction
Bin = tuple[Number, Number, int]
"""The least and the greatest value in a bin, and its games."""


def quantile(values: ArrayLike, share: float) -> Number | None:
    """The least of `values` that `share` of them do not exceed: always a value that occurs.

    The median, at a share of 0.5, is the lower of two middle values. None if there are no values.
    """
    ordered = np.sort(values, axis=None)
    return ordered[_rank(share, len(ordered)) - 1].item() if len(ordered) else None


@dataclass(frozen=True)
class Distribution:
    count: int = 0
    total: Exact = 0
    total_of_squares: Exact = 0
    low: Number = 0
    high: Number = 0
    exponent: int = _FINEST_BIN
    """Each bin is 2**exponent wide: the narrowest at which at most MAX_BINS hold a game."""
    bins: tuple[Bin, ...] = ()
    whole: bool = True
    """True if every value is a whole number."""

    @classmethod
    def of(cls, values: NDArray[Any]) -> "Distribution":
        """Summarise a column, leaving out what is not a finite number."""
        if values.dtype.kind == "f":
            return cls._of_decimals(values[np.isfinite(values)].tolist())
        if not len(values):
            return cls()
        values = np.ascontiguousarray(values, np.int64)
        low, high, total, squares = _moments(values)
        if max(-low, high) ** 2 * len(values) >= 2**63:  # the compiled sums wrapped round
            exact = values.tolist()
            total, squares = sum(exact), sum(value * value for value in exact)
        is_narrow = high - low < min(_WIDEST_COUNTED_SPAN, 8 * len(values))
        rows = _counted(values, low, high) if is_narrow else _one_each(np.sort(values))
        return cls(len(values), total, squares, low, high, *_whole_bins(rows, 0))

    @classmethod
    def _of_decimals(cls, values: list[float]) -> "Distribution":
        if not values:
            return cls()
        # Whether a value prints as 1 or as 1.0 must not depend on which games shared a unit.
        games = Counter(int(v) if v.is_integer() and abs(v) < 2**53 else v for v in values)
        exponent, bins = _rebinned(((v, v, count) for v, count in games.items()), _FINEST_BIN)
        exact = [(Fraction(value), count) for value, count in games.items()]
        total, squares = (sum(count * v**power for v, count in exact) for power in (1, 2))
        whole = all(value.denominator == 1 for value, _ in exact)
        return cls(len(values), total, squares, min(games), max(games), exponent, bins, whole)

    def __add__(self, other: "Distribution") -> "Distribution":
        if not self.count or not other.count:
            return self if self.count else other
        bins, exponent = self.bins + other.bins, max(self.exponent, other.exponent)
        low, high = min(self.low, other.low), max(self.high, other.high)
        whole = self.whole and other.whole
        if whole and isinstance(low, int) and isinstance(high, int):
            rows = np.fromiter(chain.from_iterable(sorted(bins)), np.int64).reshape(-1, 3)
            exponent, bins = _whole_bins(rows, max(exponent, 0))
        else:
            exponent, bins = _rebinned(bins, exponent)
        return Distribution(
            self.count + other.count,
            self.total + other.total,
            self.total_of_squares + other.total_of_squares,
            low,
            high,
            exponent,
            bins,
            whole,
        )

    @property
    def mean(self) -> float | None:
        return float(Fraction(self.total) / self.count) if self.count else None

    @property
    def deviation(self) -> float | None:
        """The sample standard deviation."""
        if self.count < 2:
            return None
        spread = self.total_of_squares - Fraction(self.total) ** 2 / self.count
        return math.sqrt(spread / (self.count - 1))

    def histogram(self, max_bins: int = MAX_BINS) -> list[tuple[Number, Number, int]]:
        """(start, width, games) for each bin from `low` to `high`."""
        finest = max(self.exponent, 0 if self.whole else _FINEST_BIN)
        exponent = _narrowest_exponent(self.low, self.high, finest, max_bins)
        indices = range(_bin(self.low, exponent), _bin(self.high, exponent) + 1)
        merged = dict.fromkeys(indices if self.count else (), 0)
        for least, _, games in self.bins:
            merged[_bin(least, exponent)] += games
        return [(index * 2**exponent, 2**exponent, games) for index, games in merged.items()]

    def quantile(self, share: float) -> Number | None:
        """The least value that `share` of the games do not exceed; 0.5 gives the median.

        It is always a value that occurred. With more than 128 different values it may be a near
        one, off by less than 1/63 of the way from `low` to `high`.
        """
        rank = _rank(share, self.count)
        for least, greatest, games in self.bins:
            if rank <= games:
                return least if 2 * rank <= games + 1 else greatest
            rank -= games
        return None


def _rank(share: float, count: int) -> int:
    """The place of a quantile among `count` ordered values, from 1."""
    if not 0 <= share <= 1:
        raise InputError(f"share is {shown(share)}. Give 0 to 1, such as 0.5 for the median.")
    # As written, not as stored: in floating point, 0.07 of 100 is more than 7.
    return max(math.ceil(Fraction(str(share)) * count), 1)


def _rebinned(bins: Iterable[Bin], exponent: int) -> tuple[int, tuple[Bin, ...]]:
    """Join bins that are at most 2**exponent wide. Returns the exponent that they then need."""
    indexed = [(_bin(part[0], exponent), part) for part in sorted(bins)]
    choices = range((indexed[-1][0] - indexed[0][0]).bit_length())
    doublings = bisect.bisect_left(
        choices, True, key=lambda n: len({index >> n for index, _ in indexed}) <= MAX_BINS
    )
    joined: dict[int, Bin] = {}
    for index, (least, greatest, games) in indexed:
        first, last, before = joined.get(index >> doublings, (least, greatest, 0))
        joined[index >> doublings] = first, max(last, greatest), before + games
    return exponent + doublings, tuple(joined.values())


def _whole_bins(rows: NDArray[np.int64], exponent: int) -> tuple[int, tuple[Bin, ...]]:
    """As `_rebinned`, compiled, for ordered bins of whole numbers: every unit of games has some."""
    exponent, count = _join_rows(rows, exponent)
    return exponent or _FINEST_BIN, tuple(zip(*rows[:count].T.tolist(), strict=True))


def _bin(value: Number, exponent: int) -> int:
    top, bottom = value.as_integer_ratio()
    return (top << -exponent) // bottom if exponent < 0 else top // (bottom << exponent)


def _narrowest_exponent(low: Number, high: Number, finest: int, max_bins: int) -> int:
    exponent = finest
    if high > low:
        exponent = max(finest, math.frexp(high / 2 - low / 2)[1] - max_bins.bit_length() - 1)
    while _bin(high, exponent) - _bin(low, exponent) >= max_bins:
        exponent += 1
    return exponent


@compiled
def _moments(values: NDArray[np.int64]) -> tuple[int, int, int, int]:
    low = high = values[0]
    total = squares = 0
    for index in range(len(values)):
        value = values[index]
        low, high = min(low, value), max(high, value)
        total += value
        squares += value * value
    return low, high, total, squares


@compiled
def _counted(values: NDArray[np.int64], low: int, high: int) -> NDArray[np.int64]:
    games = np.zeros(high - low + 1, np.int64)
    for index in range(len(values)):
        games[np.uint64(values[index] - low)] += 1
    rows, count = np.empty((len(games), 3), np.int64), 0
    for index in range(len(games)):
        rows[count, 0] = rows[count, 1] = low + index
        rows[count, 2] = games[index]
        count += games[index] > 0
    return rows[:count]


def _one_each(ordered: NDArray[np.int64]) -> NDArray[np.int64]:
    rows = np.ones((len(ordered), 3), np.int64)
    rows[:, 0] = rows[:, 1] = ordered
    return rows


@compiled
def _join_rows(rows: NDArray[np.int64], exponent: int) -> tuple[int, int]:
    """In place. Returns the least exponent at which MAX_BINS hold them, and how many are left."""
    widest = 63
    while exponent < widest:
        middle, count = (exponent + widest) // 2, 1
        for index in range(1, len(rows)):
            count += rows[index, 0] >> middle != rows[index - 1, 0] >> middle
        exponent, widest = (exponent, middle) if count <= MAX_BINS else (middle + 1, widest)
    last = 0
    for index in range(1, len(rows)):
        least, greatest, games = rows[index, 0], rows[index, 1], rows[index, 2]
        if least >> exponent == rows[last, 0] >> exponent:
            rows[last, 1], rows[last, 2] = max(rows[last, 1], greatest), rows[last, 2] + games
        else:
            last += 1
            rows[last, 0], rows[last, 1], rows[last, 2] = least, greatest, games
    return exponent, last + 1
