"""Bins that widen with their values, for a metric that runs from 1 to 1e300.

A float's bits, read as a whole number, grow with its logarithm. So these are bins of those numbers.
"""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.params import Number
from ashdeck.core.round_numbers import LARGEST
from ashdeck.engine.bins import Bin, Rows, join_rows, plain_number

MAX_RATIO_BINS = 512
_DOUBLING = 52
"""The exponent at which each bin ends at twice its start."""
_BIAS = 1023


@dataclass(frozen=True)
class RatioBins:
    exponent: int
    packed: bytes
    most: int

    @classmethod
    def of(
        cls, ordered: NDArray[Any], games: NDArray[np.int64] | int = 1, most: int = MAX_RATIO_BINS
    ) -> "RatioBins":
        rows = np.empty((len(ordered), 3), np.int64)
        rows[:, 0] = rows[:, 1] = _keys(ordered)
        rows[:, 2] = games
        return cls._joined(rows, 0, most)

    @classmethod
    def _joined(cls, rows: Rows, exponent: int, most: int) -> "RatioBins":
        exponent, count = join_rows(rows, exponent, most)
        return cls(exponent, rows[:count].tobytes(), most)

    def __add__(self, other: "RatioBins") -> "RatioBins":
        rows = np.concatenate([self._rows, other._rows])
        ordered = rows[np.argsort(rows[:, 0], kind="stable")]
        return self._joined(ordered, max(self.exponent, other.exponent), self.most)

    @property
    def bins(self) -> list[Bin]:
        ends = _values(self._rows[:, :2]).tolist()
        return [
            (plain_number(least), plain_number(greatest), games)
            for (least, greatest), games in zip(ends, self._rows[:, 2].tolist(), strict=True)
        ]

    def around(self, rank: int) -> tuple[Number, Number]:
        """The least and the greatest value in the bin that holds this place, counted from 1."""
        row = self._rows[np.searchsorted(np.cumsum(self._rows[:, 2]), rank)]
        least, greatest = map(plain_number, _values(row[:2]).tolist())
        return least, greatest

    def histogram(self, max_bins: int) -> list[tuple[float, float, int]]:
        """(start, end, games) for the values above zero. The ends are powers of two."""
        rows = self._rows[self._rows[:, 0] > 0]
        shift = max(self.exponent, _DOUBLING)
        places = (rows[:, 0] >> shift).tolist()
        each = math.ceil((places[-1] - places[0] + 1) / max_bins)
        games: Counter[int] = Counter()
        for place, count in zip(places, rows[:, 2].tolist(), strict=True):
            games[(place - places[0]) // each] += count

        def edge(bar: int) -> float:
            power = ((places[0] + bar * each) << (shift - _DOUBLING)) - _BIAS
            return 2.0**power if power <= _BIAS else LARGEST

        return [(edge(bar), edge(bar + 1), games[bar]) for bar in range(max(games) + 1)]

    @property
    def _rows(self) -> Rows:
        return np.frombuffer(self.packed, np.int64).reshape(-1, 3)


def _keys(values: NDArray[Any]) -> NDArray[np.int64]:
    """Whole numbers that sort as `values` do. Zero goes with the negative ones."""
    bits = np.abs(values.astype(np.float64)).view(np.int64)
    return np.where(values > 0, bits, ~bits)


def _values(keys: NDArray[np.int64]) -> NDArray[np.float64]:
    return np.sign(keys) * np.where(keys > 0, keys, ~keys).view(np.float64)
