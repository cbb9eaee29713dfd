"""The one batch loop. Each genre wraps it in a one-line cached function; see its `batch.py`."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numba

from ashdeck.core.outcomes import Result
from ashdeck.machine.buffers import Array

PLAYING = 0
WIN = Result.WIN.value
LOSS = Result.LOSS.value
DRAW = Result.DRAW.value
TIMEOUT = Result.TIMEOUT.value
ERROR = Result.ERROR.value


class Batch(NamedTuple):
    bot: int
    script: Array
    """Actions to repeat in place of the bot's; empty if the bot plays."""
    step_limit: int
    seeds: Array
    results: Array
    """Written: a result a seed, or PLAYING for a game that overran its step limit."""
    metrics: Array
    """Written: shape (metrics, seeds)."""


@numba.njit(inline="always")
def play_batch(
    reset: Callable[..., None],
    step: Callable[..., None],
    choose: Callable[..., int],
    measure: Callable[..., tuple[int, ...]],
    state: Any,
    rules: Any,
    batch: Batch,
) -> None:
    """Play every seed in turn in the one `state`, which `reset` must therefore fully rewrite."""
    bot, script, step_limit, seeds, results, metrics = batch
    script_length = numba.uint64(len(script))
    for index in range(len(seeds)):
        reset(state, rules, seeds[index])
        cursor = numba.uint64(0)
        steps_left = step_limit
        while state.result == PLAYING and steps_left > 0:
            if script_length:
                action = script[cursor]
                cursor += numba.uint64(1)
                if cursor == script_length:
                    cursor = numba.uint64(0)
            else:
                action = choose(state, rules, bot)
            step(state, rules, action)
            steps_left -= 1
        results[index] = state.result
        values = measure(state, rules)
        for row in range(len(values)):
            metrics[row, index] = values[row]
