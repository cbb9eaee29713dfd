"""The checked rows of one table, and what is worked out from them once."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.params import TableSchema
from ashdeck.core.spec import FrozenDict, Row


class ContentTable(tuple[Row, ...]):
    """A copy with one cell set inherits these properties, so that it reads no other row."""

    schema: TableSchema

    @classmethod
    def of(cls, schema: TableSchema, rows: Iterable[Row]) -> "ContentTable":
        if isinstance(rows, ContentTable | Overlay) and rows.schema is schema:
            return rows  # type: ignore[return-value]
        table = cls(rows)
        table.schema = schema
        return table

    @cached_property
    def positions(self) -> Mapping[str, int]:
        return {row["name"]: index for index, row in enumerate(self)}

    @cached_property
    def numbers(self) -> Mapping[str, NDArray[Any]]:
        """Each column of numbers. Copies of the table share these arrays, so never write to one."""
        return {
            name: np.array(
                [row.get(name, column.default) for row in self],
                np.float64 if column.is_real else np.int64,
            )
            for name, column in self.schema.numbers.items()
        }

    @cached_property
    def codes(self) -> dict[Any, NDArray[Any]]:
        """Where a simulator keeps its numbers for columns of text, which no set cell changes."""
        return {}

    @cached_property
    def checksum(self) -> int:
        """Equal for equal rows in the same order. It is a sum, so one row's part can be swapped."""
        return sum(_row_hash(index, row) for index, row in enumerate(self))

    def with_cell(self, index: int, column: str, value: int) -> "ContentTable":
        overlay = Overlay(self, index, column, value)
        table = ContentTable.of(self.schema, overlay.rows)
        table.positions, table.numbers = overlay.positions, overlay.numbers
        table.checksum, table.codes = overlay.checksum, overlay.codes
        return table


class Overlay:
    """Stands in for a table with one cell set, and lists its rows only if they are read."""

    def __init__(self, table: ContentTable, index: int, column: str, value: int) -> None:
        self._table, self._index = table, index
        self._row = in_declared_order(table.schema, {**table[index], column: value})
        cells = table.numbers[column].copy()
        cells[index] = value
        self.schema, self.positions, self.codes = table.schema, table.positions, table.codes
        self.numbers = {**table.numbers, column: cells}
        change = _row_hash(index, self._row) - _row_hash(index, table[index])
        self.checksum = table.checksum + change

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return (*self._table[: self._index], self._row, *self._table[self._index + 1 :])

    def __len__(self) -> int:
        return len(self._table)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __getitem__(self, at: Any) -> Any:
        return self.rows[at]

    def __repr__(self) -> str:
        return repr(self.rows)


def in_declared_order(schema: TableSchema, row: Row) -> Row:
    """The one form of a row, however it was written: defaults are left out."""
    given = [column for column in schema.columns if column.name in row]
    cells = {
        column.name: row[column.name] for column in given if row[column.name] != column.default
    }
    return FrozenDict({"name": row["name"], **cells})


def _row_hash(index: int, row: Row) -> int:
    return int.from_bytes(hashlib.blake2b(ascii((index, row)).encode(), digest_size=16).digest())
