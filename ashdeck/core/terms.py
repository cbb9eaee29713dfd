"""What a designer calls one field of a game's state, and the unit that it is read in."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ashdeck.core.params import Number
from ashdeck.core.spec import Spec
from ashdeck.core.wording import number


@dataclass(frozen=True)
class Term:
    label: str
    unit: str = ""
    """In the plural, such as "cells a frame"."""
    _: KW_ONLY
    decimals: int = 0
    """As a `Param`'s: with 3, a stored 12405 is 12.405."""
    write: Callable[[Any], str] | None = None
    """For a code: the words for one value, or for one item of a list."""
    places: Callable[[Spec], Sequence[str]] | None = None
    """For a list whose places have names, such as a board or a count for each row."""
    is_listed: bool = True
    """False for what means nothing to a designer, such as a generator's state."""

    def to_shown(self, stored: Number) -> Number:
        return stored / 10**self.decimals if self.decimals else stored

    def amount(self, stored: Number) -> str:
        """Without its unit."""
        return number(self.to_shown(stored)).replace("-", "−")

    def with_unit(self, amount: str) -> str:
        if amount != "1" or not self.unit[1:2].islower():
            return f"{amount} {self.unit}".rstrip()
        noun, space, rest = self.unit.partition(" ")
        return f"1 {noun.removesuffix('s')}{space}{rest}"


def yes_or_no(value: int) -> str:
    return "yes" if value else "no"


def rows_of(table: str) -> Callable[[Spec], Sequence[str]]:
    return lambda spec: spec.names(table)
