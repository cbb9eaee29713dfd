"""The auto-battler's compiled entry points."""

from ashdeck.genres.autobattler.bots import choose
from ashdeck.genres.autobattler.kernel import measure, reset, step
from ashdeck.genres.autobattler.layout import Rules, State
from ashdeck.machine.driver import Batch, play_batch
from ashdeck.machine.jit import compiled


@compiled
def play(state: State, rules: Rules, batch: Batch) -> None:
    play_batch(reset, step, choose, measure, state, rules, batch)
