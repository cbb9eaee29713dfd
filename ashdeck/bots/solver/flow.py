"""Pours a game's chance through a graph, from the start, with one option at each node."""

from typing import NamedTuple

from ashdeck.bots.solver.cycles import Groups
from ashdeck.bots.solver.graph import LUCK, Graph
from ashdeck.machine.buffers import Array
from ashdeck.machine.jit import compiled_bare, inlined, subroutine
from ashdeck.machine.rng import at

ENDED, ENDLESS = range(2)
_DRAINED, _FLOODED = 1e-17, 1e100


class Pouring(NamedTuple):
    graph: Graph
    groups: Groups
    chosen: Array
    growth: float
    """What the chance is multiplied by at each decision. Above 1, long games weigh more."""
    most_sweeps: int
    work_left: Array
    halt: Array
    held: Array
    """By node. It starts with 1 at the first."""
    visits: Array
    can_leave: Array
    """By node: whether play may yet leave its group."""
    shares: Array
    """Written: the chance that has ENDED, and that which is caught in ENDLESS play."""
    totals: Array
    """Written: the expected gains."""


@compiled_bare
def pour(job: Pouring) -> bool:
    """False if some cycle does not drain."""
    graph, groups = job.graph, job.groups
    for group in range(len(groups.starts) - 2, -1, -1):
        members = groups.nodes[groups.starts[group] : groups.starts[group + 1]]
        entered = left = _held(job, members)
        while left and _find_ways_out(job, members, group):
            if job.work_left[0] < 0 or job.halt[0]:
                return False
        sweeps = 0
        while left > _DRAINED * entered:
            sweeps += 1
            if sweeps > job.most_sweeps or left > _FLOODED or job.work_left[0] < 0 or job.halt[0]:
                return False
            _sweep(job, members)
            left = _held(job, members)
        for node in members:
            option, visits = job.chosen[node], job.visits[node]
            job.shares[ENDED] += visits * graph.endings[option]
            for column in range(len(job.totals)):
                job.totals[column] += visits * graph.gains[option, column]
    return True


@inlined
def _held(job: Pouring, members: Array) -> float:
    total = 0.0
    for node in members:
        total += job.held[at(node)]
    return total


@subroutine
def _find_ways_out(job: Pouring, members: Array, group: int) -> bool:
    """True if it has found more."""
    graph, has_found = job.graph, False
    job.work_left[0] -= len(members)
    for node in members:
        if not job.can_leave[node]:
            option = job.chosen[node]
            can_leave = graph.endings[option] > 0
            for edge in range(graph.first_edges[option], graph.first_edges[option + 1]):
                target = graph.targets[edge]
                can_leave |= job.can_leave[target] or job.groups.of_node[target] != group
            job.can_leave[node] = can_leave
            has_found |= can_leave
    return has_found


@subroutine
def _sweep(job: Pouring, members: Array) -> None:
    graph, held, work = job.graph, job.held, len(members)
    for place in range(len(members) - 1, -1, -1):
        node = at(members[place])
        chance, held[node] = held[node], 0.0
        if not job.can_leave[node]:
            job.shares[ENDLESS] += chance
        elif chance:
            chance *= 1.0 if graph.kinds[node] == LUCK else job.growth
            job.visits[node] += chance
            first, last = (
                graph.first_edges[job.chosen[node]],
                graph.first_edges[job.chosen[node] + 1],
            )
            for edge in range(first, last):
                held[at(graph.targets[at(edge)])] += chance * graph.chances[at(edge)]
            work += last - first
    job.work_left[0] -= work
