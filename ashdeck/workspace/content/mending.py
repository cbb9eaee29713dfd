"""Corrections to a file that is being imported. The file itself stays as it is."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import pyarrow as pa

from ashdeck.core.errors import InputError, shown
from ashdeck.tables.addresses import column_number
from ashdeck.tables.column import Column
from ashdeck.tables.spreadsheet_formulas import UNSAVED
from ashdeck.tables.table import Table


@dataclass(frozen=True)
class FaultyCell:
    cell: str | None
    """Its address, such as B3. None if the fault lies in no cell of the file."""
    row: int
    """The number that skips its row."""
    name: str
    """The row's name, if it has one."""
    column: str
    """The file's heading, or else the game's."""
    text: str
    message: str


def address(column: Column, position: int) -> str:
    return str(replace(column.location(position), sheet=None))


def typed_text(column: Column, position: int) -> str:
    text = column.cells[position].as_py()
    return "" if text == UNSAVED else text


def mended(file: Table, texts: Mapping[str, object]) -> tuple[Table, list[str]]:
    """The file with new text in the cells at these addresses, and each change in words."""
    columns, changes = list(file.data), []
    for cell, value in texts.items():
        key = str(cell).strip().upper().rpartition("!")[2]
        index, position = _find(file, key)
        text = "" if value is None else str(value).strip()
        changes.append(f"{key} {shown(typed_text(columns[index], position))} → {shown(text)}")
        columns[index] = _with_text(columns[index], position, text)
    return (replace(file, data=tuple(columns)) if changes else file), changes


def positions_of(file: Table, rows: Iterable[int]) -> set[int]:
    """Where the rows that the file numbers so are among its rows of data."""
    if not (rows := list(rows)):
        return set()
    positions = {number: at for at, number in enumerate(file.data[0].row_numbers.tolist())}
    for row in rows:
        if row not in positions:
            raise InputError(
                f"Cannot skip row {shown(row)}: it is no row of data. "
                f"Use a number from {min(positions)} to {max(positions)}."
            )
    return {positions[row] for row in rows}


def _find(file: Table, cell: str) -> tuple[int, int]:
    """The column's index and the row's position."""
    if found := re.fullmatch("([A-Z]{1,3})([0-9]{1,9})", cell):
        number = column_number(found[1].encode()) if file.data[0].sideways_row else int(found[2])
        position = min(int(file.data[0].row_numbers.searchsorted(number)), len(file) - 1)
        for index, column in enumerate(file.data):
            if address(column, position) == cell:
                return index, position
    span = f"{address(file.data[0], 0)} to {address(file.data[-1], len(file) - 1)}"
    raise InputError(f"Cannot mend {shown(cell)}: it is no cell of data. Use one from {span}.")


def _with_text(column: Column, position: int, text: str) -> Column:
    cells, stored = column.cells.to_pylist(), column.stored_numbers
    cells[position] = text
    if stored is not None:
        stored = stored.copy()
        stored[position] = False
    return replace(column, cells=pa.array(cells, pa.string()), stored_numbers=stored)
