"""Merged cells: a workbook stores the value once, where a reader sees it in every row."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ashdeck.core.wording import listed
from ashdeck.tables.cell_words import is_plainly_value
from ashdeck.tables.cells import Indices, Mask, is_filled
from ashdeck.tables.grid import CellGrid, MergedRange

_MAX_HEADING_ROWS = 4


def fill_down(rows: list[list[Any]], ranges: Iterable[MergedRange]) -> tuple[MergedRange, ...]:
    """Copy each merged value down its first column, and give the ranges that hold one.

    A row with nothing of its own stays blank, so a tall title or entry is not repeated.
    """
    merges, reached = [], dict[int, int]()
    for merge in sorted(ranges):
        top, left = merge.top, merge.left
        is_inside = top < len(rows) and left < len(rows[top])
        if not is_inside or rows[top][left] == "" or top <= reached.get(left, -1):
            continue
        reached[left] = bottom = min(merge.bottom, len(rows) - 1)
        for row in rows[top + 1 : bottom + 1]:
            row[left] = ""  # LibreOffice can keep a value that the merge hides
            if any(cell != "" for cell in row):
                row[left] = rows[top][left]
        merges.append(merge._replace(bottom=bottom))
    return tuple(merges)


def heading_rows(grid: CellGrid, at: int) -> range:
    """The rows that tall merged headings join to the row of names at position `at`."""
    tall = [
        merge
        for merge in grid.merges
        if merge.top <= at <= merge.bottom < merge.top + _MAX_HEADING_ROWS
    ]
    top = min((merge.top for merge in tall), default=at)
    bottom = max((merge.bottom for merge in tall), default=at)
    below = grid.rows_at(np.arange(at + 1, bottom + 1))
    if any(is_plainly_value(cell) for row in below for cell in row):
        bottom = at
    return range(top, bottom + 1)


def stacked_names(grid: CellGrid, rows: range) -> list[str]:
    """Each column's lowest heading. One that repeats is told apart by its group: `Boss.hp`."""
    block = grid.rows_at(np.array(rows))
    for merge in grid.merges:
        if merge.top in rows[:-1]:
            row = block[merge.top - rows.start]
            for index in range(merge.left, min(merge.right + 1, len(row))):
                row[index] = row[merge.left]
    paths = [list(dict.fromkeys(filter(None, column))) for column in zip(*block, strict=True)]
    lowest = [path[-1] if path else "" for path in paths]
    return [
        ".".join(path) if lowest.count(name) > 1 else name
        for name, path in zip(lowest, paths, strict=True)
    ]


def section_titles(grid: CellGrid, rows: Indices, columns: list[int]) -> Mask:
    """Which of the rows hold only one cell, merged across all the columns."""
    across = [m.top for m in grid.merges if m.left <= columns[0] < columns[-1] <= m.right]
    titles = np.isin(rows, across)
    if across:
        titles &= sum(is_filled(cells)[rows].astype(int) for cells in grid.columns) == 1
    return titles


def merge_notes(grid: CellGrid, rows: Indices) -> list[str]:
    """Names the merged cells whose value counts in several of these rows."""
    shared = [
        str(merge)
        for merge in grid.merges
        if np.searchsorted(rows, merge.bottom, "right") - np.searchsorted(rows, merge.top) > 1
    ]
    return [f"Merged cells count in every row they cover: {listed(shared)}."] if shared else []
