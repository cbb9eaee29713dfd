"""From a grid to a table: which rows are data, which columns count, and what they are called."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ashdeck.core.errors import InputError, shown
from ashdeck.tables.addresses import column_letter
from ashdeck.tables.cell_words import folded, is_plainly_value
from ashdeck.tables.cells import Indices, as_numpy, has_text, is_filled
from ashdeck.tables.column import Column
from ashdeck.tables.grid import CellGrid, listed_rows
from ashdeck.tables.headers import Header, extend_header, find_header, find_marked
from ashdeck.tables.luban import nested_names, upright
from ashdeck.tables.merges import heading_rows, merge_notes, section_titles, stacked_names
from ashdeck.tables.numerals import Locale, Mark, could_be_numbers
from ashdeck.tables.table import Table

_HEAD_ROWS = 60
_TOTAL_WORDS = frozenset({"total", "totals", "grand total", "sum", "合计", "总计", "汇总"})


@dataclass(frozen=True)
class LayoutOptions:
    """The user's answers to what a file can leave open. `read_table` explains them."""

    plain: bool = False
    header_row: int | None = None
    first_row: int | None = None
    decimal: Mark | None = None


def build_table(
    grid: CellGrid, options: LayoutOptions, *, name: str | None, sheets: tuple[str, ...]
) -> Table:
    """Lay out a grid that holds at least one cell."""
    if not options.plain and options.header_row is None and grid.keys is None:
        grid = upright(grid)
    filled = grid.filled_rows()
    notes = list(grid.notes)
    left = next(index for index, cells in enumerate(grid.columns) if has_text(cells))
    header = Header(None, 0) if grid.keys is not None else _header(grid, filled, left, options)
    stack = range(0)
    if grid.merges and header.names is not None and not header.marker:
        stack = heading_rows(grid, int(filled[header.names]))
        header = replace(header, data=max(header.data, int(np.searchsorted(filled, stack.stop))))
    rows = filled[header.data :]
    if options.first_row is not None:
        rows = _from_first_row(grid, filled, header, options.first_row)
    notes += _skipped_rows(grid, filled, header, rows)

    header_row, names = None, list(grid.keys or [""] * len(grid.columns))
    if header.names is not None:
        at = int(filled[header.names])
        header_row, names = int(grid.row_numbers[at]), grid.rows_at(np.array([at]))[0]
        if len(stack) > 1:
            names = stacked_names(grid, stack)
        if header.marker is None:
            _refuse_overflow(grid, at, rows)
        else:
            names = nested_names(names, grid.rows_at(filled[header.names + 1 : header.data]))
        if options.header_row is None and not options.plain and any(map(is_plainly_value, names)):
            notes.append(
                f"Row {header_row} is taken as the header, though it holds values. "
                "If the table has no header, set the header row to 0."
            )
    kept = [
        index
        for index, cells in enumerate(grid.columns)
        if names[index] or has_text(_taken(cells, rows))
    ]
    if header.marker:
        remarks = as_numpy(pc.starts_with(grid.columns[left].take(rows), header.marker))
        if remarks.any():
            notes.append(f"Skipped as notes: {listed_rows(grid.row_numbers[rows[remarks]])}.")
        used = [i for i in kept if i != left and names[i] and not names[i].startswith(("#", "__"))]
        if dropped := [column_letter(index) for index in kept if index not in used]:
            notes.append(f"Columns skipped as marks or notes: {', '.join(dropped)}.")
        kept, rows = used, rows[~remarks]
        with_data = replace(grid, columns=[grid.columns[index] for index in kept]).filled_rows()
        rows = rows[np.isin(rows, with_data)]
    if not kept:
        raise InputError("The table has no named column. Write the names in its first row.")
    if grid.merges:
        titles = section_titles(grid, rows, kept)
        if titles.any():
            notes.append(f"Skipped as titles: {listed_rows(grid.row_numbers[rows[titles]])}.")
        rows = rows[~titles]
        notes += merge_notes(grid, rows)

    labels = _distinct_names(names, kept, notes, announce=header_row is not None)
    columns = _columns(grid, labels, rows, options)
    if not options.plain and _ends_in_total(columns):
        notes.append(f"Skipped as a total of the rows above it: row {grid.row_numbers[rows[-1]]}.")
        columns = _columns(grid, labels, rows[:-1], options)
    return Table(name, grid.sheet, sheets, header_row, columns, tuple(notes))


def _header(grid: CellGrid, filled: Indices, left: int, options: LayoutOptions) -> Header:
    if options.header_row == 0:
        return Header(None, 0)
    numbers = grid.row_numbers[filled if options.header_row else filled[:_HEAD_ROWS]]
    start = int(np.searchsorted(numbers, options.header_row or 0))
    head = [row[left:] for row in grid.rows_at(filled[start : start + _HEAD_ROWS])]
    if options.header_row is None:
        gaps = np.diff(numbers, prepend=0) > 1
        return find_header(head, gaps=gaps.tolist(), plain=options.plain)
    if not head or numbers[start] != options.header_row:
        raise InputError(
            f"The header row is set to {shown(options.header_row)}, but that row is empty. "
            f"The table fills rows {numbers[0]} to {numbers[-1]}."
        )
    if options.plain:
        return Header(start, start + 1)
    header = find_marked(head) or extend_header(head, 0, fixed=True)
    return Header(start, start + header.data, header.marker)


def _from_first_row(grid: CellGrid, filled: Indices, header: Header, first_row: int) -> Indices:
    numbers = grid.row_numbers[filled]
    lowest = 1 if header.names is None else int(numbers[header.names]) + 1
    if not lowest <= first_row <= numbers[-1]:
        raise InputError(
            f"The first row of data is set to {shown(first_row)}. It must come after the header "
            f"and within the table: from {lowest} to {numbers[-1]}."
        )
    return filled[numbers >= first_row]


def _skipped_rows(grid: CellGrid, filled: Indices, header: Header, rows: Indices) -> list[str]:
    notes = []
    above = grid.row_numbers[filled[: len(filled) - len(rows)]]
    names = -1 if header.names is None else header.names
    if names > 0:
        notes.append(f"Skipped above the header: {listed_rows(above[:names])}.")
    if len(below := above[names + 1 :]):
        notes.append(f"Skipped as part of the header: {listed_rows(below)}.")
    if len(rows) and rows[-1] - rows[0] >= len(rows):
        blank = np.ones(rows[-1] + 1, dtype=bool)
        blank[: rows[0]] = blank[rows] = False
        notes.append(f"Skipped as blank: {listed_rows(grid.row_numbers[np.flatnonzero(blank)])}.")
    return notes


def _refuse_overflow(grid: CellGrid, header: int, rows: Indices) -> None:
    """A line with more fields than the header has had a cell split, and its values have moved."""
    if grid.widths is None:
        return
    width = int(grid.widths[header])
    for index in range(width, len(grid.columns)):
        if len(over := rows[is_filled(grid.columns[index])[rows]]):
            raise InputError(
                f"Row {grid.row_numbers[over[0]]}, column {column_letter(index)} holds "
                f"{shown(grid.columns[index][int(over[0])].as_py())}, beyond the last column of "
                f"the header in row {grid.row_numbers[header]}. Name the column, put quotes "
                f"around cells that hold {shown(grid.delimiter)}, or set the delimiter."
            )


def _distinct_names(
    names: Sequence[str], kept: Sequence[int], notes: list[str], *, announce: bool
) -> dict[int, str]:
    labels: dict[int, str] = {}
    for index in kept:
        letter = column_letter(index)
        label = names[index] or f"Column {letter}"
        while label in labels.values() or (label != names[index] and label in names):
            label = f"{label} ({letter})"
        if announce and label != names[index]:
            problem = "repeats a name" if names[index] else "has no name"
            notes.append(f"Column {letter} {problem}, and is called {shown(label)}.")
        labels[index] = label
    return labels


def _taken(cells: pa.Array | Indices, rows: Indices) -> pa.Array | Indices:
    if len(rows) and rows[-1] - rows[0] + 1 == len(rows):
        return cells[int(rows[0]) : int(rows[-1]) + 1]  # a slice copies nothing
    return cells.take(rows)


def _columns(
    grid: CellGrid, labels: dict[int, str], rows: Indices, options: LayoutOptions
) -> tuple[Column, ...]:
    cells = {index: _taken(grid.columns[index], rows) for index in labels}
    stored = {i: grid.stored_numbers[i][rows] for i in labels} if grid.stored_numbers else {}
    written = [pc.if_else(stored[i], "", cells[i]) if stored else cells[i] for i in labels]
    locale = Locale(options.decimal, grid.delimiter, written)
    numbers = _taken(grid.row_numbers, rows)
    return tuple(
        Column(
            name=label,
            letter=column_letter(index),
            sheet=grid.sheet,
            cells=cells[index],
            row_numbers=numbers,
            stored_numbers=stored.get(index),
            locale=locale,
            plain=options.plain,
            sideways_row=grid.sideways_rows[index] if grid.sideways_rows else None,
        )
        for index, label in labels.items()
    )


def _ends_in_total(columns: Sequence[Column]) -> bool:
    """Whether the last row is labelled as a total, and some column does add up to it."""
    if len(columns[0].cells) < 2:
        return False
    last = {folded(c.cells[-1].as_py()).rstrip(":") for c in columns if c.cells[-1] != c.cells[0]}
    if not last & _TOTAL_WORDS:
        return False
    for column in columns:
        if could_be_numbers(column.cells):
            values = column.parsed.values
            if values[-1] and np.isclose(np.nansum(values[:-1]), values[-1], rtol=1e-6, atol=0):
                return True
    return False
