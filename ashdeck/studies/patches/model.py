"""A guess at every tuning from a few: each dial's own curve about a centre, with the curves added.

It only proposes. Whatever it proposes is played before it is believed.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ashdeck.studies.patches.dials import Dial, Floats, Point, moved
from ashdeck.studies.patches.trials import Trial, Trials, Zone

Places = NDArray[np.int64]
WIDE, NEAR = (1 / 12, 1 / 3), (1 / 20,)
"""How far a probe lies from the centre, as shares of its dial."""
_STEPS, _DAMPING, _LONGEST_STEP = 5, 0.5, 0.35
_MET_WEIGHT = 0.1
"""Keeps a step from trampling the goals that are met already."""
_COARSE_VALUES = 13
_INTERACTION = 0.05
_NEIGHBOURS, _MOST_NEAR_VALUES = 10_000, 41
_ODD_COST = 0.12
"""A value with one digit fewer is worth a change that is larger by this share."""


class Model:
    def __init__(
        self, trials: Trials, centre: Trial, free: Sequence[int], reaches: Sequence[float]
    ) -> None:
        """Plays the probes of the `free` dials, on as many games as the centre."""
        self.trials, self.dials, self.centre, self.free = trials, trials.dials, centre, free
        self.lasts = np.array([dial.last for dial in self.dials])
        self.offsets = np.cumsum([0, *(self.lasts + 1)])[:-1]
        probes = {place: _probes(self.dials[place], centre.point, place, reaches) for place in free}
        every = [point for own in probes.values() for point in own]
        played = {trial.point: trial for trial in trials.play(every, centre.depth)}
        curves = [
            _curve(dial, place, centre, [played[p] for p in probes.get(place, ()) if p in played])
            for place, dial in enumerate(self.dials)
        ]
        self.effects = np.concatenate(curves)
        self.slopes = np.concatenate([_slopes(curve) for curve in curves])
        # The steps that make a change of 100%, so that the shortest step is the smallest change.
        self.strides = np.array([d.last / (d.sizes[0] + d.sizes[-1]) for d in self.dials])

    def heights(self, points: Places) -> Floats:
        return self.centre.heights + self.effects[self.offsets + points].sum(axis=-2)

    def doubt(self, points: Places) -> Floats:
        """Large effects of several dials seldom just add."""
        sizes = np.sqrt((self.effects[self.offsets + points] ** 2).sum(axis=-1))
        return _INTERACTION * (sizes.sum(axis=-1) - sizes.max(axis=-1))

    def solve(self, free: Places, points: Places, zone: Zone, errors: Floats | float = 0) -> Places:
        """Each row of `points` with its row of `free` dials moved to come nearest to the zone.

        `errors` are how far the model is known to be out at those points.
        """
        rows, offsets, lasts = np.arange(len(free))[:, None], self.offsets[free], self.lasts[free]
        at = points[rows, free].astype(float)
        rest = (
            self.heights(points) + errors - self.effects[offsets + points[rows, free]].sum(axis=1)
        )
        loose = np.ones(free.shape, bool)
        for step in range(_STEPS + free.shape[1]):
            whole = np.rint(at).astype(np.int64)
            slopes = self.slopes[offsets + whole]
            if step >= _STEPS:  # the coarsest dial settles first, and finer ones make up for it
                coarsest = np.where(loose, (slopes**2).sum(axis=2), -1).argmax(axis=1)[:, None]
                loose[rows, coarsest], at[rows, coarsest] = False, whole[rows, coarsest]
            between = slopes * (at - whole)[..., None]
            lacking = zone.shortfall(rest + (self.effects[offsets + whole] + between).sum(axis=1))
            slopes, lacking = slopes * zone.weights, lacking * zone.weights
            pull = (slopes * lacking[:, None]).sum(axis=2)
            is_blocked = ((at <= 0) & (pull < 0)) | ((at >= lasts) & (pull > 0))
            strides = np.where(loose & ~is_blocked, self.strides[free], 0)
            weights = np.where(lacking, 1, _MET_WEIGHT * (zone.high - zone.low < np.inf))
            leverage = slopes * strides[..., None]
            normal = np.einsum("pag,pbg->pab", leverage * weights[:, None], leverage)
            normal += _DAMPING * np.eye(free.shape[1])
            move = np.linalg.solve(normal, (pull * strides)[..., None])[..., 0] * strides
            too_far = np.maximum((np.abs(move) / (_LONGEST_STEP * lasts + 1)).max(axis=1), 1)
            at = np.clip((at + move / too_far[:, None]).round(6), 0, lasts)
        found = points.copy()
        found[rows, free] = np.rint(at)
        return self._swept(free, found, zone, errors, np.array([0, -1, 1]))

    def scanned(self, free: Places, points: Places, zone: Zone) -> Places:
        """A start that a slope would not find: each dial in turn at the best of a few values."""
        return self._swept(free, points, zone, 0, None)

    def corrected(self, trial: Trial, zone: Zone) -> Point:
        """The next try with the dials that a trial moves, now that the error there is known."""
        free, point = np.array([moved(self.dials, trial.point)]), np.array([trial.point])
        return tuple(self.solve(free, point, zone, trial.heights - self.heights(point))[0].tolist())

    def tidiest(self, trial: Trial, zone: Zone) -> list[Point]:
        """Near a trial and in the zone, by the smallest change and the roundest values.

        If none is in the zone, the nearest to it come first.
        """
        free = self.free
        each = min(max(round(_NEIGHBOURS ** (1 / max(len(free), 1))), 2), _MOST_NEAR_VALUES)
        options = [[at] for at in trial.point]
        for place in free:
            options[place] = _near(self.dials[place], trial.point[place], each)
        while np.prod([len(own) for own in options], dtype=float) > 2 * _NEIGHBOURS:
            max(options, key=len).pop()
        points = np.stack(np.meshgrid(*options, indexing="ij"), axis=-1).reshape(-1, len(options))
        heights, costs = np.tile(trial.heights, (len(points), 1)), np.zeros(len(points))
        for place in free:
            dial, at, first = self.dials[place], points[:, place], self.offsets[place]
            heights += self.effects[first + at] - self.effects[first + trial.point[place]]
            costs += dial.sizes[at] * (1 + _ODD_COST * dial.oddness[at])
        order = np.lexsort((costs.round(9), zone.miss(heights)))
        return [tuple(point) for point in points[order[:8]].tolist()]

    def _swept(
        self, free: Places, points: Places, zone: Zone, errors: Floats | float, steps: Places | None
    ) -> Places:
        points, rows = points.copy(), np.arange(len(free))
        for places in free.T:
            now, lasts = points[rows, places][:, None], self.lasts[places][:, None]
            if steps is None:
                spread = np.rint(lasts * np.linspace(0, 1, _COARSE_VALUES)).astype(np.int64)
                options = np.hstack([now, spread])
            else:
                options = np.clip(now + steps, 0, lasts)
            offsets = self.offsets[places][:, None]
            gains = self.effects[offsets + options] - self.effects[offsets + now]
            misses = zone.miss((self.heights(points) + errors)[:, None] + gains)
            points[rows, places] = options[rows, misses.argmin(axis=1)]
        return points


def _probes(dial: Dial, centre: Point, place: int, reaches: Sequence[float]) -> list[Point]:
    """The present value is one too, since putting a number back is what makes a patch smaller."""
    here, steps = centre[place], [max(round(reach * dial.last), 1) for reach in reaches]
    places = {min(max(here + side * step, 0), dial.last) for step in steps for side in (-1, 1)}
    places |= {dial.start} if len(reaches) > 1 else set()
    return [(*centre[:place], at, *centre[place + 1 :]) for at in sorted(places - {here})]


def _curve(dial: Dial, place: int, centre: Trial, probes: Sequence[Trial]) -> Floats:
    """The effect of each of the dial's values: straight between the probes, and on beyond them."""
    played = sorted([centre, *probes], key=lambda trial: trial.point[place])
    if not probes:
        return np.zeros((dial.last + 1, len(centre.heights)))
    knots = np.array([trial.point[place] for trial in played])
    effects = np.array([trial.heights for trial in played]) - centre.heights
    places = np.arange(dial.last + 1)
    left = np.clip(np.searchsorted(knots, places) - 1, 0, len(knots) - 2)
    shares = (places - knots[left]) / (knots[left + 1] - knots[left])
    return effects[left] + shares[:, None] * (effects[left + 1] - effects[left])


def _slopes(curve: Floats) -> Floats:
    places, reach = np.arange(len(curve)), max(len(curve) // 20, 1)
    before, after = np.maximum(places - reach, 0), np.minimum(places + reach, len(curve) - 1)
    return (curve[after] - curve[before]) / (after - before)[:, None]


def _near(dial: Dial, at: int, count: int) -> list[int]:
    """Up to `count` places, the nearest first: ever longer strides, each to its roundest value."""
    found, inner, outer = [at], 0, 1
    growth = max((dial.last / 4) ** (2 / max(count - 1, 2)), 1)
    while len(found) < count and inner < dial.last:
        for side in (-1, 1) if at > dial.start else (1, -1):
            places = [at + side * step for step in range(inner + 1, outer + 1)]
            if inside := [place for place in places if 0 <= place <= dial.last]:
                found.append(min(inside, key=lambda place: dial.oddness[place]))
        inner, outer = outer, max(outer + 1, round(outer * growth))
    return found[:count]
