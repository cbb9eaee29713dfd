"""A text file that holds several tables, one below another, as analytics tools export them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ashdeck.tables import limits
from ashdeck.tables.cell_words import MISSING, folded, is_plainly_value, is_value
from ashdeck.tables.grid import CellGrid
from ashdeck.tables.headers import TextRow, find_header, find_marked

_HEAD_ROWS = 30


def split_tables(grid: CellGrid) -> list[CellGrid]:
    """The grid itself, or its tables as sheets called Table 1, Table 2 and so on.

    A new table needs a blank row, then a row that is clearly one of names. In doubt a row is data.
    """
    filled = grid.filled_rows()
    if not len(filled) or filled[-1] - filled[0] < len(filled):
        return [grid]
    blocks = np.flatnonzero(np.diff(filled) > 1)[: 2 * limits.MAX_SHEETS] + 1
    starts: list[int] = []
    names: TextRow = []
    titles = None  # where the lines that stand apart above the next table begin
    for start, end in pairwise([0, *blocks.tolist(), len(filled)]):
        head = grid.rows_at(filled[start : min(end, start + _HEAD_ROWS)])
        if not starts and find_marked(head):
            return [grid]
        if all(map(_is_title, head)):
            titles = start if titles is None else titles
            continue
        if found := _names(head, names):
            starts.append(int(filled[start if titles is None else titles]))
            names = found
        titles = None
    if len(starts) < 2:
        return [grid]
    limits.check_count(len(starts), limit=limits.MAX_SHEETS, unit="tables", what="The file")
    bounds = pairwise([0, *starts[1:], len(grid.row_numbers)])
    return [_part(grid, slice(*pair), f"Table {n}") for n, pair in enumerate(bounds, 1)]


def _names(head: Sequence[TextRow], earlier: TextRow) -> TextRow | None:
    """The block's row of names, if it has one of its own and values below it."""
    header = find_header(head, gaps=[False] * len(head), plain=False)
    names, body = head[header.names or 0], head[header.data :]
    words = {folded(name) for name in names} - MISSING
    valued = [name for at, name in enumerate(names) if any(is_value(row[at]) for row in body)]
    if len(words) < 2 or any(map(is_plainly_value, names)) or not valued:
        return None
    if not earlier:
        return names
    if not all(map(_is_title, head[: header.names])):
        return None
    known = {folded(name) for name in earlier} - MISSING
    if len(words & known) > 1:
        return names
    if any(is_value(name) or folded(name) in MISSING for name in valued):
        return None
    is_announced = next(filter(None, head[0])).startswith("# ")
    is_wider = any(name and not known_name for name, known_name in zip(names, earlier, strict=True))
    return names if is_announced or is_wider or words & known or len(set(valued)) > 1 else None


def _is_title(row: TextRow) -> bool:
    cells = [cell for cell in row if cell]
    return len(cells) == 1 or cells[0].startswith("# ")


def _part(grid: CellGrid, rows: slice, name: str) -> CellGrid:
    return replace(
        grid,
        columns=[cells[rows] for cells in grid.columns],
        row_numbers=grid.row_numbers[rows],
        widths=None if grid.widths is None else grid.widths[rows],
        sheet=name,
    )
