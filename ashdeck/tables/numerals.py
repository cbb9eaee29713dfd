"""Numbers as people write them: decimal commas, thousands separators and percentages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from ashdeck.tables.cell_words import MISSING
from ashdeck.tables.cells import (
    PROBED_CELLS,
    Mask,
    as_numpy,
    distinct,
    is_filled,
    offsets,
    raw_bytes,
    with_bytes,
)

Floats = NDArray[np.float64]
Mark = Literal[".", ","]

_PLAIN = "^-?[0-9.,]+([eE][+-]?[0-9]+|%)?$"
_OTHER: dict[Mark, Mark] = {".": ",", ",": "."}


def _pattern(mark: Mark) -> str:
    groups = "|".join(f"(?:[{separator}][0-9]{{3}})+" for separator in (_OTHER[mark], " ", "'’"))
    whole = f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:{groups}))"
    return f"^[+-]?(?:{whole}(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:e[+-]?[0-9]+| ?%)?$"


@dataclass(frozen=True, eq=False)
class Locale:
    """What is known about a table's decimal mark, apart from the column being read."""

    chosen: Mark | None
    delimiter: str | None
    columns: Sequence[pa.Array]

    @cached_property
    def seen(self) -> set[Mark]:
        """The decimal marks that the first cells of the numeric columns leave no doubt about."""
        marks: set[Mark] = set()
        for cells in filter(could_be_numbers, self.columns):
            text = _normalised(cells[: 10 * PROBED_CELLS])
            fits = {mark: _fits(text, mark) for mark in _OTHER}
            marks.update(mark for mark in fits if (fits[mark] & ~fits[_OTHER[mark]]).any())
        return marks

    def mark_for(self, separator: Mark) -> Mark | None:
        """The decimal mark of a column that has only cells like 1,234 or 1.234, if it is clear."""
        seen = self.seen
        if not seen:
            usual = self.delimiter == "," or (separator == "." and self.delimiter != ";")
            return "." if usual else None
        if seen == {"."}:
            return "."
        # Between commas, a quoted "1,2" elsewhere is as likely a list as a decimal.
        return "," if seen == {","} and (self.delimiter, separator) != (",", ".") else None


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column read as numbers."""

    values: Floats
    """NaN where a cell is missing, unreadable or ambiguous."""
    unreadable: Mask
    ambiguous: Mask
    mark: Mark = "."
    percent: bool = False
    assumed: bool = False
    """Whether the mark was settled from outside the column, and that changes how it reads."""
    digits_only: bool = False
    """Set where it is already known that no cell has a sign or a fraction."""


def parse_numbers(cells: pa.Array, *, stored: Mask | None, locale: Locale) -> Numbers:
    """Read every cell. `stored` marks those that the file holds as numbers and not as text."""
    if (quick := _plain_numbers(cells, locale)) is not None:
        return quick
    if stored is None or not stored.any():
        return _written_numbers(cells, locale)
    written = _written_numbers(pc.if_else(stored, "", cells), locale)
    numbers = cells.filter(stored)
    percent = bool(pc.ends_with(numbers, "%").true_count)
    exact = as_numpy(pc.replace_substring(numbers, "%", "e-2").cast(pa.float64()))
    written.values[stored] = np.where(np.isinf(exact), np.nan, exact)
    written.unreadable[stored] = np.isinf(exact)
    return replace(written, percent=written.percent or percent)


def could_be_numbers(cells: pa.Array) -> bool:
    """A quick look at the first cells, which rules out most columns of text."""
    text = _normalised(cells[:PROBED_CELLS])
    return bool((_fits(text, ".") | _fits(text, ",") | _is_missing(text)).all())


def _plain_numbers(cells: pa.Array, locale: Locale) -> Numbers | None:
    """The fast path: a column with no thousands separators and nothing in doubt."""
    head = cells[:PROBED_CELLS]
    if not (_has(head, _PLAIN) | _is_missing(pc.ascii_lower(head))).all():
        return None
    data, filled = raw_bytes(cells), is_filled(cells)
    nowhere = np.zeros(len(cells), dtype=bool)
    letters = data.max(initial=0) > ord("9")
    digits = not letters and data.min(initial=ord("0")) >= ord("0")
    if digits and len(data) == len(cells) and filled.all():
        return Numbers((data - ord("0")).astype(np.float64), nowhere, nowhere, digits_only=True)
    signs = "" if digits else "".join(sign for sign in ".,%" if (data == ord(sign)).any())
    mark: Mark = "," if "," in signs else "."
    if mark in signs:
        # A cell such as 0.5 or 12.25 proves the decimal mark; 1.234 alone does not.
        proven = (_fits(head, mark) & ~_fits(head, _OTHER[mark])).any()
        if _OTHER[mark] in signs or (locale.chosen or (proven and mark)) != mark:
            return None
    if letters:
        last = data.take(offsets(cells)[1:] - offsets(cells)[0] - 1)
        worded = np.flatnonzero((last > ord("9")) | (last == ord("-")))
        filled[worded] = ~_is_missing(pc.ascii_lower(cells.take(worded)))
    if mark == ",":
        cells = with_bytes(cells, data + (data == ord(",")) * np.uint8(ord(".") - ord(",")))
    if "%" in signs:
        # A digit after the sign, as in 5%3, would pass for part of the exponent.
        if pc.ends_with(cells, "%").true_count != np.count_nonzero(data == ord("%")):
            return None
        cells = pc.replace_substring(cells, "%", "e-2")
    if not filled.all():
        cells = pc.if_else(filled, cells, None)
    try:
        values = as_numpy(cells.cast(pa.uint64() if digits else pa.float64())).astype(float)
    except pa.ArrowInvalid:
        return None
    if (filled & ~np.isfinite(values)).any():
        return None
    return Numbers(values, nowhere, nowhere, mark, "%" in signs, digits_only=digits)


def _written_numbers(cells: pa.Array, locale: Locale) -> Numbers:
    text, codes = distinct(cells)  # each distinct text is read once
    text = _normalised(text)
    fits = {mark: _fits(text, mark) for mark in _OTHER}
    either = fits["."] & fits[","] & _has(text, "[.,]")
    mark, assumed = locale.chosen, False
    if mark is None:
        only = {mark: fits[mark] & ~fits[_OTHER[mark]] for mark in _OTHER}
        if only["."].any() or only[","].any() or not either.any():
            mark = "," if only[","][codes].sum() > only["."][codes].sum() else "."
        else:
            commas = bool((either & _has(text, ",")).any())
            mark = locale.mark_for("," if commas else ".")
            assumed = mark is not None and (commas or mark == ",")
    ambiguous = either if mark is None else np.zeros_like(either)
    mark = mark or "."
    readable = fits[mark] & ~ambiguous
    values = np.full(len(text), np.nan)
    digits = text.filter(readable)
    for old, new in ((_OTHER[mark], ""), (" ", ""), ("'", ""), ("’", ""), (",", "."), ("%", "e-2")):
        digits = pc.replace_substring(digits, old, new)
    values[readable] = as_numpy(pc.utf8_ltrim(digits, "+").cast(pa.float64()))
    unreadable = ~(fits[mark] | _is_missing(text)) | np.isinf(values)
    values[unreadable] = np.nan
    percent = bool((readable & as_numpy(pc.ends_with(text, "%"))).any())
    return Numbers(values[codes], unreadable[codes], ambiguous[codes], mark, percent, assumed)


def _normalised(cells: pa.Array) -> pa.Array:
    if not pc.all(pc.string_is_ascii(cells)).as_py():
        # Full-width digits and no-break spaces become plain ones; 10² must not become 102.
        cells = pc.replace_substring_regex(cells, r"\p{No}", "#")
        cells = pc.replace_substring(pc.utf8_normalize(cells, "NFKC"), "−", "-")
    return pc.ascii_lower(cells)


def _has(text: pa.Array, pattern: str) -> Mask:
    return as_numpy(pc.match_substring_regex(text, pattern))


def _fits(text: pa.Array, mark: Mark) -> Mask:
    return _has(text, _pattern(mark))


def _is_missing(text: pa.Array) -> Mask:
    return as_numpy(pc.is_in(text, pa.array(sorted(MISSING))))
