"""The one loop that plays games, for batches and traces of every genre and sheet."""

from typing import Any, NamedTuple

import numpy as np

from ashdeck.core.outcomes import Result
from ashdeck.machine.buffers import Array
from ashdeck.machine.jit import inlined, pasted

PLAYING = 0
WIN = Result.WIN.value
LOSS = Result.LOSS.value
DRAW = Result.DRAW.value
TIMEOUT = Result.TIMEOUT.value
ERROR = Result.ERROR.value
LENIENT = 1 << 16
"""Added to a style: where the bot's list has no answer, it moves at random and does not fail."""
STYLE_MASK = LENIENT - 1


class Bot(NamedTuple):
    """A bot's parameters."""

    style: int
    """Indexes `GameInfo.bots`."""
    script: Array = np.empty(0, np.int64)
    """Actions to repeat in place of choosing, if there are any."""


class Batch(NamedTuple):
    bot: Bot
    seeds: Array
    marks: Any
    """The rising numbers of actions after which to measure a game. It is left at the last."""
    results: Array
    """Written: a result a seed, or PLAYING for a game that outlasted its marks."""
    table: Array
    """Written: a row a measure, and a column for each mark of each seed."""

    @classmethod
    def empty(cls, bot: Bot, seeds: Any, marks: Any, measures: int) -> "Batch":
        table = np.empty((measures, len(seeds) * len(marks)), np.int64)
        seeds = np.ascontiguousarray(seeds, np.int64)
        return cls(bot, seeds, marks, np.empty(len(seeds), np.int8), table)


@inlined
def fill_column(table: Array, column: int, numbers: tuple[int, ...]) -> None:
    for row in range(len(numbers)):
        table[row, np.uint64(column)] = numbers[row]


@pasted
def next_action(choose: Any, state: Any, values: Any, bot: Bot, memory: Any, taken: int) -> int:
    """For a study's own loop: the bot's action, or its script's, after `taken` actions."""
    script = bot.script
    return script[taken % len(script)] if len(script) else choose(state, values, bot, memory)


@pasted
def play_batch(kernel: Any, state: Any, values: Any, memory: Any, batch: Batch) -> int:
    """Play every seed in turn in the one `state`, and return how many actions they all took."""
    bot, seeds, marks, results, table = batch
    script = bot.script
    script_length, actions = np.uint64(len(script)), 0
    for game in range(len(seeds)):
        kernel.reset(state, values, seeds[game])
        kernel.reset_memory(memory, values, seeds[game])
        cursor, passed = np.uint64(0), 0
        for place in range(len(marks)):
            left = marks[place] - passed
            while kernel.result(state, values) == PLAYING and left > 0:
                if script_length:
                    action = script[cursor]
                    cursor += np.uint64(1)
                    if cursor == script_length:
                        cursor = np.uint64(0)
                else:
                    taken = kernel.hurry(state, values, bot, memory, left)
                    if taken:
                        left -= taken
                        continue
                    action = kernel.choose(state, values, bot, memory)
                kernel.step(state, values, action)
                left -= 1
            actions += marks[place] - passed - left
            passed = marks[place]
            kernel.measure(state, values, table, game * len(marks) + place)
        results[game] = kernel.result(state, values)
    return actions
