"""What a spreadsheet puts in a cell that its designer did not type: errors, and percent signs."""

import re
from collections.abc import Iterable

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import Cell, Finding
from ashdeck.sheets.workbook.lookalikes import normalised
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.tables.spreadsheet_formulas import FAILED, UNSAVED, UNSAVED_REMEDY

_FAILED = FAILED | {"#N/A"}


def with_failures_named(sheet: RuleSheet, findings: list[Finding]) -> list[Finding]:
    """A cell whose spreadsheet formula gave no value is told as that, not as a slip of typing."""
    failed = {
        (cell.sheet, cell.address): cell
        for tab in sheet.tabs.values()
        for number, texts in tab.rows
        for cell in (tab.cell(t, at, number) for at, t in enumerate(texts) if t in _FAILED)
    }
    fatal = {(f.sheet, f.cell) for f in findings if f.severity == "error"}
    named = [
        (cell.error if place in fatal else cell.warning)(*_failure(cell.text))
        for place, cell in failed.items()
        if place in fatal or cell.text == UNSAVED
    ]
    told = {(finding.sheet, finding.cell) for finding in named}
    return named + [f for f in findings if (f.sheet, f.cell) not in told]


def _failure(text: str) -> tuple[str, str]:
    if text == UNSAVED:
        return "This cell holds a spreadsheet formula with no saved value.", UNSAVED_REMEDY
    return (
        f"This cell holds the spreadsheet's error {text} in place of a value.",
        "Type what it should hold. In a spreadsheet, do not begin a rule's formula with = or +.",
    )


def has_fractions(texts: Iterable[str]) -> bool:
    """True for a column of numbers that stays decimal if 15.0 is written as 15."""
    try:
        numbers = [float(re.sub("%$", "e-2", text)) for text in texts if text]
    except ValueError:
        return False
    return any(round(number, 6) % 1 or abs(number) >= 1e16 for number in numbers)


def names_beside_100(formulas: Iterable[str]) -> set[str]:
    """Those in a formula such as chance(crit, 100), where 100% is surely not meant as 1."""
    beside = (text for text in formulas if re.search(r"(?<![\w.])100(?![\w%])", text))
    return {name for text in beside for name in re.findall(r"\w+(?:\.\w+)?", text)}


def as_multiple(cell: Cell, *, is_out_of_100: bool) -> tuple[Cell, list[Finding]]:
    """200% as the 2 that a spreadsheet stores. Any other percentage is left to be an error."""
    typed = normalised(cell.text[:20])
    if typed == "0%":
        return cell._replace(text="0"), []
    if is_out_of_100 or not (found := re.fullmatch(r"(-?[1-9]\d*)00%", typed)):
        return cell, []
    message = f"{shown(cell.text)} counts as {found[1]}, as it does in a spreadsheet."
    remedy = f"Write {found[1]}, or {found[1]}00 if it is a number out of 100."
    return cell._replace(text=found[1]), [cell.warning(message, remedy)]
