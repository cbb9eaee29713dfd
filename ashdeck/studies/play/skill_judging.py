"""From each rung's results to what they show: skill against luck, and what thought buys."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from ashdeck.stats.means import Mean
from ashdeck.stats.seed_means import (
    share_interval,
    slope_weights,
    swing_interval,
    weighed_interval,
)
from ashdeck.studies.play.skill_ladder import Entrant

Verdict = Literal[
    "skill", "steady", "both", "luck", "no luck", "no difference", "unclear", "backwards"
]
Trend = Literal["rising", "levels off", "helps", "flat", "unclear", "falls"]
NEGLIGIBLE = 0.1
"""The share of all that skill gains, below which more thought counts as adding nothing."""


def is_gain(change: Mean) -> bool:
    return change.low is not None and change.low > 0


def is_loss(change: Mean) -> bool:
    return change.high is not None and change.high < 0


@dataclass(frozen=True, eq=False)
class Measured:
    """One measure of every game, by rung, seat and seed."""

    values: NDArray[np.float64]
    is_score: bool
    confidence: float

    def level(self, rung: int) -> Mean:
        if self.is_score:
            return self.weighed({rung: 1})
        return share_interval(self._by_seed(rung), self.confidence)

    def gain(self, lower: int, upper: int, *, among: int = 1) -> Mean:
        """`among` is how many such gains were looked at for one to be picked."""
        return self.weighed({lower: -1, upper: 1}, among)

    def weighed(self, weights: dict[int, float], among: int = 1) -> Mean:
        columns, level = list(map(self._by_seed, weights)), 1 - (1 - self.confidence) / among
        return weighed_interval(columns, [*weights.values()], level, bounded=not self.is_score)

    def swing(self, *rungs: int) -> Mean:
        columns = [column for rung in rungs for column in self.values[rung]]
        return swing_interval(columns, self.confidence, bounded=not self.is_score)

    def is_one_sided(self, rungs: Sequence[int]) -> bool:
        """True if these rungs all won every game, or all lost every game."""
        values = self.values[list(rungs)]
        return not self.is_score and bool((values == 1).all() or (values == 0).all())

    def _by_seed(self, rung: int) -> NDArray[np.float64]:
        return np.asarray(sum(seat / len(self.values[rung]) for seat in self.values[rung]))


@dataclass(frozen=True)
class Doubling:
    playouts: int
    """Reached from half as many."""
    gain: Mean


@dataclass(frozen=True)
class Thought:
    """What doubling search's budget buys."""

    is_score: bool
    trend: Trend
    per_doubling: Mean
    """The slope of a straight line through all the budgets."""
    doublings: tuple[Doubling, ...]
    levels_off_at: int | None
    most_left: float | None
    """The most that any larger budget on the ladder may add to that one."""


def strongest_of(entrants: Sequence[Entrant], measured: Measured, *, has_opponent: bool) -> int:
    """Named beforehand, since the best of several noisy results is flattered.

    Perfect play takes no advantage of an opponent's habits, so there it must earn the title too.
    """
    kinds = ("search",) if has_opponent else ("search", "perfect")
    expected = max(n for n, each in enumerate(entrants) if each.kind in kinds)
    others = [n for n, each in enumerate(entrants) if n != expected and each.kind != "random"]
    gains = {n: measured.gain(expected, n, among=len(others)) for n in others}
    better = [n for n in others if is_gain(gains[n])]
    return max(better, key=lambda n: gains[n].estimate, default=expected)


def verdict_of(skill: Mean, luck: Mean, *, has_luck: bool) -> Verdict:
    """One outweighs the other only if their intervals lie apart."""
    if skill.low is None or skill.high is None or luck.low is None or luck.high is None:
        return "unclear"
    if is_loss(skill):
        return "backwards"
    if skill.low == skill.high == 0:
        return "no difference"
    if not has_luck:
        return "no luck" if is_gain(skill) else "unclear"
    if skill.high < luck.low:
        return "luck"
    if not is_gain(skill):
        return "unclear"
    if skill.low > luck.high:
        return "skill"
    return "both" if luck.estimate else "steady"


def thought_of(entrants: Sequence[Entrant], measured: Measured) -> Thought:
    budgets = {n: each.playouts for n, each in enumerate(entrants) if each.playouts}
    rungs = list(budgets)
    slope = measured.weighed(dict(zip(rungs, slope_weights(range(len(rungs))), strict=True)))
    steps = tuple(Doubling(budgets[b], measured.gain(a, b)) for a, b in pairwise(rungs))
    negligible = NEGLIGIBLE * measured.gain(0, rungs[-1]).estimate

    def most_beyond(place: int) -> float:
        highs = (measured.gain(rungs[place], later).high for later in rungs[place + 1 :])
        return max(math.inf if high is None else max(high, 0) for high in highs)

    def found(trend: Trend, place: int | None = None) -> Thought:
        at, left = (None, None) if place is None else (budgets[rungs[place]], most_beyond(place))
        return Thought(measured.is_score, trend, slope, steps, at, left)

    if is_loss(slope):
        return found("falls")
    if not is_gain(slope):
        return found("flat", 0) if most_beyond(0) <= negligible else found("unclear")
    if is_gain(steps[-1].gain):
        return found("rising")
    for place in range(1, len(rungs) - 2):  # two flat doublings at least must follow
        climb = measured.gain(rungs[0], rungs[place])
        if is_gain(climb) and most_beyond(place) <= min(negligible, climb.estimate / 2):
            return found("levels off", place)
    return found("helps")
