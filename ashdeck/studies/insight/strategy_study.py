"""The strategies study that every game has: its bots on the same seeds, and a duel of two."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from ashdeck.core.game import Game
from ashdeck.core.info import SKILL_LEVELS
from ashdeck.core.params import Choice, Number
from ashdeck.core.round_numbers import exact
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.insight.duels import duel_points, play_duel
from ashdeck.studies.insight.strategies import score_matrix, slowest
from ashdeck.studies.insight.strategy_results import Strategies
from ashdeck.studies.study import Option, Study
from ashdeck.studies.tuning.axis import Axis, amount_paths, slider_range
from ashdeck.studies.tuning.notches import as_value, step_size


@dataclass(frozen=True, kw_only=True)
class Defaults:
    """What a genre's strategies study opens on, where it differs from the general choice."""

    groups: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """Named sets of bots. The first is the one compared by default."""
    rivals: tuple[str, str] | None = None
    axis: Axis | str | None = None


def strategies_study(defaults: Defaults) -> Study:
    return Study(
        "strategies",
        "Strategies",
        "Which way of playing does best, and where does that change?",
        partial(_run, defaults),
        partial(_options, defaults),
        partial(_range_options, defaults),
    )


def _groups(defaults: Defaults, game: Game) -> dict[str, tuple[str, ...]]:
    groups = {**defaults.groups, "all": tuple(game.bots)}
    if set(SKILL_LEVELS) < set(game.bots):
        groups["skill levels"] = SKILL_LEVELS
    return groups


def _options(defaults: Defaults, game: Game) -> tuple[Option, ...]:
    groups, bots, paths = (
        tuple(_groups(defaults, game)),
        tuple(game.bots),
        tuple(amount_paths(game)),
    )
    options = [Choice("bots", "Compare", options=groups, default=groups[0])] * (len(groups) > 1)
    if len(bots) > 1 and paths:
        usual = ("expert", "skilled") if set(SKILL_LEVELS) <= set(bots) else bots[:2]
        first, second = defaults.rivals or usual
        along = Axis.of(game, defaults.axis).path
        bots += () if game.bot in bots else (game.bot,)
        options += [
            Choice("first", "This bot", options=bots, default=first),
            Choice("second", "Against", options=bots, default=second),
            Choice("along", "Along", options=paths, default=along),
        ]
    return tuple(options)


def _range_options(defaults: Defaults, game: Game, path: str) -> tuple[Option, ...]:
    param, (low, high) = game.param(path), slider_range(game, path)
    if isinstance(defaults.axis, Axis) and defaults.axis.path == path:
        low, high = param.to_stored(defaults.axis.low), param.to_stored(defaults.axis.high)
    return (
        replace(param, name="low", label="From", default=low, help=""),
        replace(param, name="high", label="To", default=high, help=""),
    )


def _run(
    defaults: Defaults,
    game: Game,
    *,
    games: int | Seeds | None = None,
    runner: Runner | None = None,
    bots: str = "all",
    first: str = "",
    second: str = "",
    along: str | None = None,
    low: Number = 0,
    high: Number = 0,
) -> Strategies:
    matrix = score_matrix(game, _groups(defaults, game)[bots], games=games, runner=runner)
    if game.bot not in game.bots:
        left_out = f"The ranking is of the game's own bots, and leaves out {game.bot}."
        matrix = replace(matrix, notes=(*matrix.notes, left_out))
    score_help = next((m.help for m in game.info.metrics if m.name == game.info.score), "")
    if along is None:
        return Strategies(matrix, None, None, None, score_help)
    param = game.param(along)
    steps = (exact(high) - exact(low)) // step_size(param)
    stride = max(1, -(-steps // (duel_points(slowest(game, (first, second))) - 1)))
    axis = Axis(along, low, high, as_value(param, stride * step_size(param)))
    swept = play_duel(game, first, second, axis, close_gaps=True, games=games, runner=runner)
    return Strategies(matrix, swept, param.caption, game.value(along), score_help)


STRATEGIES = strategies_study(Defaults())
