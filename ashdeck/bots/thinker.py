"""Runs a lineup's compiled choices: whole games, or one decision."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ashdeck.bots.choosing import THINKING, choose
from ashdeck.bots.mind import PLAN, SEAT, new_mind
from ashdeck.bots.outline import Outline
from ashdeck.bots.policy import Policy
from ashdeck.core.halting import Flag, haltable, new_flag
from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import Batch, Bot
from ashdeck.machine.native import Values

_NO_MOVES = np.empty(0, np.int64)
_USUAL_LOG = 4096


class Seat(NamedTuple):
    style: int
    playouts: int = 0
    mistakes: int = 0


class Method(NamedTuple):
    """How search goes about one tuning of a game."""

    playout_style: int = 0
    """The bot that finishes its imagined games."""
    uses_tree: bool = False
    beat: int = -1
    """The kind of action that marks the game's rounds."""
    is_for_score: bool = False


class Thinker:
    """For one thread at a time. `values` may have other code than the outline's, such as traced."""

    def __init__(
        self,
        outline: Outline,
        seats: Sequence[Seat],
        method: Method = Method(),  # noqa: B008
        *,
        script: Array = _NO_MOVES,
        values: Values | None = None,
        policy: Policy | None = None,
    ) -> None:
        self.outline, self.method, self._values = outline, method, values or outline.values
        plan, rows = np.zeros(1, PLAN), np.zeros(len(seats), SEAT)
        for name, value in (vars(outline) | method._asdict()).items():
            if name in (PLAN.names or ()):
                plan[name] = value
        for name, column in zip(Seat._fields, zip(*seats, strict=True), strict=True):
            rows[name] = column
        rows["score_row"] = outline.score_rows
        sizes = outline.state_size, outline.memory_size, outline.most_moves, outline.measures
        memory = np.zeros(outline.memory_size, np.int64)
        given = {"script": script, "halt": new_flag(), "log": _NO_MOVES, "memory": memory}
        self.mind = new_mind(
            outline.values.code, outline.probes, plan, rows, sizes=sizes, policy=policy, **given
        )

    @property
    def playouts(self) -> int:
        """How many it has made so far."""
        return int(self.mind.plan["playouts"][0])

    def play(self, seeds: Any, measures: int | None = None) -> tuple[Batch, Array]:
        """Whole games, and the state in which the last one ended."""
        outline, state = self.outline, np.zeros(self.outline.state_size, np.int64)
        batch = Batch.empty(Bot(0), seeds, (outline.step_limit,), measures or outline.measures)

        def loop(halt: Flag) -> None:
            THINKING.play(state, self._values, self.mind._replace(halt=halt), batch)

        haltable(loop)
        return batch, state

    def moves(self, seed: int) -> Array:
        """All that are chosen in one game."""
        room = _USUAL_LOG
        while True:
            self.mind = self.mind._replace(log=np.empty(room, np.int64))
            self.mind.plan["logged"] = 0
            self.play([seed])
            if (count := int(self.mind.plan["logged"][0])) <= room:
                return self.mind.log[:count].copy()
            room = count

    def choose(self, state: Array, memory: Array, seed: int, decisions: int) -> int:
        """As it would in a whole game, after that many decisions. It advances the memory."""
        self.mind.plan["seed"], self.mind.plan["decisions"] = seed, decisions

        def loop(halt: Flag) -> int:
            return choose(state, self._values, Bot(0), self.mind._replace(halt=halt, memory=memory))

        return haltable(loop) if len(self.mind.world) else loop(self.mind.halt)
