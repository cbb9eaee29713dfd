"""Writes what search asks of a position: its size, what a seat sees, and which moves are alike."""

from collections.abc import Iterator
from typing import Any

from ashdeck.machine.rng import GOLDEN_GAMMA
from ashdeck.sheets import limits
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import moves, piles
from ashdeck.sheets.compiler.effects import Effects
from ashdeck.sheets.compiler.llvm_text import INT, Place, Value
from ashdeck.sheets.language.kinds import NO_TABLE
from ashdeck.sheets.language.program import RANDOM, START, Program

_OF_THE_TURN = (
    slots.TURN_COUNT, slots.PLAYER, slots.OFFERED, slots.HAS_ACTED, slots.RETURN_TO,
    slots.ANSWERED, slots.ASKED,
)  # fmt: skip


def is_pure_skill(program: Program) -> bool:
    """True if nothing is hidden, and nothing is drawn once the game is set up."""
    rules = (rule for rule in program.rules if rule.trigger != START)
    cells = [
        *(cell for rule in rules for cell in (rule.condition, rule.effect)),
        *(cell for action in program.actions for cell in (*action.sources, action.legality)),
        *(v.start for v in program.variables if v.start and "add" in program.nodes),
    ]
    nodes = program.reached(cell.node for cell in cells)
    is_plain = all(pile.seen == "all" and pile.refill is None for pile in program.piles)
    return is_plain and not any(node.op in (*RANDOM, "shuffle") for node in nodes)


def _placed_piles(program: Program) -> set[int]:
    """Those in which two equal things may yet differ: by their places, or by what holds them."""
    if is_pure_skill(program):
        return set(range(len(program.piles)))
    read = [node.args[0] for op in ("at", "place") for node in program.nodes.get(op, ())]
    tables = {node.kind.table for node in read if node.op != "pile"} | {program.seat_table}
    tables |= {variable.kind.table for variable in program.variables if variable.kind.is_thing}
    named = {node.value for node in read if node.op == "pile"}
    return named | {index for index, pile in enumerate(program.piles) if pile.table in tables}


def extent(out: Effects) -> Value:
    layout = out.layout
    used = out.at(slots.UNUSED).get() if layout.has_things else out.constant(0)
    return used * layout.record_words + layout.arena


def redraw(out: Effects, seed: Value) -> None:
    out.running(slots.RNG).set(out.mixed(out.mixed(seed)))


def _fold(into: Place, word: Any) -> None:
    product = (into.get() + word + 1) * GOLDEN_GAMMA
    into.set(product ^ (product >> 29))


def _fold_contents(out: Effects, into: Place, thing: Value) -> None:
    _fold(into, out.link(thing, slots.ROW).get())
    for word in range(slots.HEADER_WORDS, out.layout.record_words):
        _fold(into, out.word(thing, word).get())


def _each_pile(out: Effects, seat: Value) -> Iterator[tuple[int, Value, bool]]:
    """Its record, whether the seat sees it, and whether places matter in it."""
    placed = _placed_piles(out.program)
    for index, declared in enumerate(out.program.piles):
        is_private = declared.seen == "owner" and declared.is_for_each_seat
        for owner in range(out.program.seats if declared.is_for_each_seat else 1):
            is_seen = seat.equals(owner) if is_private else out.constant(declared.seen != "none")
            yield out.layout.piles[index] + owner, is_seen, index in placed


def _thing_slots(out: Effects) -> list[tuple[int, int]]:
    """Where each variable that holds things begins and ends, if their numbers could be secrets."""
    program, found = out.program, []
    for index, variable in enumerate(program.variables if out.module.secrecy else ()):
        if variable.kind.is_thing and variable.owner in (NO_TABLE, program.seat_table):
            first, copies = out.layout.variables[index], 1 if variable.owner < 0 else program.seats
            found.append((first, first + copies * max(variable.length, 1)))
    return sorted(found)


def _whereabouts(out: Effects, thing: Value) -> Value:
    """Its pile and place. Its record's number would tell where it lay before a shuffle."""
    pile, place = out.link(thing, slots.PILE).get(), out.slot(0)
    out.give_if(pile.equals(slots.NO_THING), thing)
    with piles.walking(out, pile) as (other, loop):
        loop.leave_if(other.equals(thing))
        place.add(1)
    return pile << 16 | place.get()


def sight(out: Effects, seat: Value) -> Value:
    layout, found = out.layout, out.slot(0)
    for slot in _OF_THE_TURN:
        _fold(found, out.at(slot).get())
    start = slots.VARIABLES
    for first, end in (*_thing_slots(out), (layout.broken, layout.broken)):
        with out.counting(first - start) as (place, _):
            _fold(found, out.at(place + start).get())
        with out.counting(end - first) as (place, _):
            _fold(found, out.invoke(_whereabouts, out.at(place + first).get()).part(0))
        start = end
    if out.program.asks:
        answered = out.at(slots.ANSWERED).get()
        with out.counting(out.at(slots.ASKED).get() - answered) as (place, _):
            waiting = (place + answered) % limits.MAX_WAITING + layout.queue
            _fold(found, out.at(waiting, INT, "queue").get())
    if layout.record_words > slots.HEADER_WORDS and out.program.tables_read_as_rows:
        with out.counting(out.first_row(len(out.program.tables)) - layout.first_row) as (row, _):
            _fold_contents(out, found, row + layout.first_row)
    for pile, is_seen, is_placed in _each_pile(out, seat):
        _fold(found, out.link(pile, slots.COUNT).get())
        with out.when(is_seen):
            _fold(found, out.invoke(_pile_sight, pile, at=[is_placed]).part(0))
    return found.get()


def _pile_sight(out: Effects, is_placed: int, pile: Value) -> Value:
    """Where places do not matter, neither does the order."""
    found = out.slot(0)
    with piles.walking(out, pile) as (thing, _):
        own = out.slot(found.get() + (0 if out.module.secrecy else thing) if is_placed else 0)
        _fold_contents(out, own, thing)
        found.set(own.get() if is_placed else found.get() + out.mixed(own.get()))
    return found.get()


def likeness(out: Effects, move: Value) -> Value:
    program = out.program
    if not any(source.node.kind.is_thing for each in program.actions for source in each.sources):
        return move
    return moves.by_group(out, _likeness_in_group, move)


def _likeness_in_group(out: Effects, first: int, move: Value) -> Value:
    for index in out.cases(moves.action_of(out, move), moves.group_from(out.program, first)):
        found, things = out.slot(index), list[Value]()
        given = zip(moves.arguments_of(out, index, move), out.layout.move_parts(index), strict=True)
        for argument, part in given:
            if part.is_signed:
                _fold(found, argument)
                continue
            _fold(found, out.perform(_thing_likeness, argument))
            for earlier in things:  # one card twice is not two equal cards
                _fold(found, argument.equals(earlier).bits())
            things.append(argument)
        out.give(found.get())
    return move


def _thing_likeness(out: Effects, thing: Value) -> Value:
    if not out.layout.has_things:
        return thing
    pile, is_mergeable = out.link(thing, slots.PILE).get(), out.constant(False)
    seat = out.at(slots.PLAYER).get() - out.layout.first_seat
    for record, is_seen, is_placed in _each_pile(out, seat if out.program.seats > 1 else pile * 0):
        if not is_placed:
            is_mergeable = is_mergeable | (is_seen & pile.equals(record))
    with out.when(~is_mergeable):
        out.give(out.invoke(_whereabouts, thing).part(0) if out.module.secrecy else thing)
    found = out.slot(pile << 32)
    _fold_contents(out, found, thing)
    return found.get()
