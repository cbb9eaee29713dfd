"""The value of a parameter that brings the win rate, or another metric, to a target."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from ashdeck.core.errors import AshdeckError, InputError, shown, unknown_name
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, Summary
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.stats.means import Moments, mean_interval
from ashdeck.stats.rates import wilson, z_value
from ashdeck.studies.balance.solution import Estimate, Solution
from ashdeck.studies.flags import CONFIDENCE, GAME, Flag
from ashdeck.studies.only_score import leading_metric, require_wins
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.allowed import Setting, left_out, nothing_allowed, play_at
from ashdeck.studies.tuning.axis import AXIS_FORM, Axis
from ashdeck.studies.tuning.simulation import NoGameFinished

_SCANNED_VALUES = 129
_SCANNED_VALUES_WHEN_SLOW = 5
_FINALISTS = 6
_NARROWED_GAPS = 4
_USUAL_TOLERANCE = 0.02
_CLOSER_LOOKS = 3
"""How often a gap between two decimals is searched again, in steps a hundred times finer."""


def solve(
    game: Game,
    axis: Axis | str | None = None,
    *,
    target: float,
    metric: str | None = None,
    tolerance: float | None = None,
    games: int | Seeds | None = None,
    confidence: float = CONFIDENCE.default,
    runner: Runner | None = None,
) -> Solution:
    """Find the value whose win rate, or whose mean of a metric, is nearest to a target.

    Args:
        game: The game, as tuned.
        axis: The values to search, as for `sweep`.
        target: A win rate from 0 to 1, or a mean of `metric`.
        metric: The name of a metric to aim, in place of the win rate.
        tolerance: By default 0.02, less near 0 and 1. For a metric, 2% of the target.
        games: A number of games at each likely value, or `Seeds`. The check takes fresh seeds.
        confidence: The level of the intervals.
        runner: How the games are played.

    >>> import ashdeck
    >>> boss = ashdeck.load("deckbuilder", preset="boss")
    >>> ashdeck.solve(boss, "enemyHp=80:120", target=0.75, games=500).value
    100
    """
    if metric is None and (score := leading_metric(game.info)):
        require_wins(game, "A target with no metric", f"To aim its mean, add --metric {score}.")
    z_value(confidence)
    tolerance = _checked_tolerance(target, tolerance, metric)
    axis = Axis.of(game, axis, points=None)
    seeds = Seeds.of(games, game.simulator.default_games)

    def along(axis: Axis) -> Solution:
        search = _Search(game, axis, metric, target, confidence, runner or Runner())
        return _solved(search, seeds, tolerance)

    found = along(axis)
    for _ in range(_CLOSER_LOOKS if game.param(axis.path).is_real and axis.step is None else 0):
        if not found.jump or math.isclose(*(at.value for at in found.jump), rel_tol=1e-7):
            break
        closer = along(Axis(axis.path, *(at.value for at in found.jump)))
        searched = {at.value: at for at in (*found.searched, *closer.searched)}
        found = replace(
            closer,
            searched=tuple(at for _, at in sorted(searched.items())),
            counts=found.counts + closer.counts,
            left_out=found.left_out or closer.left_out,
        )
    return replace(found, has_own_step=axis.step is not None)


def _solved(search: "_Search", seeds: Seeds, tolerance: float) -> Solution:
    slow = search.game.simulator.slow
    points, last = _SCANNED_VALUES_WHEN_SLOW if slow else _SCANNED_VALUES, len(search.stored) - 1
    spread = {round(last * index / (points - 1)) for index in range(points)}
    search.games_to_come = 3 * seeds.count  # the confirmation, which a time estimate must include
    found = search.narrow(spread, seeds if slow else seeds.head(max(seeds.count // 10, 200)))
    finalists = search.narrow(search.likely(found), seeds)
    best = search.ranked(finalists)[0]
    search.games_to_come = 0
    fresh_seeds = Seeds.sample(seeds.count, stream=(seeds.stream or 1) + 1)
    fresh = search.measure([best - 1, best, best + 1], fresh_seeds)
    if not fresh:
        raise search.failure()
    best = search.ranked(fresh)[0]  # a close neighbour may turn out nearer
    fresh = search.measure([best - 1, best, best + 1], fresh_seeds)
    searched = [at for _, at in sorted((found | finalists).items())]
    return Solution(
        game=search.game,
        path=search.path,
        metric=search.metric,
        target=search.target,
        tolerance=tolerance,
        nearest=fresh.pop(best),
        neighbours=tuple(fresh.values()),
        searched=tuple(at for at in searched if (at.value,) not in search.refusals),
        counts=search.total,
        left_out=tuple(left_out((search.path,), search.refusals)),
    )


def default_tolerance(target: float, metric: str | None = None) -> float:
    if metric:
        return _USUAL_TOLERANCE * abs(target)
    # Two points is close to 50%, but it is half as much again as 4%.
    return round(min(_USUAL_TOLERANCE, target / 5, (1 - target) / 5), 6)


def _checked_tolerance(target: float, tolerance: float | None, metric: str | None) -> float:
    if not math.isfinite(target) or (metric is None and not 0 <= target <= 1):
        remedy = "a number" if metric else "a rate from 0 to 1, such as 0.6"
        raise InputError(f"target is {shown(target)}. Give {remedy}.")
    if tolerance is None:
        return default_tolerance(target, metric)
    if not 0 <= tolerance < math.inf:
        raise InputError(f"tolerance is {shown(tolerance)}. Give 0 or more, such as 0.02.")
    return tolerance


class _Search:
    """Measures values of the axis, which it knows by their indices."""

    def __init__(
        self,
        game: Game,
        axis: Axis,
        metric: str | None,
        target: float,
        confidence: float,
        runner: Runner,
    ) -> None:
        self.game, self.path, self.stored = game, axis.path, axis.stored(game, finest=True)
        self.metric, self.target, self.confidence = metric, target, confidence
        self.param: Any = game.param(axis.path)
        self.games_to_come = 0
        self.runner = replace(
            runner, progress=lambda done, total: runner.report(done, total + self.games_to_come)
        )
        self.refusals: dict[Setting, str] = {}
        self._counts: dict[tuple[int, int | None], Counts] = {}

    @property
    def total(self) -> Counts:
        return sum(self._counts.values(), Counts())

    def failure(self) -> AshdeckError:
        """Why no value has a result."""
        if self.refusals and not self.total.errors:
            return nothing_allowed(self.refusals)
        return NoGameFinished(self.total)

    def narrow(self, indices: set[int], seeds: Seeds) -> dict[int, Estimate]:
        """Measure `indices`, then halve the gaps at the nearest crossings, or beside the best."""
        tried, found = set(indices), self.measure(sorted(indices), seeds)
        if not found:
            raise self.failure()
        while True:
            rank = {index: place for place, index in enumerate(self.ranked(found))}
            gaps = sorted(self._crossings(found), key=lambda gap: min(rank[gap[0]], rank[gap[1]]))
            best = min(rank, key=rank.__getitem__)
            if not any(best in gap for gap in gaps):
                gaps[:0] = [gap for gap in pairwise(sorted(tried)) if best in gap]
            # Where forbidden values split a gap, the search goes on at both of their edges.
            middles = {
                (a + b) // 2
                for a, b in pairwise(sorted(tried))
                if (a in found or b in found)
                and any(first <= a and b <= last for first, last in gaps[:_NARROWED_GAPS])
            } - tried
            if not middles:
                return found
            tried |= middles
            found |= self.measure(sorted(middles), seeds)

    def likely(self, rough: dict[int, Estimate]) -> set[int]:
        """The values that could be nearest, and on each side the first that clearly misses.

        A larger sample moves the crossing, and those two keep it inside the search.
        """
        ranked = self.ranked(rough)
        best, target = rough[ranked[0]], self.target
        slack = max(abs(end - target) for end in (best.low, best.high))
        close = [i for i in ranked if rough[i].low - slack <= target <= rough[i].high + slack]
        clear = sorted(set(rough) - set(close))
        below = max((index for index in clear if index < ranked[0]), default=min(rough))
        above = min((index for index in clear if index > ranked[0]), default=max(rough))
        return {*close[:_FINALISTS], below, above}

    def ranked(self, found: dict[int, Estimate]) -> list[int]:
        """Nearest to the target first; among equals, those at a crossing, then the least change."""
        here = self.game.value(self.path)
        at_crossing = {index for gap in self._crossings(found) for index in gap}

        def distance(index: int) -> tuple[float, bool, Number]:
            at = found[index]
            return abs(at.estimate - self.target), index not in at_crossing, abs(at.value - here)

        return sorted(found, key=distance)

    def _value(self, index: int) -> Number:
        return self.param.to_shown(self.stored[index])

    def _crossings(self, found: dict[int, Estimate]) -> list[tuple[int, int]]:
        over = {index: at.estimate >= self.target for index, at in found.items()}
        return [(a, b) for a, b in pairwise(sorted(found)) if over[a] != over[b]]

    def measure(self, indices: Iterable[int], seeds: Seeds) -> dict[int, Estimate]:
        """Leaves out indices beyond the axis, forbidden values, and those where no game ran."""
        inside = [index for index in indices if 0 <= index < len(self.stored)]
        wanted: dict[Setting, int] = {(self._value(index),): index for index in inside}
        allowed = [setting for setting in wanted if setting not in self.refusals]
        tally: Any = Counts if self.metric is None else Summary
        played, refusals = play_at(self.game, (self.path,), allowed, seeds, tally, self.runner)
        self.refusals |= refusals
        found = {}
        for setting, kept in played.items():
            summary = Summary(kept, {}) if self.metric is None else kept
            index = wanted[setting]
            self._counts[index, seeds.stream] = summary.counts
            if summary.counts.games:
                found[index] = self._estimate(self._value(index), summary)
        return found

    def _estimate(self, value: Number, summary: Summary) -> Estimate:
        if self.metric is None:
            rate = wilson(summary.counts.wins, summary.counts.games, confidence=self.confidence)
            return Estimate(value, rate.games, rate.rate, rate.low, rate.high)
        reported = {name: spread for name, spread in summary.metrics.items() if spread.count}
        if self.metric not in reported:
            raise unknown_name("metric", self.metric, reported)
        spread = reported[self.metric]
        moments = Moments(spread.count, spread.total, spread.total_of_squares)
        mean = mean_interval(moments, confidence=self.confidence)
        low, high = (mean.estimate if end is None else end for end in (mean.low, mean.high))
        return Estimate(value, spread.count, mean.estimate, low, high)


def _review(typed: Mapping[str, Any]) -> Iterator[str]:
    if (seeds := typed["seeds"]) is not None:
        yield f"--seeds {seeds} is used for the search only. The answer is checked on fresh seeds."


def _finest_axis(game: Game) -> str | None:
    """Of the game's main sliders, the one whose single step is likely to be the smallest change."""

    def steps_from_zero(path: str) -> float:
        return math.inf if game.param(path).is_real else abs(game.origin.params.get(path, 0))

    # A rule sheet's turn limit is only a guard against games that never end.
    axes = [path for path in game.info.axes if path not in (TURN_LIMIT, *game.info.seat_params)]
    return max(axes, key=steps_from_zero, default=None)


_WITHIN = "Default: 0.02, less near 0% and 100%; 2% of a metric's target."
SOLVE = Study(
    "solve",
    "Solve: hit a target",
    "Which value gives this win rate?",
    solve,
    about=GAME,
    flags=(
        Flag("target", "measure", "The win rate, or mean, to reach.", required=True),
        Flag("axis", "text", "Default: the main slider.", metavar=AXIS_FORM),
        Flag("tolerance", "measure", _WITHIN),
        Flag("metric", "text", "Aim this metric's mean, in its own units.", metavar="NAME"),
    ),
    review=_review,
    on_page={"target": 0.55, "axis": _finest_axis},
)
