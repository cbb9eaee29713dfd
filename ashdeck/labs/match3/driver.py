"""Watches the match-3 kernel as it plays."""

from ashdeck.genres.match3.kernel import State, Values
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import fill_column
from ashdeck.machine.jit import inlined

FIELDS = ("move", "score", "last_chain", "last_cells", "last_points", "dead_boards", "stuck")


@inlined
def observe(state: State, values: Values, table: Array, column: int) -> None:
    last = state.last_chain, state.last_cells, state.last_points
    row = state.move, state.score, last[0], last[1], last[2], state.dead_boards, state.stuck
    fill_column(table, column, row)
