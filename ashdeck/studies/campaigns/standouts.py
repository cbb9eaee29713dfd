"""The levels that stand out from a campaign: spikes, dips, and those where skill is no help."""

import math
from collections.abc import Sequence
from statistics import NormalDist, median

from ashdeck.studies.campaigns.heights import Height

SPIKE, DIP, LUCK = "spike", "dip", "luck"
_GAP, _LEAST_GAP, _SCORE_GAP = 0.15, 0.03, 0.25
_AROUND = 4
_FALSE_ALARMS = 0.05
_SKILL_GAP, _DECIDED = 0.10, 0.05
_ONE_SIDED = NormalDist().inv_cdf(0.95)


def spikes_and_dips(heights: Sequence[Height], *, is_share: bool) -> dict[int, str]:
    """By place: one level, or two in a row, clearly apart from the levels on both sides.

    Chance alone names one in at most about 5% of campaigns, however long they are.
    """
    count, found = len(heights), dict[int, str]()
    if count < 3:
        return found
    z = -NormalDist().inv_cdf(_FALSE_ALARMS / (2 * count))

    def is_far_below(lower: float, upper: float) -> bool:
        gap = upper - lower
        if not is_share:
            return gap > _SCORE_GAP * max(abs(lower), abs(upper))
        return gap >= _GAP or (gap >= _LEAST_GAP and upper >= 2 * lower)

    def is_below(lower: Height, upper: Height) -> bool:
        is_sure = upper.estimate - lower.estimate > z * math.hypot(lower.error, upper.error)
        return is_sure and is_far_below(lower.estimate, upper.estimate)

    for run, sides in _runs(count):
        near = range(max(0, run[0] - _AROUND), min(count, run[-1] + _AROUND + 1))
        usual = median(heights[at].estimate for at in near)
        pairs = [(heights[at], heights[side]) for at in run for side in sides]
        if all(is_below(own, side) and is_far_below(own.estimate, usual) for own, side in pairs):
            found |= dict.fromkeys(run, SPIKE)
        elif all(is_below(side, own) and is_far_below(usual, own.estimate) for own, side in pairs):
            found |= dict.fromkeys(run, DIP)
    for end, step in (0, 1), (count - 1, -1):
        own, next_to, beyond = (heights[end + step * n].estimate for n in range(3))
        if end in found and abs(own - next_to) < 2 * abs(next_to - beyond):
            del found[end]  # the end of a steep slope
    return found


def _runs(count: int) -> list[tuple[tuple[int, ...], tuple[int, int]]]:
    """Each with the two levels that it is held against."""
    runs: list[tuple[tuple[int, ...], tuple[int, int]]]
    runs = [((0,), (1, 2)), ((count - 1,), (count - 2, count - 3))]
    runs += [((at,), (at - 1, at + 1)) for at in range(1, count - 1)]
    return runs + [((at, at + 1), (at - 1, at + 2)) for at in range(1, count - 2)]


def is_all_luck(skills: Sequence[Height]) -> bool:
    """True if the pass rates of all bots are surely close, in a level that can go either way."""
    if len(skills) < 2:
        return False
    worst, best = min(skills), max(skills)
    most = best.estimate - worst.estimate + _ONE_SIDED * math.hypot(best.error, worst.error)
    return most < _SKILL_GAP and best.estimate > _DECIDED and worst.estimate < 1 - _DECIDED


def can_tell_luck(games: int) -> bool:
    """Whether two bots that both pass half of these games would be seen to be alike."""
    return _ONE_SIDED * math.sqrt(0.5 / games) < _SKILL_GAP / 2
