"""What must hold after every move of match-3."""

from ashdeck.genres.match3.grid import grid_of, lined_up
from ashdeck.genres.match3.kernel import Rules, State, is_dead
from ashdeck.machine.driver import PLAYING


def colours_in_range(state: State, rules: Rules) -> bool:
    off_board = int(state.low | state.middle | state.high) & ~int(rules.board)
    return not off_board and max(map(max, grid_of(state, rules))) < rules.colours


def score_conserved(state: State, rules: Rules) -> bool:
    return state.bonus >= 0 and state.score == state.cleared * rules.points_per_cell + state.bonus


def pity_in_time(state: State, rules: Rules) -> bool:
    if state.result == PLAYING and is_dead(state):
        return bool(rules.pity) and state.stuck < rules.pity_after
    return bool(rules.pity) or state.reshuffles == 0


CHECKS = {
    "cellsConserved": lambda state, rules: state.cleared == state.refilled,
    "boardSettled": lambda state, rules: not lined_up(grid_of(state, rules)),
    "coloursInRange": colours_in_range,
    "scoreConserved": score_conserved,
    "movesInRange": lambda state, rules: 0 <= state.wasted <= state.move <= rules.move_count,
    "pityInTime": pity_in_time,
}
