"""How the Balance page lays out a study's answer."""

from dataclasses import replace
from functools import partial
from typing import Any

from ashdeck.exports.images import footer
from ashdeck.studies.study import Answer
from ashdeck.ui import cards
from ashdeck.workspace.answer_commands import of_answer


def show(answer: Answer, *, note: str | None = None, **layout: Any) -> None:
    findings = answer.result.findings()
    if note:
        findings = replace(findings, notes=(*findings.notes, note))
    played_by, line = getattr(answer.result, "played_by", ""), partial(of_answer, answer)
    source = footer(answer.about[0], findings.games, played_by=played_by)
    cards.show_findings(findings, key=answer.study.name, footer=source, command=line, **layout)
