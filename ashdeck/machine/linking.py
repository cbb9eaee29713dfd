"""Turns a game's LLVM IR into machine code, with `play_batch` linked in and inlined.

The IR goes straight to llvmlite, numba's back end. That skips numba's type inference, which is
slow on long functions, and lets the code be freed. numba compiles only the loop, once for all.
"""

import ctypes
import functools
from typing import Any

import numpy as np
from llvmlite import binding as llvm
from numba import carray
from numba.types import ExternalFunction, int64, voidptr

from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import Batch, Bot, play_batch
from ashdeck.machine.jit import compiled
from ashdeck.machine.native import KERNEL, Code, Values

_FUNCTIONS = {f"game_{name}": arguments for name, arguments in Code()._asdict().items()}
_LINKED = Code(*(ExternalFunction(name, int64(*kinds)) for name, kinds in _FUNCTIONS.items()))
_KERNEL = KERNEL.namespace()
_LOOP_ARGUMENTS = voidptr, voidptr, voidptr, int64, int64, int64, voidptr, voidptr, voidptr
# numba's functions take a place for their answer and one for an exception before their arguments.
_PLAY = """
declare i32 @loop(ptr, ptr, ptr, ptr, ptr, i64, i64, i64, ptr, ptr, ptr)
define i64 @play(ptr noalias %given, ptr noalias %values, ptr noalias %memory, i64 %style,
        i64 %games, i64 %rows, ptr noalias %seeds, ptr noalias %results, ptr noalias %table) {{
    %own = alloca [{size} x i64]
    %answer = alloca i64
    %exception = alloca ptr
    call i32 @loop(ptr %answer, ptr %exception, ptr %{state}, ptr %values, ptr %memory,
        i64 %style, i64 %games, i64 %rows, ptr %seeds, ptr %results, ptr %table)
    ret i64 0
}}
"""


class NativeGame:
    """Calls release the GIL, and share no state. A game must end by itself, and has no script.

    Only a `stepped` one has `code`. Any other keeps its state in registers.
    """

    def __init__(self, text: str, state_size: int, *, stepped: bool) -> None:
        text += _PLAY.format(size=state_size, state="given" if stepped else "own")
        engine = _Engine(text, {"play", *_FUNCTIONS} if stepped else {"play"})
        self._state_size, self._play = state_size, engine.function("play", _LOOP_ARGUMENTS)
        if stepped:
            self.code = Code(*(engine.function(*entry) for entry in _FUNCTIONS.items()))

    def play(self, numbers: Array, batch: Batch) -> Array:
        """Fill the batch. A stepped game returns the state in which the last seed ended."""
        state, memory = np.zeros(self._state_size, np.int64), np.zeros(1, np.int64)
        sizes = batch.bot.style, len(batch.seeds), len(batch.table)
        arrays = batch.seeds.ctypes, batch.results.ctypes, batch.table.ctypes
        self._play(state.ctypes, numbers.ctypes, memory.ctypes, *sizes, *arrays)
        return state


class _Engine:
    def __init__(self, text: str, exported: set[str]) -> None:
        self._context = llvm.create_context()
        module = llvm.parse_assembly(text, self._context)
        loop = llvm.parse_bitcode(_loop_bitcode(), self._context)
        module.triple, module.data_layout = loop.triple, loop.data_layout
        module.link_in(loop)
        self._engine = llvm.create_mcjit_compiler(module, _optimise(module, exported))
        self._engine.finalize_object()

    def __del__(self) -> None:
        # The engine's module lives in the context, so it must go first.
        if hasattr(self, "_engine"):
            self._engine.close()

    def function(self, name: str, arguments: tuple[Any, ...]) -> Any:
        kinds = (ctypes.c_void_p if kind == voidptr else ctypes.c_int64 for kind in arguments)
        function = ctypes.CFUNCTYPE(ctypes.c_int64, *kinds)(self._engine.get_function_address(name))
        vars(function)["engine"] = self  # which must outlive it
        return function


@compiled
def _loop(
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


@functools.cache
def _loop_bitcode() -> bytes:
    for name in _FUNCTIONS:
        llvm.add_symbol(name, 1)  # numba wants an address, though its own copy never runs
    dispatcher: Any = _loop
    dispatcher.compile(_LOOP_ARGUMENTS)
    found = dispatcher.overloads[_LOOP_ARGUMENTS]
    module = llvm.parse_bitcode(found.library._get_module_for_linking().as_bitcode())
    function = module.get_function(found.fndesc.llvm_func_name)
    function.name, function.linkage = "loop", "external"
    _optimise(module, {"loop"})
    return module.as_bitcode()


def _optimise(module: Any, exported: set[str]) -> Any:
    """Keep only what is `exported`, and return the target machine."""
    for part in *module.functions, *module.global_variables:
        if not part.is_declaration and part.name not in exported:
            part.linkage = "internal"
    module.verify()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    machine = target.create_target_machine(opt=2, jit=True)
    tuning = llvm.create_pipeline_tuning_options(speed_level=1)
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(machine, tuning)
    inlining = llvm.create_new_module_pass_manager()
    inlining.add_always_inliner_pass()
    inlining.add_global_dead_code_eliminate_pass()
    inlining.add_sroa_pass()
    # Each ending must jump straight out of the loop, before the usual passes make selects of it.
    inlining.add_jump_threading_pass()
    inlining.add_simplify_cfg_pass()
    inlining.add_jump_threading_pass()
    inlining.run(module, builder)
    # The usual passes over a whole module would take seconds on a long inlined loop.
    usual = builder.getFunctionPassManager()
    for function in module.functions:
        if not function.is_declaration:
            usual.run(function, builder)
    for passes in inlining, usual:
        # llvmlite 0.50 never frees the passes: ObjectRef's empty _dispose hides the real one.
        llvm.newpassmanagers.NewPassManager._dispose(passes)
        passes.detach()
    return machine
