"""A `Measure`: how it is typed, what it is called, and what it takes from each game."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.findings import Scale
from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.wording import number, percent, short_number
from ashdeck.studies.measure_names import capitalised, mean_name, seat_scores
from ashdeck.studies.only_score import leading_metric

WIN_RATE, ENDING = "win rate", "ending:"
_WIN_RATE_SPELLINGS = re.compile(r"wins?|win[-_ ]?rate|ending:win", re.IGNORECASE)
_PERCENTILE = re.compile(r"p(\d{1,2}(?:\.\d{1,3})?)")
_RESULTS = {"loss": Result.LOSS, "draw": Result.DRAW, "timeout": Result.TIMEOUT}


@dataclass(frozen=True)
class Measure:
    """Made by `Measure.of`. It holds all that a worker needs to take it from a batch of games."""

    kind: Literal["share", "mean", "percentile"]
    text: str
    """As it is typed: "win rate", "ending:timeout", "turns" or "turns:p90"."""
    name: str
    """To go inside a sentence: "win rate", "mean turns" or "90th percentile of turns"."""
    metric: str = ""
    rank: float = 0
    """Of a percentile, as a share: 0.9 for p90."""
    result: Result | None = None
    ending: int | None = None
    """A share counts the games with its `result`, or else with this of `Outcomes.endings`."""

    @classmethod
    def of(cls, game: Game, text: "str | Measure | None" = None) -> "Measure":
        """What a study's `metric` argument stands for. None is the win rate, or the only score."""
        if isinstance(text, Measure):
            return text
        info = game.info
        if text is None or text == "":
            metric = leading_metric(info)
            return _of_metric(info, metric) if metric else _win_rate(info)
        if not isinstance(text, str):
            raise InputError(f"metric is {shown(text)}. Give a name, such as turns or turns:p90.")
        declared = [metric.name for metric in info.metrics]
        if (text := text.strip()) in declared:  # a game's own name is never taken from it
            return _of_metric(info, text)
        if _WIN_RATE_SPELLINGS.fullmatch(text):
            return _win_rate(info)
        if text.startswith(ENDING):
            return _of_ending(info, text.removeprefix(ENDING).strip())
        metric, colon, statistic = text.rpartition(":")
        metric, rank = (metric.strip(), _rank(text, statistic)) if colon else (text, None)
        if metric not in declared:
            from ashdeck.plugins.simulator import PluginSimulator

            # A plug-in's metrics are known from one trial game, and others may report more.
            if not isinstance(game.simulator, PluginSimulator):
                raise unknown_name("metric", metric, declared)
        return _of_metric(info, metric, rank)

    @property
    def is_share(self) -> bool:
        return self.kind == "share"

    @property
    def is_win_rate(self) -> bool:
        return self.result == Result.WIN

    @property
    def title(self) -> str:
        return capitalised(self.name)

    @property
    def key(self) -> str:
        """What JSON calls its value."""
        return "rate" if self.is_share else "mean"

    @property
    def scale(self) -> Scale:
        return Scale(self.title, "percent", (0, 1)) if self.is_share else Scale(self.title)

    @property
    def change_scale(self) -> Scale:
        title = f"Change in {self.name}"
        return Scale(f"{title} (points)", "points") if self.is_share else Scale(title)

    def written(self, value: float) -> str:
        """A value that has no interval of its own, such as a target: 55.0%, or 6.5."""
        return percent(value) if self.is_share else short_number(value).replace("-", "−")

    def as_wins(self, outcomes: Outcomes) -> Outcomes:
        """For a share: the games that it counts become wins, so that any tally of wins serves."""
        if self.is_win_rate:
            return outcomes
        is_met = outcomes.results == self.result if self.result else outcomes.endings == self.ending
        results = np.where(is_met, np.int8(Result.WIN), np.int8(Result.LOSS))
        return replace(outcomes, results=np.where(outcomes.finished, results, outcomes.results))

    def values(self, outcomes: Outcomes) -> NDArray[Any]:
        """Each game's part: its metric, or 1 or 0 for a share. NaN if it failed or has none."""
        if self.is_share:
            column = self.as_wins(outcomes).won.astype(np.int64)
        else:
            column = outcomes.metric(self.metric)
        finished = outcomes.finished
        return column if finished.all() else np.where(finished, column, np.nan)


def shares_of(info: GameInfo) -> list[Measure]:
    """The win rate, then the share of each other way in which the game is known to end."""
    wins = [] if info.has_only_score else [_win_rate(info)]
    return wins + [_of_ending(info, name) for name in _ending_names(info)]


def _win_rate(info: GameInfo) -> Measure:
    if info.has_only_score:
        raise InputError(
            f"{info.title} is neither won nor lost, so it has no win rate. "
            f"Measure one of: {', '.join(metric.name for metric in info.metrics)}."
        )
    name = "first seat's win rate" if info.seats > 1 else WIN_RATE
    return Measure("share", WIN_RATE, name, result=Result.WIN)


def _ending_names(info: GameInfo) -> list[str]:
    results = [word for word, result in _RESULTS.items() if result in info.endings]
    return [*dict.fromkeys([*([] if info.has_only_score else results), *info.ending_names])]


def _of_ending(info: GameInfo, name: str) -> Measure:
    if name in info.ending_names:
        place = info.ending_names.index(name) + 1
        return Measure("share", ENDING + name, f"share of “{name}”", ending=place)
    if name not in _RESULTS:
        raise unknown_name("ending", name, dict.fromkeys([*_RESULTS, *info.ending_names]))
    result = _RESULTS[name]
    return Measure("share", ENDING + name, f"share of “{info.ending(result)}”", result=result)


def _of_metric(info: GameInfo, metric: str, rank: float | None = None) -> Measure:
    mean, scores = mean_name(info, metric), seat_scores(info)
    seat = ""
    if metric in scores:
        seat = "first seat's " if metric == scores[0] else f"seat {scores.index(metric) + 1}'s "
    if rank is None:
        return Measure("mean", metric, seat + mean, metric)
    hundredths, label = number(round(100 * rank, 3)), mean.removeprefix("mean ")
    if rank == 0.5:
        name = f"median {label}"
    else:
        name = f"{_ordinal(hundredths)} percentile of {label.removeprefix('of ')}"
    return Measure("percentile", f"{metric}:p{hundredths}", seat + name, metric, rank)


def _rank(text: str, statistic: str) -> float | None:
    """None for the mean."""
    statistic = statistic.strip().lower().replace("median", "p50")
    if statistic == "mean":
        return None
    if not (found := _PERCENTILE.fullmatch(statistic)) or not float(found[1]):
        raise InputError(
            f"metric is {shown(text)}. After the colon, write a percentile above p0 and below "
            "p100, as in turns:p90. For the mean, write the name alone."
        )
    return round(float(found[1]) / 100, 5)


def _ordinal(digits: str) -> str:
    if "." in digits or digits in ("11", "12", "13"):
        return f"{digits}th"
    return digits + {"1": "st", "2": "nd", "3": "rd"}.get(digits[-1], "th")
