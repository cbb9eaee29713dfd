"""Circles against straight legs of a path, in whole ten-thousandths of a cell."""

import math

from ashdeck.genres.tower_defense.limits import BINS, CELL, MAX_PATHS
from ashdeck.machine.jit import inlined


@inlined
def root(square: int) -> int:
    """Rounded down. It is exact on every machine, since these squares are below 2^52."""
    return int(math.sqrt(square))


@inlined
def half_chord(radius: int, aside: int) -> int:
    """How far a circle reaches either way along a line that passes `aside`; -1 if it does not."""
    return root(radius * radius - aside * aside) if aside <= radius else -1


@inlined
def stretch_of(dx: int, dy: int, length: int, x: int, y: int, radius: int) -> tuple[int, int]:
    """The first and last place within a circle, on a leg from (0, 0) to (dx, dy).

    The first is the greater if there is none.
    """
    half = half_chord(radius, abs(x * dy - y * dx) // length)
    foot = (x * dx + y * dy) // length
    return max(0, foot - half), min(length, foot + half)


@inlined
def bin_size_for(track: int) -> int:
    """The least number of half cells in which all paths fit BINS, each beginning a new bin."""
    return (track // (BINS - MAX_PATHS) // (CELL // 2) + 1) * (CELL // 2)
