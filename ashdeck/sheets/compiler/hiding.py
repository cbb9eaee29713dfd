"""Writes `resample`: hidden things that were made in the same pile change places at random.

They keep their records, and swap their rows and fields. They are put in one fixed order first, so
that the outcome says nothing of how they lay.
"""

from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import piles
from ashdeck.sheets.compiler.frame import Frame
from ashdeck.sheets.compiler.llvm_text import Place, Value

_GROUP = slots.RECORDS
"""Where in the scratch one home's things are listed, after all the hidden ones."""


def shuffle_hidden(out: Frame, seat: Value) -> None:
    program, end = out.program, out.slot(0)
    for index, declared in enumerate(program.piles):
        if declared.table == program.seat_table:
            continue
        for owner in range(program.seats if declared.is_for_each_seat else 1):
            is_theirs = declared.seen == "owner" and declared.is_for_each_seat
            if declared.seen == "none" or is_theirs:
                with out.when(seat.differs(owner) | (not is_theirs)):
                    end.set(out.helper(_gather, out.layout.piles[index] + owner, end.get()))
    with out.counting(out.layout.first_seat) as (home, _):
        count = out.slot(0)
        with out.counting(end.get()) as (place, _):
            thing = out.scratch(place).get()
            with out.when(out.link(thing, slots.HOME).get().equals(home)):
                out.scratch(count.get() + _GROUP).set(thing)
                count.add(1)
        _shuffle_group(out, count.get())


def _gather(out: Frame, pile: Value, start: Value) -> Value:
    return piles.gather(out, pile, start)


def _shuffle_group(out: Frame, count: Value) -> None:
    def member(place: Value) -> Value:
        return out.scratch(place + _GROUP).get()

    with out.counting(count) as (place, _), out.counting(place) as (moved, loop):
        pair = member(place - moved), member(place - moved - 1)
        loop.leave_if(out.helper(_comes_before, *pair).equals(0))
        out.helper(_swap, *pair)
    with out.counting(count - 1) as (done, _):
        out.helper(_swap, member(count - 1 - done), member(out.below(count - done)))


def _contents(out: Frame, thing: Value) -> list[Place]:
    words = range(slots.HEADER_WORDS, out.layout.record_words)
    return [out.link(thing, slots.ROW), *(out.word(thing, word) for word in words)]


def _comes_before(out: Frame, first: Value, second: Value) -> None:
    for mine, theirs in zip(_contents(out, first), _contents(out, second), strict=True):
        out.give_if(mine.get().differs(theirs.get()), mine.get() < theirs.get())


def _swap(out: Frame, first: Value, second: Value) -> None:
    for mine, theirs in zip(_contents(out, first), _contents(out, second), strict=True):
        held = mine.get()
        mine.set(theirs.get())
        theirs.set(held)
