"""Finds each position's best option, by iterating values within each group of a graph.

The first seat makes the one gain high, and the second makes it low. Endless play gains nothing.
"""

from typing import NamedTuple

import numpy as np

from ashdeck.bots.solver.cycles import Groups, edges_of
from ashdeck.bots.solver.graph import FIRST_SEAT, Graph
from ashdeck.machine.buffers import Array
from ashdeck.machine.jit import compiled_bare, inlined, subroutine
from ashdeck.machine.rng import at

_SETTLED, _TIED = 1e-14, 1e-11
UNCHOSEN = -1


class Choosing(NamedTuple):
    graph: Graph
    groups: Groups
    has_rival: bool
    most_sweeps: int
    work_left: Array
    halt: Array
    values: Array
    lengths: Array
    """About how many nodes are still to come."""
    chosen: Array
    """Written: an option a node."""


@compiled_bare
def choose_options(job: Choosing) -> bool:
    """False if the values do not settle, or if the moves that they favour would never earn them."""
    groups = job.groups
    for group in range(len(groups.starts) - 1):
        members = groups.nodes[groups.starts[group] : groups.starts[group + 1]]
        sweeps = 1
        while not _sweep(job, members) and groups.is_cycle[group]:
            sweeps += 1
            if sweeps > job.most_sweeps or job.work_left[0] < 0 or job.halt[0]:
                return False
        while _choose_where_ready(job, members):
            if job.work_left[0] < 0 or job.halt[0]:
                return False
        for node in members:
            for option in range(job.graph.options[node, 0], job.graph.options[node, 1]):
                is_idle = job.chosen[node] == UNCHOSEN and abs(job.values[node]) <= _TIED
                if is_idle and _is_tied(job, node, option):
                    job.chosen[node] = option
            if job.chosen[node] == UNCHOSEN:
                return False
    return True


@inlined
def _expected(graph: Graph, option: int, values: Array) -> float:
    total = 0.0
    for edge in range(graph.first_edges[option], graph.first_edges[option + 1]):
        total += graph.chances[at(edge)] * values[at(graph.targets[at(edge)])]
    return total


@inlined
def _side(graph: Graph, node: int) -> float:
    return -1.0 if graph.kinds[node] > FIRST_SEAT else 1.0


@subroutine
def _sweep(job: Choosing, members: Array) -> bool:
    """True if no value has moved."""
    graph, values, change, scale, work = job.graph, job.values, 0.0, 1.0, 0
    for node in members:
        side, best = _side(graph, node), -np.inf
        for option in range(graph.options[node, 0], graph.options[node, 1]):
            best = max(best, side * (graph.gains[option, 0] + _expected(graph, option, values)))
        change, scale = max(change, abs(side * best - values[node])), max(scale, abs(best))
        values[node] = side * best
        first, last = edges_of(graph, node)
        work += 1 + last - first
    job.work_left[0] -= work
    return change <= _SETTLED * scale


@subroutine
def _is_tied(job: Choosing, node: int, option: int) -> bool:
    graph, value = job.graph, job.values[node]
    worth = graph.gains[option, 0] + _expected(graph, option, job.values)
    return _side(graph, node) * (value - worth) <= _TIED * max(abs(value), 1.0)


@subroutine
def _choose_where_ready(job: Choosing, members: Array) -> bool:
    """Of equally good options, one that leads on: to wait is often worth as much as to win.

    A seat that is behind drags the game out, so it waits until all its options lead on.
    """
    graph, has_chosen = job.graph, False
    job.work_left[0] -= len(members)
    for node in members:
        if job.chosen[node] != UNCHOSEN:
            continue
        is_behind = job.has_rival and _side(graph, node) * job.values[node] < -_TIED
        is_behind &= graph.kinds[node] >= FIRST_SEAT
        best, record = UNCHOSEN, 0.0
        for option in range(graph.options[node, 0], graph.options[node, 1]):
            if not _is_tied(job, node, option):
                continue
            leads_on = graph.endings[option] > 0
            for edge in range(graph.first_edges[option], graph.first_edges[option + 1]):
                leads_on |= job.chosen[graph.targets[edge]] != UNCHOSEN
                job.work_left[0] -= 1
            if is_behind and not leads_on:
                best = UNCHOSEN
                break
            length = 1 + _expected(graph, option, job.lengths)
            if leads_on and (best == UNCHOSEN or (length > record) == is_behind):
                best, record = option, length
        if best != UNCHOSEN:
            job.chosen[node], job.lengths[node], has_chosen = best, record, True
    return has_chosen
