"""A `Kernel` for games that are written as LLVM IR, as rule sheets are.

The IR defines `game_NAME` for each function of `Kernel`, with the arguments of `Code`. Buffers
are arrays of int64. A game's values carry its code, so a loop that is bound to KERNEL is compiled
once for all such games.
"""

from ctypes import c_int64 as int64
from ctypes import c_void_p as voidptr
from typing import Any, NamedTuple

from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import Bot
from ashdeck.machine.jit import inlined
from ashdeck.machine.kernel import Kernel

LOOP_KINDS = voidptr, voidptr, voidptr, int64, int64, int64, voidptr, voidptr, voidptr
"""The arguments of `batch_loop`."""


class Code(NamedTuple):
    """A game's functions. The defaults are their arguments, and each returns an int64."""

    reset: Any = voidptr, voidptr, int64
    step: Any = voidptr, voidptr, int64
    legal: Any = voidptr, voidptr, voidptr
    measure: Any = voidptr, voidptr, voidptr, int64, int64, int64
    choose: Any = voidptr, voidptr, int64, voidptr
    reset_memory: Any = voidptr, voidptr, int64
    result: Any = voidptr, voidptr
    seat: Any = voidptr, voidptr
    resample: Any = voidptr, voidptr, int64, int64


class Probes(NamedTuple):
    """What search needs besides. Each takes the state and the values first."""

    extent: Any = voidptr, voidptr
    """How many of the state's first words are the position."""
    sight: Any = voidptr, voidptr, int64
    """A hash of what that seat sees."""
    likeness: Any = voidptr, voidptr, int64
    redraw: Any = voidptr, voidptr, int64
    """Replaces the luck to come, from a seed, and changes nothing else."""


class Values(NamedTuple):
    numbers: Array
    code: Code


@inlined
def reset(state: Array, values: Values, seed: int) -> None:
    values.code.reset(state.ctypes, values.numbers.ctypes, seed)


@inlined
def step(state: Array, values: Values, action: int) -> None:
    values.code.step(state.ctypes, values.numbers.ctypes, action)


@inlined
def legal(state: Array, values: Values, moves: Array) -> int:
    return values.code.legal(state.ctypes, values.numbers.ctypes, moves.ctypes)


@inlined
def measure(state: Array, values: Values, table: Array, column: int) -> None:
    rows, columns = table.shape
    values.code.measure(state.ctypes, values.numbers.ctypes, table.ctypes, rows, columns, column)


@inlined
def choose_as(state: Array, values: Values, style: int, memory: Array) -> int:
    return values.code.choose(state.ctypes, values.numbers.ctypes, style, memory.ctypes)


@inlined
def choose(state: Array, values: Values, bot: Bot, memory: Array) -> int:
    return choose_as(state, values, bot.style, memory)


@inlined
def reset_memory(memory: Array, values: Values, seed: int) -> None:
    values.code.reset_memory(memory.ctypes, values.numbers.ctypes, seed)


@inlined
def result(state: Array, values: Values) -> int:
    return values.code.result(state.ctypes, values.numbers.ctypes)


@inlined
def seat(state: Array, values: Values) -> int:
    return values.code.seat(state.ctypes, values.numbers.ctypes)


@inlined
def resample(state: Array, values: Values, seat: int, seed: int) -> None:
    values.code.resample(state.ctypes, values.numbers.ctypes, seat, seed)


KERNEL = Kernel(**{name: globals()[name] for name in Code._fields})
