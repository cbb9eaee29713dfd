"""A game as a graph, and what a game must offer for its graph to be listed.

A node is a position, or a point inside a step at which different luck has met again. It has an
option for each move. An option has its expected gains, and an edge to each node that may follow.
"""

from ctypes import c_int64 as int64
from ctypes import c_void_p as voidptr
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from ashdeck.machine.buffers import Array

ENDED, LUCK, FIRST_SEAT = range(3)
"""A node's kind. The second seat's is one more than the first's."""
STATUS, KEY, CURSOR, LENGTH, FLOOR, CHANCE, DRAWS = range(7)
"""The tape, which lies in the state and dictates a step's luck. From DRAWS on, each draw has two
words: the outcome to take, and how many there are. Beyond LENGTH, a step takes the first and adds
it to the tape. CHANCE is a double: the product of the chances of the draws from FLOOR on."""
LONGEST_TAPE = 2_000


class Status(IntEnum):
    """How a step came out. From FAULT on, why the game cannot be solved."""

    RUNNING = 0
    POSITION = 1
    PAUSED = 2
    OVER = 3
    FAULT = 4
    CONTINUOUS = 5
    HIDDEN = 6
    ENDLESS_LUCK = 7
    TOO_MANY_STATES = 8
    TOO_MUCH_WORK = 9
    UNSETTLED = 10


class Rules(NamedTuple):
    """Each takes the state and the values first. The defaults are their arguments."""

    start: Any = voidptr, voidptr
    step: Any = voidptr, voidptr, int64
    """Both follow the tape, write its STATUS and KEY, and return the work that they did."""
    choose: Any = voidptr, voidptr, int64, voidptr
    """A bot's move, by the tape."""
    legal: Any = voidptr, voidptr, voidptr
    seat: Any = voidptr, voidptr
    extent: Any = voidptr, voidptr
    tally: Any = voidptr, voidptr, voidptr
    """Writes a double for each gain. A step gains what it adds to these."""
    key: Any = voidptr, voidptr
    mark: Any = voidptr, voidptr, int64


class Budget(NamedTuple):
    states: int
    work: int
    """In steps of a few nanoseconds. They are counted, so every machine agrees."""


SIZES = np.dtype(
    [(name, "i8") for name in ("nodes", "positions", "options", "edges", "work", "status")]
)
_OPTIONS_A_NODE, _EDGES_A_NODE, _GAINS_A_NODE = 3, 10, 12
_SPARE = 200_000
"""So that a small budget still has room for a few positions with many moves."""


class Graph(NamedTuple):
    sizes: Array
    """One SIZES, which another thread may read for progress."""
    keys: Array
    kinds: Array
    options: Array
    """By node: its first, and one beyond its last."""
    first_edges: Array
    """By option. Its edges end where the next one's begin."""
    marks: Array
    endings: Array
    """By option, the chance that the game ends at once."""
    gains: Array
    targets: Array
    chances: Array

    @classmethod
    def empty(cls, budget: Budget, gains: int) -> "Graph":
        """Memory is taken only as it is filled."""
        nodes = budget.states
        options = min(_OPTIONS_A_NODE * nodes, _GAINS_A_NODE * nodes // gains) + _SPARE // gains
        edges = _EDGES_A_NODE * nodes + _SPARE
        return cls(
            sizes=np.zeros(1, SIZES),
            keys=np.empty(nodes, np.int64),
            kinds=np.empty(nodes, np.int8),
            options=np.empty((nodes, 2), np.int32),
            first_edges=np.zeros(options + 1, np.int32),
            marks=np.empty(options, np.int64),
            endings=np.empty(options),
            gains=np.empty((options, gains)),
            targets=np.empty(edges, np.int32),
            chances=np.empty(edges),
        )

    def size(self, name: str) -> int:
        return int(self.sizes[name][0])
