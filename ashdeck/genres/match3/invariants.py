"""What must hold after every move of match-3."""

from ashdeck.genres.match3.grid import grid_of, lines
from ashdeck.genres.match3.kernel import State, Values, is_dead
from ashdeck.machine.driver import PLAYING


def colours_in_range(state: State, values: Values) -> bool:
    off_board = int(state.low | state.middle | state.high) & ~int(values.board)
    return not off_board and max(map(max, grid_of(state, values))).colour <= values.colours


def score_conserved(state: State, values: Values) -> bool:
    return state.bonus >= 0 and state.score == state.cleared * values.points_per_cell + state.bonus


def pity_in_time(state: State, values: Values) -> bool:
    if state.result == PLAYING and is_dead(state):
        return bool(values.pity) and state.stuck < values.pity_after
    return bool(values.pity) or state.reshuffles == 0


def cells_conserved(state: State, values: Values) -> bool:
    return state.cleared == state.refilled


def board_settled(state: State, values: Values) -> bool:
    return not lines(grid_of(state, values))


def moves_in_range(state: State, values: Values) -> bool:
    return 0 <= state.wasted <= state.move <= values.move_count
