"""Lays out a spec's values as a kernel reads them. `Layout.row_starts` has the order."""

import functools
from collections.abc import Callable
from itertools import accumulate

import numpy as np

from ashdeck.core.spec import Spec
from ashdeck.core.table import ContentTable
from ashdeck.machine.buffers import Array, joined
from ashdeck.sheets.language.kinds import TEXT, text_id
from ashdeck.sheets.language.rulebook import Column, Rulebook
from ashdeck.sheets.workbook.lookalikes import normalised

_text_id = functools.lru_cache(maxsize=50_000)(text_id)


def packed(book: Rulebook, spec: Spec, join: Callable[..., Array] = joined) -> Array:
    tables = {
        schema.name: ContentTable.of(schema, spec.rows(schema.name)) for schema in book.tables
    }
    params = np.zeros(len(book.params), np.int64)
    for index, (param, value) in enumerate(zip(book.params, book.param_values(spec), strict=True)):
        (params.view(np.float64) if param.is_real else params)[index] = value
    is_read = book.program.columns_read
    columns = [
        _cells(column, tables[column.table], index in is_read)
        for index, column in enumerate(book.columns)
    ]
    rows = list(accumulate(thing_rows(book, spec), initial=0))
    named = [_row_named(tables[table], name) for table, name in book.named_rows]
    lengths = [len(cells) for cells in columns]
    starts = accumulate(lengths, initial=len(params) + 2 * len(columns) + len(rows) + len(named))
    directory = [n for entry in zip(starts, lengths, strict=False) for n in entry]
    return join([params, np.array(directory + rows + named, np.int64), *columns])


def thing_rows(book: Rulebook, spec: Spec) -> list[int]:
    """How many records each table's rows take."""
    counted = book.program.tables_of_things - {book.program.seat_table}
    return [
        len(spec.rows(name)) if at in counted else 0 for at, name in enumerate(book.table_names)
    ]


def _cells(column: Column, table: ContentTable, is_read: bool) -> Array:
    """The same array for every variant that leaves the column alone."""
    if column.name in table.numbers:
        return table.numbers[column.name]
    if (cells := table.codes.get((column, is_read))) is None:
        cells = table.codes[column, is_read] = _coded(column, table, is_read)
    return cells


def _coded(column: Column, table: ContentTable, is_read: bool) -> Array:
    if not is_read:
        return np.zeros(len(table), np.int64)
    texts = [row.get(column.name, "") for row in table]
    number = _text_id if column.kind == TEXT else {t: n for n, t in enumerate(column.code)}.get
    return np.array(list(map(number, texts)), np.int64)


def _row_named(table: ContentTable, name: str) -> int:
    """-1 if the spec's table has lost it."""
    if name in table.positions:
        return table.positions[name]
    return next((at for known, at in table.positions.items() if normalised(known) == name), -1)
