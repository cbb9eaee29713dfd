"""Loads object code into this process, with llvmlite alone."""

import ctypes
import functools
import sys
from collections.abc import Callable, Sequence
from typing import Any


@functools.cache
def native_llvm() -> Any:
    from llvmlite import binding

    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    return binding


def target_machine() -> Any:
    """For any processor of this family, so a cache folder can be shared."""
    llvm = native_llvm()
    return llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(opt=2, jit=True)


def c_function(address: int, kinds: Sequence[Any], owner: object, returns: Any = None) -> Any:
    """Calls release the GIL. It returns an int64, unless told otherwise."""
    function = ctypes.CFUNCTYPE(returns or ctypes.c_int64, *kinds)(address)
    vars(function)["owner"] = owner  # which must outlive it
    return function


class Engine:
    """Object files that may call one another, and the functions of the IR `text`."""

    def __init__(self, objects: Sequence[bytes], text: str = "") -> None:
        llvm = native_llvm()
        self._context = llvm.create_context()
        module = llvm.parse_assembly(text, self._context)
        self._engine = llvm.create_mcjit_compiler(module, target_machine())
        for code in objects:
            self._engine.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._engine.finalize_object()

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        # The engine's module lives in the context, so it must go first. At exit, LLVM may be gone.
        if hasattr(self, "_engine") and not is_finalizing():
            self._engine.close()

    def function(self, name: str, kinds: Sequence[Any], returns: Any = None) -> Any:
        return c_function(self._engine.get_function_address(name), kinds, self, returns)
