"""Tallies of a game's score, by which strategies are ranked seed by seed."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.info import GameInfo
from ashdeck.core.outcomes import Outcomes
from ashdeck.engine.tallies import Counts, Summed

NO_SCORE = "Won (1) or not (0)"


def score_label(info: GameInfo) -> str:
    return info.metric_label(info.score) if info.score else NO_SCORE


def scores_of(outcomes: Outcomes, score: str | None) -> NDArray[Any]:
    """The score column; for a game without one, 1 for a win. NaN marks a game that gave none."""
    if score is None:
        return outcomes.won.astype(np.int64)
    return outcomes.metric(score)


def has_score(outcomes: Outcomes, score: str | None) -> NDArray[np.bool_]:
    return outcomes.finished & np.isfinite(scores_of(outcomes, score))


def places(won: NDArray[np.bool_], scores: NDArray[Any]) -> NDArray[np.intp]:
    """Numbers that order games as a player would: any win above any other ending, then by score."""
    distinct, by_score = np.unique(scores, return_inverse=True)
    return by_score.reshape(scores.shape) + len(distinct) * won


@dataclass(frozen=True)
class HeadToHead(Summed):
    """Who is ahead on each seed: the one that alone wins it, or else the one that scores more.

    That is counted for every metric, since a tally cannot know which is the score.
    """

    seeds: Counter[tuple[str | None, str]]
    """Counts by (metric, "ahead" | "behind" | "tied" | "compared"), from the first game's side."""
    first: Counts
    second: Counts

    @classmethod
    def of(cls, a: Outcomes, b: Outcomes) -> "HeadToHead":
        seeds: Counter[tuple[str | None, str]] = Counter()
        by_win = a.won.astype(np.int8) - b.won
        for name in None, *a.metrics:
            both = has_score(a, name) & has_score(b, name)
            first, second = scores_of(a, name)[both], scores_of(b, name)[both]
            by_score = (first > second).astype(np.int8) - (first < second)
            lead = np.where(by_win[both], by_win[both], by_score)
            seeds[name, "ahead"] = int(np.count_nonzero(lead > 0))
            seeds[name, "behind"] = int(np.count_nonzero(lead < 0))
            seeds[name, "tied"] = int(np.count_nonzero(lead == 0))
            seeds[name, "compared"] = len(first)
        return cls(seeds, Counts.of(a), Counts.of(b))
