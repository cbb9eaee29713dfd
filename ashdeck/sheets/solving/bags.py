"""A shuffled pile as a bag: a shuffle draws nothing, and the top is drawn when it is wanted."""

from collections.abc import Iterable

from ashdeck.bots.solver.graph import Status
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import piles
from ashdeck.sheets.compiler.buffers import COUNT, MIXED, NEXT, NO_THING, PILE
from ashdeck.sheets.compiler.frame import Frame
from ashdeck.sheets.compiler.llvm_text import Value
from ashdeck.sheets.solving import draws, keys
from ashdeck.sheets.solving.plan import IS_UNHELD, plan_of, records_of, tape

SECRET = 2
"""As a thing's MIXED: the rules have looked at it, and no seat has."""
_LIKENESS, _THING, _COPIES, _KIND_WORDS = range(4)


def is_among(out: Frame, pile: Value, indices: Iterable[int]) -> Value:
    found = out.constant(False)
    for record in records_of(out, indices):
        found = found | pile.equals(record)
    return found


def mix(out: Frame, pile: Value) -> None:
    with out.when(~is_among(out, pile, plan_of(out).piles.bags)):
        out.give(out.helper(piles.shuffle, pile))
    with piles.walking(out, pile) as (thing, _):
        out.link(thing, MIXED).set(1)


def drawn_top(out: Frame, pile: Value) -> Value:
    top = out.link(pile, NEXT).get()
    out.give_if(top.equals(pile), NO_THING)
    is_bag = is_among(out, pile, plan_of(out).piles.bags)
    out.give_if(~is_bag | out.link(top, MIXED).get().differs(1), top)
    start, kinds, total = out.at(slots.SCRATCH_USED).get(), out.slot(0), out.slot(0)
    with piles.walking(out, pile) as (thing, _), out.when(out.link(thing, MIXED).get().equals(1)):
        # Copies are one outcome, unless a running rule may hold one of them.
        likeness = out.select(tape(out, IS_UNHELD).get() > 0, keys.copy_key(out, thing), thing)
        total.add(1)
        out.charge(1 + (kinds.get() >> 2))
        with out.once() as placed:
            with out.counting(kinds.get()) as (kind, _):
                entry = start + kind * _KIND_WORDS
                with out.when(out.scratch(entry + _LIKENESS).get().equals(likeness)):
                    out.scratch(entry + _COPIES).add(1)
                    placed.leave()
            for word, number in enumerate((likeness, thing, 1)):
                out.scratch(start + kinds.get() * _KIND_WORDS + word).set(number)
            kinds.add(1)
    taken, is_counted = draws.outcome(out, kinds.get())
    thing, copies = (out.scratch(start + taken * _KIND_WORDS + w).get() for w in (_THING, _COPIES))
    draws.weigh(out, is_counted, draws.real(copies) / draws.real(total.get()))
    with out.when(thing.differs(top)):
        piles.unlink(out, thing, pile)
        piles.insert(out, thing, pile, top)
    out.link(thing, MIXED).set(SECRET)
    return thing


def check_move(out: Frame, thing: Value, pile: Value) -> None:
    """An unseen thing that goes into a hidden pile makes it a hidden hand."""
    uses, source = plan_of(out).piles, out.link(thing, PILE).get()
    is_unseen = is_among(out, source, uses.bags) & out.link(thing, MIXED).get().differs(0)
    draws.stop_if(out, is_unseen & is_among(out, pile, uses.hidden), Status.HIDDEN, pile)


def deal_drawn(out: Frame, source: Value, pile: Value, count: Value) -> Value:
    last = out.slot(NO_THING)
    with out.counting(count) as (_, loop):
        out.charge(1)
        with out.when(out.link(source, COUNT).get().equals(0)):
            spare = out.link(source, slots.REFILL).get()
            loop.leave_if(out.link(spare, COUNT).get().equals(0))
            with piles.walking(out, spare) as (thing, _):
                out.helper(piles.move, thing, source, at=[False])
            out.helper(mix, source)
        last.set(thing := out.helper(drawn_top, source))
        check_move(out, thing, pile)
        out.helper(piles.move, thing, pile, at=[False])
    return last.get()


def check_secrets(out: Frame) -> None:
    for pile in records_of(out, plan_of(out).piles.hidden):
        with piles.walking(out, pile) as (thing, _):
            draws.stop_if(out, out.link(thing, MIXED).get().equals(SECRET), Status.HIDDEN, pile)
