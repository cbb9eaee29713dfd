"""Tells a standard sheet under a wrong title, such as parms or Sheet1, from a look-up table."""

from collections.abc import Mapping
from dataclasses import replace

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import Cell, Finding
from ashdeck.sheets.language.reading import read_sheet
from ashdeck.sheets.language.rulebook import Rulebook
from ashdeck.sheets.language.tables import LOOK_UP
from ashdeck.sheets.limits import MAX_ROWS
from ashdeck.sheets.workbook.headings import COLUMNS, headings_known, misspelt_title
from ashdeck.sheets.workbook.layout import content_lines
from ashdeck.sheets.workbook.lookalikes import normalised
from ashdeck.sheets.workbook.sheet import RuleSheet


def read_with_titles_checked(sheet: RuleSheet) -> tuple[Rulebook | None, list[Finding]]:
    """As `read_sheet`, but a wrong title is the error, in place of all those that follow from it.

    A title that causes no error is a warning, since the sheet runs without that worksheet.
    """
    book, findings = read_sheet(sheet)
    guesses = _guesses(sheet)
    needed = _needed(sheet, guesses) if guesses and _errors(findings) else {}
    if needed:
        book, findings = read_sheet(replace(sheet, taken_as=needed))
    named = []
    for title, kind in guesses.items():
        cell = Cell("", title, "A1")
        message = f"Sheet {shown(title)} is not read as the {kind} sheet, because of its name."
        if title in needed:
            named.append(cell.error(message, f"Rename it to {kind}."))
        elif misspelt_title(kind, title) and (kind == "invariant" or _fit(sheet, title, kind)):
            named.append(cell.warning(message, f"If it is that sheet, rename it to {kind}."))
            findings = [f for f in findings if f.sheet != title or f.severity == "error"]
    return book, named + findings


def _guesses(sheet: RuleSheet) -> dict[str, str]:
    """For each standard tab without rows, the table that is most like it and is not looked up."""
    missing = [kind for kind in COLUMNS if not sheet.tabs[kind].rows]
    if not missing or not sheet.tables:
        return {}
    typed = " ".join(text for rows in sheet.worksheets.values() for row in rows for text in row)
    looked_up = {table for table, _ in LOOK_UP.findall(normalised(typed))}
    likeness = {
        (tab.title, kind): (misspelt_title(kind, tab.title), _fit(sheet, tab.title, kind))
        for name, tab in sheet.tables.items()
        if name not in looked_up
        for kind in missing
        if kind == "rules" or len(tab.rows) <= MAX_ROWS
    }
    guesses: dict[str, str] = {}
    for title, kind in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if any(likeness[title, kind]) and title not in guesses and kind not in guesses.values():
            guesses[title] = kind
    return guesses


def _fit(sheet: RuleSheet, title: str, kind: str) -> int:
    return headings_known(kind, [row for _, row in content_lines(sheet.worksheets[title])])


def _needed(sheet: RuleSheet, guesses: Mapping[str, str]) -> dict[str, str]:
    """The guesses without which some other worksheet has an error."""

    def errors(taken_as: Mapping[str, str]) -> set[tuple[str, str, str]]:
        return _errors(read_sheet(replace(sheet, taken_as=taken_as))[1])

    needed = dict(guesses)
    for title in guesses:
        others = {other: kind for other, kind in needed.items() if other != title}
        if all(place == title for place, _, _ in errors(others) - errors(needed)):
            needed = others
    return needed


def _errors(findings: list[Finding]) -> set[tuple[str, str, str]]:
    return {(f.sheet, f.cell, f.message) for f in findings if f.severity == "error"}
