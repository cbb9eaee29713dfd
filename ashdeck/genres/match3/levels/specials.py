"""How special gems are made, and what they hit, alone and in pairs."""

from ashdeck.genres.match3.levels.buffers import (
    BITS,
    BOARD,
    BOMBS,
    COLUMN_STRIPES,
    COLUMNS,
    DOWN,
    HIGH,
    HUES,
    LOCKS,
    LOW,
    MIDDLE,
    PRIMED,
    RIGHT,
    ROW_STRIPES,
    ROWS,
    WRAPPED,
)
from ashdeck.genres.match3.levels.lines import (
    around,
    combining,
    first_cell,
    in_line,
    nth_index,
    of_colour,
    plain_gems,
    specials_of,
)
from ashdeck.genres.match3.levels.wide import (
    NONE,
    Cells,
    Constant,
    Sets,
    cell_at,
    count,
    first_index,
)
from ashdeck.machine.jit import inlined, subroutine

_CHEQUERED: Cells = Constant(sum(1 << bit for bit in range(0, BITS, 2)))
"""a1, and every cell of its shade on a chessboard."""


@inlined
def shaped(across: Cells, downward: Cells) -> tuple[Cells, Cells, Cells]:
    """Where lines of four start, where lines cross, and where lines of five start."""
    wide, tall = across & across >> RIGHT, downward & downward >> DOWN
    crossings = in_line(across, RIGHT) & in_line(downward, DOWN)
    return wide | tall, crossings, wide & wide >> RIGHT | tall & tall >> DOWN


@subroutine
def earned(
    board: Sets, across: Cells, downward: Cells, moved: Cells, move: int
) -> tuple[Cells, ...]:
    """The cells that get a row stripe, a column stripe, a wrapper and a bomb: one for a shape."""
    fours, crossings, fives = shaped(across, downward)
    joins_right, joins_down = across | across << RIGHT, downward | downward << DOWN
    rows = columns = wrapped = bombs = NONE
    waiting = fours | crossings
    while waiting:
        shape, added = NONE, first_cell(waiting)
        while added:
            shape |= added
            added = (added & joins_right) << RIGHT | added >> RIGHT & joins_right | (
                (added & joins_down) << DOWN | added >> DOWN & joins_down
            )  # fmt: skip
            added &= ~shape
        waiting &= ~shape
        free = shape & plain_gems(board)
        best = free & moved or free & crossings or free
        # Always taking the first would make the left of every board the easier side.
        cell = cell_at(nth_index(best, 0 if move & 1 else count(best) - 1))
        if shape & fives:
            bombs |= cell
        elif shape & crossings:
            wrapped |= cell
        elif shape & across:
            columns |= cell
        else:
            rows |= cell
    return rows, columns, wrapped, bombs


@subroutine
def struck(board: Sets, start: Sets, lined: Cells, moved: Cells) -> tuple[Cells, Cells, Cells]:
    """What one clear hits, the part of it that harms blockers beside it, and the gems that burst.

    `moved` is the swapped pair, or none later in a cascade. A bomb's victims may turn special.
    """
    hit = swept = spent = NONE
    reach = RIGHT if moved & moved >> RIGHT else DOWN
    if moved & moved >> reach & combining(board, reach):
        hit, swept, spent = _combined(board, start, moved, moved & moved << reach)
    primed = board[PRIMED]
    hit |= lined | swept | around(primed | around(primed & board[WRAPPED]))
    live, burst = specials_of(board) & ~(board[LOCKS] | primed | spent), NONE
    while hit & live:
        lit = hit & live
        live ^= lit
        burst |= lit & board[WRAPPED]
        hit |= around(burst) | _stripes(
            start, lit & board[ROW_STRIPES], lit & board[COLUMN_STRIPES]
        )
        if lit & board[BOMBS]:
            hit |= _commonest(board)
    return hit & start[BOARD], lined | swept, burst


@subroutine
def _combined(board: Sets, start: Sets, pair: Cells, centre: Cells) -> tuple[Cells, Cells, Cells]:
    """What a pair blasts, the gems that a bomb sweeps, and the specials that do no more."""
    partner, wrapped = pair & ~board[BOMBS], count(pair & board[WRAPPED])
    if not partner:
        return start[BOARD], NONE, pair
    if pair & board[BOMBS]:
        bits = count(partner & board[LOW]), count(partner & board[MIDDLE])
        swept = of_colour(board, bits[0] + 2 * bits[1] + 4 * count(partner & board[HIGH]))
        turned = swept & plain_gems(board)
        if wrapped:
            board[WRAPPED] |= turned
        elif partner & ~turned:
            board[ROW_STRIPES] |= turned & _CHEQUERED
            board[COLUMN_STRIPES] |= turned & ~_CHEQUERED
        return pair, swept, pair & ~partner
    if wrapped == 2:
        return around(around(pair)), NONE, NONE
    middle = around(centre) if wrapped else centre
    return _stripes(start, middle, middle), NONE, pair


@subroutine
def _stripes(start: Sets, in_rows: Cells, in_columns: Cells) -> Cells:
    """The rows of some cells, and the columns of others."""
    hit, waiting = NONE, in_rows | in_columns
    while waiting:
        index = first_index(waiting)
        cell = cell_at(index)
        waiting ^= cell
        if cell & in_rows:
            hit |= start[ROWS + index // DOWN]
        if cell & in_columns:
            hit |= start[COLUMNS + index % DOWN]
    return hit


@inlined
def _commonest(board: Sets) -> Cells:
    most = NONE
    for colour in range(HUES):
        gems = of_colour(board, colour)
        if count(gems) > count(most):
            most = gems
    return most
