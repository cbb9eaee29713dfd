"""Cells that pack several values, such as 4/3/3, "5,2" or (Hits=2,Block=0)."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal

from ashdeck.tables.cells import PROBED_CELLS
from ashdeck.tables.table import Table

MAX_PARTS = 8
_MAX_NAMED_PARTS = 40
_SEPARATORS = "/|;:,"
_WRAPPING = "[]{}()\"' "
_NUMBER = re.compile(r"[-+]?[0-9]{1,20}(\.[0-9]{1,20}|,[0-9]{1,2})?")
_PAIR = re.compile(
    r"""(?:^|[,;|])\s*"?([^\W\d]\w{0,60})"?\s*[=:]\s*("[^"]*"|\([^()]*\)|[^,;|()]*)"""
)


def split_cells(texts: Sequence[str | None]) -> list[list[str]]:
    """Each cell's parts. One separator serves the whole column, so that 1,5/2 is two numbers.

    Named parts come in the order of `part_names`, with "" for one that a cell leaves out.
    """
    if names := part_names(texts):
        return [[pairs.get(name, "") for name in names] for pairs in map(_pairs, texts)]
    cells = [_plain(text).strip(_WRAPPING) for text in texts]
    mark = next((mark for mark in _SEPARATORS if any(mark in cell for cell in cells)), "/")
    return [[part.strip("\"' ") for part in cell.split(mark)] if cell else [] for cell in cells]


def part_names(texts: Sequence[str | None]) -> list[str]:
    """The names in order of appearance, if every cell that holds something names its parts."""
    cells = [_pairs(text) for text in texts if _plain(text).strip(_WRAPPING)]
    return list(dict.fromkeys(name for cell in cells for name in cell)) if all(cells) else []


def part_number(part: str) -> Decimal | None:
    return Decimal(part.replace(",", ".")) if _NUMBER.fullmatch(part) else None


def packed_parts(file: Table, column: str) -> list[int] | list[str]:
    """The parts of a column that packs numbers: their names, or else their places from 1."""
    if file.column(column).kind != "text" or not file.column(column).parsed.unreadable.any():
        return []
    head = first_cells(file, column)
    if names := part_names(head):
        has_numbers = any(part_number(p) is not None for cell in split_cells(head) for p in cell)
        return names[:_MAX_NAMED_PARTS] if has_numbers else []
    cells = [parts for parts in split_cells(head) if parts]
    sizes = [len(parts) for parts in cells if None not in map(part_number, parts)]
    if 2 * len(sizes) <= len(cells) or max(sizes) < 2:
        return []
    return list(range(1, min(max(sizes), MAX_PARTS) + 1))


def first_cells(file: Table, column: str) -> list[str | None]:
    return file.column(column).cells[:PROBED_CELLS].to_pylist()


def _pairs(text: str | None) -> dict[str, str]:
    cell = _plain(text).strip("'")
    if cell[:1] + cell[-1:] in ("()", "{}", "[]", '""'):
        cell = cell[1:-1]
    if not _PAIR.match(cell):
        return {}
    return {name: value.strip('" ') for name, value in _PAIR.findall(cell)}


def _plain(text: str | None) -> str:
    return unicodedata.normalize("NFKC", text or "").strip()
