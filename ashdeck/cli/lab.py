"""`ashdeck lab`: list a game's studies, or run one."""

from typing import TYPE_CHECKING, Annotated

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.output import exit_if_games_failed, print_findings, print_json, print_table
from ashdeck.core.errors import InputError
from ashdeck.core.shell import quoted
from ashdeck.core.wording import assignments

if TYPE_CHECKING:
    from ashdeck.core.game import Game


def lab(
    game: shared.GameArgument,
    study: Annotated[
        str | None, typer.Argument(metavar="STUDY", help="Leave it out to list them.")
    ] = None,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=VALUE", help="Set an option of the study. Repeatable."),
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
    """Run one of a game's own studies, which say why its win rate is what it is."""
    from ashdeck.labs.registry import study_named

    loaded = shared.load_game(game, values, preset, bot)
    if study is None:
        if option:
            raise InputError(f"--option needs a study. List them with: ashdeck lab {quoted(game)}")
        _list_studies(loaded, json)
        return
    chosen, sample = study_named(loaded, study), shared.sample(games, seeds)
    options = chosen.settled(loaded, assignments(option or (), "--option", form="NAME=VALUE"))
    with shared.running(workers, scheduler) as runner:
        result = chosen.run(loaded, games=sample, runner=runner, **options)
    findings = result.findings()
    if json:
        told = {key: getattr(findings, key) for key in ("sentence", "figures", "notes", "games")}
        rows = result.to_frame()
        print_json({"study": study, "options": options, **told, "rows": rows, "result": result})
    else:
        print_findings(findings)
    if counts := getattr(result, "counts", None):
        exit_if_games_failed(getattr(counts, "errors", 0), getattr(counts, "failures", ()))


def _list_studies(game: "Game", json: bool) -> None:
    from ashdeck.labs.registry import studies_of

    studies = studies_of(game)
    defaults = {name: study.settled(game, {}) for name, study in studies.items()}
    if json:
        questions = {name: study.question for name, study in studies.items()}
        print_json({"studies": list(studies), "questions": questions, "options": defaults})
        return
    print_table(
        ["Study", "Question", "Options, with their defaults"],
        [
            (name, study.question, ", ".join(f"{k}={v}" for k, v in defaults[name].items()))
            for name, study in studies.items()
        ],
    )
