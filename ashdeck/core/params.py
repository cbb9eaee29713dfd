"""Declarations of the numbers and tables in a spec. Sliders, help and validation derive from them.

A spec stores integers. With `decimals`, the designer sees 1.07 where the spec stores 1070.
"""

from dataclasses import KW_ONLY, dataclass
from decimal import Decimal, InvalidOperation
from functools import cached_property
from numbers import Integral

from ashdeck.core.errors import InputError, shown

Number = int | float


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
        try:
            number = Decimal(f"{value:.15g}" if isinstance(value, float) else str(value).strip())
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

    def _refusal(self, value: object, problem: str) -> InputError:
        return InputError(f"{self.name} is {shown(value)}, which is {problem}. {self.advice}")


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
