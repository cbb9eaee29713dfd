"""One game of a genre or a rule sheet, in progress."""

from collections.abc import Callable
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Scene
from ashdeck.core.simulator import Match
from ashdeck.core.spec import Spec
from ashdeck.machine.driver import PLAYING
from ashdeck.machine.machine import Machine


class KernelMatch(Match):
    """Steps the same functions that play batches. `buffer` is the kernel's own state."""

    # Released names, which scripts may use.
    genre = property(attrgetter("machine"))
    record = property(attrgetter("buffer"))
    rules = property(attrgetter("values"))

    def __init__(self, machine: Machine, spec: Spec, bot: str, seed: int) -> None:
        self.machine, self.spec, self.bot, self.seed = machine, spec, bot, seed
        self.buffer, self.values, self.memory = machine.buffers(spec)
        self._kernel = machine.kernel
        self._names = machine.actions(spec)
        self._indices = {name: index for index, name in enumerate(self._names)}
        self.steps_taken = 0
        self._kernel.reset_memory(self.memory, self.values, seed)
        self._call(self._kernel.reset, seed)

    @property
    def result(self) -> Result | None:
        code = self._kernel.result(self.buffer, self.values)
        return None if code == PLAYING else Result(code)

    def legal_actions(self) -> list[str]:
        moves = np.empty(len(self._names), np.int64)
        count = 0 if self.result else self._kernel.legal(self.buffer, self.values, moves)
        return [self._names[action] for action in moves[:count]]

    def bot_action(self) -> str:
        return self._names[self.bot_move()]

    def bot_move(self) -> int:
        """`bot_action`, as the kernel's number."""
        move = self._choose(self)
        self.machine.check_state(self.buffer, self.spec, self.bot, self.seed)
        return move

    @cached_property
    def _choose(self) -> Callable[["KernelMatch"], int]:
        return self.machine.chooser(self.spec, self.bot, self.values)

    def step(self, action: str) -> None:
        index = self._index(action)
        if self.result:
            raise InputError(
                f"The game ended after {self.steps_taken} actions, so {action!r} cannot follow. "
                "Remove the later actions, or start a new game."
            )
        self.steps_taken += 1
        self._call(self._kernel.step, index)

    def state(self) -> dict[str, Any]:
        return self.machine.view(self.buffer, self.values, self.spec)

    def invariants(self) -> dict[str, bool]:
        return self.machine.invariants_of(self.buffer, self.values, self.spec)

    def digest(self) -> dict[str, Any]:
        return self.machine.digest_of(self.buffer, self.values, self.spec)

    def describe(self, action: str) -> str:
        return self.machine.describe(self.buffer, self.values, self.spec, self._index(action))

    def scene(self) -> Scene:
        return self.machine.scene(self.buffer, self.values, self.spec)

    def _call(self, function: Any, *arguments: Any) -> Any:
        answer = function(self.buffer, self.values, *arguments)
        self.machine.check_state(self.buffer, self.spec, self.bot, self.seed)
        return answer

    def _index(self, action: str) -> int:
        if action not in self._indices:
            raise unknown_name("action", action, self._names)
        return self._indices[action]
