"""Runs compiled functions as the Python that they are, for a rough answer while they compile.

It is some hundreds of times slower. tests/machine/test_uncompiled.py holds the two ways equal.
"""

import contextlib
import math
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

DIFFERENCES = ArithmeticError, IndexError, NotImplementedError, TimeoutError, TypeError, ValueError
"""What Python raises where compiled code would go on, as when a number wraps round."""
PATIENCE_SECONDS = 10
"""A call that takes longer would be over sooner if it were compiled first."""


class _Thread(threading.local):
    is_allowed = False
    """Whether a `standalone` function that is not on disk is run here, and not compiled."""
    is_inside = False
    deadline = math.inf


THREAD = _Thread()


@contextlib.contextmanager
def allowing(is_allowed: bool = True) -> Iterator[None]:
    before, THREAD.is_allowed = THREAD.is_allowed, is_allowed
    try:
        yield
    finally:
        THREAD.is_allowed = before


class Record:
    """A buffer's fields as Python's ints: NumPy's take five times as long, and overflow sooner."""

    def __init__(self, buffer: Any) -> None:
        self._buffer = buffer

    def __getattr__(self, name: str) -> Any:
        field = np.void.__getitem__(self._buffer, name)
        if isinstance(field, np.void):
            field = Record(field)
        elif field.dtype != np.uint64:  # whose arithmetic must wrap round
            field = field.data if field.ndim else field.item()
        vars(self)[name] = field
        return field

    def __getitem__(self, name: str) -> Any:
        return getattr(self, name)

    def write_back(self) -> None:
        for name, value in vars(self).items():
            if isinstance(value, Record):
                value.write_back()
            elif isinstance(value, list):  # 128-bit sets, which `wide.sets_of` keeps so
                halves = [(each & 2**64 - 1, each >> 64 & 2**64 - 1) for each in value]
                self._buffer[name] = np.array(halves, np.uint64)
            elif not isinstance(value, memoryview | np.ndarray | np.void):
                self._buffer[name] = value


def call_inside(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    if time.monotonic() > THREAD.deadline:
        raise TimeoutError
    return function(*arguments)


def run(function: Callable[..., Any], *arguments: Any, seconds: float = math.inf) -> Any:
    THREAD.deadline = time.monotonic() + seconds
    given = [Record(each) if isinstance(each, np.void) else each for each in arguments]
    before, THREAD.is_inside = THREAD.is_inside, True
    try:
        with np.errstate(over="ignore", divide="raise"):
            answer = function(*given)
    finally:
        THREAD.is_inside = before
    for each in given:
        if isinstance(each, Record):
            each.write_back()
    return tuple(map(int, answer)) if isinstance(answer, tuple) else answer and int(answer)
