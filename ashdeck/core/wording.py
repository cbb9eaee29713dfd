"""How numbers are written for and by people, the same in pages, charts, reports and commands."""

import math
from collections.abc import Collection, Iterable
from datetime import datetime
from itertools import islice
from typing import Literal

from ashdeck.core.errors import InputError, shown
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import Percentage, exact, nearest_float

Unit = Literal["game", "player", "attempt", "trial", "row"]
"""What a sample counts. Each takes an s in the plural."""

TINY, WRITTEN_OUT = 1e-6, 1e15
"""Outside these sizes, a decimal is written with its power of ten."""
_LEAST_WRITTEN_OUT = 1e-11


def percent(share: float, digits: int = 1) -> str:
    """Never rounds to 0% or 100% a share that is neither."""
    while digits < 4 and 0 < share < 1 and round(100 * share, digits) in (0, 100):
        digits += 1
    return f"{100 * share:.{digits}f}%"


def round_percent(share: float) -> str:
    """A setting such as a threshold: 50%, or 97.5%."""
    return f"{100 * share:.6g}%"


def points(difference: float, digits: int = 1) -> str:
    """A signed difference of two rates, in percentage points, without the unit."""
    rounded = round(100 * difference, digits)
    return f"{rounded:+.{digits}f}".replace("-", "−") if rounded else f"{0:.{digits}f}"


def number(value: Number) -> str:
    if isinstance(value, Percentage):
        return f"{number(nearest_float(100 * exact(value)))}%"
    if isinstance(value, int) or (value.is_integer() and abs(value) < WRITTEN_OUT):
        return f"{int(value):,}"
    return significant(value, 10)


def value_column(values: Iterable[Number]) -> list[Number] | list[str]:
    """Parameters' values for a table: as text, if its four decimals would misstate any."""

    def is_plain(value: Number) -> bool:
        fits = abs(value) < WRITTEN_OUT and round(value, 4) == value
        return isinstance(value, int) or (fits and not isinstance(value, Percentage))

    column = list(values)
    return column if all(map(is_plain, column)) else [number(value) for value in column]


def significant(value: float, digits: int) -> str:
    """To so many digits, without trailing zeros: 1,250.5, 5.4e26 or 2e-7."""
    return f"{value:,.{digits}g}".replace("e+0", "e").replace("e+", "e").replace("e-0", "e-")


def short_number(value: float) -> str:
    """For a sentence: one decimal, or as many more as a small value needs; no trailing zeros."""
    if value == 0:
        return "0"
    if not _LEAST_WRITTEN_OUT <= abs(value) < WRITTEN_OUT:
        return significant(value, 3)
    decimals = min(12, max(1, (2 if abs(value) >= 1 else 1) - math.floor(math.log10(abs(value)))))
    return f"{value:,.{decimals}f}".rstrip("0").rstrip(".")


def choices_text(millibits: int) -> str:
    """How many equally likely choices hold so many thousandths of a bit: 8, 1,400 or 10^301."""
    digits = millibits / 1000 * math.log10(2)
    if digits >= 6:
        return f"10^{digits:.0f}"
    return short_number(float(f"{10**digits:.2g}"))


def short_percent(share: float) -> str:
    """For a sentence: 50% or 0.25%, and 100% only if it is."""
    if 0.99 < share < 1:
        return f"{100 - float(short_number(100 - 100 * share)):.14g}%"
    return f"{short_number(100 * share)}%"


def signed(value: float) -> str:
    return f"+{short_number(value)}" if value > 0 else short_number(value).replace("-", "−")


def in_points(difference: float) -> str:
    """For a sentence: a difference of two rates with its unit, such as "2.5 points"."""
    text = short_number(100 * difference)
    return f"{text} point" if text == "1" else f"{text} points"


def counted(count: Number, noun: str, plural: str | None = None) -> str:
    return f"{number(count)} {noun if count == 1 else plural or noun + 's'}"


def and_list(names: Iterable[object]) -> str:
    """As in "a, b and c"."""
    *others, last = map(str, names)
    return f"{', '.join(others)} and {last}" if others else last


def listed(items: Collection[object], *, most: int = 3) -> str:
    """The first few items: "C3, C4, C5 and 20 more"."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(map(str, islice(items, most))) + more


def abridged(items: Iterable[str], most: int) -> list[str]:
    """The first few items, then "and 20 more" as the last."""
    every = list(items)
    return every if len(every) <= most else [*every[:most], f"and {len(every) - most:,} more"]


def duration(seconds: float) -> str:
    for size, unit in (3600, "hour"), (60, "minute"):
        if seconds >= 2 * size:
            return counted(round(seconds / size), unit)
    return counted(max(1, round(seconds)), "second")


def local_time(moment: datetime) -> str:
    """On this machine's clock, with its zone: "31 Dec 18:05 UTC+8"."""
    local = moment.astimezone()
    offset = f"{local:%z}"
    hours, minutes = int(offset[1:3]), offset[3:5].replace("00", "")
    zone = f"{offset[0]}{hours}:{minutes}".rstrip(":") if hours or minutes else ""
    return f"{local:%d %b %H:%M} UTC{zone}"


def fraction(written: object, name: str) -> float:
    """A rate or a difference, written as 0.15 or 15%."""
    text = str(written).strip()
    try:
        value = float(text.removesuffix("%"))
    except ValueError:
        raise InputError(f"{name} is {shown(written)}. Write it like 0.15 or 15%.") from None
    if text.endswith("%"):
        value = float(f"{value / 100:.15g}")
    if not -1 <= value <= 1:
        raise InputError(
            f"{name} is {shown(written)}, which is not between 0 and 1. Write it like 0.15 or 15%."
        )
    return value


def assignments(
    texts: Iterable[str], name: str, *, form: str = "PATH=VALUE, such as energyMax=2"
) -> dict[str, str]:
    """Each "PATH=VALUE" as an entry. A row's name may hold "=", so the last one divides."""
    values = {}
    for text in texts:
        path, equals, value = text.rpartition("=")
        if not equals or not path.strip():
            raise InputError(f"{name} is {shown(text)}. Write {form}.")
        values[path.strip()] = value
    return values
