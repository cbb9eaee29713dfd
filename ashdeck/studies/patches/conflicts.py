"""Which goals stand in each other's way, and what meeting one costs another."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ashdeck.studies.patches.aim import Aim
from ashdeck.studies.patches.dials import Floats, Point
from ashdeck.studies.patches.search import Search
from ashdeck.studies.patches.trials import Trial, Trials

_MOST_CONFLICTS, _MOST_TRADES = 5, 3
_ROUNDS_TO_MEET, _ROUNDS_OF_A_TRADE = 4, 2
_GIVING_WAY = 0.05
"""The weight of the goal that gives way in a trade, beside 1 for those that are held."""


@dataclass(frozen=True)
class Clash:
    """Goals, by their places, that no tuning found meets together. Without any one, some does."""

    places: tuple[int, ...]
    trades: dict[int, Trial]
    """For a goal that gives way, the tuning that comes nearest to it while the rest are held."""


def clashes(trials: Trials) -> Iterator[Clash]:
    """For goals that are known not to fit all together. No goal is in two clashes."""
    left = list(range(len(trials.low)))
    alone = [place for place in left if not _can_meet(trials, [place])]
    for place in alone[:_MOST_CONFLICTS]:
        yield Clash((place,), {place: _nearest(trials, _only(trials, [place]), rounds=0)})
    left, is_known = [place for place in left if place not in alone], not alone
    for _ in range(_MOST_CONFLICTS - len(alone)):
        if len(left) < 2 or (not is_known and _can_meet(trials, left)):
            return
        needed = list(left)
        for place in left:
            fewer = [other for other in needed if other != place]
            if len(fewer) > 1 and not _can_meet(trials, fewer):
                needed = fewer
        trades = {}
        for place in needed[:_MOST_TRADES]:
            weights = _only(trials, needed)
            weights[place] = _GIVING_WAY
            trades[place] = _nearest(trials, weights, _ROUNDS_OF_A_TRADE)
        yield Clash(tuple(needed), trades)
        left, is_known = [place for place in left if place not in needed], False


def compromise(trials: Trials, found: Iterable[Clash]) -> Point:
    """The nearest tuning, in which a goal that is out of reach does not drag the others along."""
    weights = np.ones(len(trials.low))
    for clash in found:
        if len(clash.places) == 1:
            [(place, best)] = clash.trades.items()
            weights[place] = 1 / max(Aim(trials, _only(trials, [place])).miss(best), 1)
    return _nearest(trials, weights, _ROUNDS_OF_A_TRADE if weights.min() < 1 else 0).point


def _only(trials: Trials, places: list[int]) -> Floats:
    weights = np.zeros(len(trials.low))
    weights[places] = 1
    return weights


def _can_meet(trials: Trials, places: list[int]) -> bool:
    search = Search(trials, _only(trials, places))
    return not search.aim.band_miss(search.reach(_ROUNDS_TO_MEET))


def _nearest(trials: Trials, weights: Floats, rounds: int) -> Trial:
    search = Search(trials, weights)
    return search.refined(search.reach(rounds))
