"""`ashdeck report`: the standard report, without a browser."""

from pathlib import Path
from typing import Annotated

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.output import exit_if_games_failed, print_json, warn
from ashdeck.core.files import write_file
from ashdeck.studies.flags import METRIC


def report(
    game: shared.GameArgument,
    output: Annotated[Path, shared.output_file("An HTML file.")],
    title: Annotated[str | None, typer.Option(help="Default: the game's title.")] = None,
    metric: Annotated[str | None, typer.Option(metavar="NAME", help=METRIC.help)] = None,
    *,
    tuning: shared.Tuning,
    sample: shared.Sample,
    workers: shared.Workers,
    json: shared.JsonOption = False,
) -> None:
    """Write one HTML file with the win rate, the boundary and what matters most."""
    from ashdeck.exports.report import report_html
    from ashdeck.exports.standard_report import standard_report

    loaded, seeds = tuning.load(game), sample.chosen()
    shared.check_output(output, loaded)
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
