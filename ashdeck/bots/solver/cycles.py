"""Cuts a graph into groups of nodes that can all reach one another, to be solved one by one."""

from typing import NamedTuple

import numpy as np

from ashdeck.bots.solver.graph import LUCK, Graph
from ashdeck.machine.buffers import Array
from ashdeck.machine.jit import compiled, inlined

UNBOUNDED = 2**30


class Groups(NamedTuple):
    """No edge leads to a later group. Within one, a node mostly follows those that it leads to."""

    nodes: Array
    starts: Array
    """Where each group begins in `nodes`, and then where the last ends."""
    of_node: Array
    is_cycle: Array
    longest: int
    """The most decisions in a game, or UNBOUNDED."""


@inlined
def edges_of(graph: Graph, node: int) -> tuple[int, int]:
    return graph.first_edges[graph.options[node, 0]], graph.first_edges[graph.options[node, 1]]


@compiled
def groups_of(graph: Graph) -> Groups:
    """Tarjan's method, without recursion, and with nodes stacked as they are finished."""
    count = graph.sizes[0].nodes
    found, lowest = np.zeros(count, np.int32), np.zeros(count, np.int32)
    of_node, longest = np.full(count, -1, np.int32), np.zeros(count, np.int32)
    path, next_edges = np.zeros(count, np.int32), np.zeros(count, np.int32)
    nodes, finished = np.empty(count, np.int32), np.empty(count, np.int32)
    starts, is_cycle = np.zeros(count + 1, np.int32), np.zeros(count, np.bool_)
    depth, seen, waiting, groups = 0, 1, 0, 0
    found[0] = lowest[0] = 1
    while depth >= 0:
        node, edge = path[depth], next_edges[depth]
        if edge < edges_of(graph, node)[1]:
            target = graph.targets[edge]
            if not found[target]:
                depth, seen = depth + 1, seen + 1
                found[target] = lowest[target] = seen
                path[depth], next_edges[depth] = target, edges_of(graph, target)[0]
                continue
            if of_node[target] < 0:
                lowest[node], longest[node] = min(lowest[node], lowest[target]), UNBOUNDED
            longest[node] = max(longest[node], longest[target])
            next_edges[depth] += 1
            continue
        longest[node] = min(longest[node] + (graph.kinds[node] != LUCK), UNBOUNDED)
        finished[waiting], waiting, depth = node, waiting + 1, depth - 1
        if lowest[node] < found[node]:
            continue
        size = 1
        while size < waiting and found[finished[waiting - size - 1]] > found[node]:
            size += 1
        waiting -= size
        for place in range(size):
            member = nodes[starts[groups] + place] = finished[waiting + place]
            of_node[member] = groups
        first, last = edges_of(graph, node)
        for edge in range(first, last):
            is_cycle[groups] |= of_node[graph.targets[edge]] == groups
        starts[groups + 1] = starts[groups] + size
        groups += 1
    return Groups(nodes, starts[: groups + 1], of_node, is_cycle, np.int64(longest[0]))  # type: ignore[arg-type]
