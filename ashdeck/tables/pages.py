"""A file's sheets as plain cells from A1, for content that has no header, such as a board."""

import csv
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from ashdeck.core.errors import InputError, shown
from ashdeck.tables import limits
from ashdeck.tables.addresses import column_letter, column_number
from ashdeck.tables.delimited import checked_delimiter
from ashdeck.tables.encoding import to_utf8
from ashdeck.tables.grid import CellGrid
from ashdeck.tables.json_tables import looks_like_json
from ashdeck.tables.layout import LayoutOptions
from ashdeck.tables.reader import loaded, open_sheets, refuse_other_formats
from ashdeck.tables.rewriting import is_workbook
from ashdeck.tables.xlsx_cells import Place
from ashdeck.tables.xlsx_rewriting import SheetXml

_MOST_CELLS = 2_000_000
_MOST_TEXT = 100_000


class Area(NamedTuple):
    """Rows and columns, from 0. It prints as `B2:J10`."""

    rows: range
    columns: range

    @classmethod
    def around(cls, places: "set[Place]") -> "Area":
        return cls(*(range(min(each), max(each) + 1) for each in zip(*places, strict=True)))

    @classmethod
    def named(cls, text: str) -> "Area":
        corner = r"\$?([A-Z]{1,2})\$?([1-9][0-9]{0,5})"
        if not (found := re.fullmatch(f"{corner} *: *{corner}", text.strip().upper())):
            raise InputError(f"The area is {shown(text)}. Write its corners, as in B2:J10.")
        ends = found.group(1, 2), found.group(3, 4)
        return cls.around({(int(n) - 1, column_number(at.encode()) - 1) for at, n in ends})

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    @property
    def places(self) -> list[Place]:
        return [(row, column) for row in self.rows for column in self.columns]

    def __str__(self) -> str:
        first, last = (address((self.rows[at], self.columns[at])) for at in (0, -1))
        return first if first == last else f"{first}:{last}"


def address(place: Place) -> str:
    return f"{column_letter(place[1])}{place[0] + 1}"


@dataclass(frozen=True)
class Page:
    sheet: str | None
    cells: dict[Place, str]
    """The filled ones, row by row."""
    blanks: Callable[[], set[Place]] = set
    """The empty cells that the file spells out: those with a border or a fill, or with commas."""

    def name_of(self, place: Place) -> str:
        return f"{self.sheet}!{address(place)}" if self.sheet else address(place)


Pages = dict[str | None, Callable[[], Page]]


def read_pages(
    source: str | Path | bytes, *, delimiter: str | None = None, encoding: str | None = None
) -> Pages:
    """By sheet. A text file is one page, whose cells may be parted by spaces, or not at all."""
    data = loaded(source, None)[0]
    if not is_workbook(data):
        refuse_other_formats(data)
        text = to_utf8(data, encoding=encoding)[0]
        if not looks_like_json(text):
            return {None: partial(_text_page, text.decode(), delimiter)}
    return table_pages(data, encoding=encoding)


def table_pages(data: bytes, *, encoding: str | None = None) -> Pages:
    """The sheets that `read_table` would offer."""
    sheets = open_sheets(data, None, LayoutOptions(), delimiter=None, encoding=encoding)
    return {sheet: cache(partial(_grid_page, data, load)) for sheet, load in sheets.items()}


def _grid_page(data: bytes, load: Callable[[], CellGrid]) -> Page:
    grid = load()
    count = len(grid.row_numbers) * len(grid.columns)
    limits.check_count(count, limit=_MOST_CELLS, unit="cells", what="A sheet of boards")
    rows = list(zip(*(cells.to_pylist() for cells in grid.columns), strict=True))
    downs = (grid.row_numbers - 1).tolist()
    if grid.keys is not None:
        rows, downs = [tuple(grid.keys), *rows], range(len(rows) + 1)
    cells = {
        (down, across): text
        for down, row in zip(downs, rows, strict=True)
        for across, text in enumerate(row)
        if text
    }
    if is_workbook(data):
        return Page(grid.sheet, cells, lambda: SheetXml(data, grid.sheet or "").places - {*cells})
    every = Area(range(len(rows)), range(len(grid.columns)))
    return Page(grid.sheet, cells, lambda: {*every.places} - {*cells})


def _text_page(text: str, delimiter: str | None) -> Page:
    limits.check_count(len(text), limit=_MOST_TEXT, unit="characters", what="A file of one board")
    text = re.sub(r'\A"?sep=."?.*\n', "", re.sub("\r\n?", "\n", text), flags=re.IGNORECASE)
    text = re.sub(r"^```\w*$", "", text, flags=re.MULTILINE)  # copied from Markdown
    lines = text.split("\n")
    mark = max("\t;,", key=lambda each: sum(each in line for line in lines))
    if delimiter or 2 * sum(mark in line for line in lines) > sum(map(bool, lines)):
        mark = checked_delimiter(delimiter) if delimiter else mark
        rows = list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True))
    else:
        rows = _spaced(lines)
    every = {
        (down, across): cell.strip().removeprefix("'")
        for down, row in enumerate(rows)
        if len(row) > 1 or "".join(row).strip()
        for across, cell in enumerate(row)
    }
    cells = {place: cell for place, cell in every.items() if cell}
    return Page(None, cells, lambda: every.keys() - cells.keys())


def _spaced(lines: list[str]) -> list[list[str]]:
    """Cells parted by spaces or bars, or one letter a cell."""
    rows = [line.replace("|", " ").split() for line in lines]
    if all(len(row) < 2 for row in rows):
        return [list("".join(row)) for row in rows]
    first, second, *_ = [*filter(None, rows), []]
    if first[0].upper() == "A" and len(second) == len(first) + 1:
        first.insert(0, "")  # above the rows' numbers
    filled = [(number, len(row)) for number, row in enumerate(rows, 1) if row]
    lengths = [length for _, length in filled]
    usual = max(lengths, key=lengths.count)
    start = lengths.index(usual)  # a title may come before
    for number, length in filled[start:]:
        if length != usual:
            raise InputError(
                f"Line {number} has {length} cells, and line {filled[start][0]} has {usual}. "
                "Between spaces, write . for an empty cell, and a code in one word, as J2L."
            )
    return rows
