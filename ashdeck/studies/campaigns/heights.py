"""How hard a level is: its pass rate or, in a game that is never won, its mean score."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo
from ashdeck.core.wording import percent, short_number
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.stats.rates import wilson_limits, z_value
from ashdeck.studies.campaigns.playing import Played, play_levels
from ashdeck.studies.measure_names import mean_name
from ashdeck.studies.only_score import leading_metric

Z = z_value(0.95)
_CLOSE, _CLOSEST = 0.05, 0.01


class Height(NamedTuple):
    """With its 95% interval."""

    estimate: float
    low: float
    high: float

    @property
    def error(self) -> float:
        return (self.high - self.low) / (2 * Z)


Gauge = Callable[[Sequence[Game], Seeds, Runner], list[Height | None]]
"""What a target is a target for. None for a game that cannot be played."""


def height_of(info: GameInfo, played: Played) -> Height | None:
    if info.has_only_score:
        sums = played.scores if info.score else played.lengths
        if (mean := sums.mean) is None:
            return None
        return Height(mean, mean - Z * sums.error, mean + Z * sums.error)
    if (rate := played.rate) is None:
        return None
    return Height(rate, *wilson_limits(rate, played.counts.games, Z))


def bot_gauge(games: Sequence[Game], seeds: Seeds, runner: Runner) -> list[Height | None]:
    played = play_levels(games, seeds, runner)
    return [height_of(game.info, each) for game, each in zip(games, played, strict=True)]


def tolerance(info: GameInfo, target: float) -> float:
    """How near is on target: 5 points, less near 0% and 100%, or a twentieth of a score."""
    if info.has_only_score:
        return _CLOSE * abs(target)
    return max(_CLOSEST, min(_CLOSE, min(target, 1 - target) / 4))


def misses(info: GameInfo, height: Height, target: float) -> bool:
    """True if the whole interval is too far from the target."""
    slack = tolerance(info, target)
    return height.low > target + slack or height.high < target - slack


def height_name(info: GameInfo) -> str:
    metric = leading_metric(info)
    return mean_name(info, metric) if metric else "pass rate"


def height_text(info: GameInfo, height: float, digits: int = 0) -> str:
    return short_number(height) if info.has_only_score else percent(height, digits)
