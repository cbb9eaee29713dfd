"""`play_batch` for a game that is written as LLVM IR, which `linking.py` links into each."""

from typing import Any

import numpy as np
from llvmlite import binding as llvm
from numba import carray
from numba.types import ExternalFunction, int64

from ashdeck.machine.compiler import numba_kinds
from ashdeck.machine.driver import Batch, Bot, play_batch
from ashdeck.machine.jit import compiled
from ashdeck.machine.native import KERNEL, LOOP_KINDS, Code, Values

_CALLED = {
    "batch_reset" if name == "reset" else f"game_{name}": numba_kinds(kinds)
    for name, kinds in Code()._asdict().items()
}
_LINKED = Code(*(ExternalFunction(name, int64(*kinds)) for name, kinds in _CALLED.items()))
_KERNEL = KERNEL.namespace()
LOOP_ARGUMENTS = numba_kinds(LOOP_KINDS)


@compiled
def batch_loop(
    state: Any, numbers: Any, memory: Any, style: int, games: int, rows: int,
    seeds: Any, results: Any, table: Any,
) -> None:  # fmt: skip
    batch = Batch(
        Bot(style, carray(seeds, 0, np.int64)),
        carray(seeds, games, np.int64),
        (np.inf,),
        carray(results, games, np.int8),
        carray(table, (rows, games), np.int64),
    )
    values = Values(carray(numbers, 0, np.int64), _LINKED)
    play_batch(_KERNEL, carray(state, 0, np.int64), values, carray(memory, 0, np.int64), batch)


def loop_module() -> Any:
    """A new module, in which the loop is the function `loop`."""
    for name in _CALLED:
        llvm.add_symbol(name, 1)  # numba wants an address, though its own copy never runs
    dispatcher = batch_loop.dispatcher  # type: ignore[attr-defined]
    dispatcher.compile(LOOP_ARGUMENTS)
    found = dispatcher.overloads[LOOP_ARGUMENTS]
    module = llvm.parse_bitcode(found.library._get_module_for_linking().as_bitcode())
    function = module.get_function(found.fndesc.llvm_func_name)
    function.name, function.linkage = "loop", "external"
    return module
