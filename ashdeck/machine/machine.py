"""What genres and rule sheets share: a `Kernel` behind the game protocols."""

import functools
from abc import abstractmethod
from collections.abc import Callable, Container, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.outcomes import KEPT_FAILURES, Failure, Outcomes
from ashdeck.core.scene import Scene
from ashdeck.core.simulator import Simulator
from ashdeck.core.spec import Spec
from ashdeck.machine.driver import ERROR, PLAYING, Batch, Bot
from ashdeck.machine.kernel import Kernel


class Machine(Simulator):
    """It holds no game of its own: methods receive the kernel's `state` and `values`."""

    can_step = True
    kernel: Kernel
    passes: Container[int] = ()
    """The legal actions that may do no more than an illegal one, such as waiting."""

    @abstractmethod
    def buffers(self, spec: Spec) -> tuple[Any, Any, Any]:
        """A new state, values and memory."""

    @abstractmethod
    def run(self, spec: Spec, batch: Batch) -> None:
        """Fill the batch, as fast as can be."""

    @abstractmethod
    def failure(self, spec: Spec, bot: str, seed: int) -> Failure:
        """Why this game reached no result. To raise instead stops the whole run."""

    @abstractmethod
    def step_limit(self, spec: Spec) -> int: ...

    @abstractmethod
    def view(self, state: Any, values: Any, spec: Spec) -> dict[str, Any]:
        """The full state as JSON values."""

    def seen(self, state: Any, values: Any, spec: Spec, seat: int) -> dict[str, Any]:
        """The `view`, less what this seat cannot see."""
        return self.view(state, values, spec)

    @abstractmethod
    def invariants_of(self, state: Any, values: Any, spec: Spec) -> dict[str, bool]: ...

    @abstractmethod
    def digest_of(self, state: Any, values: Any, spec: Spec) -> dict[str, Any]: ...

    @abstractmethod
    def scene(self, state: Any, values: Any, spec: Spec) -> Scene: ...

    def describe(self, state: Any, values: Any, spec: Spec, action: int) -> str:
        """What `action` would do now, in the game's own words."""
        return self.actions(spec)[action]

    def check_state(self, state: Any, spec: Spec, bot: str, seed: int) -> None:
        """Raise the fault that has just ended a match, if it is one that stops the whole run."""

    def bot(self, spec: Spec, name: str) -> Bot:
        if name in self.info.bots:
            return Bot(list(self.info.bots).index(name))
        return Bot(0, self.script(spec))

    def script(self, spec: Spec) -> NDArray[np.int64]:
        return _action_indices(spec.script, tuple(self.actions(spec)))

    def new_batch(self, spec: Spec, bot: str, seeds: Sequence[int] | NDArray[np.int64]) -> Batch:
        """One that measures each game at its end."""
        marks = (self.step_limit(spec),)
        return Batch.empty(self.bot(spec, bot), seeds, marks, len(self.info.metrics))

    def played(self, spec: Spec, bot: str, seeds: NDArray[np.int64]) -> Batch:
        batch = self.new_batch(spec, bot, seeds)
        self.run(spec, batch)
        return batch

    def chooser(self, spec: Spec, bot: str, values: Any) -> Callable[[Any], int]:
        """Gives the bot's next move in a `KernelMatch` of these values."""
        style, choose = self.bot(spec, bot), self.kernel.choose
        if len(script := style.script):
            return lambda match: script[match.steps_taken % len(script)]
        return lambda match: choose(match.buffer, match.values, style, match.memory)

    def play(self, spec: Spec, bot: str, seeds: NDArray[np.int64]) -> Outcomes:
        batch = self.played(spec, bot, seeds)
        results, failures = batch.results, []
        if len(seeds) and (results.min() == PLAYING or results.max() == ERROR):
            results[results == PLAYING] = ERROR
            failed = seeds[results == ERROR][:KEPT_FAILURES]
            failures = [self.failure(spec, bot, int(seed)) for seed in failed]
        names = [metric.name for metric in self.info.metrics]
        return Outcomes(seeds, results, dict(zip(names, batch.table, strict=True)), (*failures,))


@functools.lru_cache(maxsize=32)
def _action_indices(script: tuple[str, ...], names: tuple[str, ...]) -> NDArray[np.int64]:
    indices = {name: index for index, name in enumerate(names)}
    for number, action in enumerate(script, 1):
        if action not in indices:
            raise InputError(f"strategy, action {number}: {unknown_name('action', action, names)}")
    return np.array([indices[action] for action in script], np.int64)
