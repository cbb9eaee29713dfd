"""The base class of the built-in genres, which joins a compiled kernel to the game protocols."""

import functools
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import AshdeckError, InputError, unknown_name
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.outcomes import KEPT_FAILURES, Failure, Outcomes, Result
from ashdeck.core.scene import Scene
from ashdeck.core.simulator import Simulator
from ashdeck.core.spec import Spec
from ashdeck.genres.match import KernelMatch
from ashdeck.machine.buffers import new_record
from ashdeck.machine.driver import ERROR, PLAYING, Batch
from ashdeck.machine.packing import pack_spec
from ashdeck.machine.rng import MINSTD

SPEC_VERSION = 1


class Span(NamedTuple):
    """The range of one state field. A list holds up to `items` values, each in that range."""

    low: int
    high: int
    items: int = 1


@dataclass(frozen=True, kw_only=True)
class Kernel:
    """A genre's two record layouts and its compiled entry points."""

    state: type
    rules: type
    reset: Callable[..., None]
    """reset(state, rules, seed)"""
    step: Callable[..., None]
    """step(state, rules, action), safe for every action in every state."""
    choose: Callable[..., int]
    """choose(state, rules, bot), where `bot` indexes `GameInfo.bots`."""
    play: Callable[..., None]
    """play(state, rules, batch)"""


class Genre(Simulator):
    """A genre holds no state of its own. Methods receive the kernel's `state` and `rules`."""

    can_step = True
    kernel: ClassVar[Kernel]
    checks: ClassVar[Mapping[str, Callable[[Any, Any], bool]]]
    """A check(state, rules) for each name in `GameInfo.invariants`."""
    conservation: ClassVar[str]
    """The invariant that the digest reports as `damageConserved`."""
    rng: ClassVar[Mapping[str, Any]] = MINSTD

    @abstractmethod
    def actions(self, spec: Spec) -> Sequence[str]:
        """Every action's name. The kernel's action is the index."""

    @abstractmethod
    def legal_actions(self, state: Any, rules: Any) -> Sequence[int]:
        """The actions that do something now."""

    @abstractmethod
    def step_limit(self, spec: Spec) -> int: ...

    @abstractmethod
    def state_spans(self, spec: Spec) -> dict[str, Span]:
        """The spec's `state` section. A list of names counts by their indices."""

    @abstractmethod
    def view(self, state: Any, rules: Any, spec: Spec) -> dict[str, Any]:
        """The fields of `state_spans` as JSON values. One of them is `dealt`."""

    @abstractmethod
    def scene(self, state: Any, rules: Any, spec: Spec) -> Scene: ...

    def describe(self, state: Any, rules: Any, spec: Spec, action: int) -> str:
        """What `action` would do now, in the game's own words."""
        return self.actions(spec)[action]

    def derive(self, rules: Any, spec: Spec) -> None:
        """Fill the fields of `rules` that `pack_spec` does not."""

    def explain_error(self, state: Any, rules: Any, spec: Spec) -> str:
        """Why the kernel ended this game with ERROR."""
        return "The kernel reported an error."

    def pack(self, spec: Spec) -> Any:
        rules: Any = new_record(self.kernel.rules)
        pack_spec(rules, self.info, spec)
        self.derive(rules, spec)
        return rules

    def script_actions(self, spec: Spec) -> NDArray[np.int64]:
        return _action_indices(spec.script, tuple(self.actions(spec)))

    def check(self, spec: Spec) -> None:
        if spec.script:
            self.script_actions(spec)

    @property
    def ready(self) -> bool:
        return bool(getattr(self.kernel.play, "signatures", True))

    def prepare(self, spec: Spec) -> None:
        if not self.ready:
            self.play(spec, self.info.default_bot, np.empty(0, np.int64))

    def play(self, spec: Spec, bot: str, seeds: NDArray[np.int64]) -> Outcomes:
        rules = self.pack(spec)
        batch = self._played(spec, rules, bot, seeds, new_record(self.kernel.state))
        results, failures = batch.results, []
        if len(seeds) and (results.min() == PLAYING or results.max() == ERROR):
            results[results == PLAYING] = ERROR
            failed = seeds[results == ERROR][:KEPT_FAILURES]
            failures = [self._failure(spec, rules, bot, int(seed)) for seed in failed]
        names = [metric.name for metric in self.info.metrics]
        return Outcomes(seeds, results, dict(zip(names, batch.metrics, strict=True)), (*failures,))

    def digest(self, spec: Spec, bot: str, seed: int) -> dict[str, Any]:
        state: Any = new_record(self.kernel.state)
        rules = self.pack(spec)
        self._played(spec, rules, bot, np.array([seed], np.int64), state)
        if state.result in (PLAYING, ERROR):
            raise AshdeckError(f"Seed {seed}: {self._failure(spec, rules, bot, seed).message}")
        return self.digest_of(state, rules, spec)

    def digest_of(self, state: Any, rules: Any, spec: Spec) -> dict[str, Any]:
        view = self.view(state, rules, spec)
        return {key: view[field] for key, field in spec.naming.items()} | {
            "damageConserved": bool(self.checks[self.conservation](state, rules)),
            "dealt": view["dealt"],
            "over": bool(state.result != PLAYING),
            "won": bool(state.result == Result.WIN),
        }

    def start(self, spec: Spec, bot: str, seed: int) -> KernelMatch:
        return KernelMatch(self, spec, bot, seed)

    def document(self, spec: Spec) -> dict[str, Any]:
        spans = self.state_spans(spec)
        return {
            "spec_version": SPEC_VERSION,
            "game": self.info.name,
            "id": spec.id,
            "seed": spec.seed,
            "rng": dict(self.rng),
            "params": dict(spec.params),
            "rules": {name: [dict(row) for row in rows] for name, rows in spec.tables.items()},
            "naming": dict(spec.naming),
            "state": {name: span._asdict() for name, span in spans.items()},
            "invariant": list(spec.invariants),
            "strategy": list(spec.script) or spec.strategy or self.info.default_bot,
        }

    def bot_index(self, bot: str) -> int:
        return 0 if bot == SCRIPT_BOT else list(self.info.bots).index(bot)

    def _played(
        self, spec: Spec, rules: Any, bot: str, seeds: NDArray[np.int64], state: Any
    ) -> Batch:
        batch = Batch(
            self.bot_index(bot),
            self.script_actions(spec) if bot == SCRIPT_BOT else np.empty(0, np.int64),
            self.step_limit(spec),
            np.ascontiguousarray(seeds, np.int64),
            np.empty(len(seeds), np.int8),
            np.empty((len(self.info.metrics), len(seeds)), np.int64),
        )
        self.kernel.play(state, rules, batch)
        return batch

    def _failure(self, spec: Spec, rules: Any, bot: str, seed: int) -> Failure:
        state: Any = new_record(self.kernel.state)
        self._played(spec, rules, bot, np.array([seed], np.int64), state)
        if state.result == ERROR:
            return Failure(seed, self.explain_error(state, rules, spec))
        return Failure(seed, f"The game did not end within {self.step_limit(spec):,} actions.")


@functools.lru_cache(maxsize=32)
def _action_indices(script: tuple[str, ...], names: tuple[str, ...]) -> NDArray[np.int64]:
    indices = {name: index for index, name in enumerate(names)}
    for number, action in enumerate(script, 1):
        if action not in indices:
            raise InputError(f"strategy, action {number}: {unknown_name('action', action, names)}")
    return np.array([indices[action] for action in script], np.int64)
