"""Which values of an axis the solver plays, and how near each comes to the target."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import Any

from ashdeck.core.errors import AshdeckError
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.studies.balance.solution import Estimate
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.sampling import NotReported
from ashdeck.studies.tuning.allowed import Setting, nothing_allowed
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.points import sample_at
from ashdeck.studies.tuning.simulation import NoGameFinished

_FINALISTS = 6
_NARROWED_GAPS = 4


class TargetSearch:
    """Measures values of the axis, which it knows by their indices."""

    def __init__(
        self,
        game: Game,
        axis: Axis,
        measure: Measure,
        target: float,
        confidence: float,
        runner: Runner,
    ) -> None:
        self.game, self.path, self.stored = game, axis.path, axis.stored(game, finest=True)
        self.measure, self.target, self.confidence = measure, target, confidence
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
        return NotReported(self.measure) if self.total.games else NoGameFinished(self.total)

    def narrow(self, indices: set[int], seeds: Seeds) -> dict[int, Estimate]:
        """Play `indices`, then halve the gaps at the nearest crossings, or beside the best."""
        tried, found = set(indices), self.play(sorted(indices), seeds)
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
            found |= self.play(sorted(middles), seeds)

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

    def play(self, indices: Iterable[int], seeds: Seeds) -> dict[int, Estimate]:
        """Leaves out indices beyond the axis, forbidden values, and those where no game ran."""
        inside = [index for index in indices if 0 <= index < len(self.stored)]
        wanted: dict[Setting, int] = {(self._value(index),): index for index in inside}
        allowed = [setting for setting in wanted if setting not in self.refusals]
        paths = (self.path,)
        played, refusals = sample_at(self.game, paths, allowed, seeds, self.measure, self.runner)
        self.refusals |= refusals
        found = {}
        for setting, sample in played.items():
            index = wanted[setting]
            self._counts[index, seeds.stream] = sample.counts
            if sample.games:
                at = sample.measured(self.confidence)
                found[index] = Estimate(self._value(index), at.games, at.estimate, at.low, at.high)
        return found
