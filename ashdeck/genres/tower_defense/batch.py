"""Tower defense's compiled batch loop."""

from ashdeck.genres.tower_defense.bots import choose
from ashdeck.genres.tower_defense.kernel import measure, reset, step
from ashdeck.genres.tower_defense.layout import Rules, State
from ashdeck.machine.driver import Batch, play_batch
from ashdeck.machine.jit import compiled


@compiled
def play(state: State, rules: Rules, batch: Batch) -> None:
    play_batch(reset, step, choose, measure, state, rules, batch)
