"""Compiles a program to machine code, and keeps the most recent kernels.

The IR goes straight to llvmlite, numba's back end. That skips numba's type inference, which is
slow on long functions, and lets a kernel's memory be freed when it leaves the cache.
"""

import ctypes
import threading
from typing import Any, NamedTuple

import numpy as np
from cachetools import LRUCache
from llvmlite import binding as llvm
from numpy.typing import NDArray

from ashdeck.sheets.compiler.buffers import TURN_COUNT, Layout
from ashdeck.sheets.compiler.codegen import module_text
from ashdeck.sheets.language.program import Program

Array = NDArray[np.int64]
_INT, _POINTER = ctypes.c_int64, ctypes.c_void_p

_KERNELS: LRUCache[tuple[str, bool], "Kernel"] = LRUCache(64)
_CACHE_LOCK = threading.Lock()
_COMPILE_LOCK = threading.Lock()


class Batch(NamedTuple):
    finished: int
    """How many games ended before one failed. The arrays are filled up to there."""
    results: NDArray[np.int8]
    columns: Array
    """A row each for the turns, the state variables and, if traced, how often each rule fired."""
    record: Array
    """If traced, the last game's record, which holds its fault."""


class Kernel:
    """Calls release the GIL, and share no state."""

    def __init__(self, program: Program, *, traced: bool) -> None:
        self.layout = Layout(program)
        self._columns = (self.layout.legal if traced else self.layout.fired) - TURN_COUNT
        self._context = llvm.create_context()
        self._engine = _machine_code(module_text(program, traced=traced), self._context)
        self._play = self._entry("play", _INT, _INT, _POINTER, _POINTER, _POINTER)
        self._steps = {
            name: self._entry(name, *[_INT] * arguments)
            for name, arguments in {
                "begin": 1,
                "open": 0,
                "choose": 1,
                "act": 1,
                "audit": 0,
            }.items()
            if traced
        }

    def __del__(self) -> None:
        # The engine's module lives in the context, so it must go first.
        if hasattr(self, "_engine"):
            self._engine.close()

    def _entry(self, name: str, *arguments: Any) -> Any:
        kind = ctypes.CFUNCTYPE(_INT, _POINTER, _POINTER, *arguments)
        return kind(self._engine.get_function_address(f"rules_{name}"))

    def new_record(self) -> Array:
        return np.zeros(self.layout.size, np.int64)

    def step(self, name: str, record: Array, values: Array, *arguments: int) -> int:
        """Call one of the steps that `codegen` describes. Only a traced kernel has them."""
        return int(self._steps[name](record.ctypes.data, values.ctypes.data, *arguments))

    def play(self, values: Array, bot: int, seeds: Array) -> Batch:
        seeds, record = np.ascontiguousarray(seeds, np.int64), self.new_record()
        results = np.empty(len(seeds), np.int8)
        columns = np.empty((self._columns, len(seeds)), np.int64)
        arrays = (array.ctypes.data for array in (seeds, results, columns))
        finished = self._play(record.ctypes.data, values.ctypes.data, bot, len(seeds), *arrays)
        return Batch(finished, results, columns, record)


def cached_kernel(program: Program, *, traced: bool = False) -> Kernel | None:
    with _CACHE_LOCK:
        return _KERNELS.get((program.key, traced))


def kernel_for(program: Program, *, traced: bool = False) -> Kernel:
    if kernel := cached_kernel(program, traced=traced):
        return kernel
    with _COMPILE_LOCK:
        kernel = cached_kernel(program, traced=traced) or Kernel(program, traced=traced)
        with _CACHE_LOCK:
            _KERNELS[program.key, traced] = kernel
    return kernel


def _machine_code(text: str, context: Any) -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    machine = target.create_target_machine(opt=2, jit=True)
    module = llvm.parse_assembly(text, context)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    module.verify()
    tuning = llvm.create_pipeline_tuning_options(speed_level=1)
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(machine, tuning)
    passes = builder.getModulePassManager()
    passes.run(module, builder)
    # llvmlite 0.50 never frees the passes: ObjectRef's empty _dispose hides the real one.
    llvm.newpassmanagers.NewPassManager._dispose(passes)
    passes.detach()
    engine = llvm.create_mcjit_compiler(module, machine)
    engine.finalize_object()
    return engine
