"""Everything that can be found wrong with a rule sheet before a study runs."""

from collections.abc import Iterator

import numpy as np

from ashdeck.sheets.findings import Finding, Lint
from ashdeck.sheets.language.rulebook import TURN_LIMIT, Rulebook
from ashdeck.sheets.lint.checks import checked_sheet
from ashdeck.sheets.lint.reach import reach_findings
from ashdeck.sheets.match import RuleError
from ashdeck.sheets.simulator import RuleSimulator
from ashdeck.sheets.workbook.sheet import RuleSheet

TRIAL_GAMES = 200
_TRIAL_RULE_TESTS = 200_000_000
"""Fewer trial games are played where they could test more rules than this."""


def lint(sheet: RuleSheet, *, trial: bool = True) -> Lint:
    """Never raises. With `trial`, each bot also plays a few games, to bring out run-time errors."""
    book, found = checked_sheet(sheet)
    if book is None:
        return found
    failures = list(_trial_findings(book)) if trial else []
    failed_cells = {(finding.sheet, finding.cell) for finding in failures}
    doubts = [f for f in reach_findings(book, book.spec) if (f.sheet, f.cell) not in failed_cells]
    return Lint.of([*found.findings, *failures, *doubts])


def _trial_findings(book: Rulebook) -> Iterator[Finding]:
    simulator = RuleSimulator(book)
    bots = simulator.info.bots
    affordable = _TRIAL_RULE_TESTS // (book.spec.params[TURN_LIMIT] * len(book.rules) * len(bots))
    seeds = np.arange(1, max(1, min(TRIAL_GAMES, affordable)) + 1)
    cells = set()
    for bot in bots:
        try:
            simulator.batch(book.spec, bot, seeds, traced=True)
        except RuleError as error:
            if (cell := (error.finding.sheet, error.finding.cell)) not in cells:
                cells.add(cell)
                yield error.finding
