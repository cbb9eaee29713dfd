"""Writes effects, lists of rules, and the routines that they call."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from ashdeck.core.outcomes import Result
from ashdeck.sheets import limits
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import knowledge, piles
from ashdeck.sheets.compiler.buffers import NO_ROW, NO_THING, REMOVED, Entry, Fault
from ashdeck.sheets.compiler.costs import steps
from ashdeck.sheets.compiler.emitter import type_of
from ashdeck.sheets.compiler.frame import Guard
from ashdeck.sheets.compiler.llvm_text import INT, Loop, Value
from ashdeck.sheets.compiler.sources import Domain, Sources
from ashdeck.sheets.language.kinds import WHOLE, Kind, thing_of
from ashdeck.sheets.language.program import ALWAYS, CALLS, EVENT, Node, Rule

_BRANCH_ABOVE_TERMS = 24
"""A longer effect is cheaper to jump over than to compute and discard."""
_TERMS_A_FUNCTION = 250
MOVING = ("deal", "move", "shuffle", "sort", "add", "remove")


class Effects(Sources):
    _loops: tuple[Loop, ...] = ()

    def compound(self, node: Node) -> Value:
        if node.op in CALLS:
            return self._call(node)
        return self._moving(node) if node.op in MOVING else self.over_source(node)

    def is_lottery(self, prefer: Node) -> bool:
        """True if one even draw among a bot's moves is to stand for this score."""
        return False

    def take_arguments(self, kinds: Sequence[Kind], values: Sequence[Value]) -> None:
        for index, (kind, value) in enumerate(zip(kinds, values, strict=True)):
            self.local(index, kind).set(value)

    def effect(self, node: Node, guard: Guard = None) -> None:
        args = node.args
        match node.op:
            case "block":
                for statement in args:
                    self.effect(statement, guard)
            case "set":
                self._set(args[0], args[1], guard)
            case "when":
                with self.once() as decided:
                    for test, block in zip(args[::2], args[1::2], strict=False):
                        with self.when(self.truth(test)):
                            self.effect(block)
                            decided.leave()
                    if len(args) % 2:
                        self.effect(args[-1])
            case "for":
                with self._visiting(node) as (item, loop), self.meeting(args[0], item):
                    self._body(loop, args[1])
            case "repeat" | "while":
                self._repeat(node)
            case "stop":
                self._loops[-1].leave() if self._loops else self.give(0)
            case "ask":
                self._ask(node.value, self.thing(args[0]) if args else self.constant(NO_THING))
            case "end":
                self._end(*node.value, *args)
            case _:
                self.value(node, type_of(node.kind))

    def _set(self, target: Node, source: Node, guard: Guard) -> None:
        if target.op == "player":
            self.at(slots.PLAYER).set(seat := self.thing(source))
            self.log(Entry.PASSED, seat)
            return
        place, owner, index = self.place(target)
        self.assigned = place
        value = self.value(source, place.type, guard)
        if self.traced and target.op != "local":
            where = self.valued(0 if owner is None else owner) << 32 | (
                0 if index is None else index
            )
            self.log(Entry.SET, target.value, where, place.get(), value)
        place.set(value if guard is None else self.select(guard, value, place.get()))
        knowledge.note_set(self, owner, target, source)

    def _body(self, loop: Loop, block: Node) -> None:
        outer, self._loops = self._loops, (*self._loops, loop)
        self.effect(block)
        self._loops = outer

    def _repeat(self, node: Node) -> None:
        head, block = node.args
        cost = steps(self.module.costs.each_round(node))
        if node.op == "repeat":
            with self.counting(self.value(head)) as (_, loop):
                self.charge(cost)
                self._body(loop, block)
            return
        with self.loop() as loop:
            self.charge(cost)
            loop.leave_if(~self.truth(head))
            self._body(loop, block)

    @contextlib.contextmanager
    def _visiting(self, node: Node) -> Iterator[tuple[Value, Loop]]:
        """The items as they were at the start: copied, if the body could change them."""
        domain = self.domain_of(node)
        if not self._may_change(domain, node.args[1]):
            with self.items(domain) as each:
                yield each
            return
        used, type = self.at(slots.SCRATCH_USED), type_of(domain.source.kind)
        start = used.get()
        self.fail_if(start + domain.length > slots.SCRATCH_WORDS, Fault.LOOPS_TOO_DEEP)
        end = self.slot(start)
        with self.items(domain) as (item, _):
            self.scratch(end.get(), type).set(item)
            end.add(1)
        used.set(end.get())
        with self.counting(domain.length) as (index, loop):
            yield self.scratch(start + index, type).get(), loop
        used.set(start)

    def _may_change(self, domain: Domain, body: Node) -> bool:
        held = domain.source.args[0]
        if held.op in ("range", "rows"):
            return False
        for node in body.walk():
            if node.op in CALLS and self.program.routines[node.value].returns is None:
                return True
            if held.kind.is_pile and node.op in MOVING:
                return True
            if held.op == "list" and node.op == "set" and node.args[0].op == "item":
                return True
        return False

    def _ask(self, offer: int, seat: Value) -> None:
        asked = self.at(slots.ASKED).get()
        is_crowded = asked - self.at(slots.ANSWERED).get() >= limits.MAX_WAITING
        self.fail_if(is_crowded | (asked >= limits.MAX_CHOICES), Fault.TOO_MANY_CHOICES)
        self.at(asked % limits.MAX_WAITING + self.layout.queue, INT, "queue").set(
            seat << 16 | offer + 1
        )
        self.at(slots.ASKED).set(asked + 1)
        self.log(Entry.ASKED, offer, seat)

    def _end(self, result: Result, name: int, *named_seat: Node) -> None:
        code: Any = result.value
        if self.program.seats > 1 and result != Result.DRAW:
            seat = self.thing(named_seat[0]) if named_seat else self.at(slots.PLAYER).get()
            winners = self.helper(_winners, seat, at=[result])
            self.at(slots.WINNERS).set(winners)
            code = self.select((winners & 1).equals(1), Result.WIN.value, Result.LOSS.value)
        if name:
            self.at(slots.ENDING).set(name)
        self.at(slots.RESULT).set(code)
        self.give(0, stops=True)

    def _moving(self, node: Node) -> Value:
        if node.op == "sort":
            domain, key = self.domain_of(node), node.args[1]
            place = self.slot(self.at(slots.SCRATCH_USED).get() + limits.MAX_THINGS)
            with self.each(domain):
                value = self.value(key, type_of(key.kind))
                self.scratch(place.get(), value.type).set(value)
                place.add(1)
            return self.helper(piles.sort, domain.start, at=[key.kind.is_real])
        if node.op == "add":
            return self._add(node.kind.table, *node.args)
        given = [self.value(argument) for argument in node.args]
        is_seat = node.args[0].kind.table == self.program.seat_table
        if node.op == "remove":
            if is_seat:
                return self.helper(piles.remove_seat, *given)
            return self.helper(piles.move, *given, REMOVED, at=[False])
        if node.op == "move":
            self.helper(
                piles.move if len(given) == 2 else piles.move_to_place, *given, at=[is_seat]
            )
            return given[0]
        return self.helper(piles.deal if node.op == "deal" else piles.shuffle, *given)

    def _add(self, table: int, *args: Node) -> Value:
        pile, row, last = self.value(args[0]), self.checked_row(table, args[1]), self.slot(NO_THING)
        count = self.value(args[2])
        fields = [v for v in self.program.variables if v.owner == table]
        with self.counting(self.select(row.equals(NO_ROW), 0, count)):
            self.charge(1 + len(fields))
            last.set(self.helper(piles.make, pile, row, at=[table]))
            knowledge.note_added(self, last.get(), args)
            if any(variable.start for variable in fields):
                self.perform(_start_fields, last.get(), at=[table])
        return last.get()

    def start_variable(self, index: int, owner: Any) -> None:
        variable = self.program.variables[index]
        assert variable.start
        self.site = variable.start.site
        if owner is not None:
            self.local(0, thing_of(variable.owner)).set(owner)
        with self.counting(variable.length) if variable.length else _once() as (place, _):
            self.local(1, WHOLE).set(place)
            self.charge(steps(self.module.costs.terms(variable.start.node)))
            value = self.evaluate(variable.start, type_of(variable.kind))
            self.variable(index, owner, place).set(value)
        knowledge.note_started(self, owner, index)

    def _call(self, node: Node) -> Value:
        routine = self.program.routines[node.value]
        given = [
            self.thing(argument)
            if node.op == "cell" and not position
            else self.value(argument, type_of(kind))
            for position, (argument, kind) in enumerate(
                zip(node.args, routine.arguments, strict=True)
            )
        ]
        if node.value not in self.module.costs.small:
            self.fail_if(self.depth >= limits.MAX_NESTING, Fault.TOO_DEEP)
            self.charge(steps(self.module.costs.of_routine(routine)))
        if routine.returns is None:
            self.log(Entry.CALLED, node.value)
            for value in given:
                self.log(Entry.ARGUMENT, value)
        is_first = node.value != self.routine and node.value in self.module.costs.recursive
        fill = _first_call if is_first else _routine
        found = self.perform(fill, *given, at=[node.value], depth=self.depth + 1)
        return found.bits(type_of(node.kind))

    def rule(self, rule: Rule, *, is_settled: bool) -> None:
        fires = None if is_settled or rule.condition.node == ALWAYS else self.holds(rule.condition)
        self.site, effect = rule.effect.site, rule.effect.node
        is_short = self.module.costs.terms(effect) - 1 - 2 * len(effect.args) <= _BRANCH_ABOVE_TERMS
        if fires is not None and is_short and self.is_flat(effect):
            self.effect(effect, fires)
            return
        with contextlib.nullcontext() if fires is None else self.when(fires):
            if self.traced:
                self.at(self.layout.fired + rule.number).add(1)
                self.log(Entry.FIRED, rule.number)
            self.effect(effect)


def _once() -> Any:
    return contextlib.nullcontext((0, None))


def _size(out: Effects, *nodes: Node) -> int:
    return 0 if out.module.is_in_registers else sum(1 for node in nodes for _ in node.walk())


def rules(out: Effects, trigger: int, routine: int, first: int, *arguments: Value) -> None:
    """A trigger's rows from the `first`. A long list goes on in another function."""
    program = out.program
    if trigger == EVENT:
        kinds, rows = program.routines[routine].arguments, program.routines[routine].rules
    else:
        kinds = program.actions[trigger].arguments if trigger >= 0 else ()
        rows = tuple(program.triggered(trigger))
    out.take_arguments(kinds, arguments)
    if rows and not first and trigger != EVENT:
        out.site = rows[0].effect.site
        out.charge(steps(sum(out.module.costs.terms(f.node) for row in rows for f in row[2:])))
    terms = 0
    for position in range(first, len(rows)):
        if terms > _TERMS_A_FUNCTION:
            held = (out.local(index, kind).get() for index, kind in enumerate(kinds))
            rest = out.invoke(rules, *held, at=[trigger, routine, position], is_last=True)
            out.close(f"ret {rest}")
            return
        out.rule(rows[position], is_settled=trigger >= 0 and not position)
        terms += _size(out, rows[position].condition.node, rows[position].effect.node)


def _first_call(out: Effects, index: int, *arguments: Value) -> Value | None:
    """A copy of a formula that calls itself. It can be inlined, and most calls go no deeper."""
    return _routine(out, index, *arguments)


def _routine(out: Effects, index: int, *arguments: Value) -> Value | None:
    routine, out.routine = out.program.routines[index], index
    if routine.rules:
        return rules(out, EVENT, index, 0, *arguments)  # type: ignore[func-returns-value]
    if routine.column is None:
        out.take_arguments(routine.arguments, arguments)
        assert routine.returns
        return out.evaluate(routine.formulas[0], type_of(routine.returns))
    case = out.cell(routine.column, out.link(arguments[0], slots.ROW).get())
    groups, terms = [[]], 0  # type: ignore[var-annotated]
    for number, formula in enumerate(routine.formulas, 1):
        if terms > _TERMS_A_FUNCTION:
            groups, terms = [*groups, []], 0
        groups[-1].append(number)
        terms += _size(out, formula.node)
    for group in filter(None, groups):
        with out.when(case <= group[-1]):
            found = out.invoke(
                _cells, case, *arguments, at=[index, group[0], group[-1]], is_last=True
            )
            out.close(f"ret {found}")
    return None


def _cells(out: Effects, index: int, first: int, last: int, case: Value, *arguments: Value) -> None:
    routine, out.owner = out.program.routines[index], arguments[0]
    out.take_arguments(routine.arguments, arguments)
    for number in out.cases(case, range(first, last + 1)):
        formula = routine.formulas[number - 1]
        if routine.returns is None:
            out.site = formula.site
            out.effect(formula.node)
        else:
            out.give(out.evaluate(formula, type_of(routine.returns)))


def _start_fields(out: Effects, table: int, thing: Value) -> None:
    for index, variable in enumerate(out.program.variables):
        if variable.owner == table and variable.start:
            out.start_variable(index, thing)


def _winners(out: Effects, result: Result, seat: Value) -> Value:
    """A bit for each. If the seat has lost, they are the others that are still in `players`."""
    first = out.layout.first_seat
    if result == Result.WIN:
        return 1 << (seat - first)
    winners = out.slot(0)
    with piles.walking(out, out.layout.piles[-1]) as (other, _):
        winners.add(other.differs(seat).bits() << (other - first))
    return winners.get()
