"""Spends an amount of gold on one wave, by the expert bot's estimates."""

from ashdeck.genres.tower_defense.bots import EXPERT
from ashdeck.genres.tower_defense.full.bots import Memory, planned_purchase, survey
from ashdeck.genres.tower_defense.full.forecast import CAREFUL
from ashdeck.genres.tower_defense.full.layout import State, Values
from ashdeck.genres.tower_defense.rules import NEXT_WAVE, begin_game, buy
from ashdeck.machine.jit import compiled


@compiled
def spend_on_wave(state: State, values: Values, memory: Memory, wave: int, gold: int) -> None:
    """Leaves the towers in the state, and their damage to each front in the memory."""
    begin_game(state, values, 1)
    state.wave, state.gold, action = wave, gold, -1
    while action != NEXT_WAVE:
        action = planned_purchase(state, values, memory, (EXPERT, CAREFUL, 1), (0, 0))
        buy(state, values, action)
    survey(state, values, memory, CAREFUL, 1)
