"""The base class of the built-in genres: a machine whose buffers have named fields."""

import copy
import functools
import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import fields, replace
from functools import cached_property
from types import ModuleType
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ashdeck.bots.outline import Outline
from ashdeck.bots.thinking_machine import ThinkingMachine
from ashdeck.core.errors import AshdeckError
from ashdeck.core.outcomes import Failure, Result
from ashdeck.core.spec import Spec
from ashdeck.core.terms import Term
from ashdeck.machine import uncompiled
from ashdeck.machine.buffers import Readable, copy_buffer, dtype_of, new_buffer, words_of
from ashdeck.machine.callbacks import native_code
from ashdeck.machine.driver import ERROR, PLAYING, Batch, Bot
from ashdeck.machine.jit import Standalone, standalone
from ashdeck.machine.kernel import Kernel
from ashdeck.machine.match import KernelMatch
from ashdeck.machine.native import Values
from ashdeck.machine.packing import pack_spec, snake_case, values_dtype
from ashdeck.machine.rng import MINSTD, BaseMemory

SPEC_VERSION = 1
_WEIGHED_SEEDS = range(1, 9)
_native_code = functools.cache(native_code)
_standalone = functools.cache(standalone)
_LOADED: set[Kernel] = set()
_LAST_PACKED: list[tuple[Any, Any, Any]] = [(None, None, None)]
"""A genre, a spec and its values: a long run plays one spec in many units."""


class Extra(NamedTuple):
    function: Callable[..., Any]
    """function(state, values, *scratch buffers, *whole numbers) is inlined or compiled."""
    scratch: tuple[type, ...] = ()
    """The layouts of those buffers."""


def kernel_of(*modules: ModuleType) -> Kernel:
    """The functions of these modules that have a name of `Kernel`'s."""
    found = {name: function for module in modules for name, function in vars(module).items()}
    return Kernel(**{f.name: found[f.name] for f in fields(Kernel) if f.name in found})


class Genre(ThinkingMachine):
    can_script = True
    conservation: str
    scene: Any
    layouts: ClassVar[tuple[type, type, type]]
    """The classes of its state, its derived values and its bots' memory."""
    checks: ClassVar[Mapping[str, Callable[[Any, Any], bool]]]
    """A check(state, values) for each name in `GameInfo.invariants`."""
    terms: ClassVar[Mapping[str, Term]] = {}
    """What Replay calls each field of `state_spans`."""
    metric_terms: ClassVar[Mapping[str, Term]] = {}
    """The same for a metric that is not stored in the designer's unit."""
    rng: ClassVar[Mapping[str, Any]] = MINSTD
    action_effort = 60
    """About the nanoseconds that search spends on an action. It sets search's sample size."""
    hidden_piles: ClassVar[tuple[str, ...]] = ()
    """The state's arrays whose order the player cannot see. `in_NAME` is how many each holds."""
    gift_table = ""
    """The table whose rows its kernel can hand out free at the start, for card power."""
    gifts: tuple[int, ...] = ()
    """The rows that it does hand out. `derive` passes them on."""
    derivation: ClassVar[Any] = None
    """A compiled derive(values), or derive(values, scratch state), that overwrites every value
    which follows from a number of the spec. A live report runs it when a slider moves."""
    derives_uncompiled = False
    """True if `derivation` is so short that Python runs it, and no first game waits for numba."""
    extras: ClassVar[Mapping[str, Extra]] = {}
    """By name, what a prototype may call beside the kernel, so that it copies no formula."""
    _fields: tuple[str, ...] = ()

    def __init_subclass__(cls, *, parts: tuple[ModuleType, ...] = ()) -> None:
        """`parts` are the genre's modules: bots, info, invariants, kernel and scene."""
        if parts:
            bots, info, invariants, kernel, scene = parts
            cls.info, cls.kernel = info.INFO, kernel_of(kernel, bots)
            cls.checks = {n: getattr(invariants, snake_case(n)) for n in info.INFO.invariants}
            cls.layouts = kernel.State, kernel.Values, getattr(bots, "Memory", BaseMemory)
            cls.scene = staticmethod(scene.draw)

    def derive(self, values: Any, spec: Spec) -> None:
        """Fill the fields of `values` that `pack_spec` does not."""
        if self.derivation:
            if self.derives_uncompiled:
                uncompiled.run(self.derivation.py_func, *self._derived_in(values))
            else:
                _standalone(self.derivation)(*self._derived_in(values))

    def _derived_in(self, values: Any) -> list[Any]:
        return [values, new_buffer(self.layouts[0])] if self.derives_in_scratch else [values]

    @cached_property
    def derives_in_scratch(self) -> bool:
        return bool(self.derivation) and len(inspect.signature(self.derivation).parameters) == 2

    def fullest(self) -> "Genre":
        """The simulator that plays any spec, where `suited_to` may choose a quicker one."""
        return self

    def with_gifts(self, spec: Spec, rows: tuple[int, ...]) -> Self:
        """A simulator of its own version, so that no result is taken for the plain game's."""
        gifted = copy.copy(self)
        gifted.gifts = rows
        gifted.info = replace(self.info, version=f"{self.info.version} with {rows}")
        gifted.pack(spec)  # which refuses gifts that there is no room for
        return gifted

    def shown(self, state: Any, values: Any, spec: Spec) -> dict[str, Any]:
        """The fields of `state_spans` that are not the state's number of that name, as JSON."""
        return {}

    def idle_paths(self, spec: Spec) -> Collection[str]:
        """The numbers that do nothing in this spec, which are offered no slider."""
        return ()

    def explain_error(self, state: Any, values: Any, spec: Spec) -> str:
        """Why the kernel ended this game with ERROR."""
        return "The kernel reported an error."

    @cached_property
    def dtypes(self) -> tuple[Any, Any, Any]:
        """Those of its state, its values and its bots' memory."""
        state, derived, memory = self.layouts
        return dtype_of(state), values_dtype(self.info, derived), dtype_of(memory)

    def underived(self, spec: Spec) -> Any:
        values = np.zeros(1, self.dtypes[1])[0]
        pack_spec(values, self.info, spec)
        return values

    def pack(self, spec: Spec) -> Any:
        values = self.underived(spec)
        self.derive(values, spec)
        return values

    def buffers(self, spec: Spec) -> tuple[Any, Any, Any]:
        state, _, memory = self.layouts
        return new_buffer(state), self.pack(spec), new_buffer(memory)

    def check(self, spec: Spec) -> None:
        if spec.script:
            self.script(spec)

    def effort(self, spec: Spec) -> tuple[float, float]:
        usual = replace(spec, bot_values={})
        batch = self.new_batch(usual, self.info.default_bot, _WEIGHED_SEEDS)
        actions = self.kernel.play(*self.buffers(usual), batch) / len(_WEIGHED_SEEDS)
        return actions, actions * self.action_effort

    def outline(self, spec: Spec) -> Outline:
        state, _, memory = self.layouts
        code, probes = _native_code(self.kernel, self.dtypes, self.hidden_piles)
        names = [metric.name for metric in self.info.metrics]
        return Outline(
            values=Values(words_of(self.pack(spec)), code),
            probes=probes,
            state_size=dtype_of(state).itemsize // 8,
            memory_size=dtype_of(memory).itemsize // 8,
            kept_memory=dtype_of(memory).itemsize // 8,
            most_moves=len(self.actions(spec)) + 1,
            step_limit=self.step_limit(spec),
            measures=len(names),
            score_rows=(names.index(self.info.margin or self.info.score or ""),),
        )

    @property
    def ready(self) -> bool:
        """True if its code is loaded. That takes milliseconds, so what is on disk is loaded now."""
        if self.kernel not in _LOADED and isinstance(play := self.kernel.play, Standalone):
            state, values, memory = (np.zeros(1, dtype)[0] for dtype in self.dtypes)
            if not play.builds.has(state, values, memory, Batch.empty(Bot(0), [], (0,), 1)):
                return False
            derive = not self.derives_uncompiled and self.derivation
            if derive and not _standalone(derive).builds.has(*self._derived_in(values)):
                return False
            _LOADED.add(self.kernel)
        return True

    def prepare(self, spec: Spec) -> None:
        if not self.ready:
            self.play(spec, self.info.default_bot, np.empty(0, np.int64))

    def run(self, spec: Spec, batch: Batch) -> None:
        genre, last, values = _LAST_PACKED[0]
        if genre is not self or last is not spec:
            values = self.pack(spec)
            _LAST_PACKED[0] = self, spec, values
        state, _, memory = self.layouts
        self.kernel.play(new_buffer(state), copy_buffer(values), new_buffer(memory), batch)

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

    def view(self, state: Any, values: Any, spec: Spec) -> dict[str, Any]:
        self._fields = self._fields or tuple(self.state_spans(spec))  # no spec changes the names
        shown = self.shown(state, values, spec)
        return {f: shown[f] if f in shown else int(state[snake_case(f)]) for f in self._fields}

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
        if self.is_plain(spec, bot):
            self.kernel.play(state, values, memory, self.new_batch(spec, bot, [seed]))
        else:
            words_of(state)[:] = self.thinker(spec, bot).play([seed])[1]
        return state, values
