"""A rule sheet as an xlsx workbook that loads again."""

import re

from ashdeck.core.errors import InputError, shown
from ashdeck.exports.spreadsheets import CellValue, SheetCells, xlsx_of_cells
from ashdeck.sheets.examples import example
from ashdeck.sheets.limits import MAX_TITLE_LENGTH
from ashdeck.sheets.workbook.sheet import RuleSheet

_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,14}")
_DECIMAL = re.compile(r"-?[0-9]+\.[0-9]*[1-9]")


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
                [[_stored(text) for text in row] for row in rows],
                headers.get(title),
                [(c.row, c.column, c.text) for c in sheet.comments if c.sheet == title],
            )
            for title, rows in sheet.worksheets.items()
        }
    )


def template_workbook(name: str = "boss-fight") -> bytes:
    """One of the examples, to start from."""
    return rule_workbook(example(name).sheet())


def _stored(text: str) -> CellValue:
    """A number only where it reads back as the same text, which 1.50 and 007 do not."""
    if _WHOLE.fullmatch(text):
        return int(text)
    if _DECIMAL.fullmatch(text) and f"{float(text):.15g}" == text:
        return float(text)
    return text.replace("\0", "\ufffd")
