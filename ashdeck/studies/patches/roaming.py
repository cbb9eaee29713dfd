"""Where going downhill has stalled: differential evolution (Storn and Price 1997) on few games.

A bot that switches plans makes cliffs and pockets, which no slope leads to. Its luck is the
engine's own hash, so that no library's version can change a result.
"""

from collections.abc import Callable

import numpy as np

from ashdeck.engine.seeds import Seeds
from ashdeck.studies.patches.dials import Point
from ashdeck.studies.patches.trials import Depth, Trial, Trials

_MEMBERS_A_DIAL, _MOST_MEMBERS, _GENERATIONS, _LIFETIME = 10, 40, 6, 4
_FIRST_STREAM = 100
_CROSSED = 0.8


class Roaming:
    def __init__(self, trials: Trials, miss: Callable[[Trial], float]) -> None:
        self.trials, self.miss = trials, miss
        self.lasts = np.array([dial.last for dial in trials.dials])
        self.size = min(_MEMBERS_A_DIAL * len(self.lasts), _MOST_MEMBERS)
        self._members: list[Trial] = []
        self._outings = self._draws = 0

    def go_on(self) -> list[Point]:
        """The members after a few more generations, the nearest first."""
        if self._outings % _LIFETIME == 0 or not self._members:
            self._members = sorted(self._played(self._scattered()), key=self.miss)[: self.size]
        self._outings += 1
        for _ in range(_GENERATIONS if self._members else 0):
            children = self._children()
            played = {trial.point: trial for trial in self._played(children)}
            self._members = [
                min(played.get(child, member), member, key=self.miss)
                for member, child in zip(self._members, children, strict=True)
            ]
        return list(dict.fromkeys(t.point for t in sorted(self._members, key=self.miss)))

    def _played(self, points: list[Point]) -> list[Trial]:
        return self.trials.play(points, Depth.GLANCE)

    def _scattered(self) -> list[Point]:
        """Anywhere on the dials, with each left at its present value one time in three."""
        places, is_moved = self._luck(2, 3 * self.size, len(self.lasts))
        starts = [dial.start for dial in self.trials.dials]
        return _points(np.where(is_moved > 1 / 3, np.floor(places * (self.lasts + 1)), starts))

    def _children(self) -> list[Point]:
        parents = np.array([member.point for member in self._members])
        picks, factors = self._luck(3, len(parents)), self._luck(len(parents), 1)
        base, plus, minus = parents[(picks * len(parents)).astype(int)]
        crossed, rounding = self._luck(2, *parents.shape)
        mutants = np.floor(base + (0.3 + 0.6 * factors) * (plus - minus) + rounding)
        return _points(np.clip(np.where(crossed < _CROSSED, mutants, parents), 0, self.lasts))

    def _luck(self, *shape: int) -> np.ndarray:
        """From 0 up to, but not including, 1."""
        self._draws += 1
        seeds = Seeds.sample(int(np.prod(shape)), stream=_FIRST_STREAM + self._draws).array()
        return (seeds % 2**20 / 2**20).reshape(shape)


def _points(rows: np.ndarray) -> list[Point]:
    return [tuple(row) for row in rows.astype(int).tolist()]
