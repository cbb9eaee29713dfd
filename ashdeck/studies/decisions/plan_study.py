"""The plan as one study: from a typed baseline, or from a pilot."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ashdeck.core.errors import InputError
from ashdeck.studies.decisions.number_plan import NumberPlan
from ashdeck.studies.decisions.pilot import pilot
from ashdeck.studies.decisions.plan import POWER, RATIO, Plan, plan_test
from ashdeck.studies.flags import CONFIDENCE, DELTA, METRIC, Flag
from ashdeck.studies.study import Study

if TYPE_CHECKING:
    from ashdeck.core.game import Game
    from ashdeck.engine.runner import Runner
    from ashdeck.engine.seeds import Seeds


def _plan(
    game: "Game | None",
    *,
    baseline: float | None,
    metric: str | None = None,
    confidence: float,
    per_day: float | None,
    have: int | None,
    games: "Seeds | None",
    runner: "Runner | None" = None,
    **options: Any,
) -> Plan | NumberPlan:
    played: dict[str, Any] = {"games": games, "confidence": confidence, "runner": runner}
    start = pilot(game, metric=metric, **played) if game else baseline
    plan = plan_test(start, confidence=confidence, players_per_day=per_day, **options)
    return plan if have is None else plan.at(games=have)


def _review(typed: Mapping[str, Any]) -> list[str]:
    sources = sum(typed[name] is not None for name in ("baseline", "pilot"))
    if sources > 1 or (not sources and typed["sd"] is None):
        raise InputError(
            "Give one of --baseline, such as --baseline 40%, and --pilot GAME. For a number such "
            "as revenue, give its standard deviation as --sd."
        )
    if typed["pilot"] is None and typed["metric"]:
        raise InputError("--metric is for a --pilot. For a number that you know, give its --sd.")
    for_a_pilot = "values", "preset", "bot", "games", "seeds"
    if typed["pilot"] is None and any(typed[name] for name in for_a_pilot):
        raise InputError(
            "--set, --preset, --bot, -n and --seeds are for a --pilot. To ask what a number of "
            "games can detect, use --have."
        )
    return []


PLAN = Study(
    "plan",
    "Plan",
    "How many games does a test need?",
    _plan,
    about=Flag("pilot", "game", "Measure the baseline by playing this game.", metavar="GAME"),
    flags=(
        Flag("baseline", "measure", "A's rate today; with --sd, its mean."),
        Flag("sd", "number", "Test a number with this standard deviation.", means_number=True),
        METRIC,
        replace(DELTA, help=f"{DELTA.help} Negative for a fall."),
        POWER,
        CONFIDENCE,
        RATIO,
        Flag("flip_share", "rate", "The share of shared seeds that flip."),
        Flag("paired_sd", "number", "The standard deviation of B minus A on shared seeds."),
        Flag("per_day", "number", "Players a day, over both arms."),
        Flag("have", "whole", "Ask what this many games in A can detect.", metavar="GAMES"),
    ),
    review=_review,
    on_page={"baseline": 0.5, "per_day": 100},
)
