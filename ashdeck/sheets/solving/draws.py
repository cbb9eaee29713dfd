"""Luck by dictation: each draw takes the outcome that the tape names, and notes its chance."""

from typing import Any

from ashdeck.bots.solver.graph import (
    CHANCE,
    CURSOR,
    DRAWS,
    FLOOR,
    LENGTH,
    LONGEST_TAPE,
    STATUS,
    Status,
)
from ashdeck.core.outcomes import Result
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.frame import Frame
from ashdeck.sheets.compiler.llvm_text import REAL, Value
from ashdeck.sheets.solving.plan import CULPRIT, tape

_MOST_OUTCOMES = 10_000_000


def stop_if(out: Frame, test: Any, status: Status, culprit: Any = 0) -> None:
    """As at a fault, every running function returns at once."""
    with out.when(out.valued(test), is_likely=False):
        tape(out, STATUS).set(status.value)
        tape(out, CULPRIT).set(culprit)
        out.at(slots.RESULT).set(Result.ERROR.value)
        out.give(0, stops=True)


def real(value: Value) -> Value:
    return value.cast("sitofp", REAL)


def outcome(out: Frame, count: Any) -> tuple[Value, Value]:
    """Which of that many to take, and whether `weigh` is to count its chance."""
    earlier = tape(out, CURSOR).get()
    taken = out.perform(_next_outcome, count)
    return taken, (earlier >= tape(out, FLOOR).get()) & (out.valued(count) > 1)


def weigh(out: Frame, is_counted: Value, chance: Value) -> None:
    product = tape(out, CHANCE, REAL)
    product.set(product.get() * out.select(is_counted, chance, 1.0))


def _next_outcome(out: Frame, count: Value) -> Value:
    out.give_if(count < 2)
    cursor = tape(out, CURSOR).get()
    place = cursor * 2 + DRAWS
    with out.when(cursor.equals(tape(out, LENGTH).get())):
        stop_if(out, cursor >= LONGEST_TAPE, Status.ENDLESS_LUCK)
        stop_if(out, count > _MOST_OUTCOMES, Status.TOO_MUCH_WORK)
        tape(out, place).set(0)
        tape(out, place + 1).set(count)
        tape(out, LENGTH).set(cursor + 1)
    tape(out, CURSOR).set(cursor + 1)
    return tape(out, place).get()


def evenly(out: Frame, count: Any) -> Value:
    taken, is_counted = outcome(out, count)
    weigh(out, is_counted, 1.0 / real(out.valued(count)))
    return taken


def with_chance(out: Frame, chance: Value) -> Value:
    is_open = (chance > 0.0) & (chance < 1.0)
    taken, is_counted = outcome(out, is_open.bits() + 1)
    weigh(out, is_counted, out.select(taken.equals(0), chance, 1.0 - chance))
    return out.select(is_open, taken.equals(0), chance >= 1.0)


def dice_total(out: Frame, count: int, sides: int) -> Value:
    """One draw among the totals, where a draw a die would take sides ^ count runs."""
    ways = [1]
    for _ in range(count):
        ways = [sum(ways[max(at - sides + 1, 0) : at + 1]) for at in range(len(ways) + sides - 1)]
    taken, is_counted = outcome(out, len(ways))
    chance = out.slot(0.0)
    for number in out.cases(taken, range(len(ways))):
        chance.set(ways[number] / sides**count)
    weigh(out, is_counted, chance.get())
    return taken + count
