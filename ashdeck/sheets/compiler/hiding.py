"""Writes `resample`, whose outcome depends only on what the seat knows and the luck given.

Hidden things keep their records, and those of one pool swap their rows and fields. They are put in
one fixed order first. What luck or another seat gave them in secret is wiped before that, and
drawn again afterwards.
"""

from collections.abc import Callable

from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import piles
from ashdeck.sheets.compiler.buffers import PILE, POOL, ROW, SECRET
from ashdeck.sheets.compiler.effects import Effects
from ashdeck.sheets.compiler.emitter import type_of
from ashdeck.sheets.compiler.frame import Frame
from ashdeck.sheets.compiler.knowledge import ROW_PART, field_part, row_parts
from ashdeck.sheets.compiler.llvm_text import Place, Value
from ashdeck.sheets.language.kinds import thing_of
from ashdeck.sheets.language.secrecy import SELF, Secrecy
from ashdeck.sheets.limits import MAX_PLAYERS

_GROUP = slots.RECORDS
"""Where in the scratch one pool's things are listed, after all the hidden ones."""


def shuffle_hidden(out: Effects, seat: Value) -> None:
    program, end, secrecy = out.program, out.slot(0), _secrecy(out)
    own_bit = 1 << (seat & MAX_PLAYERS - 1)
    for index in secrecy.hidden:
        for owner in range(program.seats if program.piles[index].is_for_each_seat else 1):
            pile = out.layout.piles[index] + owner
            with out.when((out.link(pile, slots.BLIND).get() & own_bit).differs(0)):
                end.set(out.helper(_gather, pile, end.get()))

    def for_each_secret(fill: Callable[..., None]) -> None:
        if secrecy.rows or secrecy.fields:
            with out.counting(end.get()) as (place, _):
                thing = out.scratch(place).get()
                with out.when((out.link(thing, SECRET).get() & own_bit).differs(0)):
                    out.invoke(fill, thing)

    for_each_secret(_wipe_secrets)
    with out.counting(out.layout.first_seat) as (pool, _):
        count = out.slot(0)
        with out.counting(end.get()) as (place, _):
            thing = out.scratch(place).get()
            with out.when(out.link(thing, POOL).get().equals(pool)):
                out.scratch(count.get() + _GROUP).set(thing)
                count.add(1)
        _shuffle_group(out, count.get())
    kept = [out.at(slots.RESULT), out.at(slots.PLAYER), out.running(slots.STEPS_LEFT)]
    before = [place.get() for place in kept]
    for_each_secret(_redraw_secrets)
    for slot, value in zip(kept, before, strict=True):  # a recipe may fail where its rule did not
        slot.set(value)


def _secrecy(out: Frame) -> Secrecy:
    assert out.module.secrecy
    return out.module.secrecy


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
    secrecy, words = _secrecy(out), range(slots.HEADER_WORDS, out.layout.record_words)
    noted = (SECRET,) if secrecy.rows or secrecy.fields else ()
    fields = (out.word(thing, word) for word in words)
    return [out.link(thing, ROW), *fields, *(out.link(thing, part) for part in noted)]


def _comes_before(out: Frame, first: Value, second: Value) -> None:
    for mine, theirs in zip(_contents(out, first), _contents(out, second), strict=True):
        out.give_if(mine.get().differs(theirs.get()), mine.get() < theirs.get())


def _swap(out: Frame, first: Value, second: Value) -> None:
    for mine, theirs in zip(_contents(out, first), _contents(out, second), strict=True):
        held = mine.get()
        mine.set(theirs.get())
        theirs.set(held)


def _has_secret(out: Frame, thing: Value, part: int) -> Value:
    return (out.link(thing, SECRET).get() & part).differs(0)


def _is_of(out: Frame, thing: Value, table: int) -> Value:
    return out.link(thing, slots.TABLE).get().equals(table)


def _wipe_secrets(out: Frame, thing: Value) -> None:
    with out.when(_has_secret(out, thing, ROW_PART)):
        out.link(thing, ROW).set(0)
        for word in range(slots.HEADER_WORDS, out.layout.record_words):
            out.word(thing, word).set(0)
    for index in _secrecy(out).fields:
        is_its = _is_of(out, thing, out.program.variables[index].owner)
        with out.when(is_its & _has_secret(out, thing, field_part(out, index))):
            out.word(thing, out.layout.variables[index]).set(0)


def _redraw_secrets(out: Effects, thing: Value) -> None:
    """Each by one of its recipes, as the owner of its pile would work it out."""
    program, secrecy, secret = out.program, _secrecy(out), out.link(thing, SECRET).get()
    if program.seats > 1:
        with out.when((owner := out.link(out.link(thing, PILE).get(), slots.OWNER).get()) > 0):
            out.at(slots.PLAYER).set(owner)
    for index, part in row_parts(out).items():
        table, recipes = program.piles[index].table, secrecy.rows[index]
        with out.when(_is_of(out, thing, table) & (secret & ROW_PART).equals(part)):
            rows = out.column_length(program.tables[table].names)
            out.link(thing, ROW).set(out.below(rows))
            for number in out.cases(out.below(len(recipes)), range(len(recipes))):
                out.invoke(_row_by_recipe, thing, at=[index, number])
    tables = {program.piles[index].table for index in secrecy.rows}
    for index, variable in enumerate(program.variables):
        if index not in secrecy.fields and variable.owner not in tables:
            continue
        part = field_part(out, index) if index in secrecy.fields else 0
        with out.when(_is_of(out, thing, variable.owner)):
            with out.when((secret & (ROW_PART | part)).differs(0)):
                out.invoke(_field_afresh, thing, at=[index])
            if recipes := secrecy.fields.get(index, []):
                with out.when((secret & part).differs(0)):
                    for number in out.cases(out.below(len(recipes)), range(len(recipes))):
                        out.invoke(_field_by_recipe, thing, at=[index, number])
    out.link(thing, SECRET).set(secret)


def _row_by_recipe(out: Effects, pile: int, number: int, thing: Value) -> None:
    if recipe := _secrecy(out).rows[pile][number]:
        row = out.checked_row(out.program.piles[pile].table, recipe)
        out.give_if(row.equals(slots.NO_ROW))
        out.link(thing, ROW).set(row)


def _field_afresh(out: Effects, index: int, thing: Value) -> None:
    piles.fill_field(out, index, thing, out.link(thing, ROW).get())
    if out.program.variables[index].start:
        out.start_variable(index, thing)


def _field_by_recipe(out: Effects, index: int, number: int, thing: Value) -> None:
    variable = out.program.variables[index]
    if recipe := _secrecy(out).fields[index][number]:
        out.local(SELF, thing_of(variable.owner)).set(thing)
        out.assigned = out.variable(index, thing)
        out.assigned.set(out.value(recipe, type_of(variable.kind)))
