"""Turns a game's LLVM IR into machine code, with `play_batch` linked in and inlined.

The IR goes straight to llvmlite, numba's back end. That skips numba's type inference, which is
slow on long functions, and lets the code be freed. numba compiles only the loop, once for all.
"""

import functools
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ashdeck.machine.buffers import Array
from ashdeck.machine.driver import ERROR, Batch
from ashdeck.machine.jit import load_compiler
from ashdeck.machine.loading import Engine, native_llvm, target_machine
from ashdeck.machine.native import LOOP_KINDS, Code, Probes
from ashdeck.machine.object_cache import cached_object
from ashdeck.machine.sources import numba_release, source_hash
from ashdeck.machine.standing_alone import FOLDER

_FUNCTIONS = {f"game_{name}": arguments for name, arguments in Code()._asdict().items()}
_PROBES = {f"game_{name}": arguments for name, arguments in Probes()._asdict().items()}
# numba's functions take a place for their answer and one for an exception before their arguments.
# After a fault no game is begun, since each might spend its whole budget on the same one.
_PLAY = """
declare i32 @loop(ptr, ptr, ptr, ptr, ptr, i64, i64, i64, ptr, ptr, ptr)
define i64 @batch_reset(ptr %state, ptr %values, i64 %seed) alwaysinline {{
    %result = call i64 @game_result(ptr %state, ptr %values)
    %failed = icmp eq i64 %result, {error}
    br i1 {stops}, label %done, label %begin
begin:
    call i64 @game_reset(ptr %state, ptr %values, i64 %seed)
    br label %done
done:
    ret i64 0
}}
define i64 @play(ptr noalias %given, ptr noalias %values, ptr noalias %memory, i64 %style,
        i64 %games, i64 %rows, ptr noalias %seeds, ptr noalias %results, ptr noalias %table) {{
    %own = alloca [{size} x i64]
    store [{size} x i64] zeroinitializer, ptr %own
    %answer = alloca i64
    %exception = alloca ptr
    call i32 @loop(ptr %answer, ptr %exception, ptr %{state}, ptr %values, ptr %memory,
        i64 %style, i64 %games, i64 %rows, ptr %seeds, ptr %results, ptr %table) {inline}
    ret i64 0
}}
"""


class Source(NamedTuple):
    """A game's IR, in units that may call one another. The first has the `game_` functions."""

    units: tuple[str, ...]
    state_size: int
    memory_size: int
    is_stepped: bool
    is_in_registers: bool
    """True if its state is so small, and so plainly read, that a batch needs no buffer for it."""

    def with_play(self) -> tuple[str, ...]:
        """The units, of which the first has `play`."""
        # To test for a fault would keep one game's registers alive into the next.
        own_state = self.state_size if self.is_in_registers else 0
        play = play_text(stops_at_fault=not self.is_in_registers, own_state=own_state)
        return self.units[0] + play, *self.units[1:]


def play_text(*, stops_at_fault: bool, own_state: int = 0) -> str:
    """The IR of `play`, which calls `loop`. With `own_state` words, it ignores the given state."""
    size, state = (own_state, "own") if own_state else (1, "given")
    stops = "%failed" if stops_at_fault else "false"
    inline = "alwaysinline" if own_state else ""  # or WebAssembly would keep that state in memory
    return _PLAY.format(size=size, state=state, error=ERROR, stops=stops, inline=inline)


class NativeGame:
    """Calls release the GIL, and share no state. A game must end by itself, and has no script.

    Only a stepped one has `code` and `probes`.
    """

    def __init__(self, source: Source) -> None:
        self._sizes = source.state_size, source.memory_size
        first, *others = source.with_play()
        hidden = {"loop", "batch_reset", *(() if source.is_stepped else _FUNCTIONS)}
        objects = [_object_code(first, hidden), *(_object_code(u, set()) for u in others)]
        engine = Engine(objects)
        self._play = engine.function("play", LOOP_KINDS)
        if source.is_stepped:
            self.code = Code(*(engine.function(*entry) for entry in _FUNCTIONS.items()))
            self.probes = Probes(*(engine.function(*entry) for entry in _PROBES.items()))

    def play(self, numbers: Array, batch: Batch) -> tuple[Array, Array]:
        """Fill the batch, and return the last state and memory. It may stop at a fault."""
        state, memory = (np.zeros(size, np.int64) for size in self._sizes)
        sizes = batch.bot.style, len(batch.seeds), len(batch.table)
        # Plain addresses: passing `.ctypes` itself leaves a cycle for the collector at each call.
        game = [array.ctypes.data for array in (state, numbers, memory)]
        rows = [array.ctypes.data for array in (batch.seeds, batch.results, batch.table)]
        self._play(*game, *sizes, *rows)
        return state, memory


def linked(units: Sequence[str], entries: Mapping[str, tuple[Any, ...]]) -> list[Any]:
    """The functions of IR that needs no batch loop, from their names and arguments."""
    engine = Engine([_object_code(unit, set()) for unit in units])
    return [engine.function(*entry) for entry in entries.items()]


def _object_code(text: str, hidden: set[str]) -> bytes:
    """With "loop" among the names to hide, the loop is linked in."""

    def make() -> bytes:
        llvm = native_llvm()
        context, machine = llvm.create_context(), target_machine()
        module = llvm.parse_assembly(text, context)
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        if "loop" in hidden:
            loop = llvm.parse_bitcode(loop_bitcode(), context)
            loop.triple, loop.data_layout = module.triple, module.data_layout
            module.link_in(loop)
        optimise(module, machine, lambda name: name in hidden)
        return machine.emit_object(module)

    return cached_object(f"{_makers()} {sorted(hidden)} {text}", make)


def _makers() -> str:
    llvm = native_llvm()
    makers = llvm.get_process_triple(), llvm.llvm_version_info, numba_release()
    return f"{makers} {source_hash(Path(__file__))}"


@functools.cache
def loop_bitcode() -> bytes:
    def make() -> bytes:
        with load_compiler().LOCK:
            from ashdeck.machine.batch_loop import loop_module

            module = loop_module()
        optimise(module, target_machine(), lambda name: name != "loop")
        return module.as_bitcode()

    return cached_object(f"{_makers()} loop", make, FOLDER)


def optimise(module: Any, machine: Any, is_hidden: Callable[[str], bool]) -> None:
    for part in *module.functions, *module.global_variables:
        if not part.is_declaration and is_hidden(part.name):
            part.linkage = "internal"
    module.verify()
    llvm = native_llvm()
    tuning = llvm.create_pipeline_tuning_options(speed_level=1)
    tuning.loop_unrolling = tuning.loop_vectorization = tuning.slp_vectorization = False
    builder = llvm.create_pass_builder(machine, tuning)
    inlining = llvm.create_new_module_pass_manager()
    inlining.add_always_inliner_pass()
    inlining.add_global_dead_code_eliminate_pass()
    inlining.add_sroa_pass()
    # Each ending must jump straight out of the loop, before the usual passes make selects of it.
    inlining.add_jump_threading_pass()
    inlining.add_simplify_cfg_pass()
    inlining.add_jump_threading_pass()
    inlining.run(module, builder)
    # The usual passes over a whole module would take seconds on a long inlined loop.
    usual = builder.getFunctionPassManager()
    for function in module.functions:
        if not function.is_declaration:
            usual.run(function, builder)
    for passes in inlining, usual:
        # llvmlite 0.50 never frees the passes: ObjectRef's empty _dispose hides the real one.
        llvm.newpassmanagers.NewPassManager._dispose(passes)
        passes.detach()
