"""A level's position as plain cells, for code that is not compiled."""

from ashdeck.genres.match3 import codes
from ashdeck.genres.match3.codes import MAX_HITS, MAX_JELLY, Cell
from ashdeck.genres.match3.layout import Place
from ashdeck.genres.match3.levels import buffers
from ashdeck.genres.match3.levels.buffers import BOARD, BOARD_SETS, DOWN, State, Values
from ashdeck.genres.match3.levels.wide import read_set

PIECES = {
    buffers.ROW_STRIPES: codes.ROW_STRIPE,
    buffers.COLUMN_STRIPES: codes.COLUMN_STRIPE,
    buffers.WRAPPED: codes.WRAPPED,
    buffers.BOMBS: codes.BOMB,
    buffers.ITEMS: codes.ITEM,
    buffers.SPREADERS: codes.SPREADER,
    buffers.CRATES: codes.CRATE,
    buffers.FILLED: codes.GEM,
}


def places_of(cells: int) -> list[Place]:
    return [divmod(bit, DOWN) for bit in range(cells.bit_length()) if cells >> bit & 1]


def cells_of(state: State | Values, values: Values) -> list[list[Cell]]:
    """In rows from the top. A cell that no gem has reached is `codes.EMPTY`."""
    sets, board = [read_set(state, index) for index in range(BOARD_SETS)], read_set(values, BOARD)
    return [
        [
            _cell([cells >> bit & 1 for cells in sets]) if board >> bit & 1 else Cell(codes.HOLE)
            for bit in range(row * DOWN, row * DOWN + values.width)
        ]
        for row in range(values.height)
    ]


def _cell(bits: list[int]) -> Cell:
    piece = next((piece for index, piece in PIECES.items() if bits[index]), codes.EMPTY)
    colour = 1 + bits[buffers.LOW] + 2 * bits[buffers.MIDDLE] + 4 * bits[buffers.HIGH]
    return Cell(
        piece,
        jelly=sum(bits[buffers.JELLY : buffers.JELLY + MAX_JELLY]),
        hits=sum(bits[buffers.CRATES : buffers.CRATES + MAX_HITS]),
        is_locked=bool(bits[buffers.LOCKS]),
        colour=colour if piece <= codes.WRAPPED else 0,
    )
