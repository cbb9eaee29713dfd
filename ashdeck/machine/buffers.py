"""Declares a kernel's state and values as annotated classes, and makes flat buffers of them.

A field annotated `int` is an int64. Kernels receive the buffer, which has the same attributes.
"""

import functools
import threading
from collections.abc import Sequence
from itertools import accumulate
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Layout = TypeVar("Layout")


class BaseValues:
    """A genre declares the values that it derives. `packing` adds a field for each of its spec."""

    def __getattr__(self, name: str) -> Any: ...

    def __setattr__(self, name: str, value: Any) -> None: ...


def array(*shape: int, dtype: DTypeLike = np.int64) -> Any:
    """The default of a field that is a fixed-size array."""
    return np.dtype((dtype, shape))


def scalar(dtype: DTypeLike) -> Any:
    """The default of a field that is not an int64."""
    return np.dtype(dtype)


@functools.cache
def dtype_of(layout: type) -> np.dtype[Any]:
    names = [name for base in layout.__mro__[-2::-1] for name in base.__annotations__]
    if hidden := [name for name in names if hasattr(np.record, name)]:
        raise TypeError(f"Rename {hidden} in {layout.__name__}: NumPy's own attributes hide them.")
    fields = [(name, getattr(layout, name, np.int64)) for name in names]
    return np.dtype((np.record, np.dtype(fields, align=True)))


def new_buffer(layout: type[Layout]) -> Layout:
    """A buffer of zeros."""
    return cast(Layout, np.zeros(1, dtype_of(cast(type, layout)))[0])


def copy_buffer(buffer: Layout) -> Layout:
    """A snapshot, which later steps leave alone."""
    source: Any = buffer
    copy = np.frombuffer(bytearray(source.tobytes()), source.dtype)
    return cast(Layout, copy.reshape(source.shape)[()])


def words_of(buffer: Any) -> Array:
    """The same memory, as int64s."""
    whole = buffer if isinstance(buffer, np.ndarray) else buffer.base
    return whole.reshape(-1).view(np.int64)


def joined(parts: Sequence[Array]) -> Array:
    """Whole and real numbers end to end, each as its 64 bits."""
    return np.concatenate([part.view(np.int64) for part in parts])


class Scratch(threading.local):
    """Joins arrays that never change in one buffer a thread, which its next call overwrites."""

    _held: Sequence[Array] = ()

    def join(self, parts: Sequence[Array]) -> Array:
        """Copies only the arrays that the last call did not have."""
        held, self._held, lengths = self._held, (), [len(part) for part in parts]
        if lengths != [len(part) for part in held]:
            self._buffer = joined(parts)
        else:
            for stop, part, before in zip(accumulate(lengths), parts, held, strict=True):
                if part is not before:  # NumPy's own copy would hand the GIL to another worker
                    self._buffer.data[stop - len(part) : stop] = part.view(np.int64).data
        self._held = parts
        return self._buffer


class Readable:
    """A buffer for Python to read, since its own attributes are slow. It keeps what it has read."""

    def __init__(self, buffer: Any) -> None:
        self._buffer = buffer

    def __getattr__(self, name: str) -> Any:
        value = vars(self)[name] = np.void.__getitem__(self._buffer, name)
        return value
