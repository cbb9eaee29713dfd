"""Watches the match-3 kernel as it plays."""

from ashdeck.genres.match3.bots import choose
from ashdeck.genres.match3.kernel import Rules, State, reset, step
from ashdeck.labs.trace_loop import Tracing, trace_batch
from ashdeck.machine.jit import compiled, inlined

FIELDS = ("move", "score", "last_chain", "last_cells", "last_points", "dead_boards", "stuck")


@inlined
def _observe(state: State, rules: Rules) -> tuple[int, ...]:
    last = state.last_chain, state.last_cells, state.last_points
    return state.move, state.score, last[0], last[1], last[2], state.dead_boards, state.stuck


@compiled
def follow(state: State, rules: Rules, tracing: Tracing) -> None:
    trace_batch(reset, step, choose, _observe, state, rules, tracing)
