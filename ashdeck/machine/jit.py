"""The decorators for compiled code, with a disk cache that cannot go stale.

numba's own cache watches only the file that defines a function, so an edit to a function that it
calls returns old results. Here the cache folder is named by every source file that the defining
module imports. It is in the user's cache folder, which also serves read-only installs.
"""

import contextlib
import ctypes
import functools
import hashlib
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core import caching
from numba.core.ccallback import CFunc
from numba.extending import register_jitable

from ashdeck.core.locations import PACKAGE, cache_folder

Function = TypeVar("Function", bound=Callable[..., Any])

# The numpy error model drops the zero check before every division; specs rule zero divisors out.
_OPTIONS = {"nogil": True, "error_model": "numpy"}
_IMPORT = re.compile(rb"^\s*(?:from|import) ashdeck((?:\.\w+)+)", re.MULTILINE)


def compiled(function: Function, *, closes_over: Sequence[Any] = (), **options: bool) -> Function:
    """Compile an entry point: cached on disk, callable from Python, and run without the GIL.

    A closure lists the functions that it holds, since its module does not import them.
    """
    dispatcher = numba.njit(**{"forceinline": True, **_OPTIONS, **options})(function)
    _keep_on_disk(dispatcher, function, closes_over)
    return cast(Function, dispatcher)


def compiled_bare(function: Function) -> Function:
    """For a large entry point that makes no arrays, and so need not count references to them."""
    return compiled(function, forceinline=False, _nrt=False)


def callback(function: Any, arguments: Sequence[Any], *, closes_over: Sequence[Any]) -> Any:
    """Compile it now as a C function, of pointers and int64s, that returns an int64."""
    built: Any = CFunc(function, (tuple(arguments), numba.int64), {}, {"error_model": "numpy"})
    _keep_on_disk(built, function, closes_over)
    built.compile()
    return c_function(built.address, arguments, built)


def c_function(address: int, arguments: Sequence[Any], owner: object) -> Any:
    kinds = (ctypes.c_int64 if kind == numba.int64 else ctypes.c_void_p for kind in arguments)
    function = ctypes.CFUNCTYPE(ctypes.c_int64, *kinds)(address)
    vars(function)["owner"] = owner  # which must outlive it
    return function


def _keep_on_disk(built: Any, function: Any, closes_over: Sequence[Any]) -> None:
    vars(function)["files"] = [Path(f.__code__.co_filename) for f in (function, *closes_over)]
    # With nowhere to write, each process compiles for itself.
    with contextlib.suppress(RuntimeError, AttributeError):
        built._cache = _Cache(function)


def inlined(function: Function) -> Function:
    """Mark a small function that compiled code calls. It is compiled into each caller."""
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def subroutine(function: Function) -> Function:
    """Like `inlined`, for a large function with several callers: it is compiled only once."""
    return cast(Function, register_jitable(**_OPTIONS)(function))


def source_hash(*module_files: Path) -> str:
    """A hash of modules, and of every module of this package that they import at any depth."""
    seen, waiting = set(), list(module_files)
    while waiting:
        file = waiting.pop()
        if file not in seen:
            seen.add(file)
            waiting += _scanned(file)[1]
    hashes = sorted(_scanned(file)[0] for file in seen)
    return hashlib.blake2b(b"".join(hashes), digest_size=10).hexdigest()


@functools.cache
def _scanned(file: Path) -> tuple[bytes, list[Path]]:
    source = file.read_bytes()
    imported: list[Path] = []
    for dotted in _IMPORT.findall(source):
        target = PACKAGE.joinpath(*dotted.decode().split("."))
        imported += target.glob("*.py") if target.is_dir() else [target.with_suffix(".py")]
    return hashlib.blake2b(source).digest(), [path for path in imported if path.is_file()]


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
