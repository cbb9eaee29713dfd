"""Follows games move by move, and counts each move's chances and how many were taken.

A chance opens when a move is on offer beside another. It is taken if the move is made at any time
in that turn, and passed if the turn ends first.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.bots.thinking_machine import ThinkingMachine
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes
from ashdeck.engine.tallies import Counts, Summed
from ashdeck.engine.tasks import Task
from ashdeck.machine.buffers import copy_buffer
from ashdeck.machine.driver import ERROR, PLAYING, Bot
from ashdeck.sheets.simulator import RuleSimulator
from ashdeck.stats.clusters import ClusterSums
from ashdeck.studies.play.moves_naming import Name, Naming, SheetNaming


@dataclass(frozen=True)
class Use(Summed):
    """Of one move, in the games in which it was ever legal."""

    by_turn: ClusterSums = field(default_factory=ClusterSums)
    by_decision: ClusterSums = field(default_factory=ClusterSums)
    """Every decision that offers it beside another move is a chance of its own."""
    times: int = 0
    """How often it was made, forced or not."""
    late: int = 0
    """How often it was made after being passed over in that turn."""
    only_exit: int = 0
    """How many of those ended the turn, as its pass or when no other move would have."""


@dataclass(frozen=True)
class Uses:
    moves: dict[Name, Use]
    counts: Counts
    decisions: int
    """Those that were not forced."""

    def __add__(self, other: "Uses") -> "Uses":
        moves = self.moves | other.moves
        moves |= {n: self.moves[n] + other.moves[n] for n in self.moves.keys() & other.moves.keys()}
        return Uses(moves, self.counts + other.counts, self.decisions + other.decisions)


@dataclass(frozen=True)
class UsesTask(Task[Any]):
    """A task of one game, whose tally is `Uses`."""

    def play(self, seeds: NDArray[np.int64]) -> Uses:
        (game,) = self.games
        follower, found = _Follower(game), Uses({}, Counts(), 0)
        for bot, some in follower.simulator.followed_bots(game.spec, game.bot, seeds):
            for seed in some.tolist():
                found += follower.follow(bot, seed)
        return found


def naming_of(game: Game) -> tuple[Naming, Any]:
    """With a new state and values, and a bot's memory to go with them."""
    simulator: Any = game.simulator
    state, values, memory = simulator.buffers(game.spec)
    if isinstance(simulator, RuleSimulator):
        return SheetNaming(simulator, game.spec, state, values), memory
    from ashdeck.studies.play.moves_genres import NAMINGS, GenreNaming  # it imports all seven

    return NAMINGS.get(game.info.name, GenreNaming)(simulator, game.spec, state, values), memory


class _Ledger:
    """One game's chances."""

    def __init__(self) -> None:
        self.legal, self.waiting = set[Name](), set[Name]()
        (
            self.offered,
            self.at_once,
            self.passed,
            self.taken,
            self.times,
            self.late,
            self.only_exit,
        ) = (Counter[Name]() for _ in range(7))
        self.decisions = 0

    def decide(self, legal: set[Name], made: Name | None) -> set[Name]:
        """Gives the names under which the move was made late."""
        groups = [name.groups() for name in legal]
        every, mine = set.union(*groups), made.groups() if made else set()
        offered = every - set.intersection(*groups)
        late = mine & self.waiting
        self.legal |= every
        self.decisions += bool(offered)
        self.offered.update(offered)
        self.at_once.update(mine & offered)
        self.taken.update(mine & offered | late)
        self.times.update(mine)
        self.late.update(late)
        self.waiting = (self.waiting | offered) - mine
        return late

    def end_turn(self) -> None:
        self.passed.update(self.waiting)
        self.waiting = set()

    def uses(self) -> dict[Name, Use]:
        return {
            name: Use(
                ClusterSums.of(self.taken[name], self.taken[name] + self.passed[name]),
                ClusterSums.of(self.at_once[name], self.offered[name]),
                self.times[name],
                self.late[name],
                self.only_exit[name],
            )
            for name in self.legal
        }


class _Follower:
    def __init__(self, game: Game) -> None:
        assert isinstance(game.simulator, ThinkingMachine)
        self.game, self.simulator, self.kernel = game, game.simulator, game.simulator.kernel
        self.naming, self.memory = naming_of(game)
        self.moves = np.empty(self.naming.most_moves, np.int64)
        self.is_plain = self.simulator.is_plain(game.spec, game.bot)

    def follow(self, bot: Bot, seed: int) -> Uses:
        kernel, naming, ledger = self.kernel, self.naming, _Ledger()
        state, values, script = naming.state, naming.values, bot.script
        kernel.reset(state, values, seed)
        kernel.reset_memory(self.memory, values, seed)
        # A thinking bot's script is this very game. If it runs out, the bot has failed.
        for step in range(
            self.simulator.step_limit(self.game.spec) if self.is_plain else len(script)
        ):
            if kernel.result(state, values) != PLAYING:
                break
            legal = self.moves[: kernel.legal(state, values, self.moves)].tolist()
            if len(script):
                move = int(script[step % len(script)])
            else:
                move = kernel.choose(state, values, bot, self.memory)
            if kernel.result(state, values) == PLAYING:
                self._make(move, dict(zip(legal, naming.names(legal), strict=True)), ledger)
        result = kernel.result(state, values)
        if result in (PLAYING, ERROR):
            failure = self.simulator.failure(self.game.spec, self.game.bot, seed)
            return Uses({}, Counts(errors=1, failures=(failure,)), 0)
        ending = Outcomes(np.array([seed]), np.array([result], np.int8), {})
        return Uses(ledger.uses(), Counts.of(ending), ledger.decisions)

    def _make(self, move: int, names: dict[int, Name], ledger: _Ledger) -> None:
        """A genre's own bot may make a move that is not legal, which does nothing."""
        state, turn = self.naming.state, self.naming.turn(self.naming.state)
        late = ledger.decide(set(names.values()), names.get(move))
        before = copy_buffer(state) if late else None
        if not self._ends_turn(state, move, turn):
            return
        ledger.end_turn()
        if late:
            others = {name: other for other, name in names.items() if name != names[move]}
            exits = (self._ends_turn(copy_buffer(before), m, turn) for m in others.values())
            if self.naming.is_the_pass(move) or not any(exits):
                ledger.only_exit.update(late)

    def _ends_turn(self, state: Any, move: int, turn: Hashable) -> bool:
        """It makes the move in that state."""
        naming = self.naming
        self.kernel.step(state, naming.values, move)
        is_over = self.kernel.result(state, naming.values) != PLAYING
        return is_over or naming.always_ends_turn(move) or naming.turn(state) != turn
