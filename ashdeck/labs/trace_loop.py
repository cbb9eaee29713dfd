"""The batch loop's counterpart for studies that watch games as they go; see `tracing.py`."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numba

from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import PLAYING


class Tracing(NamedTuple):
    bot: int
    script: Array
    """Actions to repeat in place of the bot's; empty if the bot plays."""
    seeds: Array
    marks: Array
    """The rising numbers of actions after which to look at a game."""
    readings: Array
    """Written: shape (fields, seeds, marks). A finished game keeps its last reading."""


@numba.njit(inline="always")
def trace_batch(
    reset: Callable[..., None],
    step: Callable[..., None],
    choose: Callable[..., int],
    observe: Callable[..., tuple[int, ...]],
    state: Any,
    rules: Any,
    tracing: Tracing,
) -> None:
    bot, script, seeds, marks, readings = tracing
    for index in range(len(seeds)):
        reset(state, rules, seeds[index])
        taken = 0
        for place in range(len(marks)):
            while state.result == PLAYING and taken < marks[place]:
                action = script[taken % len(script)] if len(script) else choose(state, rules, bot)
                step(state, rules, action)
                taken += 1
            values = observe(state, rules)
            for field in range(len(values)):
                readings[field, index, place] = values[field]
