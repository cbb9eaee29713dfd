"""The sum of a column and of its squares, with no rounding and no overflow."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ashdeck.machine.jit import standalone

_DIGITS = 53
_LIMB = 18
"""Three of these hold a float's digits, and their products can be summed over _AT_A_TIME values."""
_AT_A_TIME = 1 << 24
_WHOLE_LIMB, _WHOLES_AT_A_TIME = 21, 1 << 20
"""The same for an int64."""


def whole_sums(values: NDArray[np.int64]) -> tuple[int, int, int, int]:
    """The least value, the greatest, the sum and the sum of squares."""
    low, high, total, squares = _moments(values)
    if max(-low, high) ** 2 * len(values) >= 2**63:  # the compiled sums wrapped round
        total, squares = _long_sums(values)
    return low, high, total, squares


def _long_sums(values: NDArray[np.int64]) -> tuple[int, int]:
    total = squares = 0
    mask = (1 << _WHOLE_LIMB) - 1
    for start in range(0, len(values), _WHOLES_AT_A_TIME):
        part = values[start : start + _WHOLES_AT_A_TIME]
        limbs = part & mask, part >> _WHOLE_LIMB & mask, part >> 2 * _WHOLE_LIMB
        for place, limb in enumerate(limbs):
            total += int(limb.sum()) << place * _WHOLE_LIMB
            for other_place, other in enumerate(limbs):
                squares += int(limb @ other) << (place + other_place) * _WHOLE_LIMB
    return total, squares


def decimal_sums(ordered: NDArray[np.float64]) -> tuple[Fraction, Fraction]:
    """Neighbours that share a power of two are summed as whole numbers, so order makes it quick."""
    fractions, powers = np.frexp(ordered)
    digits, mask = np.ldexp(fractions, _DIGITS).astype(np.int64), (1 << _LIMB) - 1
    a, b, c = digits >> 2 * _LIMB, digits >> _LIMB & mask, digits & mask
    starts = np.union1d(np.flatnonzero(np.diff(powers)) + 1, range(0, len(powers), _AT_A_TIME))
    least = int(powers.min())
    shifts = (powers[starts] - least).tolist()

    def summed(limbs: tuple[NDArray[np.int64], ...], degree: int) -> Fraction:
        total = 0
        for limb in limbs:
            parts = zip(np.add.reduceat(limb, starts).tolist(), shifts, strict=True)
            total = (total << _LIMB) + sum(part << degree * shift for part, shift in parts)
        return total * Fraction(2) ** (degree * (least - _DIGITS))

    return summed((a, b, c), 1), summed((a * a, 2 * a * b, 2 * a * c + b * b, 2 * b * c, c * c), 2)


@standalone
def _moments(values: NDArray[np.int64]) -> tuple[int, int, int, int]:
    low = high = values[0]
    total = squares = 0
    for index in range(len(values)):
        value = values[index]
        low, high = min(low, value), max(high, value)
        total += value
        squares += value * value
    return low, high, total, squares
