"""Sample size and power for a change in a mean, by the noncentral t distribution."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from statistics import NormalDist

from ashdeck.stats.power import whole_games
from ashdeck.stats.rates import z_value

_AS_GOOD_AS_NORMAL = 10**7
"""Degrees of freedom."""


@dataclass(frozen=True)
class MeanDesign:
    """Unrelated arms of standard deviation `spread`, with `ratio` games in B for each in A.

    With no `ratio` the design is paired, and `spread` is that of the differences.
    """

    spread: float
    ratio: float | None = None

    def power(self, delta: float, games: int, confidence: float) -> float:
        """The chance that the interval excludes 0, with so many games in A."""
        from scipy.special import nctdtr, stdtrit

        freedom = games - 1 if self.ratio is None else games * (1 + self.ratio) - 2
        shift = abs(delta) / self._error(games)
        needed = -float(stdtrit(freedom, (1 - confidence) / 2))
        chances = [float(nctdtr(freedom, side * shift, -needed)) for side in (-1, 1)]
        if freedom > _AS_GOOD_AS_NORMAL or math.isnan(chances[0]):
            chances = [NormalDist(side * shift).cdf(-needed) for side in (-1, 1)]
        return min(1.0, sum(chance for chance in chances if not math.isnan(chance)))

    @property
    def fewest(self) -> int:
        """The games in A at which each arm has two, and so shows a spread."""
        return max(2, math.ceil(round(2 / (self.ratio or 1), 9)))

    def games(self, delta: float, power: float, confidence: float) -> int:
        """The fewest in A that reach the power."""
        reach = (z_value(confidence) + max(0, NormalDist().inv_cdf(power))) * self._error(1) / delta
        sizes = range(self.fewest, self.fewest + 2 * whole_games(min(reach * reach, 1e300)) + 100)
        at = bisect_left(sizes, True, key=lambda n: self.power(delta, n, confidence) >= power)
        return self.fewest + at

    def detectable(self, games: int, power: float, confidence: float) -> float | None:
        """The smallest change that so many games in A detect. None if they show no spread."""
        if games < self.fewest:
            return None
        missed, found = 0.0, self._error(games)
        while self.power(found, games, confidence) < power:
            found *= 2
        for _ in range(50):
            middle = (missed + found) / 2
            is_enough = self.power(middle, games, confidence) >= power
            missed, found = (missed, middle) if is_enough else (middle, found)
        return found

    def _error(self, games: int) -> float:
        return self.spread * math.sqrt((1 if self.ratio is None else 1 + 1 / self.ratio) / games)
