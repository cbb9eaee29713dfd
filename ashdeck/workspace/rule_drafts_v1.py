"""Opens a rule draft of version 1, which held only the rows and columns that were read."""

from typing import Any

from pydantic import BaseModel

from ashdeck.core.documents import parse_model
from ashdeck.core.errors import InputError
from ashdeck.sheets import limits
from ashdeck.sheets.findings import Finding
from ashdeck.sheets.workbook.headings import COLUMNS, OPTIONAL_TABS
from ashdeck.tables.addresses import column_letter

_LOST = "#N/A"
_LAST_ROW = 10 * limits.MAX_TABLE_ROWS


class _Tab(BaseModel):
    title: str
    columns: list[str]
    letters: list[str]
    header_row: int
    rows: list[list[int | str]]
    """Each is its number, then its cells."""


class _DraftV1(BaseModel):
    tabs: dict[str, _Tab]
    notes: list[Finding]


def worksheets_of_version_1(document: dict[str, Any]) -> dict[str, list[list[str]]]:
    """Cells that read as the draft did. An error about cells that it did not save stays one."""
    draft = parse_model(_DraftV1, document)
    if not draft.tabs.keys() >= COLUMNS.keys() - OPTIONAL_TABS.keys():
        raise InputError("A standard tab is missing.")
    errors = [note for note in draft.notes if note.severity == "error"]
    unsaved = {note.sheet for note in errors if note.message.startswith("There is no column")}
    worksheets = {tab.title: _cells(tab, tab.title in unsaved) for tab in draft.tabs.values()}
    for note in errors:  # the second of two sheets with one meaning
        worksheets.setdefault(note.sheet, [["Its cells were not saved. Upload it again."]])
    return worksheets


def _cells(tab: _Tab, lacks_conditions: bool) -> list[list[str]]:
    positions = {column_letter(at): at for at in range(2 * limits.MAX_COLUMNS)}
    try:
        places = [positions[name] for name in tab.letters]
        rows = {int(row[0]): [str(text) for text in row[1:]] for row in tab.rows}
    except (LookupError, ValueError):
        raise InputError("A cell has no address.") from None
    # Without headings, the first row stood where they go.
    shift = int(tab.header_row in rows)
    lines = {tab.header_row: tab.columns} | {n + shift: row for n, row in rows.items()}
    if max(lines) > _LAST_ROW:
        raise InputError("A row is beyond the sheet.")
    cells = []
    for number in range(1, max(lines) + 1):
        row = dict(zip(places, lines.get(number, ()), strict=False))
        for at, column in zip(places, tab.columns, strict=False):
            if lacks_conditions and column == "condition" and row.get(at) == "":
                row[at] = _LOST
        cells.append([row.get(at, "") for at in range(min(limits.MAX_COLUMNS, max(places) + 1))])
    if lacks_conditions:
        cells.append(["# The conditions were not saved. Type them in, or upload the file again."])
    return cells
