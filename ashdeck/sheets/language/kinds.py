"""The kinds of value that a formula can have, and how two of them join."""

import hashlib
from typing import NamedTuple

from ashdeck.sheets.workbook.lookalikes import normalised

NO_TABLE = -1


class Kind(NamedTuple):
    name: str
    table: int = NO_TABLE
    """For a thing or a pile. A seat is a thing of the table `players`."""

    @property
    def is_number(self) -> bool:
        return self in _NUMBERS

    @property
    def is_real(self) -> bool:
        """True if it is held as a double."""
        return self in (ROUNDED, DECIMAL)

    @property
    def is_thing(self) -> bool:
        return self.name == "thing"

    @property
    def is_pile(self) -> bool:
        return self.name == "pile"

    @property
    def is_open(self) -> bool:
        """True if it may yet turn out to be a thing of any table."""
        return self in (UNKNOWN, NONE)


UNKNOWN = Kind("unknown")
"""Of what nothing has been stored in so far. If it stays so, its value is 0 or never comes."""
NONE = Kind("none")
TEXT = Kind("text")
TRUTH = Kind("truth")
WHOLE = Kind("whole")
ROUNDED = Kind("rounded")
"""What rounding a decimal gives: whole in every way, except that it may reach 1e308."""
DECIMAL = Kind("decimal")
_NUMBERS = TRUTH, WHOLE, ROUNDED, DECIMAL


def thing_of(table: int) -> Kind:
    return Kind("thing", table)


def pile_of(table: int) -> Kind:
    return Kind("pile", table)


def widest(*kinds: Kind) -> Kind:
    """Of arithmetic on these numbers."""
    return DECIMAL if DECIMAL in kinds else ROUNDED if ROUNDED in kinds else WHOLE


def joined(first: Kind, second: Kind) -> Kind | None:
    """The narrowest kind that holds both, if there is one."""
    if first == second or second == UNKNOWN or (second == NONE and first.is_thing):
        return first
    if first == UNKNOWN or (first == NONE and second.is_thing):
        return second
    return widest(first, second) if first.is_number and second.is_number else None


def text_id(text: str) -> int:
    """What compiled code holds in place of a text."""
    if not (plain := normalised(text)):
        return 0
    return int.from_bytes(hashlib.blake2b(plain.encode(errors="replace")).digest()[:8]) >> 1
