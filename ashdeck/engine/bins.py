"""Bins that are a power of two wide and aligned at zero, so that two sets can be joined.

Only bins that hold a game are kept, so a rare jackpot does not blur the common values.
"""

import bisect
import math
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.params import Number
from ashdeck.machine.jit import standalone

MAX_BINS = 128
FINEST_BIN = -20
"""The exponent of the narrowest bin, unless every value is small itself."""
_SMALLEST_FLOAT, _LARGEST_POWER = -1074, 1023
_WIDEST_COUNTED_SPAN = 1 << 15
"""Whole numbers that span more are sorted instead."""

Bin = tuple[Number, Number, int]
"""The least and the greatest value in a bin, and its games."""
Rows = NDArray[np.int64]
"""Ordered bins of whole numbers, one a row."""


def bin_index(value: Number, exponent: int) -> int:
    top, bottom = value.as_integer_ratio()
    return (top << -exponent) // bottom if exponent < 0 else top // (bottom << exponent)


def rebinned(bins: Iterable[Bin], exponent: int) -> tuple[int, tuple[Bin, ...]]:
    """Join bins that are at most 2**exponent wide. Returns the exponent that they then need."""
    indexed = [(bin_index(part[0], exponent), part) for part in sorted(bins)]
    choices = range((indexed[-1][0] - indexed[0][0]).bit_length())
    doublings = bisect.bisect_left(
        choices, True, key=lambda n: len({index >> n for index, _ in indexed}) <= MAX_BINS
    )
    joined: dict[int, Bin] = {}
    for index, (least, greatest, games) in indexed:
        first, last, before = joined.get(index >> doublings, (least, greatest, 0))
        joined[index >> doublings] = first, max(last, greatest), before + games
    return exponent + doublings, tuple(joined.values())


def whole_bins(rows: Rows, exponent: int) -> tuple[int, tuple[Bin, ...]]:
    """As `rebinned`, compiled, since every unit of games has some. It overwrites `rows`."""
    exponent, count = join_rows(rows, exponent, MAX_BINS)
    return exponent or FINEST_BIN, as_bins(rows[:count])


def as_bins(rows: Rows) -> tuple[Bin, ...]:
    return tuple(zip(*rows.T.tolist(), strict=True))


def joined_if_few(first: Sequence[Bin], second: Sequence[Bin]) -> tuple[Bin, ...] | None:
    """For bins of one value each, if they can stay so. It is quicker than a compiled call."""
    games = {value: count for value, _, count in first}
    for value, _, count in second:
        games[value] = games.get(value, 0) + count
    return tuple([(v, v, games[v]) for v in sorted(games)]) if len(games) <= MAX_BINS else None


def whole_rows(values: NDArray[np.int64], low: int, high: int) -> Rows:
    """Bins of one value each. Only if they span MAX_BINS or more can a value have several."""
    if low == high:
        return np.array([[low, low, len(values)]], np.int64)
    is_narrow = high - low < min(_WIDEST_COUNTED_SPAN, max(8 * len(values), MAX_BINS))
    if not is_narrow:
        return one_each(np.sort(values))
    games, rows = np.empty(high - low + 1, np.int64), np.empty((high - low + 1, 3), np.int64)
    return rows[: _count_each(values, low, games, rows)]


def one_each(ordered: NDArray[np.int64]) -> Rows:
    rows = np.ones((len(ordered), 3), np.int64)
    rows[:, 0] = rows[:, 1] = ordered
    return rows


def decimal_bins(ordered: NDArray[np.float64]) -> tuple[int, tuple[Bin, ...]]:
    """As `rebinned`, compiled, for ordered values."""
    size = math.frexp(max(-ordered[0], ordered[-1]))[1]
    finest = max(FINEST_BIN + min(size, 0), _SMALLEST_FLOAT)
    starts = np.empty(MAX_BINS + 1, np.int64)

    def fits(exponent: int) -> bool:
        return _find_starts(ordered, 2.0**exponent, starts) <= MAX_BINS

    exponent = finest + bisect.bisect_left(range(finest, _LARGEST_POWER), True, key=fits)
    count = _find_starts(ordered, 2.0**exponent, starts)
    starts[count] = len(ordered)
    first, after = starts[:count], starts[1 : count + 1]
    ends = (map(plain_number, ordered[places].tolist()) for places in (first, after - 1))
    return exponent, tuple(zip(*ends, (after - first).tolist(), strict=True))


def plain_number(value: float) -> Number:
    """Whether a value prints as 1 or as 1.0 must not depend on which games shared a unit."""
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


@standalone
def _find_starts(ordered: NDArray[np.float64], width: float, starts: NDArray[np.int64]) -> int:
    """Fills in where each bin begins, and counts the bins, but no more than `starts` holds."""
    count, before = 0, np.nan
    for place in range(len(ordered)):
        value = ordered[place]
        index = np.floor(value / width)
        if value < 0 and index == 0:  # the quotient was too small for a float
            index = -1.0
        if index != before or (np.isinf(index) and value != ordered[place - 1]):
            starts[count], before = place, index
            count += 1
            if count == len(starts):
                break
    return count


@standalone
def _count_each(values: NDArray[np.int64], low: int, games: NDArray[np.int64], rows: Rows) -> int:
    for index in range(len(games)):
        games[index] = 0
    for index in range(len(values)):
        games[np.uint64(values[index] - low)] += 1
    count = 0
    for index in range(len(games)):
        rows[count, 0] = rows[count, 1] = low + index
        rows[count, 2] = games[index]
        count += games[index] > 0
    return count


@standalone
def join_rows(rows: Rows, exponent: int, most: int) -> tuple[int, int]:
    """In place. Returns the least exponent at which `most` bins hold them, and their count."""
    widest = 63
    while exponent < widest:
        middle, count = (exponent + widest) // 2, 1
        for index in range(1, len(rows)):
            count += rows[index, 0] >> middle != rows[index - 1, 0] >> middle
        exponent, widest = (exponent, middle) if count <= most else (middle + 1, widest)
    last = 0
    for index in range(1, len(rows)):
        least, greatest, games = rows[index, 0], rows[index, 1], rows[index, 2]
        if least >> exponent == rows[last, 0] >> exponent:
            rows[last, 1], rows[last, 2] = max(rows[last, 1], greatest), rows[last, 2] + games
        else:
            last += 1
            rows[last, 0], rows[last, 1], rows[last, 2] = least, greatest, games
    return exponent, last + 1
