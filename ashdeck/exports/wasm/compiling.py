"""Turns compiled Python into LLVM IR that suits any processor. `parts.py` runs it as a program.

numba's usual output is already fitted to this processor and to its 64-bit pointers. So this has a
process of its own, in which numba optimises nothing.
"""

import pickle
import pkgutil
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import numba
from llvmlite import binding as llvm
from numba.types import int64

from ashdeck.core.garbage import collect_seldom
from ashdeck.machine.compiler import numba_kinds
from ashdeck.machine.jit import load_compiler
from ashdeck.machine.native import Code, Probes

Entries = Mapping[str, tuple[Callable[..., Any], tuple[Any, ...]]]
"""By name, a function and the kinds of its arguments."""
GAME_FUNCTIONS = {n: numba_kinds(k) for n, k in (Code()._asdict() | Probes()._asdict()).items()}
_OPTIONS = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def _bitcode(entries: Entries) -> bytes:
    """Each entry is a C function, except `loop`, which `linking.play_text` calls as numba does."""
    for name in *(f"game_{name}" for name in GAME_FUNCTIONS), "batch_reset":
        llvm.add_symbol(name, 1)  # numba wants an address, though its own copy never runs
    load_compiler()
    whole = llvm.parse_assembly("")
    for name, (function, kinds) in entries.items():
        dispatcher: Any = numba.njit(**_OPTIONS)(function)
        dispatcher.compile(kinds)
        found = dispatcher.overloads[kinds]
        module = llvm.parse_bitcode(found.library._get_module_for_linking().as_bitcode())
        inner = module.get_function(found.fndesc.llvm_func_name)
        inner.name, inner.linkage = name if name == "loop" else f"inner_{name}", "external"
        whole.link_in(module)
        if name != "loop":
            whole.link_in(llvm.parse_assembly(_c_function(name, kinds)))
    return whole.as_bitcode()


def _c_function(name: str, kinds: tuple[Any, ...]) -> str:
    """numba's functions take a place for their answer and one for an exception first."""
    taken = ", ".join(f"{'i64' if kind == int64 else 'ptr'} %a{n}" for n, kind in enumerate(kinds))
    return f"""
    declare i32 @inner_{name}(ptr, ptr, {taken})
    define i64 @{name}({taken}) {{
        %answer = alloca i64
        %exception = alloca ptr
        store i64 0, ptr %answer
        call i32 @inner_{name}(ptr %answer, ptr %exception, {taken}) alwaysinline
        %given = load i64, ptr %answer
        ret i64 %given
    }}"""


if __name__ == "__main__":
    collect_seldom()
    lister, written = sys.argv[1:]
    listed = pkgutil.resolve_name(lister)(*pickle.load(sys.stdin.buffer))
    Path(written).write_bytes(_bitcode(listed))
