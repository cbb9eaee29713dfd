"""What a game's results are called: a win rate or a mean score, and whose it is."""

import re

from ashdeck.core.bot_values import who_plays
from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo
from ashdeck.studies.only_score import leading_metric


def seat_scores(info: GameInfo) -> tuple[str, ...]:
    """The metric that is each seat's score. Empty unless each has one of its own."""
    if info.seats == 1 or not info.score or not info.score.endswith("_1"):
        return ()
    names = tuple(f"{info.score[:-1]}{seat}" for seat in range(1, info.seats + 1))
    return names if {*names} <= {metric.name for metric in info.metrics} else ()


def mean_name(info: GameInfo, metric: str) -> str:
    """To go inside a sentence: "mean gold" or "mean HP". It names no seat."""
    label = info.metric_label(metric)
    if metric in seat_scores(info):
        label = re.sub(r"_\d$", "", metric).replace("_", " ")
    if label[1:2].islower():
        label = label[:1].lower() + label[1:]
    return f"mean of {label}" if re.match(r"(your|my|our|their|the) ", label) else f"mean {label}"


def measure_name(info: GameInfo) -> str:
    """What the game's results are told by, to go inside a sentence."""
    metric = leading_metric(info)
    is_a_seats = metric in seat_scores(info) if metric else info.seats > 1
    name = mean_name(info, metric) if metric else "win rate"
    return f"first seat's {name}" if is_a_seats else name


def measure_title(info: GameInfo) -> str:
    """The same, to start a sentence or to label a number."""
    return capitalised(measure_name(info))


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it keeps a designer's "HP"."""
    return words[:1].upper() + words[1:]


def seats_notice(game: Game, *, do_bots_vary: bool = False) -> str | None:
    if (info := game.info).seats == 1:
        return None
    if do_bots_vary:
        return "Results are the first seat's."
    if len(set(game.lineup.players)) > 1:
        return f"Results are the first seat's: {who_plays(game)}."
    seats = "both seats" if info.seats == 2 else f"all {info.seats} seats"
    return f"Results are the first seat's. One bot plays {seats}."
