"""Where a sampled curve crosses a threshold. Points are indices along an axis."""

import functools
import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Direction = Literal["up", "down"]
BAND = (0.1, 0.9)
"""The rates that count as the transition between always losing and always winning."""


@dataclass(frozen=True)
class Crossing:
    index: int
    """The first point on the far side of the threshold."""
    direction: Direction
    low: int
    high: int | None
    """The confidence range of `index`; None if it is open at the top."""
    certain: bool
    """False if noise alone could explain the crossing."""


def find_crossings(
    wins: ArrayLike, games: ArrayLike, *, threshold: float = 0.5, confidence: float = 0.95
) -> list[Crossing]:
    """Every crossing of a rate, going up the axis. One equal to the threshold is above it."""
    k, n = np.asarray(wins, float), np.asarray(games, float)
    if len(k) < 2:
        return []
    side = np.where(k / n >= threshold, 1, -1)
    counts = zip(np.where(side > 0, k, n - k).tolist(), n.tolist(), side.tolist(), strict=True)
    chances = {1: threshold, -1: 1 - threshold}
    p_value = np.array([upper_tail(count, of, chances[which]) for count, of, which in counts])
    alpha = 1 - confidence
    return crossings_of(
        side, shown=side * (p_value <= alpha / 2), clear=side * (p_value <= alpha / (2 * len(k)))
    )


@functools.lru_cache(maxsize=4096)
def upper_tail(count: float, trials: float, chance: float) -> float:
    """The binomial chance of `count` or more, for a count at or above the mean.

    SciPy's `betainc` gives the same, but its import would be a tenth of the dashboard's start.
    """
    if count == 0 or chance in (0, 1):
        return float(count == 0 or chance == 1)
    ways = math.lgamma(trials + 1) - math.lgamma(count + 1) - math.lgamma(trials - count + 1)
    first = math.exp(ways + count * math.log(chance) + (trials - count) * math.log1p(-chance))
    # Ten standard deviations further on, the terms no longer change the sum.
    above = np.arange(count, min(trials, count + 5 * math.sqrt(trials) + 40))
    ratios = (trials - above) / (above + 1) * (chance / (1 - chance))
    return first * (1 + float(np.cumprod(ratios).sum()))


def crossings_of(
    side: NDArray[np.int_], *, shown: NDArray[np.int_], clear: NDArray[np.int_]
) -> list[Crossing]:
    """`side` is 1 at each point at or above the threshold, and -1 at each below it.

    `shown` is the same, but 0 where luck could explain it; `clear` allows for the number of points
    too. Crossings with no clear point between them are reported as one.
    """
    size = len(side)
    crossings, start = [], 0
    for left, right in pairwise([-1, *np.flatnonzero(clear).tolist(), size]):
        between = range(max(left, 0) + 1, min(right, size - 1) + 1)
        flips = [index for index in between if side[index] != side[index - 1]]
        if not flips:
            continue
        before, after = clear[left] if left >= 0 else 0, clear[right] if right < size else 0
        far = -before or after or side[flips[0]]
        index = next(index for index in flips if side[index] == far)
        low = next(point for point in range(start, index + 1) if shown[point] != -far)
        high = next((point for point in range(index, size) if clear[point] == far), None)
        was_near = (shown[max(left, 0) : index] == -far).any()
        gets_far = (shown[index : right + 1] == far).any() if not after else after == far
        direction: Direction = "up" if far > 0 else "down"
        crossings.append(Crossing(index, direction, low, high, bool(was_near and gets_far)))
        start = right
    return crossings
