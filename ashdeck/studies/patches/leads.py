"""Asks a model which one dial, which two, and so on, would meet the goals."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np

from ashdeck.studies.patches.dials import Moved, Point, moved
from ashdeck.studies.patches.model import Model
from ashdeck.studies.patches.trials import Zone

_LEADS, _BEAM = 4, 24
_SPARE_DIALS = 2
"""Beyond one dial a goal. Coarse steps and the ends of ranges can call for more."""


def leads_of(model: Model, zone: Zone, is_wanted: Callable[[Moved], bool]) -> list[Point]:
    """For each number of dials, the tunings not yet played that the model likes best."""
    every, own = tuple(range(len(model.dials))), moved(model.dials, model.centre.point)
    most = np.count_nonzero(zone.weights) + _SPARE_DIALS
    leads: list[Point] = []
    sets: list[Moved] = [(place,) for place in every]
    for size in range(1, most + 1):
        if len(own) - 1 <= size <= len(own):
            sets += combinations(own, size)
        ranked = _ranked(model, zone, [free for free in dict.fromkeys(sets) if is_wanted(free)])
        new = [point for _, point in ranked if not model.trials.is_known(point)]
        leads += [point for point in new if len(moved(model.dials, point)) == size][:_LEADS]
        parents = [free for free, _ in ranked[:_BEAM]] + ([own] if len(own) == size else [])
        sets = [tuple(sorted({*s, more})) for s in parents for more in every if more not in s]
    for free in own, every:
        if len(free) > most and is_wanted(free):
            leads += [point for _, point in _ranked(model, zone, [free])]
    return leads


def _ranked(model: Model, zone: Zone, sets: Sequence[Moved]) -> list[tuple[Moved, Point]]:
    """Each set's best tuning, with all other dials at their present values. The best first."""
    if not sets:
        return []
    free, rows = np.array(sets), np.arange(len(sets))[:, None]
    starts = np.tile([dial.start for dial in model.dials], (len(sets), 1))
    starts[rows, free] = np.array(model.centre.point)[free]
    both = np.vstack([starts, model.scanned(free, starts, zone)])
    points = model.solve(np.vstack([free, free]), both, zone)
    scores = (zone.miss(model.heights(points)) + model.doubt(points)).round(9)
    best: dict[Moved, Point] = {}
    for row in np.argsort(scores, kind="stable").tolist():
        best.setdefault(sets[row % len(sets)], tuple(points[row].tolist()))
    return list(best.items())
