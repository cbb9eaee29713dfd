"""Watches the merge kernel as it plays."""

from ashdeck.genres.merge.kernel import State, Values, free_slots, is_jammed
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import fill_column
from ashdeck.machine.jit import inlined

FIELDS = ("step", "gold", "highest_tier", "free_slots", "merges", "jammed")


@inlined
def observe(state: State, values: Values, table: Array, column: int) -> None:
    free, jammed = free_slots(state, values), int(is_jammed(state, values))
    row = state.step, state.gold, state.highest_tier, free, state.merges, jammed
    fill_column(table, column, row)
