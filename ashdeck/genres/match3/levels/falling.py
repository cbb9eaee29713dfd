"""Gravity: pieces drop, past holes, and then slide round what holds the others up."""

from ashdeck.genres.match3.levels.buffers import (
    BOARD,
    CRATES,
    DOWN,
    EXITS,
    FILLED,
    FRESH,
    ITEM_GOAL,
    ITEMS,
    LOCKS,
    MOVING_SETS,
    RIGHT,
    SPREADERS,
    TOPS,
    UNDER_HOLES,
    State,
    Values,
)
from ashdeck.genres.match3.levels.lines import exchange
from ashdeck.genres.match3.levels.wide import Cells, Sets, cell_at, count, first_index, sets_of
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.rng import at


@subroutine
def settle(state: State, values: Values) -> None:
    """Move pieces until none can. Those that fall in at the top are left FRESH."""
    board, start = sets_of(state), sets_of(values)
    room = start[BOARD] & ~(board[CRATES] | board[SPREADERS])
    # The side that is tried first changes with each move, so that neither fills sooner.
    lean = RIGHT if state.move & 1 else -RIGHT
    while True:
        entering = start[TOPS] & room & ~board[FILLED]
        board[FRESH] |= entering
        board[FILLED] |= entering
        empty, loose = room & ~board[FILLED], board[FILLED] & ~board[LOCKS]
        if empty >> DOWN & loose:
            _slide(board, _stacks(empty >> DOWN & loose, loose), DOWN)
        elif empty & start[UNDER_HOLES] and _drop_past_holes(board, values, empty, loose):
            continue
        elif board[ITEMS] & start[EXITS]:
            leaving = board[ITEMS] & start[EXITS]
            state.got[ITEM_GOAL] += count(leaving)
            board[ITEMS] ^= leaving
            board[FILLED] ^= leaving
        else:
            reach = DOWN + lean if empty >> DOWN + lean & loose else DOWN - lean
            if not empty >> reach & loose:
                return
            _slide(board, empty >> reach & loose, reach)


@inlined
def _stacks(lowest: Cells, loose: Cells) -> Cells:
    """These pieces, and up to seven that rest on each."""
    lowest |= loose & lowest >> DOWN
    loose &= loose >> DOWN
    lowest |= loose & lowest >> 2 * DOWN
    loose &= loose >> 2 * DOWN
    return lowest | loose & lowest >> 4 * DOWN


@inlined
def _slide(board: Sets, pieces: Cells, reach: int) -> None:
    for index in range(MOVING_SETS):
        board[index] = board[index] & ~pieces | (board[index] & pieces) << reach


@inlined
def _drop_past_holes(board: Sets, values: Values, empty: Cells, loose: Cells) -> bool:
    waiting, has_dropped = empty & sets_of(values)[UNDER_HOLES], False
    while waiting:
        index = first_index(waiting)
        waiting ^= cell_at(index)
        source = cell_at(values.above[at(index)]) & loose
        if source:
            exchange(board, source | cell_at(index))
            has_dropped = True
    return has_dropped
