"""A rule sheet as an xlsx workbook that loads again."""

import re
from decimal import Decimal

from ashdeck.core.errors import InputError, shown
from ashdeck.exports.spreadsheets import CellValue, SheetCells, xlsx_of_cells
from ashdeck.sheets.examples import example
from ashdeck.sheets.language.tables import ROW_NAMES
from ashdeck.sheets.limits import MAX_TITLE_LENGTH
from ashdeck.sheets.workbook.editing import with_worksheet
from ashdeck.sheets.workbook.headings import COLUMNS
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.sheets.workbook.spreadsheet_cells import has_fractions
from ashdeck.tables.grid import Percent

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_DECIMAL = re.compile(r"-?(0|[1-9][0-9]{0,30})(\.[0-9]{1,30})?([eE][-+]?[0-9]{1,3})?")
_OPTIONAL_SHEETS = {
    "piles": (
        "Optional: decks, hands and groups of enemies.",
        "Under of goes a table's name, and under start the copies of each of its rows.",
        "Rules then say shuffle(deck) or deal(deck, hand, 5).",
    ),
    "formulas": (
        "Optional: formulas to use by name, such as hurt for hp < heroHp * 50%.",
        "The dashboard's Rules page lists every form, with an example.",
    ),
}


def rule_workbook(sheet: RuleSheet) -> bytes:
    """Every cell at its address. What is not a number is text, and never an Excel formula."""
    taken = {"history"}  # Excel keeps this one for itself
    for name in sheet.worksheets:
        # The writer would rename such a sheet, and the look-ups would then miss it.
        if len(name) > MAX_TITLE_LENGTH or name.lower() in taken:
            raise InputError(
                f"Excel cannot have a sheet called {shown(name)}. Give that table a name of at "
                f"most {MAX_TITLE_LENGTH} characters that differs from History and from the "
                "other sheets by more than letter case."
            )
        taken.add(name.lower())
    headers = {tab.title: tab.header_row - 1 for tab in sheet.tabs.values() if tab.header_row}
    return xlsx_of_cells(
        {
            title: SheetCells(
                _stored_rows(sheet, title),
                headers.get(title),
                [(c.row, c.column, c.text) for c in sheet.comments if c.sheet == title],
                is_for_editing=True,
            )
            for title in sheet.worksheets
        }
    )


def template_workbook(name: str = "boss-fight") -> bytes:
    """One of the examples, to start from, with the optional sheets that it does not use."""
    sheet = example(name).sheet()
    for title, notes in _OPTIONAL_SHEETS.items():
        if title not in sheet.worksheets:
            sheet = with_worksheet(sheet, title, [COLUMNS[title], *([f"# {n}"] for n in notes)])
    return rule_workbook(sheet)


def _stored_rows(sheet: RuleSheet, title: str) -> list[list[CellValue]]:
    rows = [[_stored(text) for text in row] for row in sheet.worksheets[title]]
    tables = [tab for tab in sheet.tables.values() if tab.title == title]
    for tab in tables:
        for column, at in zip(tab.columns, tab.positions, strict=True):
            if column.lower() not in ROW_NAMES and has_fractions(texts := tab.texts(column)):
                # The others keep the column decimal, so 15.0 may come back as 15.
                for (number, _), text in zip(tab.rows, texts, strict=True):
                    if _DECIMAL.fullmatch(text) and _is_exact(text) and float(text).is_integer():
                        rows[number - 1][at] = float(text)
    return rows


def _stored(text: str) -> CellValue:
    """A number only where it reads back as the same text, which 1.50, 1.0 and 007 do not."""
    if _WHOLE.fullmatch(text):
        return int(text)
    digits = text.removesuffix("%")
    if _DECIMAL.fullmatch(digits) and _is_exact(digits):
        if digits != text and str(share := Percent(Decimal(digits).scaleb(-2))) == text:
            return share
        read_back = repr(float(digits)).removesuffix(".0")
        if text in (read_back, read_back.replace("e+", "e")) and not text.lstrip("-").isdecimal():
            return float(text)
    return text.replace("\0", "\ufffd")


def _is_exact(text: str) -> bool:
    """A spreadsheet keeps 15 digits."""
    return Decimal(f"{float(text):.15g}") == Decimal(text)
