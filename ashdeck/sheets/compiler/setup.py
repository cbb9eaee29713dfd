"""Writes the set-up of a game: rows, piles, and the starts of the state, each from the top."""

from ashdeck.sheets import limits
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import knowledge, piles
from ashdeck.sheets.compiler.buffers import COUNT, NEXT, NO_THING, PILE, PREVIOUS, SIZE, Fault
from ashdeck.sheets.compiler.costs import steps
from ashdeck.sheets.compiler.effects import Effects, rules
from ashdeck.sheets.compiler.llvm_text import Value
from ashdeck.sheets.language.kinds import NO_TABLE, thing_of
from ashdeck.sheets.language.program import START

_STARTS_A_FUNCTION = 20


def begin(out: Effects, seed: Value) -> None:
    program, layout = out.program, out.layout
    out.clear(out.state, layout.queue)
    out.running(slots.RNG).set(out.mixed(seed))
    out.running(slots.STEPS_LEFT).set(limits.MAX_STEPS)
    if layout.has_things:
        out.perform(_lay_table)
    for first in range(0, len(program.variables), _STARTS_A_FUNCTION):
        out.perform(_start_variables, at=[first])
    if program.seats > 1:
        out.at(slots.PLAYER).set(layout.first_seat)
    out.at(slots.LOGGED).set(0)
    out.perform(rules, at=[START, 0, 0])


def _lay_table(out: Effects) -> None:
    program, layout = out.program, out.layout
    out.site = 0
    out.clear(out.offset(out.state, layout.arena), layout.first_row * layout.record_words)
    out.link(NO_THING, slots.ROW).set(slots.NO_ROW)
    with out.counting(layout.first_seat - slots.REMOVED) as (number, _):
        pile = number + slots.REMOVED
        for part, first in (NEXT, pile), (PREVIOUS, pile), (SIZE, limits.MAX_THINGS):
            out.link(pile, part).set(first)
    out.link(slots.REMOVED, SIZE).set(slots.RECORDS)
    knowledge.lay_piles(out)
    out.at(slots.UNUSED).set(out.first_row(len(program.tables)))
    for table in range(len(program.tables)):
        if table == program.seat_table:
            _seat_players(out, table)
            continue
        first = out.first_row(table)
        with out.counting(out.first_row(table + 1) - first) as (row, _):
            piles.fill_record(out, table, first + row, row, NO_THING)
    for index, declared in enumerate(program.piles):
        for seat in range(program.seats if declared.is_for_each_seat else 1):
            if (refill := declared.refill) is not None:
                spare = layout.piles[refill] + seat * program.piles[refill].is_for_each_seat
                out.link(layout.piles[index] + seat, slots.REFILL).set(spare)
            if declared.start or declared.size:
                out.perform(_fill_pile, seat, at=[index])
    for table in sorted({node.kind.table for node in program.nodes.get("add", ())}):
        _cap_growing_piles(out, table)


def _seat_players(out: Effects, table: int) -> None:
    program, names = out.program, out.program.tables[table].names
    for seat in range(program.seats):
        row = out.constant(0)
        if names is not None:
            row = out.given(len(program.params) - 1 - program.seats + seat)
            out.fail_if(row.is_outside(out.column_length(names)), Fault.LOOKUP, row)
        players = out.layout.piles[-1]
        piles.fill_record(out, table, out.layout.first_seat + seat, row, players)
        piles.insert(out, out.layout.first_seat + seat, players, players)
    out.at(slots.PLAYER).set(out.layout.first_seat)


def _fill_pile(out: Effects, index: int, seat: Value) -> None:
    declared, pile = out.program.piles[index], seat + out.layout.piles[index]
    if out.program.seats > 1:
        out.at(slots.PLAYER).set(seat + out.layout.first_seat)
    if declared.size:
        size = out.evaluate(declared.size)
        out.link(pile, SIZE).set(out.least(out.most(size, 0), limits.MAX_THINGS))
    if not declared.start:
        return
    first = out.first_row(declared.table)
    with out.counting(out.first_row(declared.table + 1) - first) as (row, _):
        out.site = declared.start.site
        out.charge(steps(out.module.costs.terms(declared.start.node)))
        out.local(0, thing_of(declared.table)).set(first + row)
        with out.counting(out.evaluate(declared.start)):
            out.helper(piles.make, pile, row, at=[declared.table])


def _cap_growing_piles(out: Effects, table: int) -> None:
    """A rule that adds without end then stops at a pile that has a name."""
    program = out.program
    own = [
        (out.layout.piles[index] + seat, declared)
        for index, declared in enumerate(program.piles)
        for seat in range(program.seats if declared.is_for_each_seat else 1)
        if declared.table == table
    ]
    total = sum((out.link(pile, COUNT).get() for pile, _ in own), out.constant(0))
    with out.when(total <= limits.DEFAULT_PILE_SIZE):
        for pile in (pile for pile, declared in own if not declared.size):
            out.link(pile, SIZE).set(limits.DEFAULT_PILE_SIZE)


def _start_variables(out: Effects, first: int) -> None:
    program = out.program
    for index, variable in enumerate(program.variables[first : first + _STARTS_A_FUNCTION], first):
        if not variable.start:
            continue
        is_seats = variable.owner == program.seat_table
        if program.seats > 1 and not is_seats:
            out.at(slots.PLAYER).set(out.layout.first_seat)
        with piles.each_owner(out, variable.owner) as owner, out.once() as started:
            if is_seats:
                out.at(slots.PLAYER).set(owner)
            elif variable.owner not in (NO_TABLE, *program.tables_read_as_rows):
                started.leave_if(out.link(owner, PILE).get().equals(NO_THING))
            out.start_variable(index, owner)
