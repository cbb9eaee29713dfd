"""Gives a numba `Kernel` the form of `native.KERNEL`, so that search is compiled once for all."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from ashdeck.machine.driver import STYLE_MASK, Bot
from ashdeck.machine.jit import built_in, callback
from ashdeck.machine.kernel import Kernel
from ashdeck.machine.native import Code, Probes
from ashdeck.machine.rng import mix64, reseed

_AFTER_LUCK = 2
"""A state's first words are its result and its luck."""


def _carray() -> Any:
    import numba

    return numba.carray


@built_in(_carray)
def carray(address: Any, shape: Any, dtype: Any) -> Any:
    raise TypeError("Only compiled code can make an array of an address.")


def native_code(
    source: Kernel, dtypes: tuple[Any, Any, Any], hidden: tuple[str, ...] = ()
) -> tuple[Code, Probes]:
    """`dtypes` are those of its state, values and memory. `hidden` names fields of the state."""
    written, module = plain_functions(source, dtypes, hidden), source.measure.__module__
    parts = [inspect.unwrap(function) for function in source.functions.values()]

    def compile_(name: str, arguments: tuple[Any, ...]) -> Callable[..., int]:
        # Each needs a name of its own, or two genres' cached code could share a symbol.
        written[name].__qualname__ = f"{module}.native_{name}{'_'.join(hidden)}"
        return callback(written[name], arguments, closes_over=parts)

    code, probes = (map(compile_, kind._fields, kind()) for kind in (Code, Probes))
    return Code(*code), Probes(*probes)


def plain_functions(
    source: Kernel, dtypes: tuple[Any, Any, Any], hidden: tuple[str, ...]
) -> dict[str, Any]:
    """Those of `Code` and `Probes`, yet to be compiled."""
    kernel, (of_state, of_values, of_memory) = source.namespace(), dtypes
    words = of_state.itemsize // 8
    seen_bits = np.full(words, -1, np.int64).view(np.uint64)
    for name in hidden:
        seen_bits.view(of_state)[name] = 0

    def reset(state: Any, values: Any, seed: int) -> int:
        kernel.reset(carray(state, 1, of_state)[0], carray(values, 1, of_values)[0], seed)
        return 0

    def step(state: Any, values: Any, action: int) -> int:
        kernel.step(carray(state, 1, of_state)[0], carray(values, 1, of_values)[0], action)
        return 0

    def legal(state: Any, values: Any, moves: Any) -> int:
        found = carray(moves, 2**31, np.int64)
        return kernel.legal(carray(state, 1, of_state)[0], carray(values, 1, of_values)[0], found)

    def measure(state: Any, values: Any, table: Any, rows: int, columns: int, column: int) -> int:
        found = carray(table, (rows, columns), np.int64)
        kernel.measure(
            carray(state, 1, of_state)[0], carray(values, 1, of_values)[0], found, column
        )
        return 0

    def choose(state: Any, values: Any, style: int, memory: Any) -> int:
        bot, kept = (
            Bot(style & STYLE_MASK, carray(memory, 0, np.int64)),
            carray(memory, 1, of_memory),
        )
        return kernel.choose(
            carray(state, 1, of_state)[0], carray(values, 1, of_values)[0], bot, kept[0]
        )

    def reset_memory(memory: Any, values: Any, seed: int) -> int:
        kernel.reset_memory(carray(memory, 1, of_memory)[0], carray(values, 1, of_values)[0], seed)
        return 0

    def result(state: Any, values: Any) -> int:
        return kernel.result(carray(state, 1, of_state)[0], carray(values, 1, of_values)[0])

    def seat(state: Any, values: Any) -> int:
        return kernel.seat(carray(state, 1, of_state)[0], carray(values, 1, of_values)[0])

    def resample(state: Any, values: Any, seat: int, seed: int) -> int:
        kernel.resample(carray(state, 1, of_state)[0], carray(values, 1, of_values)[0], seat, seed)
        return 0

    def likeness(state: Any, values: Any, move: int) -> int:
        return kernel.likeness(carray(state, 1, of_state)[0], carray(values, 1, of_values)[0], move)

    def extent(state: Any, values: Any) -> int:
        return words

    def sight(state: Any, values: Any, seat: int) -> Any:
        found, held = np.uint64(0), carray(state, words, np.uint64)
        for word in range(_AFTER_LUCK, words):
            found = mix64(found + (held[word] & seen_bits[word]) + np.uint64(1))
        return np.int64(found)

    def redraw(state: Any, values: Any, seed: int) -> int:
        reseed(carray(state, 1, of_state)[0], seed)
        return 0

    written = locals()
    return {name: written[name] for name in (*Code._fields, *Probes._fields)}
