"""Writes a game's values into the cells of its sheet, and leaves every other cell as it is."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ashdeck.core.round_numbers import Percentage
from ashdeck.core.spec import Row
from ashdeck.sheets.documents import NEWEST_VERSION, decimal_text
from ashdeck.sheets.language.tables import ROW_NAMES, name_column, row_names
from ashdeck.sheets.workbook import editing
from ashdeck.sheets.workbook.layout import Tab
from ashdeck.sheets.workbook.lookalikes import normalised
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.sheets.workbook.spreadsheet_cells import has_fractions
from ashdeck.tables.grid import Percent


def with_value(sheet: RuleSheet, name: str, value: Any, *, usual_tab: str) -> RuleSheet:
    """In the row that names it, under params or about, or else in a new row."""

    def names_it(kind: str, text: str) -> bool:
        plain = re.sub(r"[\s_]", "", text).lower()
        return (
            normalised(text) == name if kind == "params" else plain == name.lower().replace(" ", "")
        )

    if isinstance(value, float) and value.is_integer():
        sheet = _with_version(sheet)
    for kind in ("params", "about") if name != "spec_version" else ("about",):
        tab = sheet.tabs[kind]
        for number, texts in tab.rows:
            if names_it(kind, texts[tab.columns.index("name")]):
                rows = list(editing.cells_of(sheet, tab.title))
                rows[number - 1] = _filled(rows[number - 1], tab, {"value": value})
                return editing.with_worksheet(sheet, tab.title, rows)
    tab = sheet.tabs[usual_tab]
    added = _filled((), tab, {"name": name, "value": value})
    return editing.with_worksheet(sheet, tab.title, [*editing.cells_of(sheet, tab.title), added])


def with_rows(
    sheet: RuleSheet, table: str, before: Sequence[Row], after: Sequence[Row]
) -> RuleSheet:
    """A row takes its notes along, and the lines between the rows stay where they are.

    `before` is what the sheet holds. Both give every column, with None for an empty cell.
    """
    tab = sheet.tables[table]
    rows = list(sheet.worksheets[tab.title])
    written, names = {row["name"]: row for row in before}, [row["name"] for row in after]
    any_case = not all(map(str.isdecimal, written))  # a table of things may be headed Name
    typed = row_names(tab.cells(), any_case=any_case)
    places = dict(zip(typed, (number - 1 for number, _ in tab.rows), strict=True))
    naming = name_column(tab.cells(), any_case=any_case) if tab.rows else None
    naming = naming or next((c for c in ROW_NAMES if c in tab.columns), None)
    if naming is None and not all(map(str.isdecimal, names)) and tab.header_row:
        headings = tab.header_row - 1
        naming, width = "name", max(map(len, rows))
        tab = replace(tab, columns=(*tab.columns, "name"), positions=(*tab.positions, width))
        rows[headings] = _filled(rows[headings], tab, {"name": "name"})
        written = {name: {**row, "name": None} for name, row in written.items()}
    fractional = {c for c in tab.columns if has_fractions(str(row.get(c) or "") for row in after)}
    tuned = []
    for row in after:
        place, was = places.get(row["name"]), written.get(row["name"], {})
        cells = {
            naming if column == "name" else column: _plain(value, column in fractional)
            for column, value in row.items()
            if place is None or value != was.get(column)
        }
        tuned.append(_filled(() if place is None else rows[place], tab, cells))
    slots = [place for name, place in places.items() if name in written or name in names]
    for place, cells_of_row in zip(slots, tuned, strict=False):
        rows[place] = cells_of_row
    for place in reversed(slots[len(tuned) :]):
        del rows[place]
    end = slots[-1] + 1 if slots else len(rows)
    rows[end:end] = tuned[len(slots) :]
    sheet = editing.with_worksheet(sheet, tab.title, rows)
    for column in {c for row in after for c, v in row.items() if isinstance(v, float)} - fractional:
        sheet = _kept_decimal(sheet, table, column)
    return sheet


def _kept_decimal(sheet: RuleSheet, table: str, column: str) -> RuleSheet:
    """A column whose last fraction was tuned away needs a point in one of its cells."""
    tab = sheet.tables[table]
    texts = tab.texts(column) if column in tab.columns else []
    if texts and all(re.fullmatch(r"(-?\d+)?", text) for text in texts):
        address = tab.cell("", tab.columns.index(column), tab.rows[0][0]).address
        sheet = editing.with_cell(sheet, tab.title, address, f"{texts[0] or 0}.0")
    return _with_version(sheet)


def _with_version(sheet: RuleSheet) -> RuleSheet:
    """Without it, a sheet whose only decimal is 2.0 would be read as one of whole numbers."""
    return with_value(sheet, "spec_version", NEWEST_VERSION, usual_tab="about")


def _plain(value: Any, is_among_fractions: bool) -> Any:
    is_whole = type(value) is float and value.is_integer() and abs(value) < 1e15
    return int(value) if is_whole and is_among_fractions else value


def _filled(row: tuple[str, ...], tab: Tab, values: Mapping[Any, Any]) -> tuple[str, ...]:
    cells = dict(enumerate(row))
    for column, at in zip(tab.columns, tab.positions, strict=True):
        if column in values:
            cells[at] = _text(values[column], like=cells.get(at, ""))
    return tuple(cells.get(at, "") for at in range(max(cells, default=-1) + 1))


def _text(value: Any, *, like: str) -> str:
    if not isinstance(value, float):
        return "" if value is None else str(value)
    if like.endswith("%") or isinstance(value, Percentage):
        return str(Percent(value))
    return decimal_text(value)
