"""Leads from a sheet's run-time error to the step where it happened."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from ashdeck.core.round_numbers import written
from ashdeck.core.shell import shell_line
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.findings import Finding
from ashdeck.sheets.lint.whole_sheet import checked_sheet
from ashdeck.sheets.linting import named_sheet, trial_errors
from ashdeck.sheets.story import Told
from ashdeck.workspace.loading import load


def way_to_the_step(error: RuleError, source: str) -> str:
    """The sentence that names the command. It is empty if no flags can give that tuning."""
    if error.tuning is None:
        return ""
    changes = replace(load(source), spec=error.tuning[1]).changes()
    words = ["ashdeck", "record", source, "--seed", str(error.seed), "--bot", error.bot]
    for change in changes:
        if change.before is None or change.after is None:
            return ""
        words += ["--set", f"{change.path}={written(change.after)}"]
    return f"To see the game up to that step: {shell_line(words)}"


def ways_to_failed_games(sheet: Path) -> dict[Finding, str]:
    """For those of lint's findings that come from its trial games."""
    book, _ = checked_sheet(named_sheet(sheet))
    errors = trial_errors(book) if book else ()
    return {error.finding: way_to_the_step(error, str(sheet)) for error in errors}


def print_story(title: str, story: Iterable[Told]) -> None:
    print(title)
    for depth, lead, words in story:
        print("  " * (depth + 1) + ": ".join(filter(None, (lead, words))))
