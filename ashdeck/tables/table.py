"""A table as the product reads it."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa

from ashdeck.core.errors import unknown_name
from ashdeck.core.frames import DataFrame
from ashdeck.tables.cell_words import name_key
from ashdeck.tables.cells import Mask, as_numpy
from ashdeck.tables.column import Column, Kind, Location

Value = str | int | float | bool | None


def find_name(name: str, known: Iterable[str], *, kind: str) -> str:
    """The known name that `name` means, forgiving letter case, spaces and underscores."""
    names = list(known)
    if name in names:
        return name
    alike = [candidate for candidate in names if name_key(candidate) == name_key(name)]
    if len(alike) != 1:
        raise unknown_name(kind, name, names)
    return alike[0]


@dataclass(frozen=True, eq=False)
class Table:
    """Named columns of equal length, each cell of which knows its place in the file.

    A `row` argument is a position among the data rows, from 0. A missing value is None.
    """

    name: str | None
    """The file's name, where it is known."""
    sheet: str | None
    sheets: tuple[str, ...]
    """Every sheet of the file that holds cells; none for a text file."""
    header_row: int | None
    """The number of the row that holds the names, if a row does."""
    data: tuple[Column, ...] = field(repr=False)
    layout_notes: tuple[str, ...] = field(repr=False)

    def __len__(self) -> int:
        return len(self.data[0].cells)

    def __bool__(self) -> bool:
        return True  # a header without rows is still a table

    @property
    def columns(self) -> tuple[str, ...]:
        """The names, which are distinct and never empty."""
        return tuple(column.name for column in self.data)

    @property
    def kinds(self) -> dict[str, Kind]:
        """Each column's type: whole, number, boolean, text or empty."""
        return {column.name: column.kind for column in self.data}

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """What was skipped or assumed, in sentences for the user. They quote the user's text."""
        return self.layout_notes + tuple(filter(None, (column.note() for column in self.data)))

    def column(self, name: str) -> Column:
        """The column of that name, in any letter case; it offers NumPy arrays."""
        names = self.columns
        return self.data[names.index(find_name(name, names, kind="column"))]

    def location(self, row: int, column: str) -> Location:
        """Where a cell is in the file. It prints as `rules!C4`."""
        return self.column(column).location(row)

    def text(self, column: str) -> list[str | None]:
        """The cells as they were typed, without the spaces around them."""
        texts, codes = self.column(column).distinct
        distinct = as_numpy(texts)
        return _listed(distinct[codes], missing=(distinct == "")[codes])

    def numbers(self, column: str) -> list[float | None]:
        """The cells as numbers; 15% is 0.15. Any other cell raises an error that names it."""
        values = self.column(column).number_array()
        return _listed(values, missing=np.isnan(values))

    def whole_numbers(self, column: str) -> list[int | None]:
        """The cells as integers; 3.0 is 3. Any other cell raises an error that names it."""
        values = self.column(column).number_array(whole=True)
        return _listed(np.nan_to_num(values).astype(np.int64), missing=np.isnan(values))

    def outcomes(self, column: str, *, success: str | None = None) -> list[bool | None]:
        """The cells as successes and failures. `success` names the value that counts as one."""
        outcomes = self.column(column).outcome_array(success=success)
        return _listed(outcomes == 1, missing=outcomes < 0)

    def number_problems(self, column: str, *, whole: bool = False) -> dict[int, str]:
        """By row, the message for each of the first 100 cells that are not (whole) numbers."""
        return self.column(column).number_problems(whole=whole)

    def rows(self, *, limit: int | None = None) -> list[list[Value]]:
        """Each row as a list of plain values, typed as `kinds` says."""
        columns = [column.typed()[:limit].to_pylist() for column in self.data]
        return [list(row) for row in zip(*columns, strict=True)]

    def to_document(self) -> dict[str, Any]:
        cells = {"columns": self.columns, "rows": self.rows(), "kinds": list(self.kinds.values())}
        return cells | {"sheet": self.sheet, "sheets": self.sheets, "notes": self.notes}

    def to_frame(self) -> DataFrame:
        """The table with pandas' nullable types: Int64, Float64, boolean and string."""
        import pandas as pd

        types = {
            pa.int64(): pd.Int64Dtype(),
            pa.float64(): pd.Float64Dtype(),
            pa.bool_(): pd.BooleanDtype(),
            pa.string(): pd.StringDtype(),
        }
        with ThreadPoolExecutor(pa.cpu_count()) as pool:  # Arrow and NumPy release the GIL
            typed = list(pool.map(Column.typed, self.data))
        table = pa.table(typed, names=[column.name for column in self.data])
        return table.to_pandas(types_mapper=types.get)


def _listed(values: np.ndarray, *, missing: Mask) -> list[Any]:
    if missing.any():
        values = values.astype(object)
        values[missing] = None
    return values.tolist()
