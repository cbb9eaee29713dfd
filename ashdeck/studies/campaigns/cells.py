"""A level's name, and the cells of a table of levels as values."""

import math
import re
from functools import cached_property

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.tables.cell_words import folded
from ashdeck.tables.column import Column

_BLANKS = frozenset({"", "-", "–", "—"})


def level_key(name: str) -> str:
    """What names are matched by: any letter case or padding, and 007 the same as 7."""
    return re.sub(r"(?<![0-9.,])0+(?=[0-9])", "", " ".join(folded(name).split()))


class Cells:
    """One column. Indexing gives a cell's text, which is empty if the cell is blank."""

    def __init__(self, column: Column) -> None:
        self.column = column
        self._texts: list[str] = [text or "" for text in column.cells.to_pylist()]
        parsed = column.parsed
        self._numbers: list[float] = parsed.values.tolist()
        self._is_wrong: list[bool] = (parsed.unreadable | parsed.ambiguous).tolist()

    def __getitem__(self, row: int) -> str:
        return "" if self._texts[row] in _BLANKS else self._texts[row]

    def is_number(self, row: int) -> bool:
        return not self._is_wrong[row] and math.isfinite(self._numbers[row])

    def number(self, row: int) -> Number:
        value = self._numbers[row]
        if not self.is_number(row):
            told = self.column.number_problems(limit=len(self._texts)).get(row)
            raise InputError(told or self.column.complaint(row, "which is not a number."))
        return int(value) if value.is_integer() and abs(value) < 2**53 else value

    def of(self, game: Game, path: str, row: int) -> Number | str:
        """A seat's row and a seat's bot are names."""
        is_name = path in game.info.seat_params or re.fullmatch(r"bot\.(aim|seat\d+)", path)
        return self[row] if is_name else self.number(row)

    def count(self, row: int) -> int:
        value = self.number(row)
        if not isinstance(value, int) or value < 0:
            raise InputError(self.column.complaint(row, "which is not a whole number from 0 up."))
        return value

    def share(self, row: int) -> float:
        """60%, 0.6 or, in a column of such numbers, 60."""
        value = self.number(row)
        if self.is_in_percent and not self[row].endswith("%"):
            value = float(f"{value / 100:.15g}")
        if not 0 <= value <= 1:
            raise InputError(self.column.complaint(row, "which is not a rate such as 60% or 0.6."))
        return float(value)

    @cached_property
    def is_in_percent(self) -> bool:
        """True if most of its bare numbers are above 1."""
        pairs = zip(self._texts, self._numbers, strict=True)
        bare = [n for text, n in pairs if math.isfinite(n) and not text.endswith("%")]
        return 2 * sum(n > 1 for n in bare) > len(bare)
