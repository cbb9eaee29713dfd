"""Lists a game's graph, breadth first. Each step is run again for every way its luck can fall."""

from typing import NamedTuple

import numpy as np

from ashdeck.bots.policy import NO_PLACE, Policy, best_place
from ashdeck.bots.solver import storing
from ashdeck.bots.solver.graph import (
    CHANCE,
    DRAWS,
    ENDED,
    FIRST_SEAT,
    FLOOR,
    KEY,
    LENGTH,
    LUCK,
    STATUS,
    Graph,
    Rules,
    Status,
)
from ashdeck.bots.solver.storing import Store
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import LENIENT
from ashdeck.machine.jit import compiled_bare, inlined, subroutine
from ashdeck.machine.rng import at

EVERY_MOVE, AT_RANDOM, BY_POLICY = -1, -2, -3
"""A seat's style, where it is not one of the game's own bots."""
_START = -1
"""In place of a move."""
_WORK_A_RUN = 12
_POSITION, _PAUSED, _OVER = Status.POSITION.value, Status.PAUSED.value, Status.OVER.value
_FAULT, _TOO_MANY_STATES = Status.FAULT.value, Status.TOO_MANY_STATES.value
_TOO_MUCH_WORK = Status.TOO_MUCH_WORK.value


class Listing(NamedTuple):
    graph: Graph
    store: Store
    rules: Rules
    policy: Policy
    numbers: Array
    seats: Array
    """By seat: its style, and its mistakes in thousandths."""
    most_work: int
    halt: Array
    state: Array
    tape: Array
    """Part of `state`."""
    origin: Array
    """The position that is being followed up."""
    memory: Array
    moves: Array
    weights: Array
    """By move: the chance that the bot makes it."""
    tallies: Array
    """Before a step, and after it."""


@compiled_bare
def list_graph(job: Listing) -> None:
    """It stops early with a status in the graph's sizes, and `state` as it then was."""
    graph, store, sizes = job.graph, job.store, job.graph.sizes[0]
    graph.keys[0], graph.kinds[0], graph.options[0, 0], sizes.nodes = 0, LUCK, 0, 1
    _begin_option(graph, 0)
    _follow(job, 0, _START, 1.0, 0)
    graph.options[0, 1] = 1
    _follow_pauses(job, 0)
    while storing.has_positions(store) and not sizes.status:
        node, words = storing.take_position(store, job.origin)
        graph.options[node, 0] = sizes.options
        _follow_moves(job, node, words)
        graph.options[node, 1] = sizes.options
        _follow_pauses(job, words)


@inlined
def _restore(job: Listing, words: int) -> None:
    state, origin = job.state, job.origin
    for word in range(words):
        state[at(word)] = origin[at(word)]


@subroutine
def _follow_moves(job: Listing, node: int, words: int) -> None:
    graph, rules, sizes = job.graph, job.rules, job.graph.sizes[0]
    state, numbers, seat = job.state.ctypes, job.numbers.ctypes, graph.kinds[node] - FIRST_SEAT
    _restore(job, words)
    rules.tally(state, numbers, job.tallies.ctypes)
    count = rules.legal(state, numbers, job.moves.ctypes)
    if count <= 0:
        sizes.status = _FAULT
    elif job.seats[seat, 0] == EVERY_MOVE:
        for place in range(count):
            _restore(job, words)
            mark, is_new = rules.mark(state, numbers, job.moves[place]), True
            for option in range(graph.options[node, 0], sizes.options):
                is_new &= graph.marks[option] != mark
            sizes.work += place >> 3
            if is_new and _begin_option(graph, mark):
                _follow(job, words, job.moves[place], 1.0, 0)
            if sizes.status:  # the state must stay as it failed
                break
    elif _begin_option(graph, 0):
        _weigh_moves(job, seat, count)
        for place in range(count):
            if job.weights[place] > 0:
                _follow(job, words, job.moves[place], job.weights[place], 0)


@inlined
def _weigh_moves(job: Listing, seat: int, count: int) -> None:
    style, sizes, tape = job.seats[seat, 0], job.graph.sizes[0], job.tape
    slips = 1.0 if style == AT_RANDOM else job.seats[seat, 1] / 1000
    for place in range(count):
        job.weights[place] = slips / count
    if slips == 1:
        return
    if style == BY_POLICY:
        place = best_place(job.policy, job.state, job.numbers, job.moves, count)
        job.weights[0 if place == NO_PLACE else place] += 1 - slips
        return
    style |= LENIENT if slips else 0
    tape[FLOOR] = tape[LENGTH] = 0
    while not sizes.status:
        move = job.rules.choose(job.state.ctypes, job.numbers.ctypes, style, job.memory.ctypes)
        for place in range(count):
            if job.moves[place] == move:
                job.weights[place] += (1 - slips) * np.int64(tape[CHANCE]).view(np.float64)
        _spend(job, tape[KEY] + (count >> 3))
        if not _next_luck(tape):
            break


@inlined
def _spend(job: Listing, work: int) -> None:
    sizes = job.graph.sizes[0]
    sizes.work += work + _WORK_A_RUN
    if job.tape[STATUS] >= _FAULT:
        sizes.status = job.tape[STATUS]
    elif sizes.work > job.most_work or job.halt[0]:
        sizes.status = _TOO_MUCH_WORK


@inlined
def _next_luck(tape: Array) -> bool:
    """Turn the tape on, as an odometer. False once every way has been tried."""
    while tape[LENGTH] > tape[FLOOR]:
        last = DRAWS + 2 * (tape[LENGTH] - 1)
        tape[last] += 1
        if tape[last] < tape[last + 1]:
            return True
        tape[LENGTH] -= 1
    return False


@subroutine
def _begin_option(graph: Graph, mark: int) -> bool:
    sizes = graph.sizes[0]
    option = sizes.options
    if option == len(graph.marks):
        sizes.status = sizes.status or _TOO_MANY_STATES
        return False
    graph.marks[option], graph.endings[option] = mark, 0.0
    for column in range(graph.gains.shape[1]):
        graph.gains[option, column] = 0.0
    graph.first_edges[option + 1] = sizes.edges
    sizes.options += 1
    return True


@subroutine
def _follow(job: Listing, words: int, move: int, weight: float, floor: int) -> None:
    """Add to the last option all that may come of a move, after the tape's first `floor` draws."""
    graph, rules, tape, sizes = job.graph, job.rules, job.tape, job.graph.sizes[0]
    state, numbers, option = job.state.ctypes, job.numbers.ctypes, sizes.options - 1
    before, after = job.tallies[0], job.tallies[1]
    tape[FLOOR] = tape[LENGTH] = floor
    while not sizes.status:
        _restore(job, words)
        work = rules.start(state, numbers) if move == _START else rules.step(state, numbers, move)
        _spend(job, work + (words >> 1) + len(after))
        if sizes.status:
            return
        chance = weight * np.int64(tape[CHANCE]).view(np.float64)
        rules.tally(state, numbers, after.ctypes)
        for column in range(len(after)):
            graph.gains[option, column] += chance * (after[column] - before[column])
        node = _node_reached(job, move)
        if node < 0:
            sizes.status = _TOO_MANY_STATES
        elif tape[STATUS] == _OVER:
            graph.endings[option] += chance
        else:
            _add_edge(graph, job.store, node, chance)
        if not _next_luck(tape):
            return


@inlined
def _node_reached(job: Listing, move: int) -> int:
    """Below 0 if there is no room for it."""
    graph, store, tape, sizes = job.graph, job.store, job.tape, job.graph.sizes[0]
    known = sizes.nodes
    node = storing.node_of(store, graph, tape[KEY])
    if node < known:
        return node
    state, numbers = job.state.ctypes, job.numbers.ctypes
    graph.options[node, 0] = graph.options[node, 1] = 0
    sizes.positions += tape[STATUS] != _PAUSED
    graph.kinds[node], has_room = ENDED, True
    if tape[STATUS] == _PAUSED:
        graph.kinds[node] = LUCK
        has_room = storing.keep_pause(store, node, move, tape, job.tallies[1])
    elif tape[STATUS] == _POSITION:
        graph.kinds[node] = FIRST_SEAT + job.rules.seat(state, numbers)
        has_room = storing.keep_position(store, node, job.state, job.rules.extent(state, numbers))
    return node if has_room else -1


@inlined
def _add_edge(graph: Graph, store: Store, node: int, chance: float) -> None:
    sizes, edge = graph.sizes[0], store.last_edges[node]
    if edge >= graph.first_edges[sizes.options - 1]:
        graph.chances[edge] += chance
    elif sizes.edges == len(graph.targets):
        sizes.status = _TOO_MANY_STATES
    else:
        store.last_edges[node] = sizes.edges
        graph.targets[sizes.edges], graph.chances[sizes.edges] = node, chance
        sizes.edges += 1
        graph.first_edges[sizes.options] = sizes.edges


@subroutine
def _follow_pauses(job: Listing, words: int) -> None:
    """A paused step goes on by being run again from its position, with the same first draws."""
    graph, sizes = job.graph, job.graph.sizes[0]
    while storing.has_pauses(job.store) and not sizes.status:
        node, move, floor = storing.take_pause(job.store, job.tape, job.tallies[0])
        graph.options[node, 0], graph.options[node, 1] = sizes.options, sizes.options + 1
        if _begin_option(graph, 0):
            _follow(job, words, move, 1.0, floor)
