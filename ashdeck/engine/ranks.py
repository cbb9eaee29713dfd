"""A metric's values in order, finely enough that a percentile can be judged."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.params import Number
from ashdeck.engine.ratio_bins import RatioBins

EXACT_VALUES = 16_384


@dataclass(frozen=True)
class Ranks:
    """Exact up to EXACT_VALUES different values. Beyond that, neighbours share a bin."""

    count: int = 0
    bins: RatioBins | None = None

    @classmethod
    def of(cls, values: NDArray[Any]) -> "Ranks":
        """Leaves out what is not a finite number."""
        ordered = np.sort(values[np.isfinite(values)])
        if not len(ordered):
            return cls()
        return cls(len(ordered), RatioBins.of(ordered, most=EXACT_VALUES))

    def __add__(self, other: "Ranks") -> "Ranks":
        if not self.bins or not other.bins:
            return self if self.bins else other
        return Ranks(self.count + other.count, self.bins + other.bins)

    def around(self, rank: int) -> tuple[Number, Number]:
        """Two values that occurred, between which lies the one at this place, counted from 1."""
        if not self.bins or not 1 <= rank <= self.count:
            raise ValueError("There are fewer games than the rank.")
        return self.bins.around(rank)
