"""Δ for a number: in its own units, as a percentage of A's value, or else a stated default."""

import contextlib
import math

from ashdeck.core.errors import InputError, shown
from ashdeck.core.wording import number, round_percent
from ashdeck.studies.flags import NotGiven

Delta = float | str
"""A size such as 0.5, or text such as "10%"."""
_OF_VALUE, _OF_SPREAD, _OF_SPREAD_ALONE = 0.05, 0.01, 0.2
_REMEDY = "Set Δ to the smallest change that matters to you."


def read_delta(delta: Delta, *, may_fall: bool = False) -> tuple[float, bool]:
    """Its size, and whether that is a share of A's value."""
    size, text = math.nan, str(delta).strip().replace("−", "-")
    with contextlib.suppress(ValueError):
        size = float(text.removesuffix("%"))
    if not 0 < (abs(size) if may_fall else size) < math.inf:
        sign = "other than 0" if may_fall else "above 0"
        raise InputError(
            f"delta is {shown(delta)}. Give the smallest change that matters, {sign}: a number in "
            "the measure's own units, such as 0.5, or a percentage of A's value, such as 10%."
        )
    return (size / 100, True) if text.endswith("%") else (size, False)


def settled_delta(
    delta: Delta, *, value: float | None, spread: float, may_fall: bool = False
) -> tuple[float, str | None]:
    """Δ in the number's units, and a note if it was worked out from A's `value` or `spread`."""
    size, is_share = read_delta(delta, may_fall=may_fall)
    if isinstance(delta, NotGiven):
        usual, why = _usual(value, spread)
        usual = float(f"{usual:.2g}")
        return math.copysign(
            usual, size
        ), f"No Δ was given, so it is {number(usual)}{why}. {_REMEDY}"
    if not is_share:
        return size, None
    if not (amount := float(f"{size * abs(value or 0):.3g}")) or math.isinf(amount):
        found = "not given" if value is None else number(value)
        raise InputError(
            f"delta is {shown(delta)} of A's value, which is {found}. Give Δ in the measure's own "
            "units, such as 0.5."
        )
    return amount, f"Δ is {number(abs(amount))}, which is {round_percent(abs(size))} of A's value."


def as_a_fall(delta: Delta) -> Delta:
    if isinstance(delta, str):
        return "-" + delta.lstrip("+-−")
    return NotGiven(-delta) if isinstance(delta, NotGiven) else -delta


def _usual(value: float | None, spread: float) -> tuple[float, str]:
    """A share of a value near zero would be too small for any sample to rule out."""
    of_spread = _OF_SPREAD_ALONE if value is None else _OF_SPREAD
    size, share, whole = max(
        (_OF_VALUE * abs(value or 0), _OF_VALUE, "A's value"),
        (of_spread * spread, of_spread, "the standard deviation"),
    )
    return (size, f", about {round_percent(share)} of {whole}") if size else (1, "")
