"""A playtest in a file of several sheets, which may be one for each arm."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import listed
from ashdeck.tables import limits
from ashdeck.tables import playtest_names as names
from ashdeck.tables.cell_words import name_key
from ashdeck.tables.column import Column, Location
from ashdeck.tables.playtest_arms import looks_like_arms
from ashdeck.tables.playtest_columns import guess_columns
from ashdeck.tables.playtest_outcomes import has_few_values
from ashdeck.tables.playtest_roles import SHEET_COLUMN, PlaytestColumns
from ashdeck.tables.reader import read_table
from ashdeck.tables.table import Table

_SPAN = 10**9


@dataclass(frozen=True, eq=False)
class StackedColumn(Column):
    """A column that runs through several sheets, whose row numbers are `_SPAN` apart."""

    parts: tuple[tuple[str | None, str], ...] = ()
    """The sheet and the letter of each part."""

    def location(self, row: int) -> Location:
        part, number = divmod(int(self.row_numbers[row]), _SPAN)
        return Location(self.parts[part][0], number, self.parts[part][1], self.name)


def read_playtest(source: Any, **layout: Any) -> Table:
    """As `read_table`, but unless a sheet is named, sheets that hold an arm each are stacked."""
    return with_other_sheets(read_table(source, **layout), source, layout)


def with_other_sheets(first: Table, source: Any, layout: dict[str, Any]) -> Table:
    """`read_playtest` for a caller that has already read `first` from the source."""
    if layout.get("sheet") is not None or len(first.sheets) < 2:
        return first
    tables = []
    for sheet in first.sheets:
        options: dict[str, Any] = layout | {"sheet": sheet}
        with contextlib.suppress(InputError):  # the note on the sheets not read names it
            tables.append(read_table(source, **options))
    results = {table: _result_columns(table) for table in (first, *tables)}
    main = next((table for table in results if results[table]), first)
    needed = set(map(name_key, results[main] or main.columns))
    peers = [table for table in tables if len(table) and needed <= set(_keyed(table))]
    if len(peers) > 1 and not any(map(_holds_its_arms, peers)):
        return _stacked(peers)
    return main if main is first else _noting_others(main, [main])


def _result_columns(table: Table) -> list[str]:
    try:
        found = guess_columns(table, PlaytestColumns(arm="", player="")) if len(table) else None
    except InputError:
        return []
    if found is None or not (found.outcome or found.trials or found.losses):
        return []
    return [name for name in (found.outcome, found.successes, found.trials, found.losses) if name]


def _holds_its_arms(table: Table) -> bool:
    return SHEET_COLUMN in table.columns or any(
        names.says(column, f"{names.EXPERIMENT} {names.GROUP}") or looks_like_arms(column)
        for column in table.data
        if has_few_values(column) and len(column.distinct[0]) > 1
    )


def _keyed(table: Table) -> dict[str, Column]:
    return {name_key(column.name): column for column in table.data}


def _stacked(tables: Sequence[Table]) -> Table:
    """The columns that all the sheets have, after one that names each row's sheet."""
    keyed = [_keyed(table) for table in tables]
    shared = [key for key in keyed[0] if all(key in columns for columns in keyed)]
    limits.check_shape(rows=sum(map(len, tables)), columns=len(shared), what="The playtest")
    labels = [
        replace(
            table.data[0],
            name=SHEET_COLUMN,
            cells=pa.repeat(table.sheet, len(table)),
            stored_numbers=None,
        )
        for table in tables
    ]
    columns = [_joined(labels), *(_joined([columns[key] for columns in keyed]) for key in shared)]
    notes = [f"{table.sheet}: {note}" for table in tables for note in table.layout_notes]
    whole = replace(tables[0], sheet=None, data=tuple(columns), layout_notes=tuple(notes))
    return _noting_others(whole, tables)


def _joined(parts: Sequence[Column]) -> Column:
    stored = [
        np.zeros(len(part.cells), bool) if part.stored_numbers is None else part.stored_numbers
        for part in parts
    ]
    return StackedColumn(
        name=parts[0].name,
        letter=parts[0].letter,
        sheet=None,
        cells=pa.concat_arrays([part.cells for part in parts]),
        row_numbers=np.concatenate([p.row_numbers + at * _SPAN for at, p in enumerate(parts)]),
        stored_numbers=np.concatenate(stored),
        locale=parts[0].locale,
        parts=tuple((part.sheet, part.letter) for part in parts),
    )


def _noting_others(table: Table, read: Sequence[Table]) -> Table:
    used = [part.sheet for part in read]
    if not (others := [shown(sheet) for sheet in table.sheets if sheet not in used]):
        return table
    note = f"Read {listed([*map(shown, used)])}. The file also has {listed(others)}."
    return replace(table, layout_notes=(*table.layout_notes, note))
