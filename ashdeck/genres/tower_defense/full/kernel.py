"""The full kernel's entry points."""

from ashdeck.genres.tower_defense.full.layout import State, Values
from ashdeck.genres.tower_defense.full.stack import new_field
from ashdeck.genres.tower_defense.full.wave import begin_wave, fight, forget_wave, has_failed
from ashdeck.genres.tower_defense.rules import (
    NEXT_WAVE,
    begin_game,
    buy,
    end_wave,
    list_moves,
    write_metrics,
)
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import ERROR, PLAYING
from ashdeck.machine.jit import compiled, inlined, subroutine

_NO_END = 1 << 40


@compiled
def reset(state: State, values: Values, seed: int) -> None:
    begin_game(state, values, seed)
    forget_wave(state)
    state.work = state.last_income = 0


@compiled
def step(state: State, values: Values, action: int) -> None:
    if state.result != PLAYING:
        return
    if action == NEXT_WAVE:
        _play_wave(state, values)
    else:
        buy(state, values, action)


@compiled
def legal(state: State, values: Values, moves: Array) -> int:
    return list_moves(state, values, moves)


@inlined
def measure(state: State, values: Values, table: Array, column: int) -> None:
    write_metrics(state, values, table, column)


@subroutine
def _play_wave(state: State, values: Values) -> None:
    field = new_field()
    begin_wave(state, values, field)
    fight(state, values, field, _NO_END)
    if has_failed(state, field):
        state.result = ERROR
        return
    bounty, gold = 0, state.gold
    for kind in range(values.enemies_rows):
        bounty += state.kind_kills[kind] * values.enemies_bounty[kind]
    end_wave(state, values, bounty)
    state.last_income = state.gold - gold
