"""Keeps recent answers, and refusals too, so that a tuning is solved once for all who ask."""

import copy
import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from ashdeck.core.errors import InputError
from ashdeck.core.halting import POLL_SECONDS, Flag, haltable

Answer = TypeVar("Answer")
_MOST_BYTES, _LEAST_BYTES = 128 * 2**20, 64 * 2**10
"""Even a small policy keeps its compiled code alive."""
_MOST_AT_ONCE = 2
"""Each may take several hundred megabytes."""
_KNOWN: LRUCache[Hashable, Any] = LRUCache(
    _MOST_BYTES, lambda answer: _LEAST_BYTES + getattr(answer, "size", 0)
)
_RUNNING: set[Hashable] = set()
_CHANGED = threading.Condition()


def solved_once(key: Hashable, solve: Callable[[], Answer]) -> Answer:
    """A caller that waits for another's work can still be halted."""
    with _CHANGED:
        answer = _KNOWN.get(key)
    if answer is None:
        answer = haltable(lambda halt: _solved(key, solve, halt))
    if isinstance(answer, InputError):
        raise copy.copy(answer)
    return answer


def _solved(key: Hashable, solve: Callable[[], Any], halt: Flag) -> Any:
    with _CHANGED:
        while key not in _KNOWN and (key in _RUNNING or len(_RUNNING) >= _MOST_AT_ONCE):
            if halt[0]:
                return None
            _CHANGED.wait(POLL_SECONDS)
        if key in _KNOWN:
            return _KNOWN[key]
        _RUNNING.add(key)
    answer = None
    try:
        answer = solve()
    except InputError as error:
        answer = copy.copy(error)  # without its traceback, which holds the graph
    finally:
        with _CHANGED:
            _RUNNING.remove(key)
            if answer is not None:
                _KNOWN[key] = answer
            _CHANGED.notify_all()
    return answer
