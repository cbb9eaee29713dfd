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
from xml.etree import ElementTree

import numpy as np
from python_calamine import CalamineWorkbook

from ashdeck.core.errors import InputError, shown
from ashdeck.tables import limits
from ashdeck.tables.grid import Grid, Merge, stored_columns
from ashdeck.tables.merges import fill_down

_MAX_PARTS = 10_000
_MAX_INDEX_BYTES = 10 * limits.MEGABYTE
_PIECE_BYTES = limits.MEGABYTE

_TAG = rb"<(?:[\w.-]{1,40}:)?"
_PLACE = rb"""\sr\s*=\s*["']([A-Za-z]{1,7})([0-9]{1,12})["']"""
_ROW = re.compile(_TAG + rb"row[\s>/]")
_ROW_NUMBER = re.compile(_TAG + rb"""row\s[^<>]*?\br\s*=\s*["']([0-9]{1,12})""")
_ANY_CELL = re.compile(_TAG + rb"c[\s>/]")
_FILLED_CELL = re.compile(_TAG + rb"c(?=[\s>])(?:[^<>]*?" + _PLACE + rb")?[^<>]*+(?<!/)>")
_ERROR_CELL = re.compile(
    rb"<c" + _PLACE + rb'[^<>]*? t="e"[^<>]*>(?:<f[^<>]*>(?:[^<]*</f>)?)?<v>(#[A-Z0-9/_!?]+)</v>'
)
_SHARED_CELL = re.compile(rb"""\st\s*=\s*["']s["'][^<>]*>\s*""" + _TAG + rb"v>([0-9]{1,12})")


@dataclass(frozen=True)
class _Sheet:
    hidden: bool
    cells: int
    """The area from A1 to the last filled row and column."""
    errors: dict[tuple[int, int], str]
    """Cells such as #DIV/0!, by row and column: calamine would give them as empty."""


class Workbook:
    """An xlsx file that is within the limits. A sheet is read when it is asked for."""

    def __init__(self, data: bytes) -> None:
        with _damage_reported():
            self._sheets = _survey(zipfile.ZipFile(io.BytesIO(data)))
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))

    @property
    def names(self) -> list[str]:
        """The sheets that hold cells, in order, the hidden ones last."""
        filled = [name for name, sheet in self._sheets.items() if sheet.cells]
        return sorted(filled, key=lambda name: self._sheets[name].hidden)

    def grid(self, name: str) -> Grid:
        """One sheet's cells; a formula gives the value that was saved with it."""
        with _damage_reported():
            sheet = self._book.get_sheet_by_name(name)
            rows = sheet.to_python(skip_empty_area=False)
            for (row, column), error in self._sheets[name].errors.items():
                rows[row][column] = error
            ranges = [Merge(*first, *last) for first, last in sheet.merged_cell_ranges or ()]
        merges = fill_down(rows, ranges)
        columns, numbers = stored_columns(zip(*rows, strict=True))
        row_numbers = np.arange(1, len(rows) + 1)
        return Grid(columns, row_numbers, sheet=name, stored_numbers=numbers, merges=merges)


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


def _survey(archive: zipfile.ZipFile) -> dict[str, _Sheet]:
    limits.check_count(len(archive.filelist), limit=_MAX_PARTS, unit="parts", what="The workbook")
    unpacked = sum(part.file_size for part in archive.filelist)
    limits.check_bytes(unpacked, limit=limits.MAX_UNPACKED_BYTES, what="Unpacked, the workbook")
    parts = {part.filename.replace("\\", "/").lower(): part for part in archive.filelist}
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
        xml = archive.read(parts[targets[entry["id"]]])
        area = _area(xml, entry["name"])
        cells += area
        limits.check_count(
            cells, limit=limits.MAX_WORKBOOK_CELLS, unit="cells", what="The workbook"
        )
        text += _shared_text(xml, lengths)
        limits.check_bytes(text, limit=limits.MAX_UNPACKED_BYTES, what="The workbook's text")
        errors = {
            (int(row) - 1, _column_number(letters) - 1): error.decode()
            for letters, row, error in (_ERROR_CELL.findall(xml) if b't="e"' in xml else ())
        }
        sheets[entry["name"]] = _Sheet(entry.get("state", "visible") != "visible", area, errors)
    return sheets


def _area(xml: bytes, name: str) -> int:
    """An upper bound on a sheet's rectangle. Cells with a style and no value do not count."""
    rows = columns = start = 0
    unplaced = False
    while start < len(xml):  # in pieces, so that the matches take little memory
        end = xml.find(b"<", start + _PIECE_BYTES)
        end = len(xml) if end < 0 else end
        if places := _FILLED_CELL.findall(xml, start, end):
            letters, numbers = map(set, zip(*places, strict=True))
            unplaced |= b"" in letters
            columns = max(columns, *map(_column_number, letters))
            rows = max(rows, *(int(number or 0) for number in numbers))
            limits.check_shape(rows=rows, columns=columns, what=f"Sheet {shown(name)}")
        start = end
    if unplaced:  # a cell without an address follows the one before it
        numbered = [int(number) for number in _ROW_NUMBER.findall(xml)]
        pieces = _ROW.split(xml)
        rows = max(rows, max(numbered, default=0) + len(pieces) - 1 - len(numbered))
        columns = max((_column_number(m[1]) for m in re.finditer(_PLACE, xml)), default=0)
        columns += max(len(_ANY_CELL.findall(piece)) for piece in pieces)
        limits.check_shape(rows=rows, columns=columns, what=f"Sheet {shown(name)}")
    return rows * columns


def _shared_lengths(xml: bytes) -> list[int]:
    for claimed in re.findall(rb"""uniqueCount\s*=\s*["']([0-9]{1,30})""", xml):
        limits.check_count(
            int(claimed), limit=limits.MAX_WORKBOOK_CELLS, unit="texts", what="The workbook"
        )
    starts = [match.start() for match in re.finditer(_TAG + rb"si[\s>/]", xml)]
    return np.diff([*starts, len(xml)]).tolist()


def _shared_text(xml: bytes, lengths: list[int]) -> int:
    """How many bytes the shared texts take once each cell has its own copy."""
    indices = (int(match[1]) for match in _SHARED_CELL.finditer(xml))
    return sum(lengths[index] for index in indices if index < len(lengths))


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number
