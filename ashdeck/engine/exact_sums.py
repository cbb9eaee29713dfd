"""The sum of a column and of its squares, with no rounding and no overflow."""

from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ashdeck.machine.jit import standalone

_DIGITS = 53
_LIMB = 18
"""Three of these hold a float's digits, and their products can be summed over _AT_A_TIME values."""
_AT_A_TIME = 1 << 24


def whole_sums(values: NDArray[np.int64]) -> tuple[int, int, int, int]:
    """The least value, the greatest, the sum and the sum of squares."""
    low, high, total, squares = _moments(values)
    if max(-low, high) ** 2 * len(values) >= 2**63:  # the compiled sums wrapped round
        exact = values.tolist()
        total, squares = sum(exact), sum(value * value for value in exact)
    return low, high, total, squares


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
