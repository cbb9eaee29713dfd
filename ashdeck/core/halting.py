"""Stops compiled code from outside: a long loop watches a flag, which any thread may raise."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextvars import ContextVar
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import Cancelled

T = TypeVar("T")
Flag = NDArray[np.int64]
POLL_SECONDS = 0.1
_FLAG: ContextVar[Flag | None] = ContextVar("halt", default=None)


def new_flag() -> Flag:
    return np.zeros(1, np.int64)


def watching(flag: Flag, work: Callable[..., T], *arguments: object) -> T:
    """Do the work so that each `haltable` call in it watches this flag."""
    token = _FLAG.set(flag)
    try:
        return work(*arguments)
    finally:
        _FLAG.reset(token)


def in_background(work: Callable[[], T], poll: Callable[[], object] = lambda: None) -> T:
    """Wait for the work on another thread. If Ctrl-C or `poll` raises, it is halted."""
    pool, flag = ThreadPoolExecutor(1, thread_name_prefix="ashdeck"), new_flag()
    try:
        future = pool.submit(watching, flag, work)
        pool.shutdown(wait=False)
        while not wait([future], POLL_SECONDS).done:
            poll()
        return future.result()
    finally:
        flag[0] = 1


def haltable(loop: Callable[[Flag], T]) -> T:
    """Run a loop that watches the flag. What a halted one returns is never used."""
    flag = _FLAG.get()
    if flag is None:
        return in_background(lambda: haltable(loop))
    answer = loop(flag)
    if flag[0]:
        raise Cancelled("The run was cancelled.")
    return answer
