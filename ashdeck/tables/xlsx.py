"""Excel workbooks as grids.

calamine sets memory aside for the whole rectangle around a sheet's cells, so a tiny file with one
far cell would end the process. The XML is therefore measured before calamine sees it.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

import numpy as np
from python_calamine import CalamineWorkbook

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import listed
from ashdeck.tables import limits
from ashdeck.tables.addresses import column_letter, column_number
from ashdeck.tables.grid import CellGrid, MergedRange, Percent, stored_columns
from ashdeck.tables.merges import fill_down
from ashdeck.tables.spreadsheet_formulas import UNSAVED, UNSAVED_REMEDY
from ashdeck.tables.xlsx_cells import (
    PLACE,
    TAG,
    Place,
    error_cells,
    percent_styles,
    styled_cells,
    unsaved_formulas,
    with_addresses,
)

_MAX_PARTS = 10_000
_MAX_INDEX_BYTES = 10 * limits.MEGABYTE
_MAX_STYLE_BYTES = 50 * limits.MEGABYTE
_PIECE_BYTES = limits.MEGABYTE

_ROW = re.compile(TAG + rb"row[\s>/]")
_ROW_NUMBER = re.compile(TAG + rb"""row\s[^<>]*?\br\s*=\s*["']([0-9]{1,12})""")
_ANY_CELL = re.compile(TAG + rb"c[\s>/]")
_FILLED_CELL = re.compile(TAG + rb"c(?=[\s>])(?:[^<>]*?" + PLACE + rb")?[^<>]*+(?<!/)>")
_CALCULATE_ON_OPENING = re.compile(rb"""fullCalcOnLoad\s*=\s*["'](?:1|true)""")
_SHARED_CELL = re.compile(rb"""\st\s*=\s*["']s["'][^<>]*>\s*""" + TAG + rb"v>([0-9]{1,12})")


@dataclass(frozen=True)
class _Sheet:
    hidden: bool
    cells: int
    """The area from A1 to the last filled row and column."""
    part: zipfile.ZipInfo
    has_addresses: bool


class Workbook:
    """An xlsx file that is within the limits. A sheet is read when it is asked for."""

    def __init__(self, data: bytes) -> None:
        with _damage_reported():
            self._archive = zipfile.ZipFile(io.BytesIO(data))
            self._sheets = _survey(self._archive)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            parts = _parts(self._archive)
            styles, index = parts.get("xl/styles.xml"), self._archive.read(parts["xl/workbook.xml"])
            if styles:
                limits.check_bytes(
                    styles.file_size, limit=_MAX_STYLE_BYTES, what="The list of styles"
                )
            self._percent_styles = percent_styles(self._archive.read(styles)) if styles else []
            self._awaits_calculation = bool(_CALCULATE_ON_OPENING.search(index))

    @property
    def names(self) -> list[str]:
        """The sheets that hold cells, in order, the hidden ones last."""
        filled = [name for name, sheet in self._sheets.items() if sheet.cells]
        return sorted(filled, key=lambda name: self._sheets[name].hidden)

    def part_of(self, name: str) -> str:
        """The path of a sheet's XML in the archive."""
        return self._sheets[name].part.filename

    def grid(self, name: str) -> CellGrid:
        """One sheet's cells. 15% keeps its sign; a formula gives its saved value, or `UNSAVED`."""
        with _damage_reported():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=True)
            rows = sheet.to_python(skip_empty_area=False)
            ranges = [MergedRange(*first, *last) for first, last in sheet.merged_cell_ranges or ()]
            xml = self._archive.read(self._sheets[name].part)
            if not self._sheets[name].has_addresses:
                xml = with_addresses(xml)
            for row, column in styled_cells(xml, self._percent_styles):
                if row < len(rows) and column < len(rows[row]):
                    value = rows[row][column]
                    if isinstance(value, int | float) and not isinstance(value, bool):
                        rows[row][column] = Percent(value)
            unsaved = unsaved_formulas(xml, awaits_calculation=self._awaits_calculation)
            _write(rows, error_cells(xml) | dict.fromkeys(unsaved, UNSAVED))
        notes = (_unsaved_note(name, unsaved),) if unsaved else ()
        merges = fill_down(rows, ranges)
        columns, numbers = stored_columns(zip(*rows, strict=True))
        row_numbers = np.arange(1, len(rows) + 1)
        return CellGrid(columns, row_numbers, name, numbers, merges=merges, notes=notes)


def _write(rows: list[list[Any]], texts: dict[Place, str]) -> None:
    """Set cells, which may lie beyond the last that calamine found a value in."""
    if not texts:
        return
    height, width = (max(indices) + 1 for indices in zip(*texts, strict=True))
    width = max(width, len(rows[0]) if rows else 0)
    rows += [[] for _ in range(height - len(rows))]
    for cells in rows:
        cells += [""] * (width - len(cells))
    for (row, column), text in texts.items():
        rows[row][column] = text


def _unsaved_note(sheet: str, places: list[Place]) -> str:
    cells = listed([f"{sheet}!{column_letter(column)}{row + 1}" for row, column in places])
    holds = "holds a formula" if len(places) == 1 else "hold formulas"
    return f"{cells} {holds} with no saved value. {UNSAVED_REMEDY}"


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        raise InputError(
            f"The workbook is damaged ({shown(str(error))}). Open it in Excel and save it again."
        ) from None


def _parts(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    return {part.filename.replace("\\", "/").lower(): part for part in archive.filelist}


def _survey(archive: zipfile.ZipFile) -> dict[str, _Sheet]:
    limits.check_count(len(archive.filelist), limit=_MAX_PARTS, unit="parts", what="The workbook")
    unpacked = sum(part.file_size for part in archive.filelist)
    limits.check_bytes(unpacked, limit=limits.MAX_UNPACKED_BYTES, what="Unpacked, the workbook")
    parts = _parts(archive)
    if "xl/workbook.xml" not in parts or len(parts) < len(archive.filelist):
        raise InputError(
            "This is a zip file, but not an xlsx workbook. Unpack it, or save it as xlsx or CSV."
        )
    for part in parts.values():
        # Reading to the end checks the sum, which exposes a part that understates its size.
        with archive.open(part) as stream:
            while stream.read(_PIECE_BYTES):
                pass

    def elements(path: str, tag: str) -> list[dict[str, str]]:
        limits.check_bytes(parts[path].file_size, limit=_MAX_INDEX_BYTES, what="The list of sheets")
        return [
            {key.rpartition("}")[2]: value for key, value in element.attrib.items()}
            for element in ElementTree.fromstring(archive.read(parts[path])).iter()
            if element.tag.rpartition("}")[2] == tag
        ]

    targets = {
        link["Id"]: "xl/" + link["Target"].lower().removeprefix("/").removeprefix("xl/")
        for link in elements("xl/_rels/workbook.xml.rels", "Relationship")
    }
    entries = elements("xl/workbook.xml", "sheet")
    limits.check_count(len(entries), limit=limits.MAX_SHEETS, unit="sheets", what="The workbook")
    strings = parts.get("xl/sharedstrings.xml")
    lengths = _shared_lengths(archive.read(strings)) if strings else []
    sheets, cells, text = {}, 0, 0
    for entry in entries:
        part = parts[targets[entry["id"]]]
        xml = archive.read(part)
        area, has_addresses = _area(xml, entry["name"])
        cells += area
        limits.check_count(
            cells, limit=limits.MAX_WORKBOOK_CELLS, unit="cells", what="The workbook"
        )
        text += _shared_text(xml, lengths)
        limits.check_bytes(text, limit=limits.MAX_UNPACKED_BYTES, what="The workbook's text")
        hidden = entry.get("state", "visible") != "visible"
        sheets[entry["name"]] = _Sheet(hidden, area, part, has_addresses)
    return sheets


def _area(xml: bytes, name: str) -> tuple[int, bool]:
    """An upper bound on the rectangle of a sheet's filled cells, and whether all have addresses."""
    rows = columns = start = 0
    unplaced = False
    while start < len(xml):  # in pieces, so that the matches take little memory
        end = xml.find(b"<", start + _PIECE_BYTES)
        end = len(xml) if end < 0 else end
        if places := _FILLED_CELL.findall(xml, start, end):
            letters, numbers = map(set, zip(*places, strict=True))
            unplaced |= b"" in letters
            columns = max(columns, *map(column_number, letters))
            rows = max(rows, *(int(number or 0) for number in numbers))
            limits.check_shape(rows=rows, columns=columns, what=f"Sheet {shown(name)}")
        start = end
    if unplaced:  # a cell without an address follows the one before it
        numbered = [int(number) for number in _ROW_NUMBER.findall(xml)]
        pieces = _ROW.split(xml)
        rows = max(rows, max(numbered, default=0) + len(pieces) - 1 - len(numbered))
        columns = max((column_number(m[1]) for m in re.finditer(PLACE, xml)), default=0)
        columns += max(len(_ANY_CELL.findall(piece)) for piece in pieces)
        limits.check_shape(rows=rows, columns=columns, what=f"Sheet {shown(name)}")
    return rows * columns, not unplaced


def _shared_lengths(xml: bytes) -> list[int]:
    for claimed in re.findall(rb"""uniqueCount\s*=\s*["']([0-9]{1,30})""", xml):
        limits.check_count(
            int(claimed), limit=limits.MAX_WORKBOOK_CELLS, unit="texts", what="The workbook"
        )
    starts = [match.start() for match in re.finditer(TAG + rb"si[\s>/]", xml)]
    return np.diff([*starts, len(xml)]).tolist()


def _shared_text(xml: bytes, lengths: list[int]) -> int:
    """How many bytes the shared texts take once each cell has its own copy."""
    indices = (int(match[1]) for match in _SHARED_CELL.finditer(xml))
    return sum(lengths[index] for index in indices if index < len(lengths))
