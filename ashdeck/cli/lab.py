"""`ashdeck lab`: list a game's studies, or run one."""

from typing import TYPE_CHECKING, Annotated

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.layouts import print_answer
from ashdeck.cli.output import print_json, print_table
from ashdeck.core.errors import InputError
from ashdeck.core.shell import quoted
from ashdeck.core.wording import assignments
from ashdeck.studies.registry import studies_of, study_named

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
    *,
    tuning: shared.Tuning,
    sample: shared.Sample,
    workers: shared.Workers,
    json: shared.JsonOption = False,
) -> None:
    """Run one of a game's own studies, which say why its win rate is what it is."""
    loaded = tuning.load(game)
    if study is None:
        if option:
            raise InputError(f"--option needs a study. List them with: ashdeck lab {quoted(game)}")
        _list_studies(loaded, json)
        return
    chosen, seeds = study_named(loaded, study), sample.chosen()
    options = chosen.settled(loaded, assignments(option or (), "--option", form="NAME=VALUE"))
    with workers.running() as runner:
        answer = chosen.ask(loaded, **options, games=seeds, runner=runner)
    print_answer(answer, as_json=json)


def _list_studies(game: "Game", json: bool) -> None:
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
