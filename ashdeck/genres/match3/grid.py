"""The board as rows of colours, and the swaps by name, for code that is not compiled."""

import functools
from typing import NamedTuple

from ashdeck.genres.match3.bitboard import DOWN, RIGHT, SIDE
from ashdeck.genres.match3.kernel import State, Values

COLUMN_LETTERS = "abcdefgh"
Grid = list[list[int]]


class Swap(NamedTuple):
    """Two neighbouring cells, as bit numbers."""

    first: int
    second: int

    def __str__(self) -> str:
        return f"swap {cell_name(self.first)} {cell_name(self.second)}"


def cell_name(cell: int) -> str:
    """As in a spreadsheet: a1 is the top left corner."""
    return f"{COLUMN_LETTERS[cell % SIDE]}{cell // SIDE + 1}"


@functools.cache
def swaps(width: int, height: int) -> tuple[Swap, ...]:
    """Every swap of a board. Swap i is action i + 1."""
    return tuple(
        Swap(row * SIDE + column, row * SIDE + column + reach)
        for row in range(height)
        for column in range(width)
        for reach, fits in ((RIGHT, column + 1 < width), (DOWN, row + 1 < height))
        if fits
    )


def grid_of(state: State, values: Values) -> Grid:
    """Each cell's colour from 0, in rows from the top."""
    low, middle, high = int(state.low), int(state.middle), int(state.high)
    return [
        [
            (low >> cell & 1) | (middle >> cell & 1) << 1 | (high >> cell & 1) << 2
            for cell in range(row * SIDE, row * SIDE + values.width)
        ]
        for row in range(values.height)
    ]


def lined_up(grid: Grid) -> set[tuple[int, int]]:
    """The (row, column) of each gem in a line of three, found without the kernel's bit tricks."""
    found: set[tuple[int, int]] = set()
    for row, gems in enumerate(grid):
        for column, gem in enumerate(gems):
            if column >= 2 and gem == gems[column - 1] == gems[column - 2]:
                found.update((row, column - back) for back in range(3))
            if row >= 2 and gem == grid[row - 1][column] == grid[row - 2][column]:
                found.update((row - back, column) for back in range(3))
    return found
