"""One column of a table: its cells, where they came from, and what they mean."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.tables.addresses import column_letter
from ashdeck.tables.cell_words import MISSING, OUTCOMES, folded
from ashdeck.tables.cells import (
    PROBED_CELLS,
    Indices,
    Mask,
    distinct,
    has_text,
    is_filled,
    offsets,
    raw_bytes,
)
from ashdeck.tables.numerals import Floats, Locale, Numbers, could_be_numbers, parse_numbers
from ashdeck.tables.spreadsheet_formulas import UNSAVED, UNSAVED_REMEDY

Kind = Literal["whole", "number", "boolean", "text", "empty"]

WRITE_A_NUMBER = "Write it like -12.5, or leave it empty."

_LARGEST_EXACT = 2**53
_MOSTLY = 0.8
_NUMBER_LIKE = "^[-+($€£¥]?[0-9][0-9., ]*[-%)€]?$"


Value = TypeVar("Value")


class _cached_property(Generic[Value]):
    """`functools.cached_property` without Python 3.11's lock, which all columns would share."""

    def __init__(self, compute: Callable[[Any], Value]) -> None:
        self.compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, column: Any, owner: type | None = None) -> Value:
        if column is None:  # looked up on the class, as by inspect.getmembers
            raise AttributeError(self.compute.__name__)
        return vars(column).setdefault(self.compute.__name__, self.compute(column))


@dataclass(frozen=True)
class Location:
    """Where a cell is in its file. It prints as `rules!C4`, or as `C4` without a sheet."""

    sheet: str | None
    row: int
    """From 1, as a spreadsheet shows it. In JSON, the object's number, or its line."""
    letter: str
    column: str
    """The column's name."""

    def __str__(self) -> str:
        cell = f"{self.letter}{self.row}"
        return cell if self.sheet is None else f"{self.sheet}!{cell}"

    def describe(self) -> str:
        """The start of a message about the cell: "Row 4, column 'effect' (rules!C4)"."""
        return f"Row {self.row}, column {shown(self.column)} ({self})"


@dataclass(frozen=True, eq=False)
class Column:
    """A column's cells as trimmed text. They are read as numbers or outcomes on first use."""

    name: str
    letter: str
    sheet: str | None
    cells: pa.Array = field(repr=False)
    row_numbers: Indices = field(repr=False)
    stored_numbers: Mask | None = field(repr=False)
    locale: Locale = field(repr=False)
    plain: bool = False
    sideways_row: int | None = None
    """The file's row that holds the column, if `row_numbers` count the file's columns."""

    def location(self, row: int) -> Location:
        """Where the cell at position `row`, from 0, is in the file."""
        number = int(self.row_numbers[row])
        if self.sideways_row:
            return Location(self.sheet, self.sideways_row, column_letter(number - 1), self.name)
        return Location(self.sheet, number, self.letter, self.name)

    def complaint(self, row: int, problem: str) -> str:
        """A message that names the cell, quotes it, and goes on with `problem`."""
        place, text = self.location(row).describe(), self.cells[row].as_py()
        if text == UNSAVED:
            return f"{place} holds a formula with no saved value. {UNSAVED_REMEDY}"
        return f"{place} holds {shown(text)}, {problem}"

    @_cached_property
    def parsed(self) -> Numbers:
        """The cells as numbers, with the ones that are not marked instead of refused."""
        return parse_numbers(self.cells, stored=self.stored_numbers, locale=self.locale)

    @_cached_property
    def distinct(self) -> tuple[pa.Array, NDArray[np.integer]]:
        """The distinct texts in order of appearance, and each row's position among them."""
        return distinct(self.cells)

    @_cached_property
    def kind(self) -> Kind:
        """The type that fits every cell. Codes such as 007, and very long ids, are text."""
        if not has_text(self.cells):
            return "empty"
        if self.plain:
            return "text"
        if self._is_boolean():
            return "boolean"
        if not could_be_numbers(self.cells):
            return "text"
        parsed = self.parsed
        values = parsed.values
        largest = max(np.fmax.reduce(values), -np.fmin.reduce(values))  # they pass over NaN
        if parsed.unreadable.any() or parsed.ambiguous.any() or np.isnan(largest):
            return "text"
        if parsed.percent or (not parsed.digits_only and (values > np.floor(values)).any()):
            return "number"
        if largest >= _LARGEST_EXACT:
            long_ids = pc.match_substring_regex(self.cells, "^-?[0-9]{16,}$").true_count
            return "text" if long_ids else "number"
        return "text" if self._has_leading_zeros() else "whole"

    def _has_leading_zeros(self) -> bool:
        bounds, data = offsets(self.cells), raw_bytes(self.cells)
        starts = bounds[:-1][np.diff(bounds) > 1] - bounds[0]
        second = data.take(starts[data.take(starts) == ord("0")] + 1)
        return bool(((second >= ord("0")) & (second <= ord("9"))).any())

    def _is_boolean(self) -> bool:
        def words(cells: pa.Array) -> set[str]:
            return {text.lower() for text in cells.to_pylist()} - MISSING

        allowed = {"true", "false"}
        if not words(self.cells[:PROBED_CELLS].unique()) <= allowed:
            return False
        texts = self.distinct[0]
        return len(texts) <= PROBED_CELLS and set() < words(texts) <= allowed

    def number_problems(self, *, whole: bool = False, limit: int = 100) -> dict[int, str]:
        """A message for each cell, up to `limit`, that is neither missing nor a number."""
        parsed = self.parsed
        wrong = parsed.unreadable | parsed.ambiguous
        if whole and parsed.digits_only:
            wrong |= parsed.values >= _LARGEST_EXACT
        elif whole:
            size = np.abs(parsed.values)
            wrong |= (size > np.floor(size)) | (size >= _LARGEST_EXACT)
        rows = np.flatnonzero(wrong)[:limit].tolist()
        return {row: self.complaint(row, self._why_no_number(row)) for row in rows}

    def _why_no_number(self, row: int) -> str:
        parsed, text = self.parsed, self.cells[row].as_py()
        if parsed.ambiguous[row]:
            return (
                f"which could mean {text.replace(',', '').replace('.', '')} or "
                f"{text.replace(',', '.')}. Set the decimal mark to point or comma."
            )
        if abs(parsed.values[row]) >= _LARGEST_EXACT:
            return f"which is too large. Whole numbers stay below {_LARGEST_EXACT:,}."
        if not parsed.unreadable[row]:
            return "which is not a whole number. Round it."
        if could_be_numbers(self.cells[row : row + 1]) and ("." in text or "," in text):
            mark = "point" if parsed.mark == "." else "comma"
            return f"but the column is read with a decimal {mark}. Write every number that way."
        advice = f"which is not a number. {WRITE_A_NUMBER}"
        if row == 0 and len(self.cells) > 1 and not any(map(str.isdigit, text)):
            second = self.row_numbers[1]
            advice += f" If the row is part of the header, set the first row of data to {second}."
        return advice

    def number_array(self, *, whole: bool = False) -> Floats:
        """The numbers, NaN where missing. Any other cell raises an error that names it."""
        for message in self.number_problems(whole=whole, limit=1).values():
            raise InputError(message)
        return self.parsed.values

    def outcome_array(self, *, success: str | None = None) -> NDArray[np.int8]:
        """1 for a success, 0 for a failure and -1 for a missing outcome.

        Given `success`, that value and its synonyms are successes, and all others are failures.
        """
        texts, codes = self.distinct
        words = [folded(text) for text in texts.to_pylist()]
        if folded(UNSAVED) in words:
            raise InputError(self.complaint(self.cells.index(UNSAVED).as_py(), ""))
        if success is None:
            meanings = [-1 if word in MISSING else OUTCOMES.get(word, 2) for word in words]
            if 2 in meanings:
                row = int(np.argmax(codes == meanings.index(2)))
                problem = (
                    "which is not an outcome such as true/false, 1/0, yes/no or win/loss. "
                    "Correct it, or say which value counts as a success."
                )
                raise InputError(self.complaint(row, problem))
        else:
            wanted = folded(success)
            side = OUTCOMES.get(wanted)
            # Where "win" stands beside "pass" and "draw", they are categories and not synonyms.
            synonyms = side is not None and all(w in OUTCOMES or w in MISSING for w in words)
            if not wanted or not (synonyms or wanted in words):
                known = filter(None, texts.to_pylist()[:PROBED_CELLS])
                raise unknown_name(f"{shown(self.name)} value", success, known)
            hits = [w == wanted or (synonyms and OUTCOMES.get(w) == side) for w in words]
            meanings = [hit or -(word in MISSING) for hit, word in zip(hits, words, strict=True)]
        return np.array(meanings, dtype=np.int8).take(codes)

    def typed(self) -> pa.Array:
        """The cells in the type that `kind` names, null where missing."""
        if self.kind == "boolean":
            outcomes = self.outcome_array()
            return _with_gaps(outcomes == 1, outcomes < 0)
        if self.kind in ("whole", "number"):
            numbers = _with_gaps(self.parsed.values, np.isnan(self.parsed.values))
            return numbers.cast(pa.int64(), safe=False) if self.kind == "whole" else numbers
        filled = is_filled(self.cells)
        return self.cells if filled.all() else pc.if_else(filled, self.cells, None)

    def note(self) -> str | None:
        """What was assumed about the column's numbers, or why it is text though it has many."""
        if self.plain or self.kind in ("boolean", "empty"):
            return None
        if self.kind == "text":
            head = self.cells[:PROBED_CELLS]
            numeric = pc.match_substring_regex(head, _NUMBER_LIKE).true_count
            if numeric and numeric >= _MOSTLY * is_filled(head).sum():
                for message in self.number_problems(limit=1).values():
                    return f"{message} Until then the column is text."
        elif self.parsed.assumed:
            example = "1,234" if self.parsed.mark == "." else "1.234"
            return (
                f"In column {shown(self.name)}, numbers like {example} are read as 1234. "
                "If that is wrong, set the decimal mark."
            )
        return None


def _with_gaps(values: np.ndarray, missing: Mask) -> pa.Array:
    return pa.array(values, mask=missing if missing.any() else None)
