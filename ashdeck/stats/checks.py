"""Checks on the numbers that the statistics take."""

import math
from fractions import Fraction
from numbers import Integral, Real
from typing import SupportsInt, cast

from ashdeck.core.errors import InputError, shown

MAX_COUNT = 10**15  # floats hold every whole number up to here


def whole(name: str, value: object, *, low: int = 0, high: int = MAX_COUNT) -> int:
    """`value` as a Python int, so that products of NumPy counts cannot overflow. 3.0 is 3."""
    is_whole = isinstance(value, Integral) or (isinstance(value, Real) and float(value) % 1 == 0)
    if isinstance(value, bool) or not is_whole:
        raise InputError(f"{name} is {shown(value)}. Give a whole number.")
    number = int(cast(SupportsInt, value))
    if not low <= number <= high:
        raise InputError(f"{name} is {shown(number)}. Give a number from {low:,} to {high:,}.")
    return number


def finite(name: str, value: object) -> float:
    """`value` as a float that is neither infinite nor NaN."""
    if isinstance(value, Real) and not isinstance(value, bool):
        try:
            if math.isfinite(number := float(value)):
                return number
        except OverflowError:
            pass
    raise InputError(f"{name} is {shown(value)}. Give a finite number.")


def positive(name: str, value: object) -> float:
    """`value` as a finite float above 0."""
    if (number := finite(name, value)) <= 0:
        raise InputError(f"{name} is {shown(value)}. Give a number above 0.")
    return number


def exact(name: str, value: object) -> Fraction:
    """A finite `value` as a Fraction of Python ints, with no rounding."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        return Fraction(int(value))
    return value if isinstance(value, Fraction) else Fraction(finite(name, value))


def share(name: str, value: object, *, ends: bool = True) -> float:
    """A fraction between 0 and 1; `ends` says whether 0 and 1 themselves are allowed."""
    number = finite(name, value)
    if not (0 <= number <= 1 if ends else 0 < number < 1):
        limits = "from 0 to 1 (0% to 100%)" if ends else "above 0 and below 1 (100%)"
        raise InputError(f"{name} is {shown(value)}. Give a share {limits}.")
    return number


def counts(wins: object, games: object, *, arm: str = "") -> tuple[int, int]:
    """Wins and games of one arm, with at least one game and no more wins than games."""
    suffix = f" of {arm}" if arm else ""
    played = whole(f"games{suffix}", games, low=1)
    won = whole(f"wins{suffix}", wins)
    if won > played:
        raise InputError(
            f"wins{suffix} is {won:,}, more than the {played:,} games. Give the wins first, "
            "then all games played."
        )
    return won, played
