"""Prints `ashdeck blunders`, with the link that opens each decision in Replay."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from ashdeck.cli.output import print_findings, printable, warn
from ashdeck.core.findings import ReplayLink
from ashdeck.core.shell import file_word, shell_line
from ashdeck.genres.registry import GENRES
from ashdeck.studies.play.blunders_result import Blunders
from ashdeck.studies.play.caveats import caveats_of
from ashdeck.workspace.links import short_fields

_USUAL_ADDRESS = "http://127.0.0.1:8501"


def print_blunders(result: Blunders) -> None:
    findings = result.findings()
    table = findings.table
    table = None if table is None else table.map(lambda cell: printable(str(cell)))
    print_findings(
        replace(findings, sentence=printable(findings.sentence), table=table, notes=(), warnings=())
    )
    if findings.replays:
        print(f"\nTo open a decision, start the dashboard with: {_dashboard(result)}")
    for link in map(result.link, result.moments):
        print(f"{printable(link.label)}\n  {_USUAL_ADDRESS}{_address(result, link)}")
    notes = (note for note in findings.notes if note not in caveats_of(result.game))  # those follow
    print("", *map(printable, notes), sep="\n")
    warn(map(printable, findings.warnings))


def blunders_document(result: Blunders) -> dict[str, Any]:
    document: dict[str, Any] = result.to_document() | {"dashboard": _dashboard(result)}
    for told, blunder in zip(document["worst"], result.moments, strict=True):
        told["link"] = _address(result, result.link(blunder))
    return document


def _dashboard(result: Blunders) -> str:
    source = result.game.source
    return shell_line(["ashdeck", "dashboard", *([] if source in GENRES else [file_word(source)])])


def _address(result: Blunders, link: ReplayLink) -> str:
    moment = {"replay.seed": link.seed, "replay.step": link.step, **link.settings}
    return f"/replay?{urlencode(short_fields(result.game) | moment)}"
