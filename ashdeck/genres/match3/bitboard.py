"""A board of up to 8 × 8 gems as three 64-bit planes, and pure functions on it.

Bit `8 * row + column` stands for a cell, with row 0 at the top. Plane k holds bit k of each cell's
colour, so one comparison of a board with a shifted copy covers every cell and colour at once.
"""

from typing import Any

import numpy as np

from ashdeck.machine.bits import count
from ashdeck.machine.jit import inlined

Cells = Any
"""A set of cells, as a uint64."""
Planes = tuple[Cells, Cells, Cells]

SIDE = 8
MAX_COLOURS = 8
RIGHT, DOWN = 1, SIDE
NONE, ONE = np.uint64(0), np.uint64(1)
_TOP_ROW = np.uint64(0xFF)
_LEFT_COLUMN = 0x0101010101010101


@inlined
def first_cell(cells: Cells) -> Cells:
    """The set's first cell in reading order, as a set."""
    return cells & (~cells + ONE)


@inlined
def index_of(cell: Cells) -> int:
    return count(cell - ONE)


@inlined
def painted(planes: Planes, cell: Cells, colour: int) -> Planes:
    """The board with `cell` set to `colour`."""
    return (
        planes[0] & ~cell | cell * np.uint64(colour & 1),
        planes[1] & ~cell | cell * np.uint64(colour >> 1 & 1),
        planes[2] & ~cell | cell * np.uint64(colour >> 2 & 1),
    )


@inlined
def swapped(planes: Planes, cell: Cells, reach: int) -> Planes:
    """The board with the gem in `cell` exchanged for the one `reach` bits further on."""
    return (
        _exchanged(planes[0], cell, reach),
        _exchanged(planes[1], cell, reach),
        _exchanged(planes[2], cell, reach),
    )


@inlined
def _exchanged(plane: Cells, cell: Cells, reach: int) -> Cells:
    differs = (plane ^ plane >> reach) & cell
    return plane ^ differs ^ differs << reach


@inlined
def _alike(planes: Planes, filled: Cells, down: int, right: int) -> Cells:
    """The cells whose gem has the colour of the gem `down` rows and `right` columns away."""
    reach = down * SIDE + right
    columns = 0xFF >> right if right >= 0 else 0xFF << -right & 0xFF
    low, middle, high = planes
    differs = (low ^ low >> reach) | (middle ^ middle >> reach) | (high ^ high >> reach)
    return ~differs & filled & filled >> reach & np.uint64(columns) * np.uint64(_LEFT_COLUMN)


@inlined
def line_starts(planes: Planes, filled: Cells) -> tuple[Cells, Cells]:
    """The cells at which three alike begin: across, and downward."""
    across, downward = _alike(planes, filled, 0, 1), _alike(planes, filled, 1, 0)
    return across & across >> RIGHT, downward & downward >> DOWN


@inlined
def matches(planes: Planes, filled: Cells) -> Cells:
    """Every cell in a line of three or more of one colour."""
    across, downward = line_starts(planes, filled)
    in_rows = across | across << RIGHT | across << 2 * RIGHT
    return in_rows | downward | downward << DOWN | downward << 2 * DOWN


@inlined
def open_swaps(planes: Planes, board: Cells) -> tuple[Cells, Cells]:
    """On a full board with no match: the cells that match if swapped rightward, and downward.

    A gem that moves one cell matches if two gems of its colour lie straight ahead of where it
    lands, or in line across its path. Each name below says where such a gem is, from the mover.
    """
    e2, e3 = _alike(planes, board, 0, 2), _alike(planes, board, 0, 3)
    s2, s3 = _alike(planes, board, 2, 0), _alike(planes, board, 3, 0)
    se, sw = _alike(planes, board, 1, 1), _alike(planes, board, 1, -1)
    sse, ssw = _alike(planes, board, 2, 1), _alike(planes, board, 2, -1)
    ese, wsw = _alike(planes, board, 1, 2), _alike(planes, board, 1, -2)
    w2, w3, n2, n3 = e2 << 2, e3 << 3, s2 << 2 * DOWN, s3 << 3 * DOWN
    nw, nnw, wnw = se << DOWN + 1, sse << 2 * DOWN + 1, ese << DOWN + 2
    ne, nne, ene = sw << DOWN - 1, ssw << 2 * DOWN - 1, wsw << DOWN - 2
    east = e2 & e3 | nne & ne | ne & se | se & sse
    west = w2 & w3 | nnw & nw | nw & sw | sw & ssw
    south = s2 & s3 | wsw & sw | sw & se | se & ese
    north = n2 & n3 | wnw & nw | nw & ne | ne & ene
    return east | west >> RIGHT, south | north >> DOWN


@inlined
def fallen(planes: Planes, holes: Cells) -> tuple[Planes, Cells]:
    """The board once every gem has dropped into the holes below it, and the holes left on top."""
    while True:
        sliding = holes >> DOWN
        sliding |= sliding >> DOWN
        sliding |= sliding >> 2 * DOWN
        sliding |= sliding >> 4 * DOWN
        if sliding & ~holes == NONE:
            return planes, holes
        planes = _slid(planes[0], sliding), _slid(planes[1], sliding), _slid(planes[2], sliding)
        holes = _slid(holes, sliding) | sliding & _TOP_ROW


@inlined
def _slid(plane: Cells, sliding: Cells) -> Cells:
    return plane & ~(sliding | sliding << DOWN) | (plane & sliding) << DOWN
