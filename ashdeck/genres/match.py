"""One built-in game in progress."""

from functools import cached_property
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Scene
from ashdeck.core.simulator import Match
from ashdeck.core.spec import Spec
from ashdeck.machine.buffers import new_record
from ashdeck.machine.driver import PLAYING

if TYPE_CHECKING:
    from ashdeck.genres.genre import Genre


class KernelMatch(Match):
    """Steps the same compiled functions that play batches."""

    def __init__(self, genre: "Genre", spec: Spec, bot: str, seed: int) -> None:
        self.genre, self.spec, self.bot = genre, spec, bot
        self.rules = genre.pack(spec)
        self.record: Any = new_record(genre.kernel.state)
        """The kernel's own state, for tests and studies that know the genre."""
        self._names = genre.actions(spec)
        self._indices = {name: index for index, name in enumerate(self._names)}
        self._steps = 0
        genre.kernel.reset(self.record, self.rules, seed)

    @property
    def result(self) -> Result | None:
        code = self.record["result"]
        return None if code == PLAYING else Result(code)

    def legal_actions(self) -> list[str]:
        legal = () if self.result else self.genre.legal_actions(self.record, self.rules)
        return [self._names[action] for action in legal]

    def bot_action(self) -> str:
        if self.bot == SCRIPT_BOT:
            return self.spec.script[self._steps % len(self.spec.script)]
        bot = self.genre.bot_index(self.bot)
        return self._names[self.genre.kernel.choose(self.record, self.rules, bot)]

    def step(self, action: str) -> None:
        index = self._index(action)
        if self.result:
            raise InputError(
                f"The game ended after {self._steps} actions, so {action!r} cannot follow. "
                "Remove the later actions, or start a new game."
            )
        self.genre.kernel.step(self.record, self.rules, index)
        self._steps += 1

    def state(self) -> dict[str, Any]:
        return self.genre.view(self.record, self.rules, self.spec)

    def invariants(self) -> dict[str, bool]:
        checks, state, rules = self.genre.checks, _plain(self.record), self._plain_rules
        return {name: bool(checks[name](state, rules)) for name in self.spec.invariants}

    def digest(self) -> dict[str, Any]:
        return self.genre.digest_of(self.record, self.rules, self.spec)

    def describe(self, action: str) -> str:
        return self.genre.describe(self.record, self.rules, self.spec, self._index(action))

    def scene(self) -> Scene:
        return self.genre.scene(self.record, self.rules, self.spec)

    @cached_property
    def _plain_rules(self) -> SimpleNamespace:
        return _plain(self.rules)

    def _index(self, action: str) -> int:
        if action not in self._indices:
            raise unknown_name("action", action, self._names)
        return self._indices[action]


def _plain(record: Any) -> SimpleNamespace:
    """A copy for Python to read, since a record's own attributes are slow."""
    field = np.void.__getitem__
    return SimpleNamespace(**{name: field(record, name) for name in record.dtype.names})
