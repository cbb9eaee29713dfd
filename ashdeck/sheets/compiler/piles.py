"""The shared helpers that make, move and find things. `Frame.helper` calls them."""

import contextlib
from collections.abc import Iterator
from typing import Any

from ashdeck.sheets import limits
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import knowledge
from ashdeck.sheets.compiler.buffers import (
    COUNT,
    NEXT,
    NO_THING,
    PILE,
    PREVIOUS,
    REMOVED,
    ROW,
    SIZE,
    TABLE,
    Entry,
    Fault,
)
from ashdeck.sheets.compiler.frame import Frame
from ashdeck.sheets.compiler.llvm_text import INT, REAL, Loop, Value
from ashdeck.sheets.language.kinds import NO_TABLE

_LINKS_A_STEP = 3
"""As a power of two."""


@contextlib.contextmanager
def walking(out: Frame, pile: Any) -> Iterator[tuple[Value, Loop]]:
    """From the top. The thing at hand may be moved, but no other."""
    coming = out.slot(out.link(pile, NEXT).get())
    with out.loop() as loop:
        thing = coming.get()
        loop.leave_if(thing.equals(pile))
        coming.set(out.link(thing, NEXT).get())
        yield thing, loop


def _join(out: Frame, first: Any, second: Any) -> None:
    out.link(first, NEXT).set(second)
    out.link(second, PREVIOUS).set(first)


def _note_mixed(out: Frame, thing: Any, is_mixed: int) -> None:
    """The perfect bot must know which places in a pile it cannot know."""
    if out.module.stepped and out.program.shuffles:
        out.link(thing, slots.MIXED).set(is_mixed)


def unlink(out: Frame, thing: Value, pile: Value) -> None:
    moved = (n.args[0] for op in ("deal", "move", "remove") for n in out.program.nodes.get(op, ()))
    if any(node.kind.table == out.program.seat_table for node in moved):
        with out.when(pile.equals(out.layout.piles[-1])):
            out.link(thing, slots.FOLLOWER).set(out.link(thing, NEXT).get())
    _join(out, out.link(thing, PREVIOUS).get(), out.link(thing, NEXT).get())
    out.link(pile, COUNT).add(-1)


def insert(out: Frame, thing: Any, pile: Any, before: Any) -> None:
    count = out.link(pile, COUNT).get()
    out.fail_if(count >= out.link(pile, SIZE).get(), Fault.FULL_PILE, pile)
    out.link(pile, COUNT).set(count + 1)
    _join(out, out.link(before, PREVIOUS).get(), thing)
    _join(out, thing, before)
    _note_mixed(out, thing, 0)
    out.link(thing, PILE).set(pile)


def _mix_pools(out: Frame, pile: Value) -> None:
    """Once a hidden pile is shuffled or picked from, nobody can tell its pools apart."""
    if out.module.secrecy:
        with out.when(out.link(pile, slots.BLIND).get().differs(0)):
            out.invoke(_join_pools, pile)


def _join_pools(out: Frame, pile: Value) -> None:
    lowest, first = out.slot(slots.RECORDS), out.layout.first_row
    with walking(out, pile) as (thing, _):
        lowest.set(out.least(lowest.get(), out.link(thing, slots.POOL).get()))
    with walking(out, pile) as (thing, _):
        pool = out.link(thing, slots.POOL).get()
        others = out.select(pool.equals(lowest.get()), 0, out.at(slots.UNUSED).get() - first)
        with out.counting(others) as (index, _):
            other = out.link(index + first, slots.POOL)
            other.set(out.select(other.get().equals(pool), lowest.get(), other.get()))


def _take_out(out: Frame, thing: Value, to: Any, is_seat: int) -> None:
    out.give_if(thing.equals(NO_THING))
    pile = out.link(thing, PILE).get()
    if not is_seat:
        out.fail_if(pile.equals(NO_THING), Fault.ROW_MOVED, thing)
    if out.module.secrecy and not is_seat:
        with out.when(out.link(to, slots.BLIND).get().differs(0)):
            _mix_pools(out, pile)
        knowledge.note_moved(out, thing, pile, to)
    with out.when(pile.differs(NO_THING)):
        unlink(out, thing, pile)
    out.log(Entry.MOVED, thing, pile, to)


def move(out: Frame, is_seat: int, thing: Value, pile: Value) -> None:
    _take_out(out, thing, pile, is_seat)
    insert(out, thing, pile, pile)


def move_to_place(out: Frame, is_seat: int, thing: Value, pile: Value, place: Value) -> None:
    _take_out(out, thing, pile, is_seat)
    below = out.helper(thing_at, pile, out.most(place, 0))
    insert(out, thing, pile, out.select(below.equals(NO_THING), pile, below))


def remove_seat(out: Frame, seat: Value) -> None:
    _take_out(out, seat, REMOVED, True)
    out.link(seat, PILE).set(NO_THING)


def next_seat(out: Frame, seat: Value) -> Value:
    """The same seat, if no other is left."""
    players, at = out.layout.piles[-1], out.slot(seat)
    with out.counting(out.program.seats + 1) as (_, loop):
        links = (out.link(at.get(), part).get() for part in (NEXT, slots.FOLLOWER))
        at.set(found := out.select(out.link(at.get(), PILE).get().equals(players), *links))
        loop.leave_if(found < out.layout.first_seat)
        out.give_if(out.link(found, PILE).get().equals(players), found)
    first = out.link(players, NEXT).get()
    return out.select(first.equals(players), seat, first)


def thing_at(out: Frame, pile: Value, place: Value) -> Value:
    out.give_if(place.is_outside(out.link(pile, COUNT).get()), NO_THING)
    out.charge(place >> _LINKS_A_STEP)
    thing = out.slot(out.link(pile, NEXT).get())
    with out.counting(place):
        thing.set(out.link(thing.get(), NEXT).get())
    return thing.get()


def place_of(out: Frame, thing: Value) -> Value:
    pile, place = out.link(thing, PILE).get(), out.slot(0)
    out.give_if(pile < slots.FIRST_PILE, -1)
    out.charge(out.link(pile, COUNT).get() >> _LINKS_A_STEP)
    with walking(out, pile) as (other, loop):
        loop.leave_if(other.equals(thing))
        place.add(1)
    return place.get()


def row_named(out: Frame, table: int, text: Value) -> Value:
    out.give_if(text.equals(0), slots.NO_ROW)
    names = out.program.tables[table].names or 0
    out.charge(out.column_length(names) >> _LINKS_A_STEP)
    with out.counting(out.column_length(names)) as (row, _):
        out.give_if(out.cell(names, row).equals(text), row)
    out.fail_if(True, Fault.NO_SUCH_ROW, table)
    return out.constant(0)


def gather(out: Frame, pile: Any, start: Value) -> Value:
    """List its things in the scratch, and return where the list ends."""
    end = out.slot(start)
    with walking(out, pile) as (thing, _):
        out.scratch(end.get()).set(thing)
        end.add(1)
    return end.get()


def _relink(out: Frame, pile: Value, start: Value, count: Value, *, is_mixed: int) -> None:
    last = out.slot(pile)
    with out.counting(count) as (place, _):
        _join(out, last.get(), thing := out.scratch(start + place).get())
        _note_mixed(out, thing, is_mixed)
        last.set(thing)
    _join(out, last.get(), pile)


def shuffle(out: Frame, pile: Value) -> None:
    """Fisher and Yates's, from the bottom up."""
    start, count = out.at(slots.SCRATCH_USED).get(), out.link(pile, COUNT).get()
    out.charge(count)
    gather(out, pile, start)
    with out.counting(count - 1) as (done, _):
        last, other = (
            out.scratch(start + count - 1 - done),
            out.scratch(start + out.below(count - done)),
        )
        held = last.get()
        last.set(other.get())
        other.set(held)
    _relink(out, pile, start, count, is_mixed=1)
    _mix_pools(out, pile)
    out.log(Entry.SHUFFLED, pile)


def sort(out: Frame, is_real: int, pile: Value) -> None:
    """By insertion. The scratch has the keys, a pile's greatest size beyond its free part."""
    start, count = out.at(slots.SCRATCH_USED).get(), out.link(pile, COUNT).get()
    keys, type = start + limits.MAX_THINGS, REAL if is_real else INT
    out.charge((count * count) >> _LINKS_A_STEP)
    gather(out, pile, start)
    with out.counting(count) as (place, _):
        thing, key = out.scratch(start + place).get(), out.scratch(keys + place, type).get()
        gap = out.slot(place)
        with out.loop() as loop:
            loop.leave_if(gap.get().equals(0))
            above = gap.get() - 1
            loop.leave_if(out.scratch(keys + above, type).get() <= key)
            for part in start, keys:
                out.scratch(part + gap.get()).set(out.scratch(part + above).get())
            gap.set(above)
        out.scratch(start + gap.get()).set(thing)
        out.scratch(keys + gap.get(), type).set(key)
    _relink(out, pile, start, count, is_mixed=0)
    _mix_pools(out, pile)
    out.log(Entry.SORTED, pile)


def _move_top(out: Frame, source: Value, pile: Value, wanted: Value) -> tuple[Value, Value]:
    """At least one thing, in one splice. Gives the last, and how many there was room for."""
    room = out.link(pile, SIZE).get() - out.link(pile, COUNT).get()
    out.fail_if((room < 1) & source.differs(pile), Fault.FULL_PILE, pile)
    count = out.least(out.least(wanted, out.link(source, COUNT).get()), out.most(room, 1))
    out.charge(count)
    first, last = out.link(source, NEXT).get(), out.slot(source)
    with out.counting(count):
        last.set(thing := out.link(last.get(), NEXT).get())
        out.link(thing, PILE).set(pile)
        _note_mixed(out, thing, 0)
        knowledge.note_moved(out, thing, source, pile)
        out.log(Entry.MOVED, thing, source, pile)
    _join(out, source, out.link(last.get(), NEXT).get())
    out.link(source, COUNT).add(0 - count)
    _join(out, out.link(pile, PREVIOUS).get(), first)
    _join(out, last.get(), pile)
    out.link(pile, COUNT).add(count)
    return last.get(), count


def _refill(out: Frame, pile: Value, source: Value) -> None:
    _move_top(out, source, pile, out.constant(limits.MAX_THINGS))
    out.fail_if(out.link(source, COUNT).get() > 0, Fault.FULL_PILE, pile)
    out.helper(shuffle, pile)


def deal(out: Frame, source: Value, pile: Value, count: Value) -> Value:
    last, left = out.slot(NO_THING), out.slot(count)
    with out.loop() as loop:
        loop.leave_if(left.get() < 1)
        with out.when(out.link(source, COUNT).get().equals(0), is_likely=False):
            spare = out.link(source, slots.REFILL).get()
            loop.leave_if(out.link(spare, COUNT).get().equals(0))
            out.helper(_refill, source, spare)
        thing, moved = _move_top(out, source, pile, left.get())
        last.set(thing)
        left.set(left.get() - moved)
    return last.get()


def fill_record(out: Frame, table: int, thing: Any, row: Any, home: Any) -> None:
    """Each field takes its column's value, or 0."""
    for part, number in (ROW, row), (TABLE, table), (PILE, NO_THING):
        out.link(thing, part).set(number)
    for word in range(slots.HEADER_WORDS, out.layout.record_words):
        out.word(thing, word).set(0)
    for index, variable in enumerate(out.program.variables):
        if variable.owner == table:
            fill_field(out, index, thing, row)
    knowledge.note_made(out, table, thing, home)


def fill_field(out: Frame, index: int, thing: Any, row: Any) -> None:
    if (column := out.program.variables[index].column) is not None:
        place = out.variable(index, thing)
        place.set(out.cell(column, row).cast("sitofp", place.type))


def make(out: Frame, table: int, pile: Value, row: Value) -> Value:
    living, freed, unused = (out.at(slot) for slot in (slots.LIVING, slots.FREED, slots.UNUSED))
    is_new = freed.get().equals(NO_THING)
    thing = out.select(is_new, unused.get(), freed.get())
    is_crowded = living.get() - out.link(REMOVED, COUNT).get() >= limits.MAX_THINGS
    out.fail_if(is_crowded | (thing >= slots.RECORDS), Fault.TOO_MANY_THINGS)
    freed.set(out.select(is_new, NO_THING, out.link(thing, NEXT).get()))
    unused.add(is_new.bits())
    living.add(1)
    fill_record(out, table, thing, row, pile)
    insert(out, thing, pile, pile)
    out.log(Entry.MOVED, thing, NO_THING, pile)
    return thing


@contextlib.contextmanager
def each_owner(out: Frame, table: int) -> Iterator[Any]:
    """Every seat, or every record of a table, or None once for NO_TABLE."""
    layout = out.layout
    if table == NO_TABLE:
        yield None
    elif table == out.program.seat_table:
        with out.counting(out.program.seats) as (seat, _):
            yield seat + layout.first_seat
    else:
        with out.counting(out.at(slots.UNUSED).get() - layout.first_row) as (index, _):
            thing = index + layout.first_row
            with out.when(out.link(thing, TABLE).get().equals(table)):
                yield thing


def sweep(out: Frame) -> None:
    """Whatever holds a removed thing gets none, and then the records are free."""
    for index, variable in enumerate(out.program.variables):
        if variable.kind.is_thing and variable.kind.table != out.program.seat_table:
            places = max(variable.length, 1)
            with each_owner(out, variable.owner) as owner, out.counting(places) as (place, _):
                out.charge(1)
                held = out.variable(index, owner, place)
                is_gone = out.link(held.get(), PILE).get().equals(REMOVED)
                held.set(out.select(is_gone, NO_THING, held.get()))
    with walking(out, REMOVED) as (thing, _):
        out.link(thing, NEXT).set(out.at(slots.FREED).get())
        out.at(slots.FREED).set(thing)
        out.at(slots.LIVING).add(-1)
    _join(out, REMOVED, REMOVED)
    out.link(REMOVED, COUNT).set(0)
