"""What must hold after every move of a level."""

from ashdeck.genres.match3.codes import MAX_JELLY
from ashdeck.genres.match3.grid import lines
from ashdeck.genres.match3.invariants import moves_in_range, score_conserved
from ashdeck.genres.match3.levels import buffers as sets
from ashdeck.genres.match3.levels.buffers import State, Values
from ashdeck.genres.match3.levels.reading import cells_of
from ashdeck.genres.match3.levels.wide import read_set
from ashdeck.machine.driver import PLAYING

__all__ = ["moves_in_range", "score_conserved"]


def colours_in_range(state: State, values: Values) -> bool:
    """A layout may place a colour that never falls."""
    board, placed = read_set(values, sets.BOARD), _colours(values, values)
    is_on_board = all(not read_set(state, index) & ~board for index in range(sets.BOARD_SETS))
    return is_on_board and all(n <= values.colours for n in _colours(state, values) - placed)


def _colours(buffer: State | Values, values: Values) -> set[int]:
    return {cell.colour for row in cells_of(buffer, values) for cell in row}


def cells_conserved(state: State, values: Values) -> bool:
    def gone(*indices: int) -> int:
        return sum(
            read_set(values, n).bit_count() - read_set(state, n).bit_count() for n in indices
        )

    got = state.got
    return (
        gone(sets.FILLED) + state.refilled == state.cleared + state.grown + got[sets.ITEM_GOAL]
        and gone(*range(sets.JELLY, sets.JELLY + MAX_JELLY)) == got[sets.JELLY_GOAL]
        and gone(sets.CRATES, sets.LOCKS, sets.SPREADERS) + state.grown == got[sets.BLOCKER_GOAL]
    )


def board_settled(state: State, values: Values) -> bool:
    is_busy = read_set(state, sets.PRIMED) | read_set(state, sets.FRESH)
    return not is_busy and not lines(cells_of(state, values))


def pity_in_time(state: State, values: Values) -> bool:
    is_dead = not read_set(state, sets.OPEN_RIGHT) | read_set(state, sets.OPEN_DOWN)
    if state.result == PLAYING and state.move and is_dead:
        return bool(values.pity) and state.stuck < values.pity_after
    return bool(values.pity) or state.reshuffles == 0
