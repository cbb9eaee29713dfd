"""The platformer's compiled entry points."""

from ashdeck.genres.platformer.bots import choose
from ashdeck.genres.platformer.kernel import Rules, State, measure, reset, step
from ashdeck.machine.driver import Batch, play_batch
from ashdeck.machine.jit import compiled


@compiled
def play(state: State, rules: Rules, batch: Batch) -> None:
    play_batch(reset, step, choose, measure, state, rules, batch)
