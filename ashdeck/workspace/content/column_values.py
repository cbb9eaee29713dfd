"""One column of a file as values in the designer's units."""

import math
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.params import Choice, Param
from ashdeck.tables.cell_words import MISSING, OUTCOMES, folded
from ashdeck.tables.column import WRITE_A_NUMBER
from ashdeck.tables.spreadsheet_formulas import FAILED, UNSAVED, UNSAVED_REMEDY
from ashdeck.tables.table import Table
from ashdeck.workspace.content.edited import Unreadable
from ashdeck.workspace.content.mapping import Source, part_place
from ashdeck.workspace.content.open_columns import WholeSoFar
from ashdeck.workspace.content.packed_cells import packed_parts, part_number, split_cells

_PER_HUNDRED = {"%": 100, "‰": 1000}


def read_column(file: Table, source: Source, column: Param | Choice, *, rounded: bool) -> list[Any]:
    """A value for each row: None if there is none, and `Unreadable` for a faulty cell."""
    if source.column is None:
        return [source.otherwise] * len(file)
    part = part_place(file, source)
    if part is not None and part < 1:
        raise InputError(f"The part of {shown(source.column)} is {source.part}. Count from 1.")
    if not math.isfinite(source.scale) or not source.scale:
        raise InputError(
            f"The scale of {column.name} is {source.scale:g}. Use a number such as 10 or 0.5."
        )
    texts = file.text(source.column)
    values: list[Any] = texts
    if part:
        cells = split_cells([None if text in FAILED else text for text in texts])
        values = [cell[part - 1] or None if len(cell) >= part else None for cell in cells]
    if isinstance(column, Param):
        numbers = _parts(values, column) if part else _numbers(file, source.column, column)
        values = [
            _scaled(number, source.scale, column, rounded)
            if isinstance(number, Decimal)
            else number
            for number in numbers
        ]
    values = [_failure(text) or value for text, value in zip(texts, values, strict=True)]
    if source.where:
        kinds, wanted = file.text(source.where[0]), folded(str(source.where[1]))
        values = [
            _failure(kind, source.where[0]) or (value if folded(kind or "") == wanted else None)
            for value, kind in zip(values, kinds, strict=True)
        ]
    return [source.otherwise if value is None else value for value in values]


def _failure(text: str | None, column: str | None = None) -> Unreadable | None:
    """A formula that gave no value is neither a name nor an empty cell."""
    if text == UNSAVED:
        return Unreadable(f"It holds a formula with no saved value. {UNSAVED_REMEDY}", column)
    if text in FAILED:
        return Unreadable(
            f"It holds the error {text}. Mend the formula, or type the value.", column
        )
    return None


def _parts(texts: list[str | None], param: Param) -> list[Any]:
    def read(text: str) -> Any:
        if (param.low, param.high) == (0, 1) and folded(text) in OUTCOMES:
            return Decimal(OUTCOMES[folded(text)])
        number = part_number(text)
        advice = f"The part {shown(text)} is not a number. Write the cell like 4/3/3."
        return Unreadable(advice) if number is None else number

    return [None if text is None or folded(text) in MISSING else read(text) for text in texts]


def _numbers(file: Table, name: str, param: Param) -> list[Any]:
    column, is_packed = file.column(name), packed_parts(file, name)
    complaints = column.number_problems(limit=len(file))
    numbers: list[Any] = []
    for row, text in enumerate(folded(text or "") for text in file.text(name)):
        value = float(column.parsed.values[row])
        if (param.low, param.high) == (0, 1) and text in OUTCOMES:
            numbers.append(Decimal(OUTCOMES[text]))
        elif row in complaints and is_packed and len(split_cells([text])[0]) > 1:
            numbers.append(
                Unreadable(f"{shown(text)} packs several values. Pick a part of {name}.")
            )
        elif row in complaints:
            reason = complaints[row].removeprefix(column.location(row).describe())
            numbers.append(Unreadable(f"It{reason.replace(WRITE_A_NUMBER, param.advice)}"))
        elif math.isnan(value):
            numbers.append(None)
        else:
            # The reader gives 15% as 0.15, but a column in percent wants the 15.
            unit = _PER_HUNDRED.get(param.unit, 1) if text.endswith("%") else 1
            numbers.append(Decimal(repr(value) if param.is_real else f"{value:.15g}") * unit)
    return numbers


def _scaled(number: Decimal, scale: float, param: Param, rounded: bool) -> Any:
    scaled = number * Decimal(f"{scale:.15g}")
    if param.is_real or not scaled.is_finite() or scaled.adjusted() > 20:
        return scaled
    nearest = scaled.quantize(Decimal(1).scaleb(-param.decimals), ROUND_HALF_UP)
    if nearest != scaled and not rounded:
        if isinstance(param, WholeSoFar):
            return float(scaled)
        missing = -int(scaled.normalize().as_tuple().exponent) - param.decimals
        takes = f"at most {param.decimals} decimals" if param.decimals else "whole numbers"
        return Unreadable(
            f"{param.name} would be {shown(scaled.normalize())}, but it takes {takes}. "
            f"Scale the column by {scale * 10.0 ** min(missing, 20):g}, or round it."
        )
    return float(nearest) if param.decimals else int(nearest)
