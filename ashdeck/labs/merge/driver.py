"""Watches the merge kernel as it plays."""

from ashdeck.genres.merge.bots import choose
from ashdeck.genres.merge.kernel import Rules, State, free_slots, is_jammed, reset, step
from ashdeck.labs.trace_loop import Tracing, trace_batch
from ashdeck.machine.jit import compiled, inlined

FIELDS = ("step", "gold", "highest_tier", "free_slots", "merges", "jammed")


@inlined
def _observe(state: State, rules: Rules) -> tuple[int, ...]:
    free, jammed = free_slots(state, rules), int(is_jammed(state, rules))
    return state.step, state.gold, state.highest_tier, free, state.merges, jammed


@compiled
def follow(state: State, rules: Rules, tracing: Tracing) -> None:
    trace_batch(reset, step, choose, _observe, state, rules, tracing)
