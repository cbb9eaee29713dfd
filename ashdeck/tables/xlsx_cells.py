"""What calamine leaves out of a sheet's cells: errors, percent signs, and unsaved formulas."""

import re
from collections.abc import Iterator
from xml.etree import ElementTree

from ashdeck.tables.addresses import column_letter, column_number

Place = tuple[int, int]
"""A row and a column, from 0."""

TAG = rb"<(?:[\w.-]{1,40}:)?"
PLACE = rb"""\sr\s*=\s*["']([A-Za-z]{1,7})([0-9]{1,12})["']"""

_BUILT_IN_PERCENTS = ("9", "10")
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_ROW_OR_CELL = re.compile(TAG + rb"(row|c)(?=[\s>/])([^<>]*)")
_ROW_NUMBER = re.compile(rb"""\sr\s*=\s*["']([0-9]{1,12})""")
_FORMULA = TAG + rb"f(?=[\s>/])[^<>]*+(?:(?<=/)>|>[^<]*</[^<>]*>)\s*"
_VALUE = TAG + rb"v(?:\s[^<>]*)?(?<!/)>([^<]*)"


def _cell(attribute: bytes = b"") -> bytes:
    """A pattern for the opening tag of a cell that holds something. It captures the address."""
    return TAG + rb"c(?=[^<>]*?" + PLACE + rb")" + attribute + rb"[^<>]*+(?<!/)>\s*"


def _having(name: bytes, values: bytes) -> bytes:
    return rb"[^<>]*?\s" + name + rb"""\s*=\s*["'](?:""" + values + rb""")["']"""


_ERROR_CELL = re.compile(_cell(_having(b"t", b"e")) + rb"(?:" + _FORMULA + rb")?" + _VALUE)
_FORMULA_CELL = re.compile(
    _cell(rb"(" + _having(b"t", b"str|inlineStr") + rb")?") + _FORMULA + rb"(?:" + _VALUE + rb")?"
)


def with_addresses(xml: bytes) -> bytes:
    """The sheet with an address on every cell. One without follows the cell before it."""
    row = column = 0

    def addressed(tag: re.Match[bytes]) -> bytes:
        nonlocal row, column
        if tag[1] == b"row":
            number = _ROW_NUMBER.search(tag[2])
            row, column = int(number[1]) if number else row + 1, 0
        elif place := re.search(PLACE, tag[2]):
            column = column_number(place[1])
        else:
            column += 1
            return f'<c r="{column_letter(column - 1)}{row}"'.encode() + tag[2]
        return tag[0]

    return _ROW_OR_CELL.sub(addressed, xml)


def error_cells(xml: bytes) -> dict[Place, str]:
    """Cells such as #DIV/0!, which calamine gives as empty."""
    found = _ERROR_CELL.findall(xml) if b'"e"' in xml or b"'e'" in xml else []
    return {_place(letters, row): error.decode() for letters, row, error in found}


def unsaved_formulas(xml: bytes, *, awaits_calculation: bool) -> list[Place]:
    """Formulas that a script wrote and no spreadsheet has worked out since.

    Some libraries save no value. Others save 0 for each, and ask for a calculation on opening.
    """
    if not re.search(rb"f[\s>/]", xml):
        return []
    formulas = _FORMULA_CELL.findall(xml)
    all_stand_in = awaits_calculation and all(value in (b"", b"0") for *_, value in formulas)
    return [
        _place(letters, row)
        for letters, row, is_text, value in formulas
        if all_stand_in or not (value or is_text)
    ]


def percent_styles(styles_xml: bytes) -> list[int]:
    """The styles that show 0.15 as 15%. A sign in quotes is only a label, and does not count."""
    root = ElementTree.fromstring(styles_xml)
    is_percent = dict.fromkeys(_BUILT_IN_PERCENTS, True) | {
        entry.get("numFmtId", ""): "%" in _LITERAL.sub("", entry.get("formatCode", ""))
        for entry in root.iterfind("{*}numFmts/{*}numFmt")
    }
    styles = root.iterfind("{*}cellXfs/{*}xf")
    return [at for at, style in enumerate(styles) if is_percent.get(style.get("numFmtId", ""))]


def styled_cells(xml: bytes, styles: list[int]) -> Iterator[Place]:
    """The cells that hold something in one of these styles."""
    if styles:
        wanted = b"|".join(b"%d" % style for style in styles)
        for cell in re.finditer(_cell(_having(b"s", wanted)), xml):
            yield _place(cell[1], cell[2])


def _place(letters: bytes, row: bytes) -> Place:
    return int(row) - 1, column_number(letters) - 1
