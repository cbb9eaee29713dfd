"""Keeps a function's object code on disk, and calls it as numba's own code would.

numba takes most of a second to import and to start, even with all in its cache. Its calling
convention is not public API: tests/machine/test_jit.py guards an upgrade.
"""

import contextlib
import ctypes
import functools
import os
import threading
from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from ashdeck.machine.loading import Engine, native_llvm
from ashdeck.machine.object_cache import cached_object, stored_object
from ashdeck.machine.sources import numba_release, source_hash

FOLDER = "loops"
_FREE = "NRT_MemInfo_call_dtor"
"""Never called, since the arrays that are passed have no count of references."""
_STUB = f"define void @{_FREE}(ptr %unused) {{ ret void }}"
_IN_EVERY_PROCESS = "sqrt", "floor", "ceil", "memcpy", "memmove", "memset"
_NEEDS_NUMBA = b"-1  "
_Answer = ctypes.c_int64 * 4
_Build = tuple[Any, int]
"""The C function, or None if only numba can run it, and how many numbers it returns."""


class _NotFlat(Exception):
    """An argument is not made of records, contiguous arrays, numbers and tuples of them."""


class Builds:
    """Of one function, for each choice of its arguments' types."""

    def __init__(self, function: Any, compile_: Callable[[Sequence[Any]], Any]) -> None:
        self._function, self._compile = function, compile_
        self._loaded: dict[Hashable, _Build] = {}
        self._compiling = threading.Lock()
        self._recipe = functools.cache(self._recipe_for)

    def has(self, *arguments: Any) -> bool:
        """True if there is nothing left to compile here for arguments like these."""
        words: list[Any] = []
        try:
            types = _flattened(arguments, words)
        except _NotFlat:
            return True
        if types not in self._loaded and (stored := stored_object(self._recipe(types), FOLDER)):
            self._loaded.setdefault(types, _loaded(stored, words))
        return types in self._loaded

    def call(self, *arguments: Any) -> Any:
        """NotImplemented if numba must run it: it makes arrays, say, or it raised an error."""
        words: list[Any] = []
        try:
            types = _flattened(arguments, words)
        except _NotFlat:
            return NotImplemented
        if types not in self._loaded:
            with self._compiling:
                if types not in self._loaded:
                    make = functools.partial(self._made, arguments)
                    stored = cached_object(self._recipe(types), make, FOLDER)
                    self._loaded.setdefault(types, _loaded(stored, words))
        function, count = self._loaded[types]
        answer = _Answer()
        if function is None or function(answer, _Answer(), *words) not in (0, -2):  # -2 is None
            return NotImplemented
        return tuple(answer[:count]) if count > 1 else answer[0] if count else None

    def _made(self, arguments: Sequence[Any]) -> bytes:
        if _settings().get("NUMBA_BOUNDSCHECK", "0") != "0" or "NUMBA_DISABLE_JIT" in _settings():
            return _NEEDS_NUMBA
        code, symbol, count, needed = self._compile(arguments)
        if count < 0 or needed - {_FREE, *_IN_EVERY_PROCESS}:
            return _NEEDS_NUMBA
        return f"{count} {symbol} ".encode() + code

    def _recipe_for(self, types: Hashable) -> str:
        function = self._function
        try:
            sources = source_hash(*function.files)
        except OSError:  # it was typed at a prompt, so nothing on disk can be known to be its code
            sources = os.urandom(16).hex()
        return f"{_makers()} {sources} {function.__module__} {function.__qualname__} {types}"


@functools.cache
def _settings() -> dict[str, str]:
    return {name: value for name, value in sorted(os.environ.items()) if name.startswith("NUMBA_")}


@functools.cache
def _makers() -> str:
    llvm, features = native_llvm(), ""
    with contextlib.suppress(RuntimeError):  # some systems do not tell
        features = llvm.get_host_cpu_features().flatten()
    processor = llvm.get_process_triple(), llvm.get_host_cpu_name(), features
    return f"{processor} {llvm.llvm_version_info} {numba_release()} {_settings()}"


def _loaded(stored: bytes, words: Sequence[Any]) -> _Build:
    if stored == _NEEDS_NUMBA:
        return None, 0
    count, symbol, code = stored.split(b" ", 2)
    # numba's functions take a place for their answer and one for an exception first.
    kinds: list[Any] = [ctypes.c_void_p, ctypes.c_void_p]
    kinds += [ctypes.c_double if isinstance(word, float) else ctypes.c_int64 for word in words]
    return Engine([code], _STUB).function(symbol.decode(), kinds, ctypes.c_int32), int(count)


def _flattened(value: Any, words: list[Any]) -> Hashable:
    """Append the words in which numba passes this value, and return what decides its type."""
    kind = type(value)
    if kind is np.ndarray and value.flags.c_contiguous:
        words += 0, 0, value.size, value.itemsize, value.ctypes.data, *value.shape, *value.strides
        return value.dtype, value.ndim
    if isinstance(value, tuple):
        return kind.__name__, *[_flattened(part, words) for part in value]
    if kind is np.int64 or kind is float or (kind is int and value.bit_length() < 64):
        words.append(value if kind is float else int(value))
        return "float" if kind is float else "int"
    if isinstance(value, np.void) and isinstance(value.base, np.ndarray) and value.base.size == 1:
        words.append(value.base.ctypes.data)
        return value.dtype
    raise _NotFlat
