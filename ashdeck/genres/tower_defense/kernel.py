"""The quick kernel: drawn waves on a straight path. `full` plays the same games, and all others."""

from ashdeck.genres.tower_defense.battle import fight, spawn_wave
from ashdeck.genres.tower_defense.layout import State, Values
from ashdeck.genres.tower_defense.rules import (
    NEXT_WAVE,
    begin_game,
    buy,
    end_wave,
    list_moves,
    write_metrics,
)
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import PLAYING
from ashdeck.machine.jit import compiled, inlined, subroutine
from ashdeck.machine.rng import at


@compiled
def reset(state: State, values: Values, seed: int) -> None:
    begin_game(state, values, seed)
    state.wave_size = 0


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
    spawn_wave(state, values)
    fight(state, values)
    bounty = 0
    for enemy in range(state.wave_size):
        kind, hp = at(state.enemy_kind[at(enemy)]), state.enemy_hp[at(enemy)]
        state.kills += hp == 0
        state.leaks += hp > 0
        state.leaked_hp += hp
        state.leak_damage += values.enemies_damage[kind] * (hp > 0)
        bounty += values.enemies_bounty[kind] * (hp == 0)
    end_wave(state, values, bounty)
