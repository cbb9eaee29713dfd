"""The board as rows of cells, and the swaps by name, for code that is not compiled."""

import functools
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from ashdeck.genres.match3.bitboard import SIDE
from ashdeck.genres.match3.codes import BOMB, COLOURS, GEM, ITEM, Cell
from ashdeck.genres.match3.kernel import SHORTEST_LINE, State, Values
from ashdeck.genres.match3.layout import Place, cell_name

Grid = list[list[Cell]]
_GEMS = [Cell(colour=colour + 1) for colour in range(len(COLOURS))]


class Swap(NamedTuple):
    """Two neighbouring cells, the left or upper one first."""

    first: Place
    second: Place

    def __str__(self) -> str:
        return f"swap {cell_name(self.first)} {cell_name(self.second)}"


@functools.cache
def swaps(width: int, height: int) -> tuple[Swap, ...]:
    """Every swap of a board. Swap i is action i + 1."""
    return tuple(
        Swap((row, column), other)
        for row in range(height)
        for column in range(width)
        for other in ((row, column + 1), (row + 1, column))
        if other[0] < height and other[1] < width
    )


def grid_of(state: State, values: Values) -> Grid:
    """The plain kernel's board. `levels.reading` reads a level's."""
    low, middle, high = int(state.low), int(state.middle), int(state.high)
    return [
        [
            _GEMS[(low >> cell & 1) | (middle >> cell & 1) << 1 | (high >> cell & 1) << 2]
            for cell in range(row * SIDE, row * SIDE + values.width)
        ]
        for row in range(values.height)
    ]


def swapped(grid: Grid, swap: Swap) -> Grid:
    """With the two pieces exchanged. Jelly stays where it is."""
    (a, b), (c, d) = swap
    after, one, other = [row.copy() for row in grid], grid[a][b], grid[c][d]
    after[a][b], after[c][d] = other, one
    if one.jelly != other.jelly:
        after[a][b], after[c][d] = other._replace(jelly=one.jelly), one._replace(jelly=other.jelly)
    return after


def lines(grid: Grid, near: Iterable[Place] | None = None) -> list[set[Place]]:
    """Each line of three or more, or those in the rows and columns of some cells."""
    near = [(n, n) for n in range(max(len(grid), len(grid[0])))] if near is None else list(near)
    found = []
    for is_row, track in {(True, y) for y, _ in near} | {(False, x) for _, x in near}:
        if track >= len(grid if is_row else grid[0]):
            continue
        cells, end = grid[track] if is_row else [row[track] for row in grid], 0
        for colour, run in groupby([cell.colour for cell in cells]):
            start, end = end, end + len(list(run))
            if colour and end - start >= SHORTEST_LINE:
                found.append({(track, n) if is_row else (n, track) for n in range(start, end)})
    return found


def is_combination(one: Cell, other: Cell) -> bool:
    """True if swapping these two sets them off, with no line."""
    lesser, greater = sorted((one.piece, other.piece))
    return greater < ITEM and (greater == BOMB or lesser > GEM)
