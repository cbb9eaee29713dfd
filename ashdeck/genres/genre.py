"""The base class of the built-in genres: a machine whose buffers have named fields."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar

import numpy as np

from ashdeck.core.errors import AshdeckError
from ashdeck.core.info import SCRIPT_BOT
from ashdeck.core.outcomes import Failure, Result
from ashdeck.core.spec import Spec
from ashdeck.machine.buffers import Readable, new_buffer
from ashdeck.machine.driver import ERROR, PLAYING, Batch
from ashdeck.machine.machine import Machine
from ashdeck.machine.match import KernelMatch
from ashdeck.machine.packing import pack_spec
from ashdeck.machine.rng import MINSTD

SPEC_VERSION = 1


class Genre(Machine):
    """Its `view` holds the fields of `state_spans`, one of which is `dealt`."""

    can_script = True
    conservation: str
    layouts: ClassVar[tuple[type, type, type]]
    """The classes of its state, its values and its bots' memory."""
    checks: ClassVar[Mapping[str, Callable[[Any, Any], bool]]]
    """A check(state, values) for each name in `GameInfo.invariants`."""
    rng: ClassVar[Mapping[str, Any]] = MINSTD

    def derive(self, values: Any, spec: Spec) -> None:
        """Fill the fields of `values` that `pack_spec` does not."""

    def explain_error(self, state: Any, values: Any, spec: Spec) -> str:
        """Why the kernel ended this game with ERROR."""
        return "The kernel reported an error."

    def pack(self, spec: Spec) -> Any:
        values: Any = new_buffer(self.layouts[1])
        pack_spec(values, self.info, spec)
        self.derive(values, spec)
        return values

    def buffers(self, spec: Spec) -> tuple[Any, Any, Any]:
        state, _, memory = self.layouts
        return new_buffer(state), self.pack(spec), new_buffer(memory)

    def check(self, spec: Spec) -> None:
        if spec.script:
            self.bot(spec, SCRIPT_BOT)

    @property
    def ready(self) -> bool:
        return bool(getattr(self.kernel.play, "signatures", True))

    def prepare(self, spec: Spec) -> None:
        if not self.ready:
            self.play(spec, self.info.default_bot, np.empty(0, np.int64))

    def run(self, spec: Spec, batch: Batch) -> None:
        self.kernel.play(*self.buffers(spec), batch)

    def failure(self, spec: Spec, bot: str, seed: int) -> Failure:
        state, values = self._ending(spec, bot, seed)
        if state.result == ERROR:
            return Failure(seed, self.explain_error(state, values, spec))
        return Failure(seed, f"The game did not end within {self.step_limit(spec):,} actions.")

    def digest(self, spec: Spec, bot: str, seed: int) -> dict[str, Any]:
        state, values = self._ending(spec, bot, seed)
        if state.result in (PLAYING, ERROR):
            raise AshdeckError(f"Seed {seed}: {self.failure(spec, bot, seed).message}")
        return self.digest_of(state, values, spec)

    def invariants_of(self, state: Any, values: Any, spec: Spec) -> dict[str, bool]:
        state, values = Readable(state), Readable(values)
        return {name: bool(self.checks[name](state, values)) for name in spec.invariants}

    def digest_of(self, state: Any, values: Any, spec: Spec) -> dict[str, Any]:
        view = self.view(state, values, spec)
        return {key: view[field] for key, field in spec.naming.items()} | {
            "damageConserved": bool(self.checks[self.conservation](state, values)),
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

    def _ending(self, spec: Spec, bot: str, seed: int) -> tuple[Any, Any]:
        state, values, memory = self.buffers(spec)
        self.kernel.play(state, values, memory, self.new_batch(spec, bot, [seed]))
        return state, values
