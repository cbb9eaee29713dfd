"""`ashdeck solve`, `ashdeck sensitivity` and `ashdeck audit`."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.output import exit_if_games_failed, print_findings, print_json, warn
from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import fraction

if TYPE_CHECKING:
    from ashdeck.studies.balance.audit import Audit
    from ashdeck.studies.balance.sensitivity import Sensitivity
    from ashdeck.studies.balance.solution import Solution


def solve(
    game: shared.GameArgument,
    target: Annotated[str, typer.Option(metavar="RATE", help="The win rate, or mean, to reach.")],
    axis: Annotated[
        str | None, typer.Option(metavar="PATH=LOW:HIGH[:STEP]", help="Default: the main slider.")
    ] = None,
    tolerance: Annotated[
        str | None,
        typer.Option(
            metavar="RATE", help="Default: 0.02, less near 0% and 100%; 2% of a metric's target."
        ),
    ] = None,
    metric: Annotated[
        str | None, typer.Option(metavar="NAME", help="Aim this metric's mean, in its own units.")
    ] = None,
    values: shared.SetOption = None,
    preset: shared.PresetOption = None,
    bot: shared.BotOption = None,
    games: shared.GamesOption = None,
    seeds: shared.SeedsOption = None,
    workers: shared.WorkersOption = None,
    scheduler: shared.SchedulerOption = None,
    json: shared.JsonOption = False,
) -> None:
    """Find the value that brings the win rate to a target."""
    from ashdeck.studies.balance.solve import solve as search

    loaded, read = (
        shared.load_game(game, values, preset, bot),
        _amount if metric else fraction,
    )
    if seeds is not None:
        warn(
            [f"--seeds {seeds} is used for the search only. The answer is checked on fresh seeds."]
        )
    with shared.running(workers, scheduler) as runner:
        found = search(
            loaded,
            axis,
            target=read(target, "--target"),
            tolerance=None if tolerance is None else read(tolerance, "--tolerance"),
            metric=metric,
            games=shared.sample(games, seeds),
            runner=runner,
        )
    key = "mean" if metric else "rate"
    nearest, *neighbours = (
        {"value": at.value, key: at.estimate, "low": at.low, "high": at.high, "games": at.games}
        for at in (found.nearest, *found.neighbours)
    )
    about = {"path": found.path, "fits": found.fits, "tolerance": found.tolerance}
    _finish(found, json, {**about, **nearest, "neighbours": neighbours, "notes": found.left_out})


def sensitivity(
    game: shared.GameArgument,
    share: Annotated[str, typer.Option(metavar="RATE", help="How far to move each value.")] = "10%",
    values: shared.SetOption = None,
    preset: shared.PresetOption = None,
    bot: shared.BotOption = None,
    games: shared.GamesOption = None,
    seeds: shared.SeedsOption = None,
    workers: shared.WorkersOption = None,
    scheduler: shared.SchedulerOption = None,
    json: shared.JsonOption = False,
) -> None:
    """Rank every parameter and table cell by its effect on the win rate."""
    from ashdeck.studies.balance.sensitivity import sensitivity as nudge

    loaded, size = shared.load_game(game, values, preset, bot), fraction(share, "--share")
    with shared.running(workers, scheduler) as runner:
        found = nudge(loaded, share=size, games=shared.sample(games, seeds), runner=runner)
    document = {"rate": found.win_rate.rate, "nudges": found.nudges, "notes": found.left_out}
    _finish(found, json, document)


def audit(
    game: shared.GameArgument,
    table: Annotated[
        str | None, typer.Argument(metavar="TABLE", help="Default: cards, towers or units.")
    ] = None,
    values: shared.SetOption = None,
    preset: shared.PresetOption = None,
    bot: shared.BotOption = None,
    games: shared.GamesOption = None,
    seeds: shared.SeedsOption = None,
    workers: shared.WorkersOption = None,
    scheduler: shared.SchedulerOption = None,
    json: shared.JsonOption = False,
) -> None:
    """Remove each card, tower or unit in turn, and rank what it is worth."""
    from ashdeck.studies.balance.audit import audit as remove

    loaded = shared.load_game(game, values, preset, bot)
    with shared.running(workers, scheduler) as runner:
        found = remove(loaded, table, games=shared.sample(games, seeds), runner=runner)
    keys = "table", "ranking", "other_bots", "warning", "kept"
    _finish(found, json, {"rate": found.win_rate.rate} | {key: getattr(found, key) for key in keys})


def _finish(found: "Solution | Sensitivity | Audit", json: bool, document: dict[str, Any]) -> None:
    if json:
        print_json(document)
    else:
        print_findings(found.findings())
    exit_if_games_failed(found.counts.errors, found.counts.failures)


def _amount(text: str, option: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise InputError(
            f"{option} is {shown(text)}. Give a number in the metric's units."
        ) from None
