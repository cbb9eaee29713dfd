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
_CROSSED, _APART = 0.8, 0.1


class Roaming:
    def __init__(self, trials: Trials, miss: Callable[[Trial], float]) -> None:
        self.trials, self.miss = trials, miss
        self.lasts = np.array([dial.last for dial in trials.dials])
        self.size = min(_MEMBERS_A_DIAL * len(self.lasts), _MOST_MEMBERS)
        self._members: list[Trial] = []
        self._outings = self._draws = 0

    def afield(self) -> list[Point]:
        """A population that began anywhere, after a few more generations. The nearest first."""
        if self._outings % _LIFETIME == 0 or not self._members:
            scattered = self.trials.play(self._scattered(), Depth.GLANCE)
            self._members = sorted(scattered, key=self.miss)[: self.size]
        self._outings += 1
        self._members = self._evolved(self._members)
        return list(dict.fromkeys(t.point for t in sorted(self._members, key=self.miss)))

    def among(self, ranked: list[Trial]) -> list[Trial]:
        """What a few generations make of the first of these that differ from each other."""
        members: list[Trial] = []
        for trial in ranked:
            gaps = (np.abs(np.subtract(other.point, trial.point)) for other in members)
            if all((gap > _APART * self.lasts).any() for gap in gaps):
                members.append(trial)
            if len(members) == self.size:
                break
        return self._evolved(members)

    def _evolved(self, members: list[Trial]) -> list[Trial]:
        for _ in range(_GENERATIONS if members else 0):
            children = self._children(members)
            played = {t.point: t for t in self.trials.play(children, members[0].depth)}
            members = [
                min(played.get(child, member), member, key=self.miss)
                for member, child in zip(members, children, strict=True)
            ]
        return members

    def _scattered(self) -> list[Point]:
        """Anywhere on the dials, with each left at its present value one time in three."""
        places, is_moved = self._luck(2, 3 * self.size, len(self.lasts))
        starts = [dial.start for dial in self.trials.dials]
        return _points(np.where(is_moved > 1 / 3, np.floor(places * (self.lasts + 1)), starts))

    def _children(self, members: list[Trial]) -> list[Point]:
        parents = np.array([member.point for member in members])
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
