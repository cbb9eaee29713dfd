"""Plays a list of presses through the kernel, and keeps every frame."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ashdeck.genres.platformer.kernel import Rules, State, reset, shake_offset, step
from ashdeck.machine.buffers import Array, new_record
from ashdeck.machine.jit import compiled

_COLUMNS = ("x", "y", "knock", "grounded", "coyote", "jumps", "bumps", "cues", "camera", "result")
_ROW = np.dtype([(name, np.int64) for name in _COLUMNS])


def trace(rules: Rules, presses: Iterable[int]) -> Any:
    """A record array in which row n is the state after n frames, from the start to the end.

    A press on frame n is sampled between rows n and n + 1.
    """
    actions = np.zeros(rules.frame_limit, np.int64)
    actions[[frame for frame in presses if 0 <= frame < rules.frame_limit]] = 1
    rows = np.empty((rules.frame_limit + 1, len(_COLUMNS)), np.int64)
    frames = _record(new_record(State), rules, actions, rows)
    return rows[: frames + 1].view(_ROW)[:, 0].view(np.recarray)


def presses_so_far(state: State) -> list[int]:
    bits = np.unpackbits(state.history.astype("<i8").view(np.uint8), bitorder="little")
    return np.flatnonzero(bits).tolist()


@compiled
def _record(state: State, rules: Rules, actions: Array, rows: Array) -> int:
    reset(state, rules, 1)
    while True:
        row = (
            state.x, state.y, state.knock, state.grounded, state.coyote, state.jumps, state.bumps,
            state.cues_shown, shake_offset(state, rules), state.result,
        )  # fmt: skip
        for column in range(len(row)):
            rows[state.frame, column] = row[column]
        if state.result:
            return state.frame
        step(state, rules, actions[state.frame])
