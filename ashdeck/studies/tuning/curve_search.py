"""Which values of an axis get played: a scan to the first crossing, and the gaps that matter."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.stats.boundary import BAND
from ashdeck.studies.following import thinks
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.sampling import Sampled
from ashdeck.studies.tuning.allowed import Setting
from ashdeck.studies.tuning.notches import values_between
from ashdeck.studies.tuning.points import AnyPoint, point_of, sample_at
from ashdeck.studies.tuning.skill_axes import is_playouts

SCAN_STRIDE = 4
MAX_EXTRA_VALUES = 150
"""Only a curve that hovers at the threshold, or at an edge of the band, could use more."""
_COSTLY_EXTRA_VALUES = 4
_MOST_FILLED_IN = 5


def extra_values(game: Game, path: str) -> int:
    """How many values a curve may play between those of its axis."""
    if is_playouts(game, path):  # 140 and 141 play alike
        return 0
    return _COSTLY_EXTRA_VALUES if thinks(game) else MAX_EXTRA_VALUES


class CurveSearch:
    """The games played so far along one path."""

    def __init__(
        self,
        game: Game,
        path: str,
        seeds: Seeds,
        measure: Measure,
        threshold: float | None,
        confidence: float,
        runner: Runner | None,
    ) -> None:
        self.game, self.path, self.seeds, self.param = game, path, seeds, game.param(path)
        self.measure, self.threshold, self.confidence = measure, threshold, confidence
        self.runner = runner
        self.played: dict[Number, Sampled] = {}
        self.points: dict[Number, AnyPoint] = {}
        """Of the values played, those at which some game gave the measure."""
        self.refusals: dict[Setting, str] = {}
        self._extra_values_left = extra_values(game, path)

    def play(self, values: Iterable[Number]) -> None:
        new = [(v,) for v in values if v not in self.played and (v,) not in self.refusals]
        if new:
            paths, measure = (self.path,), self.measure
            played, refusals = sample_at(self.game, paths, new, self.seeds, measure, self.runner)
            for (value,), sample in played.items():
                self.played[value] = sample
                if sample.games:
                    self.points[value] = point_of(value, sample, self.confidence)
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
        tests = [self._side, self._zone] if band else [self._side]
        while gaps := [gap for test in tests for gap in self._gaps(test)]:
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

    def _gaps(self, test: Callable[[Number], int | None]) -> list[tuple[Number, Number]]:
        """The ends of each stretch across which `test` changes."""
        forbidden = {value for (value,) in self.refusals}
        # A value at which every game failed shows nothing, and more failures could take long.
        failed = self.played.keys() - self.points.keys()
        return [
            (low, high)
            for low, high in pairwise(sorted({*self.played, *forbidden}))
            if test(low) != test(high) and failed.isdisjoint((low, high))
        ]

    def _play_side(self, value: Number) -> bool | None:
        self.play([value])
        return self._side(value)

    def _side(self, value: Number) -> bool | None:
        """Whether the measure reaches the threshold. None where either is missing."""
        point = self.points.get(value)
        return None if not point or self.threshold is None else point.estimate >= self.threshold

    def _zone(self, value: Number) -> int | None:
        """For a share: -1 under the transition band, 0 inside it, and 1 over it."""
        point = self.points.get(value)
        return (point.estimate > BAND[1]) - (point.estimate < BAND[0]) if point else None
