"""Lines of three, the swaps that would make one, and other questions about a position."""

from ashdeck.genres.match3.levels.buffers import (
    BOMBS,
    COLUMN_STRIPES,
    DOWN,
    FILLED,
    FRESH,
    GRID,
    HIGH,
    ITEMS,
    LOCKS,
    LOW,
    MIDDLE,
    MOVING_SETS,
    OPEN_DOWN,
    OPEN_RIGHT,
    PRIMED,
    RIGHT,
    ROW_STRIPES,
    WRAPPED,
)
from ashdeck.genres.match3.levels.wide import Cells, Sets, cell_at, count, first_index
from ashdeck.machine.jit import inlined, subroutine

Gems = tuple[Cells, Cells, Cells, Cells]
"""The three bits of each gem's colour, and the gems that can be in a line."""


@inlined
def gems_of(board: Sets) -> Gems:
    others = board[BOMBS] | board[ITEMS] | board[PRIMED] | board[FRESH]
    return board[LOW], board[MIDDLE], board[HIGH], board[FILLED] & ~others


@inlined
def specials_of(board: Sets) -> Cells:
    return board[ROW_STRIPES] | board[COLUMN_STRIPES] | board[WRAPPED] | board[BOMBS]


@inlined
def plain_gems(board: Sets) -> Cells:
    """Those that are neither special nor locked, on a settled board."""
    return board[FILLED] & ~(specials_of(board) | board[ITEMS] | board[LOCKS])


@inlined
def of_colour(board: Sets, colour: int) -> Cells:
    found = board[FILLED] & ~(board[BOMBS] | board[ITEMS] | board[FRESH])
    for bit in range(3):
        found &= board[LOW + bit] if colour >> bit & 1 else ~board[LOW + bit]
    return found


@inlined
def first_cell(cells: Cells) -> Cells:
    return cell_at(first_index(cells))


@subroutine
def nth_index(cells: Cells, skipped: int) -> int:
    for _ in range(skipped):
        cells ^= first_cell(cells)
    return first_index(cells)


@inlined
def beside(cells: Cells) -> Cells:
    """The cells that share a side with these."""
    return cells << RIGHT | cells >> RIGHT | cells << DOWN | cells >> DOWN


@inlined
def around(cells: Cells) -> Cells:
    """The 3 × 3 square of each."""
    cells |= cells << RIGHT | cells >> RIGHT
    return (cells | cells << DOWN | cells >> DOWN) & GRID


@subroutine
def exchange(board: Sets, pair: Cells) -> None:
    """Swap the pieces of two cells, of which one may be empty."""
    for index in range(MOVING_SETS):
        if count(board[index] & pair) == 1:
            board[index] ^= pair


@inlined
def _alike(gems: Gems, reach: int) -> Cells:
    """The cells whose gem has the colour of the gem `reach` bits further on."""
    low, middle, high, filled = gems
    differs = (low ^ low >> reach) | (middle ^ middle >> reach) | (high ^ high >> reach)
    return ~differs & filled & filled >> reach


@inlined
def line_starts(gems: Gems) -> tuple[Cells, Cells]:
    """The cells at which three alike begin: across, and downward."""
    across, downward = _alike(gems, RIGHT), _alike(gems, DOWN)
    return across & across >> RIGHT, downward & downward >> DOWN


@inlined
def in_line(starts: Cells, reach: int) -> Cells:
    return starts | starts << reach | starts << 2 * reach


@inlined
def combining(board: Sets, reach: int) -> Cells:
    """The first cell of each pair that goes off when swapped, with no line."""
    specials, bombs, pieces = specials_of(board), board[BOMBS], board[FILLED] & ~board[ITEMS]
    return specials & specials >> reach | bombs & pieces >> reach | pieces & bombs >> reach


@subroutine
def find_swaps(board: Sets) -> bool:
    """Note the swaps on offer, by the patterns of `bitboard.open_swaps`. True if there are any."""
    gems, loose = gems_of(board), board[FILLED] & ~board[LOCKS]
    e2, e3 = _alike(gems, 2 * RIGHT), _alike(gems, 3 * RIGHT)
    s2, s3 = _alike(gems, 2 * DOWN), _alike(gems, 3 * DOWN)
    se, sw = _alike(gems, DOWN + 1), _alike(gems, DOWN - 1)
    sse, ssw = _alike(gems, 2 * DOWN + 1), _alike(gems, 2 * DOWN - 1)
    ese, wsw = _alike(gems, DOWN + 2), _alike(gems, DOWN - 2)
    nw, nnw, wnw = se << DOWN + 1, sse << 2 * DOWN + 1, ese << DOWN + 2
    ne, nne, ene = sw << DOWN - 1, ssw << 2 * DOWN - 1, wsw << DOWN - 2
    east = e2 & e3 | ne & (nne | se) | se & sse
    west = e2 << 2 & e3 << 3 | nw & (nnw | sw) | sw & ssw
    south = s2 & s3 | sw & (wsw | se) | se & ese
    north = s2 << 2 * DOWN & s3 << 3 * DOWN | nw & (wnw | ne) | ne & ene
    board[OPEN_RIGHT] = (east | west >> RIGHT | combining(board, RIGHT)) & loose & loose >> RIGHT
    board[OPEN_DOWN] = (south | north >> DOWN | combining(board, DOWN)) & loose & loose >> DOWN
    return bool(board[OPEN_RIGHT] | board[OPEN_DOWN])
