"""Which goals stand in each other's way, and what meeting one costs another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ashdeck.studies.patches.dials import Point
from ashdeck.studies.patches.search import Search
from ashdeck.studies.patches.trials import Depth, Trials

MOST_CONFLICTS, _MOST_TRADES = 5, 3
_ROUNDS_ALONE, _ROUNDS_TOGETHER, _ROUNDS_OF_A_TRADE = 3, 6, 3
_GIVING_WAY = 0.05
"""The weight of the goal that gives way in a trade, beside 1 for those that are held."""
_FINALISTS = 4


@dataclass(frozen=True)
class Clash:
    """Goals, by their places, that no tuning found meets together. Without any one, some does."""

    places: tuple[int, ...]
    trades: dict[int, Point]
    """For a goal that gives way, the tuning that comes nearest to it while the rest are held."""


def clashes(trials: Trials) -> Iterator[Clash]:
    """For goals that are known not to fit all together. No goal is in two clashes."""
    left = list(range(len(trials.low)))
    alone = [place for place in left if not _can_meet(trials, [place], _ROUNDS_ALONE)]
    for place in alone[:MOST_CONFLICTS]:
        yield Clash((place,), {place: nearest_point(_search(trials, [place]))})
    left, is_known = [place for place in left if place not in alone], not alone
    for _ in range(MOST_CONFLICTS - len(alone)):
        if len(left) < 2 or (not is_known and _can_meet(trials, left)):
            return
        needed = list(left)
        for place in left:
            fewer = [other for other in needed if other != place]
            if len(fewer) > 1 and not _can_meet(trials, fewer):
                needed = fewer
        trades = {place: _trade(trials, needed, place) for place in needed[:_MOST_TRADES]}
        yield Clash(tuple(needed), trades)
        left, is_known = [place for place in left if place not in needed], False


def compromise(trials: Trials, found: Iterable[Clash]) -> Point:
    """The nearest tuning, in which a goal that is out of reach does not drag the others along."""
    search = Search(trials)
    for clash in found:
        if len(clash.places) == 1:
            [place], [point] = clash.places, clash.trades.values()
            lacking = _search(trials, [place]).miss(trials.play([point])[0])
            search.weights[place] = _GIVING_WAY / max(lacking, 1)
    if search.weights.min() < 1:
        search.reach(_ROUNDS_OF_A_TRADE)
    return nearest_point(search)


def nearest_point(search: Search) -> Point:
    """The best of many rough samples is flattered, so the first few play more games."""
    finalists = search.by_nearness(search.trials.known())[:_FINALISTS]
    closer = search.trials.play((trial.point for trial in finalists), Depth.CLOSER)
    return search.by_nearness(closer or finalists)[0].point


def _search(trials: Trials, places: Iterable[int]) -> Search:
    weights = np.zeros(len(trials.low))
    weights[list(places)] = 1
    return Search(trials, weights)


def _can_meet(trials: Trials, places: list[int], rounds: int = _ROUNDS_TOGETHER) -> bool:
    search = _search(trials, places)
    return search.is_inside(search.reach(rounds))


def _trade(trials: Trials, places: list[int], giving_way: int) -> Point:
    search = _search(trials, places)
    search.weights[giving_way] = _GIVING_WAY
    search.reach(_ROUNDS_OF_A_TRADE)
    return nearest_point(search)
