"""One metric over many games, in constant memory.

Sums are exact, and bins can be joined. So adding two distributions gives exactly what one pass over
both would, however the games were split.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ashdeck.core.errors import InputError, shown
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import nearest_float, square_root
from ashdeck.engine.bins import (
    FINEST_BIN,
    MAX_BINS,
    Bin,
    as_bins,
    bin_index,
    decimal_bins,
    joined_if_few,
    rebinned,
    whole_bins,
    whole_rows,
)
from ashdeck.engine.exact_sums import decimal_sums, whole_sums
from ashdeck.engine.ratio_bins import RatioBins
from ashdeck.stats.percentiles import percentile_rank

_MUCH_NARROWER = 16
_WIDE_RATIO = 1000
_CROWDED_SHARE, _CROWDED_WIDTH = 0.75, 1 / 20

Exact = int | Fraction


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
    exponent: int = FINEST_BIN
    """Each bin is 2**exponent wide: the narrowest at which at most MAX_BINS hold a game."""
    bins: tuple[Bin, ...] = ()
    whole: bool = True
    """True if every value is a whole number."""
    by_ratio: RatioBins | None = field(default=None, repr=False)
    """Kept only if some of `bins` hold different values."""

    @classmethod
    def of(cls, values: NDArray[Any]) -> "Distribution":
        """Summarise a column, leaving out what is not a finite number."""
        if values.dtype.kind == "f":
            values = values[np.isfinite(values)].astype(np.float64)
            if (values != np.floor(values)).any() or (np.abs(values) >= 2**53).any():
                return cls._of_decimals(np.sort(values))
        if not len(values):
            return cls()
        values = np.ascontiguousarray(values, np.int64)
        low, high, total, squares = whole_sums(values)
        rows = whole_rows(values, low, high)
        if high - low >= MAX_BINS:
            exponent, bins = whole_bins(rows.copy(), 0)
        else:
            exponent, bins = FINEST_BIN, as_bins(rows)
        by_ratio = RatioBins.of(rows[:, 0], rows[:, 2]) if exponent > 0 else None
        return cls(len(values), total, squares, low, high, exponent, bins, True, by_ratio)

    @classmethod
    def _of_decimals(cls, ordered: NDArray[np.float64]) -> "Distribution":
        exponent, bins = decimal_bins(ordered)
        low, high, whole = bins[0][0], bins[-1][1], bool((ordered == np.floor(ordered)).all())
        by_ratio = RatioBins.of(ordered) if _are_blurred(bins) else None
        return cls(len(ordered), *decimal_sums(ordered), low, high, exponent, bins, whole, by_ratio)

    def __add__(self, other: "Distribution") -> "Distribution":
        if not self.count or not other.count:
            return self if self.count else other
        # Zeros fit bins of any width.
        exponents = [part.exponent for part in (self, other) if part.low or part.high]
        bins, exponent = self.bins + other.bins, max(exponents, default=FINEST_BIN)
        low, high = min(self.low, other.low), max(self.high, other.high)
        whole = self.whole and other.whole
        are_ints = whole and isinstance(low, int) and isinstance(high, int)
        if are_ints and exponent <= 0 and (few := joined_if_few(self.bins, other.bins)):
            exponent, bins = FINEST_BIN, few
        elif are_ints:
            rows = np.fromiter(chain.from_iterable(sorted(bins)), np.int64).reshape(-1, 3)
            exponent, bins = whole_bins(rows, max(exponent, 0))
        else:
            exponent, bins = rebinned(bins, exponent)
        return Distribution(
            self.count + other.count,
            self.total + other.total,
            self.total_of_squares + other.total_of_squares,
            low,
            high,
            exponent,
            bins,
            whole,
            self._ratio_bins + other._ratio_bins if _are_blurred(bins) else None,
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
        return square_root(spread / (self.count - 1))

    def histogram(self, max_bins: int = MAX_BINS) -> list[tuple[Number, Number, int]]:
        """(start, width, games) for each bin from `low` to `high`."""
        finest, size = max(self.exponent, 0) if self.whole else self.exponent, self._size
        is_huge = isinstance(size, float) and size >= 2**53
        if is_huge:  # a float could not tell the ends of a narrower bin apart
            finest = max(finest, math.frexp(size)[1] - 50)
        exponent = _narrowest_exponent(self.low, self.high, finest, max_bins)
        indices = range(bin_index(self.low, exponent), bin_index(self.high, exponent) + 1)
        merged = dict.fromkeys(indices if self.count else (), 0)
        for least, _, games in self.bins:
            merged[bin_index(least, exponent)] += games
        rows = [(index * 2**exponent, 2**exponent, games) for index, games in merged.items()]
        return [(nearest_float(a), nearest_float(b), n) for a, b, n in rows] if is_huge else rows

    @property
    def needs_log_scale(self) -> bool:
        """True if values above zero differ a thousandfold, and most would share the first bar."""
        if self.high <= 0 or -self.low > _CROWDED_WIDTH * self.high:
            return False
        above = [part for part in self._ratio_bins.bins if part[0] > 0]
        games = sum(count for _, _, count in above)
        if not above or self.high < _WIDE_RATIO * above[0][0]:
            return False
        return _at_rank(above, _rank(_CROWDED_SHARE, games))[0] < _CROWDED_WIDTH * self.high

    def log_histogram(self, max_bins: int = MAX_BINS) -> list[tuple[Number, Number, int]]:
        """As `histogram`, for one that `needs_log_scale`: each bin is some times the last.

        The games at zero or below come first, in a bin from `low` that has no width.
        """
        bars = self._ratio_bins.histogram(max_bins)
        rest = self.count - sum(games for _, _, games in bars)
        rows: list[tuple[Number, Number, int]] = [(self.low, 0, rest)] if rest else []
        return rows + [(start, end - start, games) for start, end, games in bars]

    def quantile(self, share: float) -> Number | None:
        """The least value that `share` of the games do not exceed; 0.5 gives the median.

        It is always a value that occurred. With more than 128 different values it may be a near
        one, off by less than 1/63 of the way from `low` to `high`, and of the right size however
        many powers of ten lie between those.
        """
        rank = _rank(share, self.count)
        if not self.count:
            return None
        value, doubt = _at_rank(self.bins, rank)
        if doubt and self.by_ratio:
            closer, less_doubt = _at_rank(self.by_ratio.bins, rank)
            return closer if _MUCH_NARROWER * less_doubt < doubt else value
        return value

    @property
    def _size(self) -> Number:
        return max(-self.low, self.high)

    @property
    def _ratio_bins(self) -> RatioBins:
        if self.by_ratio:
            return self.by_ratio
        values, _, games = zip(*self.bins, strict=True)
        return RatioBins.of(np.array(values, np.float64), np.array(games))


def prepare_bins() -> None:
    """Compile or load all that whole numbers need, so that no timed run includes it."""
    Distribution.of(np.arange(MAX_BINS + 1))


def _are_blurred(bins: Sequence[Bin]) -> bool:
    return any(least != greatest for least, greatest, _ in bins)


def _at_rank(bins: Sequence[Bin], rank: int) -> tuple[Number, Number]:
    """The nearer end of the bin that holds this rank, and how far off it could be."""
    for least, greatest, games in bins:
        if rank <= games:
            return least if 2 * rank <= games + 1 else greatest, greatest - least
        rank -= games
    raise ValueError("The bins hold fewer games than the rank.")


def _rank(share: float, count: int) -> int:
    """The place of a quantile among `count` ordered values, from 1."""
    if not 0 <= share <= 1:
        raise InputError(f"share is {shown(share)}. Give 0 to 1, such as 0.5 for the median.")
    return percentile_rank(share, count)


def _narrowest_exponent(low: Number, high: Number, finest: int, max_bins: int) -> int:
    exponent = finest
    if half := high / 2 - low / 2:
        exponent = max(finest, math.frexp(half)[1] - max_bins.bit_length() - 1)
    while bin_index(high, exponent) - bin_index(low, exponent) >= max_bins:
        exponent += 1
    return exponent
