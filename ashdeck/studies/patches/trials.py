"""Plays tunings for the search, and puts each goal on a scale along which effects about add up.

That is the log-odds for a share, and for an amount a scale that turns logarithmic far out.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.round_numbers import nearest_float
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tasks import Task
from ashdeck.stats.rates import z_value
from ashdeck.studies.balance.goals import Goal, Goals, Kept
from ashdeck.studies.patches.dials import Dial, Floats, Point, values_at

_CONFIDENCE = 0.95
_FEWEST_SEEDS = 40
_DIGITS = 9
"""Kept of each height, so that a last digit of another machine's logarithm decides nothing."""
_SHARE_UNIT, _AMOUNT_UNIT = 0.25, 0.05
_STUCK_REACH, _FARTHEST = 3, 1e9
_AS_ONE = 500
"""Tunings played in one run, which bounds the memory."""


class Depth(IntEnum):
    """How much of the sample is played: one seed in so many."""

    GLANCE = 64
    ROUGH = 16
    CLOSER = 4
    FULL = 1

    def of(self, seeds: Seeds) -> Seeds:
        return seeds.head(max(seeds.count // self, _FEWEST_SEEDS))


class OutOfGames(Exception):
    """The next tunings would take the search past its budget."""


@dataclass(frozen=True)
class Trial:
    """A tuning's result. Each array has an entry a goal, in half-widths of its band."""

    point: Point
    depth: Depth
    heights: Floats
    below: Floats
    above: Floats
    """One standard error each way."""
    estimates: tuple[float, ...]
    """In the measures' own units."""


@dataclass(frozen=True)
class _Ruler:
    goal: Goal
    knee: float
    """The size of amount from which the scale is logarithmic."""
    unit: float = 1

    @classmethod
    def of(cls, goal: Goal) -> "_Ruler":
        ends = [abs(end) for end in (goal.low, goal.high) if math.isfinite(end)]
        ruler = cls(goal, max(ends) / 2 or 1)
        low, high = ruler.band
        usual = _SHARE_UNIT if goal.measure.is_share else _AMOUNT_UNIT
        return replace(ruler, unit=min((high - low) / 2, 2 * usual) or usual)

    @property
    def band(self) -> tuple[float, float]:
        return self.height(self.goal.low), self.height(self.goal.high)

    def height(self, value: float, games: float = math.inf) -> float:
        if not self.goal.measure.is_share:
            return round(math.asinh(value / self.knee) / self.unit, _DIGITS)
        share = min(max(value, 0.5 / games), 1 - 0.5 / games)
        if share in (0, 1):
            return math.inf if share else -math.inf
        return round(math.log(share / (1 - share)) / self.unit, _DIGITS)


class Trials:
    """All that the search has played, always on the same seeds."""

    def __init__(self, game: Game, goals: Goals, runner: Runner, budget: int | None = None) -> None:
        self.game, self.goals, self.runner, self.budget = game, goals, runner, budget
        self.dials: Sequence[Dial] = ()
        self.games = 0
        """Played so far. Those that the cache held count too, so that a budget repeats."""
        self.refusal: str | None = None
        self.refused = 0
        self._rulers = [_Ruler.of(goal) for goal in goals.goals]
        self.low, self.high = np.array([ruler.band for ruler in self._rulers]).T
        self._known: dict[Depth, dict[Point, Trial | None]] = {depth: {} for depth in Depth}
        self._usual_scores: dict[int, float] = {}
        self.games_a_tuning = {
            depth: sum(task.seeds.count * len(task.games) for task in goals.tasks(game, depth.of))
            for depth in Depth
        }

    def use(self, dials: Sequence[Dial]) -> None:
        """Points of other dials mean nothing on these, so they are forgotten."""
        self.dials, self._known = dials, {depth: {} for depth in Depth}

    def known(self, depth: Depth = Depth.ROUGH) -> list[Trial]:
        return [trial for trial in self._known[depth].values() if trial]

    def is_known(self, point: Point) -> bool:
        return point in self._known[Depth.ROUGH]

    def play(self, points: Iterable[Point], depth: Depth = Depth.ROUGH) -> list[Trial]:
        """It leaves out those that the game does not allow, or in which no game finishes."""
        wanted, known = list(dict.fromkeys(points)), self._known[depth]
        new = [point for point in wanted if point not in known]
        cost = sum(self.games_a_tuning[depth] - self._games_played(point) for point in new)
        tunings = [values_at(self.dials, point) for point in new]
        for point, trial in zip(new, self.play_values(tunings, depth, cost), strict=True):
            known[point] = trial and replace(trial, point=point)
        return [trial for point in wanted if (trial := known[point])]

    def play_values(
        self, tunings: Sequence[dict[str, float]], depth: Depth, cost: int | None = None
    ) -> list[Trial | None]:
        """For values that need lie on no dial."""
        cost = len(tunings) * self.games_a_tuning[depth] if cost is None else cost
        if tunings and self.budget is not None and self.games + cost > self.budget:
            raise OutOfGames
        found: list[Trial | None] = []
        for first in range(0, len(tunings), _AS_ONE):
            each = [self._tasks(values, depth) for values in tunings[first : first + _AS_ONE]]
            attempts = iter(self.runner.run([task for tasks in each for task in tasks]))
            for tasks in each:
                own = [next(attempts) for _ in tasks]
                if refusal := next((one.refusal for one in own if one.refusal), None):
                    self._refuse(refusal)
                kept = [] if refusal else [one.tally for one in own]
                found.append(self._trial(kept, depth) if kept else None)
        self.games += cost
        return found

    def _games_played(self, point: Point) -> int:
        played = (self.games_a_tuning[d] for d, known in self._known.items() if point in known)
        return max(played, default=0)

    def _tasks(self, values: dict[str, float], depth: Depth) -> Sequence[Task]:
        try:
            return self.goals.tasks(self.game.with_values(values), depth.of)
        except InputError as refusal:
            self._refuse(str(refusal))
            return ()

    def _refuse(self, reason: str) -> None:
        self.refused, self.refusal = self.refused + 1, self.refusal or reason

    def _trial(self, kept: Sequence[Kept], depth: Depth) -> Trial | None:
        rows, estimates, z = [], [], z_value(_CONFIDENCE)
        for place, (part, whole) in enumerate(self.goals.by_goal(kept)):
            if not part.games:
                return None
            found, ruler = part.measured(_CONFIDENCE), self._rulers[place]
            ends = found.low, found.estimate, found.high
            low, height, high = (ruler.height(end, found.games + 1) for end in ends)
            slope = self._beyond_stuck(place, whole) if found.measure.is_win_rate else 0
            rows.append((height + slope / ruler.unit, (height - low) / z, (high - height) / z))
            estimates.append(found.estimate)
        heights, below, above = np.array(rows).T.clip(-_FARTHEST, _FARTHEST)
        return Trial((), depth, heights, below, above, tuple(estimates))

    def _beyond_stuck(self, place: int, kept: Kept) -> float:
        """At 0% or 100%, the score says how far beyond it a tuning lies, in log-odds."""
        counts = kept.counts
        score = nearest_float(Fraction(kept.score) / counts.games)
        usual = self._usual_scores.setdefault(place, score)
        if 0 < counts.wins < counts.games:
            return 0
        better = 0.5 + math.atan((score - usual) / (abs(usual) or 1)) / math.pi
        return round(_STUCK_REACH * (better if counts.wins else better - 1), _DIGITS)


@dataclass(frozen=True)
class Zone:
    """For each goal, the heights that will do, and how much it matters."""

    low: Floats
    high: Floats
    weights: Floats

    def shortfall(self, heights: Floats) -> Floats:
        """What each height lacks, with its sign. The last axis is the goals'."""
        return np.clip(heights, self.low, self.high) - heights

    def miss(self, heights: Floats) -> Floats:
        return np.sqrt(((self.weights * self.shortfall(heights)) ** 2).sum(axis=-1)).round(_DIGITS)
