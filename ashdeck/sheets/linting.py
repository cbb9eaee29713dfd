"""Everything that can be found wrong with a rule sheet before a study runs."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from ashdeck.sheets.documents import sheet_from_document
from ashdeck.sheets.examples import example
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.findings import Lint
from ashdeck.sheets.language.rulebook import TURN_LIMIT, Rulebook
from ashdeck.sheets.limits import MAX_STEPS
from ashdeck.sheets.lint.reach import reach_findings
from ashdeck.sheets.lint.whole_sheet import checked_sheet
from ashdeck.sheets.loading import sheet_from_file
from ashdeck.sheets.simulator import RuleSimulator
from ashdeck.sheets.workbook.sheet import RuleSheet

TRIAL_GAMES = 200
_TRIAL_RULE_TESTS = 200_000_000
"""Fewer trial games are played where they could test more rules than this."""
_TRIAL_STEPS = 2 * MAX_STEPS
"""Or where they take more steps than this, which is looked at after each batch."""
_TRIAL_BATCH_ENDS = 1, 2, 4, 8, 16, 32, 64, 128


def lint(sheet: str | Path | Mapping[str, Any]) -> Lint:
    """Every mistake in a rule sheet, each with its cell and a remedy.

    Args:
        sheet: A path, an example's name, or a spec as a dict.

    >>> import ashdeck
    >>> rule = {"trigger": "turn", "condition": "luck > 3", "effect": "win"}
    >>> print(ashdeck.lint({"spec_version": 1, "game": "rules", "rules": [rule]}).errors[0])
    rules!B2: There is no variable 'luck'. Add it to params or state. ...
    """
    if isinstance(sheet, str | Path):
        return lint_sheet(named_sheet(Path(sheet)))
    return lint_sheet(sheet_from_document(dict(sheet)))


def named_sheet(path: Path) -> RuleSheet:
    """The sheet in a file, or the example that a bare name stands for."""
    is_bare_name = not path.suffix and len(path.parts) == 1 and not path.is_file()
    return example(path.name).sheet() if is_bare_name else sheet_from_file(path)


def lint_sheet(sheet: RuleSheet, *, trial: bool = True) -> Lint:
    """Never raises. With `trial`, each bot also plays a few games, to bring out run-time errors."""
    book, found = checked_sheet(sheet)
    if book is None:
        return found
    failures = [error.finding for error in trial_errors(book)] if trial else []
    failed_cells = {(finding.sheet, finding.cell) for finding in failures}
    doubts = [f for f in reach_findings(book, book.spec) if (f.sheet, f.cell) not in failed_cells]
    return Lint.of([*found.findings, *failures, *doubts])


def trial_errors(book: Rulebook) -> Iterator[RuleError]:
    """The first that each bot meets in a few games, but one for each cell."""
    simulator, spec = RuleSimulator(book), replace(book.spec, bot_values={})  # search is too slow
    bots = simulator.info.bots
    affordable = _TRIAL_RULE_TESTS // (book.spec.params[TURN_LIMIT] * len(book.rules) * len(bots))
    seeds = np.arange(1, max(1, min(TRIAL_GAMES, affordable)) + 1)
    cells, left = set(), _TRIAL_STEPS
    for done, bot in enumerate(bots):
        for_later_bots = left - left // (len(bots) - done)
        try:
            for some in np.split(seeds, _TRIAL_BATCH_ENDS):
                if len(some) and left > for_later_bots:
                    left -= simulator.trial_steps(spec, bot, some)
        except RuleError as error:
            left -= MAX_STEPS * error.is_endless
            if (cell := (error.finding.sheet, error.finding.cell)) not in cells:
                cells.add(cell)
                yield error
