"""Best play as a table: from the key of a position to the mark of its best move."""

from typing import Any, NamedTuple

import numpy as np

from ashdeck.machine.buffers import Array
from ashdeck.machine.jit import subroutine
from ashdeck.machine.native import Probes

NO_PLACE = -1


class Policy(NamedTuple):
    key: Any
    """key(state, values) is equal for positions that play alike."""
    mark: Any
    """mark(state, values, move) names a move in every position that has the same key."""
    keys: Array
    """In rising order. A position with one move is left out."""
    marks: Array

    @classmethod
    def empty(cls, probes: Probes) -> "Policy":
        """Its functions are never called, and only have the right types."""
        return cls(probes.extent, probes.likeness, np.empty(0, np.int64), np.empty(0, np.int64))


@subroutine
def best_place(policy: Policy, state: Array, numbers: Array, moves: Array, count: int) -> int:
    """Where the best move is among the first `count`, or NO_PLACE if the position is unknown."""
    if count == 1:
        return 0
    key, low, high = policy.key(state.ctypes, numbers.ctypes), 0, len(policy.keys)
    while low < high:
        middle = (low + high) >> 1
        if policy.keys[middle] < key:
            low = middle + 1
        else:
            high = middle
    if low < len(policy.keys) and policy.keys[low] == key:
        for place in range(count):
            if policy.mark(state.ctypes, numbers.ctypes, moves[place]) == policy.marks[low]:
                return place
    return NO_PLACE
