"""A move stopped part way, so that the prototype can show a cascade as it goes."""

from ashdeck.genres.match3.kernel import MAX_CHAIN
from ashdeck.genres.match3.levels.buffers import LAST_HIT, State, Values
from ashdeck.genres.match3.levels.clearing import clear
from ashdeck.genres.match3.levels.dealing import refill
from ashdeck.genres.match3.levels.falling import settle
from ashdeck.genres.match3.levels.kernel import meets_goals
from ashdeck.genres.match3.levels.lines import exchange
from ashdeck.genres.match3.levels.wide import NONE, cell_at, sets_of
from ashdeck.machine.jit import compiled_bare
from ashdeck.machine.rng import at


@compiled_bare
def watch(state: State, values: Values, action: int, stages: int) -> bool:
    """On a copy of the state, make a legal swap and then `stages` of clear, fall, clear, and so on.

    False if the cascade has fewer. LAST_HIT holds the cells of the last clear.
    """
    board, cell = sets_of(state), cell_at(values.swap_cell[at(action)])
    moved = cell | cell << int(values.swap_reach[at(action)])
    state.move += 1
    state.last_chain = state.last_cells = state.last_points = 0
    exchange(board, moved)
    for stage in range(stages):
        if stage & 1:
            settle(state, values)
            refill(state, values)
            continue
        board[LAST_HIT] = NONE
        if state.last_chain == MAX_CHAIN or not clear(state, values, NONE if stage else moved):
            return False
    state.score += state.last_points
    meets_goals(state, values)
    return True
