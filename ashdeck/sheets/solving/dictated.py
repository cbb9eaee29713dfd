"""Writes a sheet's rules so that a tape dictates their luck, and a step can pause between draws.

A step that has drawn pauses before the next rule or round of a loop that may draw again. Runs that
pause alike are followed on only once, so ten dice in a loop cost ten small sums, not 6^10 runs.
"""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from ashdeck.bots.solver.graph import CURSOR, FLOOR, KEY, STATUS, Status
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import maths
from ashdeck.sheets.compiler.buffers import Entry, Fault
from ashdeck.sheets.compiler.costs import steps
from ashdeck.sheets.compiler.effects import Effects
from ashdeck.sheets.compiler.emitter import type_of
from ashdeck.sheets.compiler.frame import Guard
from ashdeck.sheets.compiler.llvm_text import INT, REAL, Place, Value
from ashdeck.sheets.compiler.sources import Domain
from ashdeck.sheets.language.kinds import Kind
from ashdeck.sheets.language.program import CALLS, RANDOM, Node, Rule
from ashdeck.sheets.solving import bags, draws, keys
from ashdeck.sheets.solving.plan import CONTEXT, IS_UNHELD, plan_of, tape

_MOST_DICE_TOTALS = 2_000


class Dictated(Effects):
    _scope: tuple[tuple[Place, Kind], ...] = ()
    """The arguments and the names of `let` that the rest of this function may read."""
    _rounds: tuple[Value | None, ...] = ()
    """How many are left of each running loop. None if that does not say all that it will do."""

    def log(self, entry: Entry, *numbers: Any) -> None:
        pass

    def below(self, bound: Any, guard: Guard = None) -> Value:
        assert guard is None  # a traced build has no guards
        return draws.evenly(self, bound)

    def is_lottery(self, prefer: Node) -> bool:
        ends = prefer.args if prefer.op == "uniform" else ()
        return len({end.value for end in ends if end.op == "number"}) == 2

    def helper(self, fill: Any, *given: Any, **how: Any) -> Value:
        """A helper that stops for the solver's own reasons has no fault to report."""
        answer = self.invoke(fill, *given, **how)
        self._exit_if("stopped", tape(self, STATUS).get().differs(0))
        return self.passed_on(answer)

    def _luck(self, node: Node, guard: Guard) -> Value | None:
        match node.op:
            case "chance":
                times, sides = (self.value(operand) for operand in node.args)
                self.fail_if(sides < 1, Fault.NO_SIDES, sides)
                return draws.with_chance(self, draws.real(times) / draws.real(sides))
            case "likely":
                return draws.with_chance(self, self.value(node.args[0], REAL))
            case "dice" if node.value[0] > 1 and node.value[0] * node.value[1] <= _MOST_DICE_TOTALS:
                return draws.dice_total(self, *node.value)
            case "uniform" | "normal":
                draws.stop_if(self, True, Status.CONTINUOUS, self.site or 0)
                return self.constant(0.0)
        return super()._luck(node, guard)

    def _pick(self, domain: Domain, weight: Node | None, chosen: Place, is_found: Place) -> None:
        zero = self.constant(0, type_of(weight.kind) if weight else INT)
        total, count = self.slot(zero), self.slot(0)

        def each_weight() -> Value:
            return self.value(weight, zero.type) if weight else self.constant(1)

        with self.each(domain), self.when((each := each_weight()) > 0):
            total.set(maths.checked(self, "+", total.get(), each))
            count.add(1)
        with self.when(count.get() > 0):
            taken, is_counted = draws.outcome(self, count.get())
            count.set(0)
            with self.each(domain) as (item, loop), self.when((each := each_weight()) > 0):
                with self.when(count.get().equals(taken)):
                    chosen.set(item)
                    is_found.set(True)
                    draws.weigh(self, is_counted, draws.real(each) / draws.real(total.get()))
                    loop.leave()
                count.add(1)

    def _has_bags(self, table: int) -> bool:
        return any(self.program.piles[index].table == table for index in plan_of(self).piles.bags)

    def _of_things(self, node: Node) -> Value | None:
        if node.op == "at" and node.args[1] == Node("number") and self._has_bags(node.kind.table):
            return self._drawing(bags.drawn_top, node.args[0])
        return super()._of_things(node)

    def _moving(self, node: Node) -> Value:
        if node.op == "sort" or not self._has_bags(node.args[0].kind.table):
            return super()._moving(node)
        if node.op in ("shuffle", "deal"):
            return self._drawing(bags.mix if node.op == "shuffle" else bags.deal_drawn, *node.args)
        if node.op == "move":
            held = [Node("local", (), -1 - at, part.kind) for at, part in enumerate(node.args)]
            given = [self.value(part) for part in node.args]
            for local, value in zip(held, given, strict=True):
                self.local(local.value, local.kind).set(value)
            bags.check_move(self, *given[:2])
            return super()._moving(node._replace(args=tuple(held)))
        thing = super()._moving(node)
        if node.op == "add" and node.args[1].op != "named":
            pile = self.link(thing, slots.PILE).get()
            with self.when(bags.is_among(self, pile, plan_of(self).piles.hidden)):
                self.link(thing, slots.MIXED).set(bags.SECRET)
        return thing

    def _drawing(self, fill: Any, *operands: Node) -> Value:
        given = [self.value(operand) for operand in operands]
        tape(self, IS_UNHELD).set(self._context().differs(0).bits())
        return self.helper(fill, *given)

    def take_arguments(self, kinds: Sequence[Kind], values: Sequence[Value]) -> None:
        super().take_arguments(kinds, values)
        self._scope = tuple((self.local(index, kind), kind) for index, kind in enumerate(kinds))

    def rule(self, rule: Rule, *, is_settled: bool) -> None:
        self._pause_before(rule, rule.condition.node, rule.effect.node)
        super().rule(rule, is_settled=is_settled)

    def effect(self, node: Node, guard: Guard = None) -> None:
        scope = self._scope
        if node.op in CALLS and self.program.routines[node.value].returns is None:
            outer = tape(self, CONTEXT).get()
            tape(self, CONTEXT).set(self._context())
            super().effect(node, guard)
            tape(self, CONTEXT).set(outer)
            return
        with self._in_loop(None) if node.op == "for" else contextlib.nullcontext():
            super().effect(node, guard)
        if node.op == "block":
            self._scope = scope
        elif node.op == "set" and (target := node.args[0]).op == "local":
            self._scope += ((self.local(target.value, target.kind), target.kind),)

    def _repeat(self, node: Node) -> None:
        head, block = node.args
        left = self.slot(self.value(head) if node.op == "repeat" else 0)
        with self.loop() as loop, self._in_loop(rounds := left.get()):
            if node.op == "repeat":
                loop.leave_if(rounds < 1)
                left.add(-1)
            self._pause_before(node, node)
            self.charge(steps(self.module.costs.each_round(node)))
            if node.op == "while":
                loop.leave_if(~self.truth(head))
            self._body(loop, block)

    @contextlib.contextmanager
    def _in_loop(self, rounds: Value | None) -> Iterator[None]:
        outer, self._rounds = self._rounds, (*self._rounds, rounds)
        yield
        self._rounds = outer

    def _context(self) -> Value:
        """A hash of what is left to do from here, or 0 if that depends on more than a key knows."""
        if any(rounds is None for rounds in self._rounds):
            return self.constant(0)
        found = self.slot(outer := tape(self, CONTEXT).get())
        is_known = outer.differs(0)
        for word in plan_of(self).new_point(), *self._rounds:
            keys.fold(self, found, word)
        for place, kind in self._scope:
            keys.fold(self, found, place.get())
            is_known = is_known & ~keys.is_copy(self, place.get()) if kind.is_thing else is_known
        return self.select(is_known, found.get() | 1, 0)

    def _pause_before(self, point: Rule | Node, *coming: Node) -> None:
        lucky = (*RANDOM, "shuffle", *(("deal", "at") if self.program.shuffles else ()))
        if not any(node.op in lucky for node in self.program.reached(coming)):
            return
        plan = plan_of(self)
        has_drawn = tape(self, CURSOR).get() > tape(self, FLOOR).get()
        with self.when(has_drawn), self.when((context := self._context()).differs(0)):
            live_set = plan.live_set(plan.liveness.at(point))
            tape(self, KEY).set(self.invoke(keys.state_key, context, at=[live_set]).part(0))
            draws.stop_if(self, True, Status.PAUSED)
