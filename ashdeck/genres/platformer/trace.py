"""Plays a list of presses through the kernel, and keeps every frame."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ashdeck.genres.platformer.bots import Memory, choose
from ashdeck.genres.platformer.kernel import State, Values, legal, reset, shake_offset, step
from ashdeck.machine.buffers import Array, new_buffer
from ashdeck.machine.driver import Batch, Bot, fill_column
from ashdeck.machine.jit import inlined
from ashdeck.machine.kernel import Kernel

_COLUMNS = ("x", "y", "knock", "grounded", "coyote", "jumps", "bumps", "cues", "camera", "result")
_ROW = np.dtype([(name, np.int64) for name in _COLUMNS])


@inlined
def _observe(state: State, values: Values, table: Array, column: int) -> None:
    row = (
        state.x, state.y, state.knock, state.grounded, state.coyote, state.jumps, state.bumps,
        state.cues_shown, shake_offset(state, values), state.result,
    )  # fmt: skip
    fill_column(table, column, row)


_TRACED = Kernel(reset=reset, step=step, legal=legal, measure=_observe, choose=choose)


def trace(values: Values, presses: Iterable[int]) -> Any:
    """Named columns, in which row n is the state after n frames, from the start to the end.

    A press on frame n is sampled between rows n and n + 1.
    """
    actions = np.zeros(values.frame_limit, np.int64)
    actions[[frame for frame in presses if 0 <= frame < values.frame_limit]] = 1
    batch = Batch.empty(Bot(0, actions), [1], np.arange(values.frame_limit + 1), len(_COLUMNS))
    frames = _TRACED.play(new_buffer(State), values, new_buffer(Memory), batch)
    return batch.table.T[: frames + 1].copy().view(_ROW)[:, 0].view(np.recarray)


def presses_so_far(state: State) -> list[int]:
    bits = np.unpackbits(state.history.astype("<i8").view(np.uint8), bitorder="little")
    return np.flatnonzero(bits).tolist()
