"""What listing a graph keeps meanwhile: nodes by their keys, and those yet to be followed up."""

from typing import Any, NamedTuple

import numpy as np

from ashdeck.bots.solver.graph import DRAWS, LENGTH, Budget, Graph
from ashdeck.machine.buffers import Array
from ashdeck.machine.jit import inlined, subroutine
from ashdeck.machine.rng import at

_SLOTS, _READ, _WRITTEN, _PAUSE_WORDS = range(4)
_FIRST_SLOTS = 1024
_BYTES_A_STATE, _FEWEST_BYTES, _MOST_BYTES_A_WORD = 64, 2**22, 10
_MOST_PAUSE_WORDS = 2**22


class Store(NamedTuple):
    counts: Array
    slots: Array
    """A hash table of nodes, with 0 for none. Only its start is in use, and that doubles."""
    last_edges: Array
    """By node, the latest edge that leads to it."""
    positions: Array
    """A ring of bytes. Most words of a state are small, so each takes seven bits a byte."""
    pauses: Array
    """A stack."""

    @classmethod
    def empty(cls, budget: Budget) -> "Store":
        slots = np.empty(max(_power_of_two(2 * budget.states), _FIRST_SLOTS), np.int32)
        slots[:_FIRST_SLOTS] = 0
        ring = _power_of_two(max(_BYTES_A_STATE * budget.states, _FEWEST_BYTES))
        return cls(
            counts=np.array([_FIRST_SLOTS, 0, 0, 0], np.int64),
            slots=slots,
            last_edges=np.empty(budget.states, np.int32),
            positions=np.empty(ring, np.uint8),
            pauses=np.empty(_MOST_PAUSE_WORDS, np.int64),
        )


def _power_of_two(least: int) -> int:
    return 1 << (least - 1).bit_length()


@inlined
def _slot_of(store: Store, graph: Graph, key: int) -> int:
    mask = store.counts[_SLOTS] - 1
    slot = key & mask
    while store.slots[at(slot)] and graph.keys[at(store.slots[at(slot)])] != key:
        slot = (slot + 1) & mask
    return slot


@inlined
def node_of(store: Store, graph: Graph, key: int) -> int:
    """A new one if need be, or -1 if there is no room."""
    slot, sizes = _slot_of(store, graph, key), graph.sizes[0]
    if store.slots[slot]:
        return np.int64(store.slots[slot])  # type: ignore[return-value]
    node = sizes.nodes
    if node == len(graph.keys):
        return -1
    store.slots[slot], store.last_edges[node], graph.keys[node] = node, -1, key
    sizes.nodes += 1
    if 2 * node > store.counts[_SLOTS]:
        _double(store, graph)
    return node


@subroutine
def _double(store: Store, graph: Graph) -> None:
    store.counts[_SLOTS] *= 2
    for slot in range(store.counts[_SLOTS]):
        store.slots[slot] = 0
    for node in range(1, graph.sizes[0].nodes):
        store.slots[_slot_of(store, graph, graph.keys[node])] = node


@inlined
def _write(ring: Array, place: int, word: Any) -> int:
    rest, mask = np.uint64(word), len(ring) - 1
    while rest >= np.uint64(128):
        ring[at(place & mask)] = rest & np.uint64(127) | np.uint64(128)
        rest, place = rest >> np.uint64(7), place + 1
    ring[at(place & mask)] = rest
    return place + 1


@inlined
def _read(ring: Array, place: int) -> tuple[int, int]:
    word, shift, mask = 0, 0, len(ring) - 1
    while True:
        byte: Any = np.int64(ring[at(place & mask)])
        word, shift, place = word | (byte & 127) << shift, shift + 7, place + 1
        if byte < 128:
            return word, place


@inlined
def has_positions(store: Store) -> bool:
    return store.counts[_READ] < store.counts[_WRITTEN]


@subroutine
def keep_position(store: Store, node: int, state: Array, words: int) -> bool:
    """False if there is no room."""
    ring, place = store.positions, store.counts[_WRITTEN]
    if place - store.counts[_READ] + _MOST_BYTES_A_WORD * (words + 2) > len(ring):
        return False
    place = _write(ring, _write(ring, place, node), words)
    for word in range(words):
        place = _write(ring, place, state[at(word)])
    store.counts[_WRITTEN] = place
    return True


@subroutine
def take_position(store: Store, state: Array) -> tuple[int, int]:
    """The oldest. Gives its node, and how many words it has."""
    node, place = _read(store.positions, store.counts[_READ])
    words, place = _read(store.positions, place)
    for word in range(words):
        state[at(word)], place = _read(store.positions, place)
    store.counts[_READ] = place
    return node, words


@inlined
def has_pauses(store: Store) -> bool:
    return store.counts[_PAUSE_WORDS] > 0


@subroutine
def keep_pause(store: Store, node: int, move: int, tape: Array, tally: Array) -> bool:
    """False if there is no room."""
    stack, start, draws = store.pauses, store.counts[_PAUSE_WORDS], tape[LENGTH]
    end = start + draws + len(tally) + 3
    if end > len(stack):
        return False
    for draw in range(draws):
        stack[start + draw] = tape[DRAWS + 2 * draw]
    for column in range(len(tally)):
        stack[start + draws + column] = np.float64(tally[column]).view(np.int64)
    stack[end - 3], stack[end - 2], stack[end - 1] = node, move, draws
    store.counts[_PAUSE_WORDS] = end
    return True


@subroutine
def take_pause(store: Store, tape: Array, tally: Array) -> tuple[int, int, int]:
    """The newest. Gives its node, its move, and how many draws it has put back on the tape."""
    stack, end = store.pauses, store.counts[_PAUSE_WORDS]
    draws = stack[end - 1]
    start = store.counts[_PAUSE_WORDS] = end - 3 - len(tally) - draws
    for draw in range(draws):
        tape[DRAWS + 2 * draw] = stack[start + draw]
    for column in range(len(tally)):
        tally[column] = np.int64(stack[start + draws + column]).view(np.float64)
    return stack[end - 3], stack[end - 2], draws
