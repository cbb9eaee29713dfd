"""The bounded memory of results that every caller in this process shares."""

import sys
import threading
from collections.abc import Hashable
from dataclasses import fields, is_dataclass
from typing import Any

from cachetools import LRUCache

from ashdeck.engine.tasks import Task

MAX_BYTES = 64_000_000
_SIZES_KEPT = 12
_BYTES_AN_ENTRY = 600


class ResultCache:
    """Holds each task's tally at a few sample sizes, so a larger sample extends a smaller one."""

    def __init__(self, max_bytes: int = MAX_BYTES) -> None:
        self._lock = threading.Lock()
        self._entries: LRUCache[Hashable, dict[int, tuple[Any, int]]] = LRUCache(
            max_bytes, getsizeof=lambda sizes: sum(size for _, size in sizes.values())
        )

    def longest_prefix(self, task: Task) -> tuple[int, Any]:
        """How many of the task's seeds are already played, and their tally (None for no seeds)."""
        with self._lock:
            sizes = self._entries.get(task.key, {})
        played = max((count for count in sizes if count <= task.seeds.count), default=0)
        return played, sizes[played][0] if played else None

    def store(self, task: Task, played: int, tally: Any) -> None:
        entry = tally, _BYTES_AN_ENTRY + _size(tally)
        with self._lock:
            sizes = dict([*self._entries.get(task.key, {}).items(), (played, entry)][-_SIZES_KEPT:])
            if sum(size for _, size in sizes.values()) <= self._entries.maxsize:
                self._entries[task.key] = sizes

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()


def _size(value: Any) -> int:
    if isinstance(value, int | float):
        return 32
    if hasattr(value, "nbytes"):
        return value.nbytes
    if is_dataclass(value):
        return 64 + sum(_size(getattr(value, field.name)) for field in fields(value))
    if isinstance(value, dict):
        return sum(100 + _size(item) for item in value.values())
    if isinstance(value, tuple | list):
        return 56 + len(value) * (8 + _size(value[0])) if value else 8
    return sys.getsizeof(value)


RESULTS = ResultCache()
