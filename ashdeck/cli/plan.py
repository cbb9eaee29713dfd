"""`ashdeck plan`: how many games a test needs."""

from dataclasses import astuple
from typing import Annotated, Any

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.output import exit_if_games_failed, print_json, print_table
from ashdeck.core.errors import InputError
from ashdeck.core.wording import fraction


def _rate(help_text: str) -> Any:
    return typer.Option(metavar="RATE", help=help_text)


def plan(
    baseline: Annotated[str | None, _rate("A's rate today.")] = None,
    delta: Annotated[str, _rate("The smallest change that matters; negative for a fall.")] = "15%",
    power: Annotated[str, _rate("The chance of showing that change, if it is there.")] = "80%",
    confidence: shared.ConfidenceOption = "95%",
    ratio: Annotated[float, typer.Option(help="B's games for each of A's.")] = 1,
    flip_share: Annotated[str | None, _rate("The share of shared seeds that flip.")] = None,
    per_day: Annotated[float | None, typer.Option(help="Players a day, over both arms.")] = None,
    have: Annotated[
        int | None, typer.Option(metavar="GAMES", help="Ask what this many games in A can detect.")
    ] = None,
    pilot: Annotated[
        str | None, typer.Option(metavar="GAME", help="Measure the baseline by playing this game.")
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
    """Work out how many games a test needs, or what a given number can detect."""
    from ashdeck.studies.decisions import plan as study

    if (baseline is None) == (pilot is None):
        raise InputError("Give one of --baseline, such as --baseline 40%, and --pilot GAME.")
    if pilot is None and any((values, preset, bot, games, seeds)):
        raise InputError(
            "--set, --preset, --bot, -n and --seeds are for a --pilot. To ask what a number of "
            "games can detect, use --have."
        )
    request: dict[str, Any] = {
        "delta": fraction(delta, "--delta"),
        "power": fraction(power, "--power"),
        "confidence": fraction(confidence, "--confidence"),
        "flip_share": None if flip_share is None else fraction(flip_share, "--flip-share"),
    }
    measured = None
    if pilot is not None:
        game = shared.load_game(pilot, values, preset, bot)
        with shared.running(workers, scheduler) as runner:
            measured = study.pilot(game, games=shared.sample(games, seeds), runner=runner)
    start = measured or fraction(baseline or "", "--baseline")
    result = study.plan_test(start, ratio=ratio, players_per_day=per_day, **request)
    if have is not None:
        result = result.at(games=have)
    if json:
        extra = {"paired_days": result.paired_days, "detectable": result.detectable}
        print_json(vars(result.sample) | extra | {"notes": result.notes})
    else:
        print(f"{result}\n")
        print_table(["Design", "Size", ""], [astuple(row) for row in result.figures()])
        print("", *[result.detectable.sentence] * (have is not None), *result.notes, sep="\n")
    if measured:
        exit_if_games_failed(measured.errors, measured.failures)
