"""`ashdeck report`: the standard report, or a live one, without a browser."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.output import exit_if_games_failed, print_json, warn
from ashdeck.core.errors import InputError
from ashdeck.core.files import write_file
from ashdeck.core.params import real_param
from ashdeck.core.wording import and_list
from ashdeck.studies.flags import METRIC

if TYPE_CHECKING:
    from ashdeck.exports.live.question import Question

_LEVEL = real_param("--threshold", "Threshold", [0.5])


def _for_live(*flags: str, **option: Any) -> Any:
    return typer.Option(*flags, rich_help_panel="A live report", **option)


def report(
    game: shared.GameArgument,
    output: Annotated[Path, shared.output_file("An HTML file.")],
    title: Annotated[str | None, typer.Option(help="Default: the game's title.")] = None,
    metric: Annotated[str | None, typer.Option(metavar="NAME", help=METRIC.help)] = None,
    *,
    live: Annotated[
        bool, _for_live("--live", help="Write a report whose sliders play the game.")
    ] = False,
    slider: Annotated[
        list[str] | None,
        _for_live(metavar="PATH", help="A slider; the first is the curve's. Repeatable."),
    ] = None,
    note: Annotated[str | None, _for_live(metavar="TEXT", help="Shown under the title.")] = None,
    threshold: Annotated[
        str | None, _for_live(metavar="LEVEL", help="Where the boundary lies. Default: 50%.")
    ] = None,
    tuning: shared.Tuning,
    sample: shared.Sample,
    workers: shared.Workers,
    json: shared.JsonOption = False,
) -> None:
    """Write one HTML file with the win rate, the boundary and what matters most."""
    for flag, given in ("--slider", slider), ("--note", note), ("--threshold", threshold):
        if given is not None and not live:
            raise InputError(f"{flag} is for a live report. Add --live, or leave it out.")
    loaded, seeds = tuning.load(game), sample.chosen()
    shared.check_output(output, loaded)
    if live:
        from ashdeck.exports.live.question import Question

        level = None if threshold is None else _LEVEL.to_stored(threshold)
        question = Question.of(loaded, slider, games=seeds, metric=metric, threshold=level)
        _write_live(question, output, workers, title=title or "", note=note or "", json=json)
        return

    from ashdeck.exports.report import report_html
    from ashdeck.exports.standard_report import standard_report

    with workers.running() as runner:
        made = standard_report(loaded, games=seeds, metric=metric, runner=runner)
    shared.check_output(output, loaded)  # by now a plug-in may have read more files
    write_file(output, report_html(title or made.title, made.pins).encode(errors="replace"))
    if json:
        print_json({"output": output} | made.to_document())
    else:
        print(*made.sentences, f"\nWrote {output}.", sep="\n")
    warn(made.notes)
    exit_if_games_failed(made)


def _write_live(
    question: "Question", output: Path, workers: shared.Workers, *, json: bool, **words: str
) -> None:
    from rich.console import Console

    from ashdeck.exports.live.page import COMPILING, live_html

    with workers.running() as runner:
        answer = question.answer(runner)
    with Console(stderr=True).status(COMPILING):
        page = live_html(question, answer, **words)
    write_file(output, page.encode(errors="replace"))
    if json:
        print_json({"output": output, "findings": [answer["sentence"]], "sliders": question.paths})
    else:
        print(
            f"{answer['sentence']}\n\nWrote {output}, with sliders for {and_list(question.paths)}."
        )
    warn(answer["notes"])
