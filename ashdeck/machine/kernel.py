"""The compiled interface of every genre and sheet.

A game is three flat buffers: its `state`, the `values` of its spec, and its bot's `memory`. To
copy the state is to copy the position. Python and compiled code call the functions alike.
"""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from types import ModuleType
from typing import Any

from ashdeck.machine.driver import play_batch
from ashdeck.machine.jit import Compiled, compiled, inlined, standalone
from ashdeck.machine.rng import reseed


@inlined
def _stored_result(state: Any, values: Any) -> int:
    return state["result"]


@inlined
def _only_seat(state: Any, values: Any) -> int:
    return 0


@compiled
def _redraw_luck(state: Any, values: Any, seat: int, seed: int) -> None:
    reseed(state, seed)


@inlined
def _itself(state: Any, values: Any, action: int) -> int:
    return action


@inlined
def _no_hurry(state: Any, values: Any, bot: Any, memory: Any, most: Any) -> int:
    return 0


@inlined
def _seed_memory(memory: Any, values: Any, seed: int) -> None:
    memory.rng = seed


@dataclass(frozen=True, kw_only=True)
class Kernel:
    """The defaults suit one seat, whose only secret is the luck to come."""

    reset: Callable[..., Any]
    """reset(state, values, seed) rewrites the whole state."""
    step: Callable[..., Any]
    """step(state, values, action) is safe for every action while the game goes on."""
    legal: Callable[..., int]
    """legal(state, values, moves) lists the actions that do something, and returns how many."""
    measure: Callable[..., Any]
    """measure(state, values, table, column) writes the metrics down that column."""
    choose: Callable[..., int]
    """choose(state, values, bot, memory) returns the `Bot`'s action."""
    reset_memory: Callable[..., Any] = _seed_memory
    """reset_memory(memory, values, seed) readies a bot for a new game."""
    result: Callable[..., int] = _stored_result
    """result(state, values) is PLAYING, and then a `Result`."""
    seat: Callable[..., int] = _only_seat
    """seat(state, values) is who acts now, from 0."""
    resample: Callable[..., Any] = _redraw_luck
    """resample(state, values, seat, seed) redraws all that the seat cannot see."""
    likeness: Callable[..., int] = _itself
    """likeness(state, values, action) is equal for actions that search may take as one."""
    hurry: Callable[..., int] = _no_hurry
    """hurry(state, values, bot, memory, most) may take the bot's next actions at once, up to
    `most`, and returns how many. The game must go on just as after `choose` and `step`."""
    buffers_apart: bool = False
    """Tells LLVM that a batch's buffers do not overlap. Time it before you set it: it takes a
    tenth off the platformer, but adds a third to dense waves of tower defense."""

    @cached_property
    def play(self) -> Callable[..., int]:
        """play(state, values, memory, batch), compiled on its first call."""
        loop = self.bind(play_batch)
        if not isinstance(loop, Compiled):
            return loop
        return standalone(loop, buffers_apart=self.buffers_apart)

    @property
    def functions(self) -> dict[str, Callable[..., Any]]:
        named = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in named.items() if callable(value)}

    def namespace(self) -> ModuleType:
        """The kernel as compiled code takes it: numba inlines the functions of a module."""
        module = ModuleType(self.measure.__module__)
        vars(module).update(self.functions)
        return module

    def bind(self, loop: Callable[..., Any]) -> Callable[..., Any]:
        """Compile `loop(kernel, state, values, memory, job)` with this kernel inlined."""
        kernel = self.namespace()

        def bound(state: Any, values: Any, memory: Any, job: Any) -> Any:
            return loop(kernel, state, values, memory, job)

        # Each needs a name of its own, or two genres' cached code could share a symbol.
        bound.__qualname__ = f"{kernel.__name__}.{self.choose.__module__}.{loop.__name__}"
        parts = loop, *self.functions.values()
        return compiled(bound, closes_over=[inspect.unwrap(part) for part in parts])
