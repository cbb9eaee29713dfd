"""Compiles the functions that the solver asks of a sheet, and keeps the most recent."""

import threading
from collections.abc import Callable
from ctypes import c_int64 as int64
from typing import NamedTuple

from cachetools import LRUCache, cached

from ashdeck.bots.solver.graph import CHANCE, CURSOR, KEY, STATUS, Rules, Status
from ashdeck.core.outcomes import Result
from ashdeck.machine.driver import ERROR, PLAYING
from ashdeck.machine.linking import linked
from ashdeck.sheets import limits
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import moves, probes, setup, turns
from ashdeck.sheets.compiler.codegen import own_run
from ashdeck.sheets.compiler.costs import steps
from ashdeck.sheets.compiler.llvm_text import INT, POINTER, REAL, Place, Value
from ashdeck.sheets.compiler.units import inlined_names, unit_texts
from ashdeck.sheets.language.program import Program
from ashdeck.sheets.solving import bags, draws, keys
from ashdeck.sheets.solving.dictated import Dictated
from ashdeck.sheets.solving.liveness import turn_bit
from ashdeck.sheets.solving.plan import CONTEXT, TURNS, Number, Plan, Purpose, plan_of, tape

RESULTS = Result.WIN, Result.LOSS, Result.DRAW, Result.TIMEOUT
"""The first gains, where best play is not being chosen."""


class Build(NamedTuple):
    rules: Rules
    gains: int
    counts_turns: bool
    """True also if a formula reads the turn's number."""


@cached(LRUCache(64), key=lambda program, purpose: (program.key, purpose), lock=threading.Lock())
def build_for(program: Program, purpose: Purpose) -> Build:
    plan = Plan(program, purpose, Dictated)
    entries = {f"solver_{name}": takes for name, takes in Rules()._asdict().items()}
    fills: list[Callable[..., object]]
    fills = [_start, _step, _choose, _legal, _seat, probes.extent, _tally, _key, _mark]
    for (name, takes), fill in zip(entries.items(), fills, strict=True):
        plan.define(name, INT, [INT if kind == int64 else POINTER for kind in takes], fill)
    plan.complete()
    inlined = inlined_names(plan.functions, is_small=False) - set(entries)
    rules = Rules(*linked(unit_texts(plan.functions, list(entries), inlined, plan.tags), entries))
    gains = 1 if purpose.is_choosing else len(RESULTS) + purpose.endings + len(purpose.metrics)
    return Build(rules, gains, bool(plan.liveness.at_decision & turn_bit(program)))


def _rewind(out: Dictated, run: Value) -> None:
    Place(out.offset(run, slots.STEPS_LEFT), INT, "run").set(limits.MAX_STEPS)
    for word, number in (STATUS, Status.RUNNING.value), (CURSOR, 0), (CONTEXT, 1):
        tape(out, word).set(number)
    tape(out, CHANCE, REAL).set(1.0)


def _work(out: Dictated, run: Value) -> Value:
    """A classic sheet counts no steps, so all of it is taken to have run."""
    terms = sum(map(len, out.program.nodes.values())) if out.program.is_classic else 0
    return (
        limits.MAX_STEPS + steps(terms) - Place(out.offset(run, slots.STEPS_LEFT), INT, "run").get()
    )


def _note_failure(out: Dictated) -> None:
    has_failed = out.at(slots.RESULT).get().equals(ERROR)
    with out.when(has_failed & tape(out, STATUS).get().equals(Status.RUNNING.value)):
        tape(out, STATUS).set(Status.FAULT.value)


def _settled(out: Dictated) -> Value:
    out.invoke(turns.settle)
    is_playing = out.at(slots.RESULT).get().equals(PLAYING)
    with out.when(is_playing):
        out.invoke(bags.check_secrets)
    _note_failure(out)
    with out.when(tape(out, STATUS).get().equals(Status.RUNNING.value)):
        tape(out, KEY).set(out.invoke(keys.position_key).part(0))
        tape(out, STATUS).set(out.select(is_playing, Status.POSITION.value, Status.OVER.value))
    return _work(out, out.state)


def _start(out: Dictated) -> Value:
    _rewind(out, out.state)
    out.invoke(setup.begin, 0)
    return _settled(out)


def _step(out: Dictated, move: Value) -> Value:
    _rewind(out, out.state)
    out.invoke(turns.act, move)
    return _settled(out)


def _choose(out: Dictated, style: Value, memory: Value) -> Value | None:
    """It leaves the work that it did in the tape's KEY."""
    if not plan_of(out).purpose.bots:
        return None
    _rewind(out, memory)
    move = out.invoke(moves.choose, style, run=memory).part(0)
    _note_failure(out)
    tape(out, KEY).set(_work(out, memory))
    return move


def _legal(out: Dictated, found: Value) -> Value:
    _rewind(out, run := own_run(out))
    return out.perform(moves.all_moves, found, run=run)


def _seat(out: Dictated) -> Value | None:
    return out.at(slots.PLAYER).get() - out.layout.first_seat if out.program.seats > 1 else None


def _key(out: Dictated) -> Value:
    return out.invoke(keys.position_key, run=own_run(out)).part(0)


def _mark(out: Dictated, move: Value) -> Value:
    return out.invoke(keys.move_mark, move, run=own_run(out)).part(0)


def _tally(out: Dictated, gains: Value) -> None:
    plan, result = plan_of(out), out.at(slots.RESULT).get()
    purpose, is_over = plan.purpose, result.differs(PLAYING) & result.differs(ERROR)
    win, loss, draw, timeout = (draws.real(result.equals(each.value).bits()) for each in RESULTS)

    def value_of(number: Number) -> Value:
        seat = None if number.seat is None else out.layout.first_seat + number.seat
        is_turns = number.variable == TURNS
        place = out.at(slots.TURN_COUNT) if is_turns else out.variable(number.variable, seat)
        value = draws.real(place.get())
        return value if number.variable in plan.summed else out.select(is_over, value, 0.0)

    if not purpose.is_choosing:
        ending = out.at(slots.ENDING).get()
        named = (draws.real(ending.equals(n + 1).bits()) for n in range(purpose.endings))
        found = [win, loss, draw, timeout, *named, *map(value_of, purpose.metrics)]
    elif purpose.score:
        first, *rivals = map(value_of, purpose.score)
        found = [first - rivals[0] if rivals else first]
    else:
        found = [win - loss if out.program.seats > 1 else win + draw * 0.5]
    for column, gain in enumerate(found):
        Place(out.offset(gains, column), REAL, "gains").set(gain)
