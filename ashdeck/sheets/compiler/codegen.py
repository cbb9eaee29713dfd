"""Writes the LLVM IR of a program: the functions that `machine.native` asks for.

A fault ends the game with ERROR, and a traced kernel leaves its cause in the state.
"""

from typing import Any

from ashdeck.machine.driver import PLAYING
from ashdeck.machine.linking import Source
from ashdeck.sheets import limits
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import hiding, moves, probes, setup, turns
from ashdeck.sheets.compiler.effects import Effects
from ashdeck.sheets.compiler.frame import Module
from ashdeck.sheets.compiler.llvm_text import INT, POINTER, Place, Value
from ashdeck.sheets.compiler.units import inlined_names, unit_texts
from ashdeck.sheets.language.kinds import NO_TABLE
from ashdeck.sheets.language.program import Program

BOT_STREAM_OFFSET = 2**32
"""Added to the seed for the bot's stream. It is above every seed."""


def source_of(program: Program, *, traced: bool, stepped: bool = False) -> Source:
    """A stepped kernel can be called move by move, as search does.

    A traced one is stepped too. It notes what each step did, and ignores an illegal move.
    """
    stepped |= traced
    module = Module(program, traced=traced, stepped=stepped, frame=Effects)
    for fill, takes in (_ENTRIES | (_STEPPED_ENTRIES if stepped else {})).items():
        module.define(f"game_{fill.__name__.lstrip('_')}", INT, (POINTER, POINTER, *takes), fill)
    defined = list(module.functions)
    module.complete()
    inlined = inlined_names(module.functions, is_small=module.is_in_registers)
    inlined = inlined - set(defined) if stepped else inlined
    texts = unit_texts(module.functions, defined, inlined, module.tags)
    sizes = module.layout.size, module.layout.memory_size
    return Source(tuple(texts), *sizes, is_stepped=stepped, is_in_registers=module.is_in_registers)


def _reset(out: Effects, seed: Value) -> None:
    out.invoke(setup.begin, seed)
    out.invoke(turns.settle)


def own_run(out: Effects) -> Value:
    """For a question, which must spend none of the game's steps."""
    run = out.slot(count=slots.MOVES).address
    for slot, number in (slots.RNG, 0), (slots.STEPS_LEFT, limits.MAX_STEPS):
        Place(out.offset(run, slot), INT, "run").set(number)
    return run


def _step(out: Effects, move: Value) -> None:
    out.give_if(out.at(slots.RESULT).get().differs(PLAYING))
    if out.traced:
        out.give_if(out.perform(turns.is_allowed, move, run=own_run(out)).equals(0))
        out.at(slots.PLAYED).set(out.at(slots.TURN_COUNT).get())
        out.at(slots.MOVE).set(move)
        out.at(slots.LOGGED).set(0)
        before, now = (out.offset(out.state, at) for at in (out.layout.before, slots.VARIABLES))
        out.copy(before, now, out.layout.single_end - slots.VARIABLES)
    out.invoke(turns.act, move)
    out.invoke(turns.settle)


def _legal(out: Effects, found: Value) -> Value:
    return out.perform(moves.all_moves, found, run=own_run(out))


def _measure(out: Effects, table: Value, rows: Value, columns: Value, column: Value) -> None:
    """The metrics; then, while there are rows, the rest of `Rulebook.readings`, the ending, the
    winners and, if traced, each rule's firings. A double is written as its bits."""
    program, layout = out.program, out.layout
    shown: list[Place] = []
    rest: list[Place] = []
    for index, variable in enumerate(program.variables):
        if not variable.length and variable.owner in (NO_TABLE, program.seat_table):
            seats = (
                [None] if variable.owner == NO_TABLE else range(layout.first_seat, layout.first_row)
            )
            is_metric = variable.is_shown and variable.kind.is_number
            (shown if is_metric else rest).extend(out.variable(index, seat) for seat in seats)
    shown.append(out.at(slots.TURN_COUNT))
    rest += [] if program.is_classic else [out.at(slots.ENDING), out.at(slots.WINNERS)]
    for row, place in enumerate([*shown, *rest]):
        if row == len(shown):
            out.give_if(rows < row + len(rest))
        Place(out.offset(table, columns * row + column), INT, "table").set(place.get().bits())
    if out.traced:
        first = len(shown) + len(rest)
        out.give_if(rows < first + program.rule_count)
        with out.counting(program.rule_count) as (rule, _):
            firings = out.at(rule + layout.fired).get()
            Place(out.offset(table, columns * (rule + first) + column), INT, "table").set(firings)


def _choose(out: Effects, style: Value, memory: Value) -> Value:
    return out.perform(moves.choose, style, run=memory)


def _reset_memory(out: Effects, seed: Value) -> None:
    """Its first argument is the memory."""
    out.running(slots.RNG).set(out.mixed(seed + BOT_STREAM_OFFSET))
    out.running(slots.STEPS_LEFT).set(limits.MAX_STEPS)


def _result(out: Effects) -> Value:
    return out.at(slots.RESULT).get()


def _seat(out: Effects) -> Value | None:
    return out.at(slots.PLAYER).get() - out.layout.first_seat if out.program.seats > 1 else None


def _resample(out: Effects, seat: Value, seed: Value) -> None:
    probes.redraw(out, seed)
    if out.module.secrecy:
        out.invoke(hiding.shuffle_hidden, seat)


_ENTRIES: dict[Any, tuple[str, ...]] = {
    _reset: (INT,),
    _step: (INT,),
    _measure: (POINTER, INT, INT, INT),
    _choose: (INT, POINTER),
    _reset_memory: (INT,),
    _result: (),
}
_STEPPED_ENTRIES: dict[Any, tuple[str, ...]] = {
    _legal: (POINTER,),
    _seat: (),
    _resample: (INT, INT),
    probes.extent: (),
    probes.sight: (INT,),
    probes.likeness: (INT,),
    probes.redraw: (INT,),
}
