"""What a target can measure in a game, as a page lists it."""

from collections.abc import Iterable
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tasks import Task
from ashdeck.studies.balance.class_shares import (
    EVERY_CLASS,
    EVERY_PAIR,
    class_shares,
    why_no_classes,
)
from ashdeck.studies.balance.targets import MATCHUP, Target, Targets
from ashdeck.studies.measures.measure import Measure, shares_of
from ashdeck.studies.measures.sampling import Sampling
from ashdeck.studies.tuning.sizes import default_curve_games

_LISTED_PERCENTILES = "p10", "p50", "p90"
_EVERY = {EVERY_CLASS: "Every class against the others (%)", EVERY_PAIR: "Every matchup (%)"}
_USUAL_REACH = 0.1


def measure_titles(game: Game, in_use: Iterable[str]) -> dict[str, str]:
    """A title of its own for each measure's text. One that the game lacks stands as it is."""
    texts = [share.text for share in shares_of(game.info)]
    if not why_no_classes(game):
        texts += [*_EVERY, *(f"{MATCHUP}{name}" for name in game.spec.names("players"))]
    metrics = [metric.name for metric in game.info.metrics]
    texts += [*metrics, *(f"{name}:{p}" for name in metrics for p in _LISTED_PERCENTILES)]
    titles: dict[str, str] = {}
    for text in dict.fromkeys([*texts, *in_use]):
        title = _EVERY.get(text, text)
        if text not in _EVERY and (measure := _measure(game, text)):
            title = f"{measure.title} (%)" if measure.is_share else measure.title
        titles[text] = f"{title} · {text}" if title in titles.values() else title
    return titles


def is_share(game: Game, text: str) -> bool:
    measure = _measure(game, text)
    return measure.is_share if measure else text.startswith(MATCHUP)


def usual_targets(game: Game, measure: Measure, runner: Runner) -> Targets:
    """Something to start from: an even win rate, or else about what the game gives now."""
    game = game.with_bot(game.info.default_bot)
    if measure.is_win_rate:
        return Targets((Target(0.4, 0.6, game.bot),))
    tally: Any = Sampling(measure)
    [sample] = runner.run([Task((game,), Seeds.sample(default_curve_games(game)), tally)])
    now = sample.measured().estimate
    reach = _USUAL_REACH if measure.is_share else _USUAL_REACH * abs(now) or 1
    low, high = (float(f"{end:.2g}") for end in (now - reach, now + reach))
    if measure.is_share:
        low, high = max(round(low, 2), 0), min(round(high, 2), 1)
    return Targets((Target(low, high, game.bot, metric=measure.text),))


def _measure(game: Game, text: str) -> Measure | None:
    try:
        if text.startswith(MATCHUP):
            return class_shares(game, text)[0].measure
        return Measure.of(game, text)
    except InputError:
        return None
