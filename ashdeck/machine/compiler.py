"""Drives numba. Only what must be compiled, or loaded from numba's cache, imports this.

numba's own cache watches only the file that defines a function, so an edit to a function that it
calls returns old results. Here the cache folder is named by every source file that the defining
module imports. It is in the user's cache folder, which also serves read-only installs.
"""

import contextlib
import ctypes
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numba
from llvmlite import binding as llvm
from numba.core import caching, compiler
from numba.core.ccallback import CFunc
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.extending import overload

from ashdeck.core.locations import cache_folder
from ashdeck.machine.sources import source_hash

LOCK = global_compiler_lock
# The numpy error model drops the zero check before every division; specs rule zero divisors out.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}


def jitted(function: Any, *, buffers_apart: bool = False, **options: Any) -> Any:
    """`buffers_apart` promises that no two of its arguments share any memory that it writes."""
    pipeline = _BuffersApart if buffers_apart else compiler.Compiler
    return numba.njit(**_OPTIONS, **options, pipeline_class=pipeline)(function)


def dispatcher(function: Any, options: Mapping[str, Any]) -> Any:
    built = jitted(function, **options)
    if "inline" not in options:
        _keep_on_disk(built, function)
    return built


def allow_calls(function: Any, source: Any, options: Mapping[str, Any]) -> None:
    """Where compiled code calls `function`, it gets `source`, compiled."""
    chosen = {**_OPTIONS, **options, "pipeline_class": _ForLinking}
    overload(function, jit_options=chosen, strict=False)(lambda *_, **__: source)


def type_of(value: Any) -> Any:
    cpu_target.target_context.refresh()  # which imports the rest of numba's own functions
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(value)


def numba_kinds(kinds: Sequence[Any]) -> tuple[Any, ...]:
    """From ctypes' kinds."""
    return tuple(numba.int64 if kind is ctypes.c_int64 else numba.types.voidptr for kind in kinds)


def c_callback(function: Any, kinds: Sequence[Any]) -> Any:
    built: Any = CFunc(function, (numba_kinds(kinds), numba.int64), {}, {"error_model": "numpy"})
    _keep_on_disk(built, function)
    built.compile()
    return built


def object_code(
    function: Any, options: Mapping[str, Any], arguments: Sequence[Any]
) -> tuple[bytes, str, int, set[str]]:
    """Its code, its symbol, how many int64s it returns (-1 for else), and the symbols it needs."""
    built = jitted(function, **options, no_cpython_wrapper=True)
    built.compile(kinds := tuple(map(numba.typeof, arguments)))
    found = built.overloads[kinds]
    library, returned = found.library, numba.types.unliteral(found.signature.return_type)
    counts = {numba.types.UniTuple(numba.int64, count): count for count in range(2, 5)}
    counts |= {numba.types.none: 0, numba.int64: 1}
    with LOCK:
        module = library._get_module_for_linking()
        needed = {p.name for p in (*module.functions, *module.global_variables) if p.is_declaration}
    needed = {name for name in needed if not name.startswith("llvm.")}
    needed |= set(library._dynamic_globals)  # addresses in this process
    symbol = found.fndesc.llvm_func_name
    return library._get_compiled_object(), symbol, counts.get(returned, -1), needed


class _LinkedLibrary(JITCodeLibrary):
    """Callers take its IR, so machine code of its own would be made for nothing."""

    def _finalize_final_module(self) -> None:
        self._finalize_dynamic_globals()
        # numba stores a pointer in each function's environment variable, which must exist.
        names = [v.name for v in self._final_module.global_variables if "NumbaEnv" in v.name]
        text = "\n".join(f'@"{name}" = common global ptr null' for name in names)
        self._codegen._add_module(llvm.parse_assembly(text))
        self._codegen._engine.finalize_object()
        self._finalized = True


class _BuffersApart(compiler.Compiler):
    """Else every write to a bot's memory makes LLVM read the state again."""

    def compile_extra(self, func: Any) -> Any:
        self.state.flags.noalias = True
        return super().compile_extra(func)


class _ForLinking(compiler.Compiler):
    def compile_extra(self, func: Any) -> Any:
        self.state.library = _LinkedLibrary(self.state.targetctx.codegen(), func.__qualname__)
        return super().compile_extra(func)


def _keep_on_disk(built: Any, function: Any) -> None:
    # With nowhere to write, each process compiles for itself.
    with contextlib.suppress(RuntimeError, AttributeError):
        built._cache = _Cache(function)


class _Locator(caching.UserProvidedCacheLocator):
    def __init__(self, py_func: Callable[..., Any], py_file: str) -> None:
        self._py_file = py_file
        self._lineno = py_func.__code__.co_firstlineno
        mode = "checked" if numba.config.BOUNDSCHECK else "plain"
        name = f"{py_func.__module__}-{source_hash(*vars(py_func)['files'])}-{mode}"
        self._cache_path = str(cache_folder() / "kernels" / name)

    @classmethod
    def from_function(cls, py_func: Callable[..., Any], py_file: str) -> "_Locator | None":
        if not all(file.exists() for file in vars(py_func)["files"]):
            return None
        locator = cls(py_func, py_file)
        try:
            locator.ensure_cache_path()
        except OSError:
            return None
        return locator


class _CacheImplementation(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class _Cache(caching.FunctionCache):
    """Treats a damaged or unwritable file as a miss."""

    _impl_class = _CacheImplementation

    def _index_key(self, sig: Any, codegen: Any) -> Any:
        # numba would add a closure's pickled cells, which differ in every process.
        return sig, codegen.magic_tuple()

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling damaged bytes can raise anything
            with contextlib.suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with contextlib.suppress(OSError):
            super().save_overload(sig, data)
