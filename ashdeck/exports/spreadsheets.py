"""Tables as CSV and xlsx files in which users' text is never run as a formula."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ashdeck.core.captions import text_width
from ashdeck.core.errors import InputError, shown
from ashdeck.core.frames import DataFrame
from ashdeck.tables.grid import Percent
from ashdeck.tables.limits import MAX_CELL_LENGTH
from ashdeck.tables.spreadsheet_formulas import guard_formula

CellValue = str | int | float | bool | None

_EXCEL_ROWS = 1_048_576
_EXCEL_COLUMNS = 16_384
_EXCEL_NAME_LENGTH = 31
_EXCEL_EXACT_INTEGER = 10**15
_MEASURED_ROWS = 200
_FROZEN_ROWS = 5
_NARROWEST, _WIDEST = 8, 60
_LINE_HEIGHT, _TALLEST = 15, 409
_SQUARE = 44


class SheetCells(NamedTuple):
    rows: Iterable[list[CellValue]]
    """From A1."""
    header: int | None = 0
    """The position of the row of headings, if there is one."""
    comments: Iterable[tuple[int, int, str]] = ()
    """Each with its cell's row and column."""
    is_for_editing: bool = False
    """Long text then wraps, and text that begins with = stays text when it is typed in."""
    looks: Mapping[tuple[int, int], Mapping[str, object]] = {}
    """XlsxWriter's format of each cell of a board, whose cells are then square."""


def csv_bytes(frame: DataFrame) -> bytes:
    """The frame, without its index, as a CSV file that Excel opens rightly.

    Text that a spreadsheet would run gets an apostrophe in front, which `read_table` removes.
    """
    return csv_of_rows(_rows(frame))


def csv_of_rows(rows: Iterable[list[CellValue]]) -> bytes:
    text = io.StringIO()
    # Quoting all text keeps a ";" inside a cell from being taken for the separator.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow([guard_formula(cell) if isinstance(cell, str) else cell for cell in row])
    # Without the byte order mark Excel assumes the local code page, and garbles Chinese.
    return text.getvalue().encode("utf-8-sig")


def xlsx_bytes(sheets: Mapping[str, DataFrame]) -> bytes:
    """A workbook with one sheet a frame, without indexes. Equal frames give equal bytes."""
    for name, frame in sheets.items():
        if len(frame) >= _EXCEL_ROWS or len(frame.columns) > _EXCEL_COLUMNS:
            raise InputError(
                f"Sheet {shown(name)} has {len(frame):,} rows and {len(frame.columns):,} columns, "
                f"but Excel holds {_EXCEL_ROWS - 1:,} and {_EXCEL_COLUMNS:,}. Export it as CSV."
            )
    return xlsx_of_cells({name: frame_cells(frame) for name, frame in sheets.items()})


def frame_cells(frame: DataFrame) -> SheetCells:
    return SheetCells(_rows(frame))


def xlsx_of_cells(sheets: Mapping[str, SheetCells]) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # instead of the clock's time
        style = cache(lambda **properties: workbook.add_format(properties) if properties else None)
        for name, cells in zip(_sheet_names(sheets), sheets.values(), strict=True):
            sheet = workbook.add_worksheet(name)
            _fill(sheet, cells, style)
            for row, column, text in cells.comments:
                sheet.write_comment(row, column, text[:MAX_CELL_LENGTH])
    return file.getvalue()


def _rows(frame: DataFrame) -> Iterator[list[CellValue]]:
    """The header, then each row as plain Python values."""
    yield [_plain(str(name)) for name in frame.columns]
    cells = frame.astype(object).where(frame.notna(), None)
    for row in cells.itertuples(index=False, name=None):
        yield [_plain(value) for value in row]


def _plain(value: Any) -> CellValue:
    if isinstance(value, np.number | np.bool_):
        value = value.item()
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    # Neither format can hold a NUL or half of a surrogate pair.
    return re.sub("[\0\ud800-\udfff]", "\ufffd", str(value))


def _fill(sheet: Any, content: SheetCells, style: Callable[..., Any]) -> None:
    header = content.header
    widths: list[int] = []
    for row, cells in enumerate(content.rows):
        widths += [_NARROWEST] * (len(cells) - len(widths))
        for column, cell in enumerate(cells):
            if cell is None or cell == "":
                continue
            look = _editing_look(cell) if content.is_for_editing else {}
            look |= content.looks.get((row, column), {})
            if isinstance(cell, bool):
                sheet.write_boolean(row, column, cell)
            elif isinstance(cell, float) or (
                isinstance(cell, int) and abs(cell) < _EXCEL_EXACT_INTEGER
            ):
                sheet.write_number(row, column, cell, style(**look))
            else:
                look |= {"bold": True} if row == header else {}
                _write_text(sheet, row, column, str(cell), style(**look))
            if row <= _MEASURED_ROWS or content.is_for_editing:
                text = f"{cell:.10g}" if isinstance(cell, float) else str(cell)[:_WIDEST]
                widths[column] = max(widths[column], text_width(text) + 2)
        lines = max(map(_lines, cells), default=1) if content.is_for_editing else 1
        if lines > 1:  # LibreOffice does not fit a row to its text on opening
            sheet.set_row(row, min(lines * _LINE_HEIGHT, _TALLEST))
    for column, width in enumerate(widths):
        sheet.set_column(column, column, min(width, _WIDEST))
    for row, column in content.looks:
        sheet.set_row_pixels(row, _SQUARE)
        sheet.set_column_pixels(column, column, _SQUARE)
    if header is not None and header < _FROZEN_ROWS:
        sheet.freeze_panes(header + 1, 0)


def _lines(cell: CellValue) -> int:
    return sum(math.ceil(text_width(line) / _WIDEST) or 1 for line in str(cell).split("\n"))


def _editing_look(cell: CellValue) -> dict[str, object]:
    look: dict[str, object] = {"valign": "top"}
    if isinstance(cell, Percent):
        decimals = str(cell).removesuffix("%").partition(".")[2]
        look["num_format"] = f"0.{'0' * len(decimals)}%" if decimals else "0%"
    elif isinstance(cell, str):
        look["text_wrap"] = _lines(cell) > 1
        look["quote_prefix"] = guard_formula(cell) != cell
    return look


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if len(text) > MAX_CELL_LENGTH:
        raise InputError(
            f"Row {row + 1}, column {column + 1} of sheet {shown(sheet.name)} has {len(text):,} "
            f"characters, but an Excel cell holds {MAX_CELL_LENGTH:,}. Shorten it."
        )
    if text.startswith("<r>") and text.endswith("</r>"):
        # xlsxwriter would take this for its own markup and copy it into the file unescaped.
        styles = [style] if style else []
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], *styles)
    else:
        sheet.write_string(row, column, text, style)


def _sheet_names(wanted: Iterable[str]) -> list[str]:
    """Names that Excel accepts: short, free of reserved characters, distinct in any letter case."""
    names: list[str] = []
    taken = {"history"}  # Excel keeps this one for itself
    for text in wanted:
        base = re.sub(r"[\[\]:*?/\\\x00-\x1f\ud800-\udfff\ufffe\uffff]", "_", text)
        base = base[:_EXCEL_NAME_LENGTH].strip("' ") or "Sheet"
        name, copy = base, 1
        while name.lower() in taken:
            copy += 1
            suffix = f" ({copy})"
            name = base[: _EXCEL_NAME_LENGTH - len(suffix)] + suffix
        taken.add(name.lower())
        names.append(name)
    return names
