"""Declarations of the numbers and tables in a spec. Sliders, help and validation derive from them.

A spec stores integers. With `decimals`, the designer sees 1.07 where the spec stores 1070.
Only a rule sheet's decimals, each a `RealParam`, are stored as floats.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from decimal import Decimal, InvalidOperation
from functools import cached_property
from numbers import Integral, Real
from statistics import median_low
from typing import Any, ClassVar

from ashdeck.core.errors import InputError, shown
from ashdeck.core.round_numbers import (
    LARGEST,
    Percentage,
    cell_slider,
    round_step,
    usual_ends,
    widened,
)

Number = int | float
_SHORTEST_SLIDER, _LOST_BEYOND = 10, 100
_GROUPED = re.compile(r"-?[1-9]\d{0,2}((,\d{3})+\.\d+|(,\d{3}){2,})%?")
"""Thousands as pages print them, where the comma cannot be a decimal one."""


@dataclass(frozen=True)
class Param:
    """One integer of a spec: a parameter, or a column of a table. All its bounds are as stored."""

    name: str
    label: str
    low: int
    high: int
    """`low` and `high` are hard limits: within them a kernel can neither overflow nor overrun."""
    _: KW_ONLY
    help: str = ""
    slider: tuple[int, int] | None = None
    """The range worth exploring, if it is narrower than the limits."""
    step: int = 1
    unit: str = ""
    decimals: int = 0
    default: int | None = None
    """The value of an optional parameter or column that a spec leaves out."""
    cosmetic: bool = False
    """True if it changes presentation only, never an outcome."""
    is_real: ClassVar[bool] = False

    @property
    def caption(self) -> str:
        """Words with the key beside them."""
        return self.name if self.label == self.name else f"{self.label} · {self.name}"

    def to_shown(self, stored: int) -> Number:
        return stored / 10**self.decimals if self.decimals else stored

    def to_stored(self, value: object) -> int:
        """Check a value in the designer's units, given as a number or as text, and scale it."""
        stored = self.scale(value)
        if not self.low <= stored <= self.high:
            raise self._refusal(value, "out of range")
        return stored

    def scale(self, value: object) -> int:
        """`to_stored` without the range check, for steps and differences."""
        if isinstance(value, Integral) and not isinstance(value, bool):
            return int(value) * 10**self.decimals
        text = f"{value:.15g}" if isinstance(value, float) else str(value).strip()
        is_share = self.decimals and (self.low, self.high) == (0, 10**self.decimals)
        try:
            number = Decimal(re.sub(r"\s*%$", "e-2", text) if is_share else text)
        except InvalidOperation:
            raise self._refusal(value, "not a number") from None
        if not number.is_finite():
            raise self._refusal(value, "not a number")
        if number and number.adjusted() > 30:
            raise self._refusal(value, "out of range")
        scaled = number.scaleb(self.decimals)
        if scaled != scaled.to_integral_value() or (number and not scaled):
            raise self._refusal(value, "too precise" if self.decimals else "not a whole number")
        return int(scaled)

    def check_stored(self, value: object, path: str) -> int:
        """Check a value as a spec file holds it."""
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, bool) or not isinstance(value, Integral):
            problem = "not a whole number"
        elif self.low <= int(value) <= self.high:
            return int(value)
        else:
            problem = "out of range"
        scale = f" (a spec stores 1 as {10**self.decimals})" if self.decimals else ""
        raise InputError(
            f"{path} is {shown(value)}, which is {problem}. "
            f"Use a whole number from {self.low:,} to {self.high:,}{scale}."
        )

    @property
    def advice(self) -> str:
        """What to write, in the designer's units."""
        kind = f"number with at most {self.decimals} decimals" if self.decimals else "whole number"
        return f"Use a {kind} from {self.to_shown(self.low):,} to {self.to_shown(self.high):,}."

    def for_cell(self, value: Any) -> "Param":
        """With a shorter slider for a cell that would be lost at the start of its column's."""
        top = max(2 * value, _SHORTEST_SLIDER)
        if self.slider and 0 <= self.slider[0] <= value > 0 and _LOST_BEYOND * top < self.slider[1]:
            return replace(self, slider=(self.slider[0], top), step=1)
        return self

    def _refusal(self, value: object, problem: str) -> InputError:
        return InputError(f"{self.name} is {shown(value)}, which is {problem}. {self.advice}")


@dataclass(frozen=True, kw_only=True)
class RealParam(Param):
    """A decimal of any size, made by `real_param`. Its value, bounds and step are all floats."""

    is_percent: bool = False
    """True if the designer writes it as a percentage. 15% is still stored as 0.15."""
    usual_size: float | None = None
    """What a cell of 0 may grow to. None if the designer chose one slider for all cells."""
    is_real: ClassVar[bool] = True

    def to_shown(self, stored: float) -> float:
        return Percentage(stored) if self.is_percent else float(stored)

    def to_stored(self, value: object) -> Any:
        plain = float(value) if isinstance(value, float) else value
        text = "" if isinstance(value, int) else str(plain).strip().replace("−", "-")
        text = text.replace(",", "") if _GROUPED.fullmatch(text) else text
        try:
            number = Decimal(value if type(value) is int else text.removesuffix("%"))
            stored = float(number.scaleb(-2) if text.endswith("%") else number)
        except (ArithmeticError, ValueError):
            raise self._refusal(value, "not a number") from None
        if not number.is_finite():
            raise self._refusal(value, "not a number")
        if math.isinf(stored) or (number and not stored):
            raise self._refusal(value, "out of range")
        return stored + 0.0  # -0.0 would give an equal game another fingerprint

    def check_stored(self, value: object, path: str) -> Any:
        if not isinstance(value, Real):
            raise InputError(f"{path} is {shown(value)}, which is not a number. {self.advice}")
        try:
            return self.to_stored(value)
        except InputError:
            return replace(self, name=path).to_stored(value)

    @property
    def advice(self) -> str:
        return "Use a number such as 0.15, 15% or 5.4e26, between 1e-308 and 1e308 in size, or 0."

    def for_cell(self, value: float) -> "RealParam":
        """With a slider that suits one cell, since a column may run from 15 to 5.4e26."""
        if self.usual_size is None:
            return self
        return self._with_slider(*cell_slider(float(value), self.usual_size, self.is_percent))

    def holding(self, value: float) -> "RealParam":
        """With its slider widened to hold `value`, in steps that suit the wider range."""
        return self._with_slider(*widened(self.slider or (0, 1), self.step, value))

    def _with_slider(self, ends: Any, step: Any) -> "RealParam":
        is_same = (ends, step) == (self.slider, self.step)
        return self if is_same else replace(self, slider=ends, step=step)


def real_param(
    name: str,
    label: str,
    values: Sequence[float],
    *,
    low: float | None = None,
    high: float | None = None,
    step: float | None = None,
    help: str = "",
    percent: bool = False,
) -> Param:
    """Declare a decimal parameter or column, whose `values` are its value or its cells.

    What the designer leaves out of the slider is chosen to suit them. The caller reports a slider
    that runs backwards, or a step that is not above 0.
    """
    values = [float(value) for value in values] or [0.0]
    usual_size = median_low([abs(value) for value in values if value] or [0.5])
    given = [end for end in (low, high) if end is not None]
    first, last = usual_ends(min(values + given), max(values + given), usual_size, percent)
    ends = first if low is None else float(low), last if high is None else float(high)
    numbers: dict[str, Any] = {
        "low": -LARGEST,
        "high": LARGEST,
        "slider": ends,
        "step": float(step) if step and step > 0 else round_step(*ends, values[0]),
        "usual_size": None if given or step else usual_size,
    }
    return RealParam(name, label, help=help, is_percent=percent, **numbers)


@dataclass(frozen=True)
class Choice:
    """A text column: one of fixed `options`, or the name of a row of another `table`."""

    name: str
    label: str
    _: KW_ONLY
    options: tuple[str, ...] = ()
    table: str | None = None
    default: str | None = None
    help: str = ""


@dataclass(frozen=True, kw_only=True)
class Code(Choice):
    """A text column with a grammar of its own, of which `options` are only examples."""

    tidy: Callable[[str], str]
    """The one form of a code, however it was typed. It refuses text that is none."""
    pack: Callable[[str], int]
    """What a kernel receives for it."""


@dataclass(frozen=True)
class TableSchema:
    """A content table. Each row has a unique `name`, so a cell's path is table.row.column."""

    name: str
    label: str
    columns: tuple[Param | Choice, ...]
    _: KW_ONLY
    max_rows: int
    min_rows: int = 1
    """A table that may be empty may also be left out of a spec."""
    help: str = ""
    removable: bool = False
    """True if its rows are the player's options, which an audit takes away one at a time."""
    effects: tuple[str, ...] = ()
    """A row with 0 in all of these columns does nothing, which an import warns of."""

    @cached_property
    def numbers(self) -> dict[str, Param]:
        return {column.name: column for column in self.columns if isinstance(column, Param)}
