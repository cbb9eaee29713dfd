"""A sheet's cells as text, before anything is known about its header or its types."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ashdeck.core.errors import InputError
from ashdeck.core.wording import listed
from ashdeck.tables import limits
from ashdeck.tables.addresses import column_letter
from ashdeck.tables.cells import Indices, Mask, as_numpy, is_filled, offsets, trimmed


class Percent(float):
    """A number that its cell shows with a percent sign. It prints so, with every digit."""

    def __str__(self) -> str:
        return f"{Decimal(repr(self)).scaleb(2).normalize():f}%"


_NUMBERS = (int, float, Percent)


class MergedRange(NamedTuple):
    """The first and last row and column of a merged cell, from 0. It prints as `A2:A7`."""

    top: int
    left: int
    bottom: int
    right: int

    def __str__(self) -> str:
        first, last = column_letter(self.left), column_letter(self.right)
        return f"{first}{self.top + 1}:{last}{self.bottom + 1}"


@dataclass(frozen=True, eq=False)
class CellGrid:
    """Equally long columns of trimmed text, in which an empty cell is ""."""

    columns: Sequence[pa.Array]
    row_numbers: Indices
    """Each row's number in the file, from 1."""
    sheet: str | None = None
    stored_numbers: Sequence[Mask] | None = None
    """For each column, the cells that the file stores as numbers: no locale applies to them."""
    keys: Sequence[str] | None = None
    """The column names, where the format gives them apart from the rows."""
    delimiter: str | None = None
    widths: Indices | None = None
    """How many fields each row of a text file had, where they differ."""
    sideways_rows: Sequence[int] | None = None
    """Where entries run down the file's columns: each column's row. `row_numbers` count columns."""
    merges: tuple[MergedRange, ...] = ()
    """Their values are already in every row that they cover."""
    notes: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for index, cells in enumerate(self.columns):
            # Counting bytes is nearly free, and no cell has more characters than bytes.
            if np.diff(offsets(cells)).max(initial=0) <= limits.MAX_CELL_LENGTH:
                continue
            lengths = as_numpy(pc.utf8_length(cells))
            if lengths.max() > limits.MAX_CELL_LENGTH:
                raise InputError(
                    f"Row {self.row_numbers[lengths.argmax()]}, column {column_letter(index)} has "
                    f"{lengths.max():,} characters; the limit is {limits.MAX_CELL_LENGTH:,}. "
                    "Shorten it, or look for a quotation mark that is not closed."
                )

    def filled_rows(self) -> Indices:
        """The positions of the rows that hold anything."""
        filled = np.zeros(len(self.row_numbers), dtype=bool)
        for cells in self.columns:
            filled |= is_filled(cells)
            if filled.all():
                return np.arange(len(filled))
        return np.flatnonzero(filled)

    def rows_at(self, positions: Indices) -> list[list[str]]:
        """A few rows as lists."""
        columns = [cells.take(positions).to_pylist() for cells in self.columns]
        return [list(row) for row in zip(*columns, strict=True)]


def stored_columns(columns: Iterable[Sequence[object]]) -> tuple[list[pa.Array], list[Mask]]:
    """Columns of Python values as a grid's `columns` and `stored_numbers`."""
    texts, numbers = [], []
    for values in columns:
        cells = pa.array([_text(value) for value in values], pa.string())
        texts.append(trimmed(cells))
        numbers.append(np.array([type(value) in _NUMBERS for value in values], dtype=bool))
    return texts, numbers


def _text(value: object) -> str:
    if type(value) is float:
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value)


def listed_rows(numbers: Sequence[int] | Indices) -> str:
    """Row numbers as a note gives them: "row 3", "rows 3, 5, 8 and 20 more"."""
    return f"row{'' if len(numbers) == 1 else 's'} {listed(numbers)}"
