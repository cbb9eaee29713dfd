"""Which values of an axis get played: a scan to the first crossing, and the gaps that matter."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import Any

from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.engine.distribution import Distribution
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, SummaryOf
from ashdeck.stats.boundary import BAND
from ashdeck.studies.following import thinks
from ashdeck.studies.only_score import leading_metric
from ashdeck.studies.tuning.allowed import Setting, play_at
from ashdeck.studies.tuning.notches import values_between
from ashdeck.studies.tuning.skill_axes import is_playouts

SCAN_STRIDE = 4
MAX_EXTRA_VALUES = 150
"""Only a curve that hovers at the threshold, or at an edge of the band, could use more."""
_COSTLY_EXTRA_VALUES = 4
_MOST_FILLED_IN = 5


class CurveSearch:
    """The games played so far along one path."""

    def __init__(
        self, game: Game, path: str, seeds: Seeds, threshold: float, runner: Runner | None
    ) -> None:
        self.game, self.path, self.seeds = game, path, seeds
        self.threshold, self.runner, self.param = threshold, runner, game.param(path)
        self.played: dict[Number, Counts] = {}
        self.refusals: dict[Setting, str] = {}
        self.metric = leading_metric(game.info)
        self.scores: dict[Number, Distribution] = {}
        """Of `metric`, in a game with only a score."""
        self._extra_values_left = MAX_EXTRA_VALUES
        if is_playouts(game, path):  # 140 and 141 play alike
            self._extra_values_left = 0
        elif thinks(game):
            self._extra_values_left = _COSTLY_EXTRA_VALUES

    def play(self, values: Iterable[Number]) -> None:
        new = [(v,) for v in values if v not in self.played and (v,) not in self.refusals]
        if new:
            tally: Any = SummaryOf(self.metric) if self.metric else Counts
            played, refusals = play_at(self.game, (self.path,), new, self.seeds, tally, self.runner)
            for (value,), found in played.items():
                self.played[value] = found.counts if self.metric else found
                if self.metric:
                    self.scores[value] = found.metrics[self.metric]
            self.refusals |= refusals

    def scan(self, grid: Sequence[Number]) -> None:
        """Play every few values of `grid` up to the first crossing, and pin that down on it."""
        near, near_side = 0, None
        for stop in sorted({*range(0, len(grid), SCAN_STRIDE), len(grid) - 1}):
            # Where a value is forbidden, the last allowed one that was skipped stands in for it.
            for far in range(stop, max(stop - SCAN_STRIDE, -1), -1):
                side = self._play_side(grid[far])
                if grid[far] in self.played:
                    break
            if side is not None and near_side not in (None, side):
                self._bisect(grid[near : far + 1])
                return
            if side is not None:
                near, near_side = far, side

    def close_gaps(self, *, band: bool) -> None:
        """Play skipped values until each crossing lies between two that are neighbours.

        So too for the edge of what the game allows, which may hide a crossing, and with `band`
        for the edges of the transition band.
        """
        measures = [self._side, self._zone] if band else [self._side]
        while gaps := [gap for measure in measures for gap in self._gaps(measure)]:
            most = _MOST_FILLED_IN if band else 1
            wanted = dict.fromkeys(
                value for gap in gaps for value in values_between(self.param, *gap, at_most=most)
            )
            chosen = list(wanted)[: self._extra_values_left]
            if not chosen:
                return
            self._extra_values_left -= len(chosen)
            self.play(chosen)

    def _bisect(self, values: Sequence[Number]) -> None:
        """The first and the last of `values` lie on opposite sides of the threshold."""
        near, far = 0, len(values) - 1
        while far - near > 1:
            middle = (near + far) // 2
            if self._play_side(values[middle]) == self._side(values[0]):
                near = middle
            else:
                far = middle

    def _gaps(self, measure: Callable[[Number], int | None]) -> list[tuple[Number, Number]]:
        """The ends of each stretch across which `measure` changes."""
        forbidden = {value for (value,) in self.refusals}
        # A value at which every game failed shows nothing, and more failures could take long.
        failed = {value for value, counts in self.played.items() if not counts.games}
        return [
            (low, high)
            for low, high in pairwise(sorted({*self.played, *forbidden}))
            if measure(low) != measure(high) and failed.isdisjoint((low, high))
        ]

    def _play_side(self, value: Number) -> bool | None:
        self.play([value])
        return self._side(value)

    def _side(self, value: Number) -> bool | None:
        """Whether the rate reaches the threshold. None where there is no rate."""
        rate = self._rate(value)
        return None if rate is None else rate >= self.threshold

    def _zone(self, value: Number) -> int | None:
        """-1 under the transition band, 0 inside it, and 1 over it."""
        rate = self._rate(value)
        return None if rate is None else (rate > BAND[1]) - (rate < BAND[0])

    def _rate(self, value: Number) -> float | None:
        counts = self.played.get(value)
        return counts.wins / counts.games if counts and counts.games else None
