"""Reads the number in a cell, as a spreadsheet shows it."""

import math
import re
from decimal import Decimal

from ashdeck.core.errors import InputError, shown
from ashdeck.core.params import Param
from ashdeck.sheets import limits
from ashdeck.sheets.findings import BadCell
from ashdeck.sheets.workbook.lookalikes import normalised

_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}([, ']\d{3})+(\.\d+)?")
_DECIMAL_COMMA = re.compile(r"[-+]?(\d+,(\d{1,2}|\d{4,})|0,\d+)")
_DECIMAL = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,4})?")
_ANY_NUMBER = "Use a number such as 12, 0.15, 15% or 5.4e26, of at most 1e308."


def any_whole(name: str) -> Param:
    return Param(name, name, -limits.MAX_VALUE, limits.MAX_VALUE)


def _plain(text: str, name: str, remedy: str) -> str:
    plain = normalised(text[:400])
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}\.\d\d0", plain):
        raise BadCell(f"{name} is {shown(text)}, which reads two ways.", remedy)
    if _THOUSANDS.fullmatch(plain):
        plain = re.sub("[, ']", "", plain)
    return {"true": "1", "false": "0"}.get(plain.lower(), plain)


def whole_number(text: str, param: Param) -> int:
    remedy = f"Use a whole number from {param.low:,} to {param.high:,}."
    if param.high == limits.MAX_VALUE:
        remedy = "Use a whole number of at most 15 digits."
    plain = _plain(text, param.name, remedy)
    try:
        # As a float, a spreadsheet's 7.000000000000001 is taken to 15 digits.
        return param.to_stored(float(plain) if "." in plain else plain)
    except (InputError, ValueError):
        raise BadCell(f"{param.name} is {shown(text) if text else 'empty'}.", remedy) from None


def whole_or_decimal(text: str, name: str) -> int | float:
    """A decimal is whatever has a point, an exponent or a percent sign, or over 15 digits."""
    plain = _plain(text, name, "Write a thousand as 1000, and one and a half as 1.5.")
    if re.fullmatch(r"[-+]?\d{1,15}", plain):
        return int(plain)
    digits = plain.removesuffix("%").strip()
    if _DECIMAL_COMMA.fullmatch(digits):
        digits = digits.replace(",", ".")
    if _DECIMAL.fullmatch(digits):
        value = float(Decimal(digits).scaleb(-2) if plain.endswith("%") else digits)
        if math.isfinite(value):
            return value + 0.0
    raise BadCell(f"{name} is {shown(text) if text else 'empty'}.", _ANY_NUMBER)


def is_percentage(text: str) -> bool:
    return normalised(text[:400]).endswith("%")


def default_slider(low: int, high: int) -> tuple[int, int]:
    """Up to twice the value. It starts at 1 where it can, since 0 breaks dice and divisions."""
    top = min(max(2 * high, 10), limits.MAX_VALUE)
    return 1 if low > 0 else max(2 * low, -limits.MAX_VALUE), top
