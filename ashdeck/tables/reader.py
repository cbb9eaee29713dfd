"""Read a table from a CSV, TSV, txt, xlsx, JSON or JSON Lines file."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.wording import listed
from ashdeck.tables import limits
from ashdeck.tables.cells import has_text
from ashdeck.tables.delimited import read_delimited
from ashdeck.tables.encoding import to_utf8
from ashdeck.tables.grid import CellGrid
from ashdeck.tables.json_tables import looks_like_json, read_json
from ashdeck.tables.layout import LayoutOptions, build_table
from ashdeck.tables.numerals import Mark
from ashdeck.tables.sections import split_tables
from ashdeck.tables.table import Table, find_name
from ashdeck.tables.xlsx import Workbook

SUFFIXES = ("csv", "tsv", "txt", "xlsx", "xlsm", "json", "jsonl", "ndjson")
"""The file types to offer in an upload box. The content, not the suffix, decides the format."""

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_MARKS: dict[str, Mark] = {"point": ".", "comma": ",", ".": ".", ",": ","}
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "a gzip archive",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page",
    b"<html": "a web page",
    b"<?xml": "XML",
}

Sheets = dict[str | None, Callable[[], CellGrid]]


def read_table(
    source: str | Path | bytes,
    *,
    name: str | None = None,
    sheet: str | None = None,
    plain: bool = False,
    header_row: int | None = None,
    first_row: int | None = None,
    decimal: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
) -> Table:
    r"""Read one table, or raise `InputError`. What is not given is worked out from the content.

    Args:
        source: A path, or the file's bytes.
        name: The file's name, for bytes.
        sheet: A sheet, a JSON key, or "Table 2" of a text file that holds several.
        plain: Take the first full row as the only header row, and keep every cell as text.
        header_row: The number, from 1, of the row of names; 0 if there is none.
        first_row: The number of the first row of data.
        decimal: "point" or "comma".
        delimiter: "comma", "semicolon", "tab" or one character.
        encoding: Any that Python knows, such as "gbk" or "shift_jis".

    >>> import ashdeck
    >>> ashdeck.read_table(b"card;cost\njab;1,5\n").rows()
    [['jab', 1.5]]
    """
    options = LayoutOptions(plain, header_row, first_row, _mark(decimal))
    data, name = loaded(source, name)
    sheets = open_sheets(data, name, options, delimiter=delimiter, encoding=encoding)
    names = tuple(key for key in sheets if key is not None)
    if sheet is None:
        grid = _main_grid(sheets)
        if len(names) > 1 and grid.delimiter:
            grid = _main_section(list(_filled_grids(sheets)), header_row or first_row)
        elif len(names) > 1:
            others = ", ".join(shown(other) for other in names if other != grid.sheet)
            note = f"Read sheet {shown(grid.sheet)}. The file also has {others}."
            grid = replace(grid, notes=(*grid.notes, note))
    elif names:
        grid = sheets[find_name(sheet, names, kind="sheet with data called")]()
        if not len(grid.filled_rows()):
            raise InputError(f"Sheet {shown(grid.sheet)} is empty. Choose another.")
    else:
        raise InputError(f"This file has no sheets, so no sheet {shown(sheet)}. Leave it out.")
    return build_table(grid, options, name=name, sheets=names)


def _mark(decimal: str | None) -> Mark | None:
    if decimal is not None and decimal.lower() not in _MARKS:
        raise unknown_name("decimal mark", decimal, ["point", "comma"])
    return None if decimal is None else _MARKS[decimal.lower()]


def loaded(source: str | Path | bytes, name: str | None) -> tuple[bytes, str | None]:
    if isinstance(source, str | Path):
        path = Path(source)
        name = name or path.name
        try:
            limits.check_bytes(path.stat().st_size, limit=limits.MAX_BYTES, what="The file")
            with path.open("rb") as file:
                source = file.read(limits.MAX_BYTES + 1)  # a pipe has no size to check first
        except InputError:
            raise
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", None) or "not a valid path"
            raise InputError(
                f"Cannot read {shown(str(path), 200)}: {reason}. Give the path of a table file."
            ) from None
    limits.check_bytes(len(source), limit=limits.MAX_BYTES, what="The file")
    return bytes(source), name


def open_sheets(
    data: bytes,
    name: str | None,
    options: LayoutOptions,
    *,
    delimiter: str | None,
    encoding: str | None,
) -> Sheets:
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        workbook = Workbook(data)
        return {sheet: partial(workbook.grid, sheet) for sheet in workbook.names}
    refuse_other_formats(data)
    text, notes = to_utf8(data, encoding=encoding)
    if text.startswith(b"```"):  # copied from Markdown; blank lines keep the rows' numbers
        text = re.sub(rb"\A```\w*|^```\s*\Z", b"", text, flags=re.MULTILINE)
    if not re.search(rb"[^\s,;]", text):
        raise _empty()
    named_json = (name or "").lower().endswith(_JSON_SUFFIXES)
    if delimiter is None and (named_json or looks_like_json(text)):
        grids = read_json(text)
    else:
        grids = [read_delimited(text, delimiter=delimiter)]
        if not options.plain and options.header_row != 0:
            grids = split_tables(grids[0])
    return {grid.sheet: partial(replace, grid, notes=(*notes, *grid.notes)) for grid in grids}


def refuse_other_formats(data: bytes) -> None:
    for start, what in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(f"This file is {what}. Save the table as xlsx or CSV.")


def _filled_grids(sheets: Sheets) -> Iterator[CellGrid]:
    found = False
    for load in sheets.values():
        grid = load()
        if any(has_text(cells) for cells in grid.columns):
            found = True
            yield grid
    if not found:
        raise _empty()


def _main_grid(sheets: Sheets) -> CellGrid:
    """The first sheet with two columns, since a single one is usually a page of instructions."""
    narrow = []
    for grid in _filled_grids(sheets):
        if len(sheets) == 1 or sum(has_text(cells) for cells in grid.columns) > 1:
            return grid
        narrow.append(grid)
    return narrow[0]


def _main_section(grids: list[CellGrid], row: int | None) -> CellGrid:
    """Of a text file's tables, the one that holds `row`, or else the first of the widest."""

    def fit(grid: CellGrid) -> tuple[bool, int]:
        return row in grid.row_numbers, sum(map(has_text, grid.columns))

    def described(grid: CellGrid) -> str:
        first, last = grid.row_numbers[grid.filled_rows()[[0, -1]]]
        return f"{grid.sheet} (rows {first} to {last})"

    main = max(grids, key=fit)
    others = listed([described(grid) for grid in grids if grid is not main])
    note = f"Read only {described(main)}. The file also has {others}: set the sheet to choose."
    return replace(main, notes=(*main.notes, note))


def _empty() -> InputError:
    return InputError("The file is empty. It needs a row of column names, then rows of data.")
