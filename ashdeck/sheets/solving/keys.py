"""Writes the keys of positions and the marks of moves: 64-bit hashes of all that can matter.

No record's number goes into them, so two games that differ only in which copy lies where, or in
what cannot be seen, have the same key.
"""

from collections.abc import Iterator
from typing import Any

from ashdeck.machine.rng import GOLDEN_GAMMA
from ashdeck.sheets import limits
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import moves, piles
from ashdeck.sheets.compiler.effects import Effects
from ashdeck.sheets.compiler.frame import Frame
from ashdeck.sheets.compiler.llvm_text import INT, Place, Value
from ashdeck.sheets.language.kinds import NO_TABLE
from ashdeck.sheets.language.program import Node
from ashdeck.sheets.solving.liveness import turn_bit
from ashdeck.sheets.solving.plan import plan_of, records_of

_OF_ASKING = slots.OFFERED, slots.HAS_ACTED, slots.RETURN_TO
_PILE_LOCAL = -1


def fold(out: Frame, into: Place, word: Any) -> None:
    """The product keeps a small start apart from a small word."""
    into.set(out.mixed((into.get() + 1) * GOLDEN_GAMMA + out.valued(word).bits()))


def is_copy(out: Frame, thing: Value) -> Value:
    """False for none, a seat or a row, whose records are the same in every game."""
    return thing >= out.first_row(len(out.program.tables))


def _live(out: Frame, live_set: int) -> Iterator[int]:
    live = plan_of(out).live_sets[live_set]
    return (index for index in range(len(out.program.variables)) if live >> index & 1)


def _is_field(out: Frame, index: int) -> bool:
    return out.program.variables[index].owner not in (NO_TABLE, out.program.seat_table)


def _each_word(out: Frame, index: int) -> Iterator[tuple[Value, Value]]:
    """Each slot of a variable that is no field, and its value. What is written runs for each."""
    variable = out.program.variables[index]
    places = max(variable.length, 1)
    for seat in range(1 if variable.owner == NO_TABLE else out.program.seats):
        with out.counting(places) as (place, _):
            value = out.variable(index, out.constant(out.layout.first_seat + seat), place).get()
            yield place + out.layout.variables[index] + seat * places, value


def _thing_key(out: Frame, live_set: int, thing: Value) -> Value:
    """Its row, its fields, and the variables that hold it."""
    found = out.slot(0)
    fold(out, found, out.link(thing, slots.ROW).get())
    for index in _live(out, live_set):
        variable = out.program.variables[index]
        if _is_field(out, index):
            with out.when(out.link(thing, slots.TABLE).get().equals(variable.owner)):
                value = out.variable(index, thing).get()
                fold(out, found, _address(out, value) if variable.kind.is_thing else value)
        elif variable.kind.is_thing:
            for slot, held in _each_word(out, index):
                with out.when(held.equals(thing)):
                    fold(out, found, slot)
    return found.get()


def _address(out: Frame, thing: Value) -> Value:
    place = (
        out.link(thing, slots.PILE).get() << 32
        | out.invoke(piles.place_of, thing).part(0) & 2**32 - 1
    )
    return out.select(is_copy(out, thing), place, thing)


def copy_key(out: Frame, thing: Value) -> Value:
    """Equal for things that nothing could tell apart."""
    return out.invoke(_thing_key, thing, at=[plan_of(out).live_set(-1)]).part(0)


def _pile_key(out: Frame, live_set: int, is_ordered: int, is_bag: int, pile: Value) -> Value:
    in_order, in_any_order = out.slot(0), out.slot(0)
    with piles.walking(out, pile) as (thing, _):
        own = out.select(
            is_copy(out, thing), out.invoke(_thing_key, thing, at=[live_set]).part(0), thing
        )
        mixed = out.link(thing, slots.MIXED).get() if is_bag else out.constant(int(not is_ordered))
        in_any_order.add(out.select(mixed.equals(1), own, 0))
        fold(out, in_order, out.select(mixed.equals(1), 0, own + mixed))
    fold(out, in_order, in_any_order.get())
    return in_order.get()


def _fold_totals(out: Effects, found: Place, live_set: int, index: int, pile: int) -> None:
    uses = plan_of(out).piles
    for total in uses.totals[index]:
        source, *measure = total.args
        held = Node("local", (), _PILE_LOCAL, source.args[0].kind)
        out.local(_PILE_LOCAL, held.kind).set(pile)
        source = source._replace(args=(held, source.args[1]))
        fold(out, found, out.over_source(total._replace(args=(source, *measure))))
        if total.op in ("least", "most"):
            fold(out, found, out.over_source(Node("any", (source,))))
    if uses.is_top_read(index):
        top = out.link(pile, slots.NEXT).get()
        with out.when(top.differs(pile)):
            fold(out, found, out.invoke(_thing_key, top, at=[live_set]).part(0))


def _fold_things(out: Effects, found: Place, live_set: int) -> None:
    program, uses = out.program, plan_of(out).piles
    for index in range(len(program.piles)):
        for pile in records_of(out, [index]):
            fold(out, found, pile)
            if index in uses.totals:
                _fold_totals(out, found, live_set, index, pile)
                continue
            how = [live_set, index in uses.ordered, index in uses.bags]
            fold(out, found, out.invoke(_pile_key, pile, at=how).part(0))
    if "remove" in program.nodes and any(v.kind.is_thing for v in program.variables):
        fold(out, found, out.invoke(_pile_key, slots.REMOVED, at=[live_set, True, False]).part(0))
    owners = {program.variables[index].owner for index in _live(out, live_set)}
    for table in sorted(owners & program.tables_read_as_rows - {program.seat_table}):
        first = out.first_row(table)
        with out.counting(out.first_row(table + 1) - first) as (row, _):
            fold(out, found, out.invoke(_thing_key, first + row, at=[live_set]).part(0))


def state_key(out: Effects, live_set: int, context: Value) -> Value:
    program, found = out.program, out.slot(context)
    out.site = 0
    counts_turns = plan_of(out).live_sets[live_set] & turn_bit(program)
    for slot in slots.PLAYER, *(_OF_ASKING if program.asks else ()):
        fold(out, found, out.at(slot).get())
    if counts_turns:
        fold(out, found, out.at(slots.TURN_COUNT).get())
    if program.asks:
        answered = out.at(slots.ANSWERED).get()
        with out.counting(out.at(slots.ASKED).get() - answered) as (place, _):
            waiting = (place + answered) % limits.MAX_WAITING + out.layout.queue
            fold(out, found, out.at(waiting, INT, "queue").get())
    for index in _live(out, live_set):
        is_thing = program.variables[index].kind.is_thing
        for _, value in () if _is_field(out, index) else _each_word(out, index):
            fold(out, found, out.select(is_copy(out, value), -1, value) if is_thing else value)
    if out.layout.has_things:
        _fold_things(out, found, live_set)
    return found.get()


def position_key(out: Effects) -> Value:
    """At a decision, or once the game is over."""
    plan, result, context = plan_of(out), out.at(slots.RESULT).get(), out.slot(0)
    fold(out, context, result)
    if any(map(moves.is_flagged, out.program.actions)):
        has_flags = result.equals(0) & moves.is_open(out, None)
        with out.when(has_flags), out.counting(len(out.program.actions)) as (action, _):
            fold(out, context, out.at(action + out.layout.legal).get())
    live_set = plan.live_set(plan.liveness.at_decision)
    return out.invoke(state_key, context.get(), at=[live_set]).part(0)


def move_mark(out: Effects, move: Value) -> Value:
    sources = (source for action in out.program.actions for source in action.sources)
    if not any(source.node.kind.is_thing for source in sources):
        return move
    return moves.by_group(out, _mark_in_group, move)


def _mark_in_group(out: Effects, first: int, move: Value) -> Value:
    for index in out.cases(moves.action_of(out, move), moves.group_from(out.program, first)):
        found, things = out.slot(0), list[Value]()
        fold(out, found, index)
        given = zip(moves.arguments_of(out, index, move), out.layout.move_parts(index), strict=True)
        for argument, part in given:
            fold(out, found, argument if part.is_signed else out.perform(_thing_mark, argument))
            for earlier in () if part.is_signed else things:  # one card twice is not two copies
                fold(out, found, argument.equals(earlier))
            things += [] if part.is_signed else [argument]
        out.give(found.get())
    return move


def _thing_mark(out: Effects, thing: Value) -> Value:
    plan, found, pile = plan_of(out), out.slot(0), out.link(thing, slots.PILE).get()
    out.give_if(~is_copy(out, thing), thing)
    for record in records_of(out, plan.piles.ordered - plan.piles.bags):
        with out.when(pile.equals(record)):
            out.give(_address(out, thing))
    fold(out, found, pile)
    live_set = plan.live_set(plan.liveness.at_decision)
    fold(out, found, out.invoke(_thing_key, thing, at=[live_set]).part(0))
    return found.get()
