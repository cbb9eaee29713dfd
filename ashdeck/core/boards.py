"""A table that is a board: its rows count by their order, and every cell is a code."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import zip_longest

from ashdeck.core.params import Code, TableSchema
from ashdeck.core.spec import Row, Spec

Place = tuple[int, int]
"""A row and a column, from 0."""


def is_board(schema: TableSchema) -> bool:
    return bool(schema.columns) and all(isinstance(column, Code) for column in schema.columns)


def changed_cells(schema: TableSchema, old: Spec, new: Spec) -> dict[tuple[str, str], list[Place]]:
    """By what they were and what they are."""
    found, nothing = defaultdict(list), dict[str, str]()
    pairs: Iterable[tuple[Row, Row]]
    pairs = zip_longest(old.rows(schema.name), new.rows(schema.name), fillvalue=nothing)
    for down, (before, after) in enumerate(pairs):
        for across, column in enumerate(schema.columns):
            codes = before.get(column.name, "empty"), after.get(column.name, "empty")
            if codes[0] != codes[1]:
                found[codes].append((down, across))
    return found


def ranges_of(places: Iterable[Place]) -> str:
    """As a spreadsheet's ranges: `a1:i3, c5`."""

    def name(down: int, across: int) -> str:
        return f"{chr(ord('a') + across)}{down + 1}"

    left, ranges = set(places), []
    while left:
        top, first = bottom, last = min(left)
        while (top, last + 1) in left:
            last += 1
        while left >= {(bottom + 1, across) for across in range(first, last + 1)}:
            bottom += 1
        left -= {(r, c) for r in range(top, bottom + 1) for c in range(first, last + 1)}
        ranges.append(":".join(dict.fromkeys([name(top, first), name(bottom, last)])))
    return ", ".join(ranges)
