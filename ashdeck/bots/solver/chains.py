"""Runs the solver's compiled passes, each of which can be halted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ashdeck.bots.policy import Policy
from ashdeck.bots.solver.best import UNCHOSEN, Choosing, choose_options
from ashdeck.bots.solver.cycles import groups_of
from ashdeck.bots.solver.flow import ENDED, ENDLESS, Pouring, pour
from ashdeck.bots.solver.graph import Budget, Graph, Rules, Status
from ashdeck.bots.solver.listing import Listing, list_graph
from ashdeck.bots.solver.storing import Store
from ashdeck.core.halting import Flag, haltable
from ashdeck.machine.buffers import Array

NEGLIGIBLE = 1e-9
"""A turn limit is out of reach if no more games than this could meet it."""
_SWEEPS_A_TURN, _FEWEST_SWEEPS = 4, 5_000
_SWEEPING_WORK = 4
"""Edges that may be swept, for each step of a budget's work."""
_STEEPNESS = 45, 25


class Shape(NamedTuple):
    """The sizes of a game's buffers."""

    state: int
    tape: int
    """Where it starts in the state."""
    memory: int
    moves: int


class Unsolvable(Exception):
    def __init__(self, status: Status, state: Array | None = None) -> None:
        self.status, self.state = status, state


class Poured(NamedTuple):
    totals: Array
    ended: float
    endless: float


def listed(
    graph: Graph,
    rules: Rules,
    numbers: Array,
    shape: Shape,
    seats: Sequence[tuple[int, int]],
    budget: Budget,
    policy: Policy | None = None,
) -> None:
    """Fill an empty graph. A seat is its style and its mistakes."""
    state, nothing = np.zeros(shape.state, np.int64), np.empty(0, np.int64)

    def loop(halt: Flag) -> None:
        job = Listing(
            graph=graph,
            store=Store.empty(budget),
            rules=rules,
            policy=policy or Policy(rules.key, rules.mark, nothing, nothing),
            numbers=numbers,
            seats=np.array(seats, np.int64),
            most_work=budget.work,
            halt=halt,
            state=state,
            tape=state[shape.tape :],
            origin=np.zeros(shape.state, np.int64),
            memory=np.zeros(shape.memory, np.int64),
            moves=np.zeros(shape.moves, np.int64),
            weights=np.zeros(shape.moves),
            tallies=np.zeros((2, graph.gains.shape[1])),
        )
        list_graph(job)

    haltable(loop)
    if status := graph.size("status"):
        raise Unsolvable(Status(status), state)


class Chain:
    """A listed graph with an option chosen at each node: at first, its first."""

    def __init__(self, graph: Graph, turn_limit: int, budget: Budget) -> None:
        self.graph, self.groups, self._turn_limit = graph, groups_of(graph), turn_limit
        self._count, self._work = graph.size("nodes"), _SWEEPING_WORK * budget.work
        self._sweeps = max(_SWEEPS_A_TURN * turn_limit, _FEWEST_SWEEPS)
        self.chosen = graph.options[: self._count, 0].copy()

    @property
    def is_short(self) -> bool:
        """True if no play at all could meet the turn limit."""
        return self.groups.longest < self._turn_limit

    def choose_best(self, *, has_rival: bool) -> bool:
        """False if that cannot be done without the turn's number."""
        self.chosen[:] = UNCHOSEN
        given = self.graph, self.groups, has_rival, self._sweeps, np.array([self._work])
        written = np.zeros(self._count), np.zeros(self._count), self.chosen
        return haltable(lambda halt: choose_options(Choosing(*given, halt, *written)))

    def policy(self, rules: Rules) -> Policy:
        options = self.graph.options[: self._count]
        nodes = np.flatnonzero(options[:, 1] - options[:, 0] > 1)
        nodes = nodes[np.argsort(self.graph.keys[nodes])]
        marks = self.graph.marks[self.chosen[nodes]]
        return Policy(rules.key, rules.mark, self.graph.keys[nodes], marks)

    def poured(self, growth: float = 1.0) -> Poured | None:
        """None if the chance does not drain."""
        held, shares, totals = (
            np.zeros(self._count),
            np.zeros(2),
            np.zeros(self.graph.gains.shape[1]),
        )
        held[0] = 1
        given = self.graph, self.groups, self.chosen, growth, self._sweeps, np.array([self._work])
        written = held, np.zeros(self._count), np.zeros(self._count, np.bool_), shares, totals
        is_drained = haltable(lambda halt: pour(Pouring(*given, halt, *written)))
        return Poured(totals, shares[ENDED], shares[ENDLESS]) if is_drained else None

    def ends_in_time(self) -> bool:
        """True if the games that end at all do so before the turn limit, but for NEGLIGIBLE.

        By Chernoff's bound: for T decisions and any g above 1, P(T >= limit) <= E[g^T] / g^limit.
        """
        for steepness in () if self.is_short else _STEEPNESS:
            growth = 1 + steepness / self._turn_limit
            found = self.poured(growth)
            if found and found.ended <= NEGLIGIBLE * growth**self._turn_limit:
                return True
        return self.is_short
