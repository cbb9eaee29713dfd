"""Writes the loops over sources, and the totals that they make."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import maths, piles
from ashdeck.sheets.compiler.buffers import Fault
from ashdeck.sheets.compiler.costs import steps
from ashdeck.sheets.compiler.emitter import Emitter, type_of
from ashdeck.sheets.compiler.llvm_text import REAL, Loop, Place, Value
from ashdeck.sheets.language.program import ALWAYS, Node
from ashdeck.sheets.limits import MAX_STEPS


class Domain(NamedTuple):
    """What a source runs over, worked out once."""

    source: Node
    start: Value | None
    """A pile, a first number or row, or the seat that has a list."""
    length: Value


class Sources(Emitter):
    def domain(self, source: Node, terms: int | None) -> Domain:
        """It pays for `terms` in each round, unless that is None."""
        node = source.args[0]
        start: Value | None
        if node.op == "list":
            start = self.thing(node.args[0]) if node.args else None
            count = self.constant(self.program.variables[node.value].length)
        elif node.op == "range":
            start, last = (self.value(end) for end in node.args)
            span = self.select((last - start).is_outside(MAX_STEPS), MAX_STEPS, last - start)
            count = self.select(last < start, 0, span + 1)
        elif node.op == "rows":
            start = self.first_row(node.value)
            count = self.column_length(self.program.tables[node.value].names)
        else:
            start = self.value(node)
            count = self.link(start, slots.COUNT).get()
        if terms is not None:
            self.charge(count * steps(terms))
        return Domain(source, start, count)

    def domain_of(self, loop: Node) -> Domain:
        costs = self.module.costs
        is_paid = costs.prepaid_rounds(loop) is not None
        return self.domain(loop.args[0], None if is_paid else costs.each_round(loop))

    @contextlib.contextmanager
    def items(self, domain: Domain) -> Iterator[tuple[Value, Loop]]:
        node = domain.source.args[0]
        if node.kind.is_pile:
            with piles.walking(self, domain.start) as each:
                yield each
            return
        with self.counting(domain.length) as (index, loop):
            is_list = node.op == "list"
            item = self.variable(node.value, domain.start, index).get() if is_list else None
            yield index + domain.start if item is None else item, loop

    @contextlib.contextmanager
    def meeting(self, source: Node, item: Value) -> Iterator[None]:
        self.local(source.value, source.kind).set(item)
        if source.args[1] == ALWAYS:
            yield
        else:
            with self.when(self.truth(source.args[1])):
                yield

    @contextlib.contextmanager
    def each(self, domain: Domain) -> Iterator[tuple[Value, Loop]]:
        """The items that meet the source's condition."""
        with self.items(domain) as (item, loop), self.meeting(domain.source, item):
            yield item, loop

    def over_source(self, node: Node) -> Value:
        source, *measure = node.args
        if (
            node.op in ("count", "any")
            and source.args[1] == ALWAYS
            and source.args[0].op != "range"
        ):
            count = self.domain(source, None).length
            return count if node.op == "count" else count > 0
        domain = self.domain_of(node)
        if node.op == "any":
            is_found = self.slot(False)
            with self.each(domain) as (_, loop):
                is_found.set(True)
                loop.leave()
            return is_found.get()
        if node.op in ("count", "total"):
            total = self.slot(self.constant(0, type_of(node.kind)))
            with self.each(domain):
                if measure:
                    total.set(
                        maths.checked(self, "+", total.get(), self.value(measure[0], total.type))
                    )
                else:
                    total.add(1)
            return total.get()
        chosen, is_found = self.slot(self.constant(0, type_of(source.kind))), self.slot(False)
        if node.op == "pick":
            self._pick(domain, measure[0] if measure else None, chosen, is_found)
        else:
            record = self.slot(self.constant(0, type_of(measure[0].kind)))
            with self.each(domain) as (item, _):
                score = self.value(measure[0], record.type)
                self.keep_best(item, score, chosen, record, is_found, lowest=node.op == "least")
            if node.op != "best":
                return record.get()
        if source.kind.is_number:
            self.fail_if(~is_found.get(), Fault.NOTHING_TO_CHOOSE)
        return chosen.get()

    def keep_best(
        self,
        item: Value,
        score: Value,
        chosen: Place,
        record: Place,
        is_found: Place,
        *,
        lowest: bool = False,
    ) -> None:
        is_better = ~is_found.get() | (score < record.get() if lowest else score > record.get())
        for place, value in (chosen, item), (record, score):
            place.set(self.select(is_better, value, place.get()))
        is_found.set(True)

    def _pick(self, domain: Domain, weight: Node | None, chosen: Place, is_found: Place) -> None:
        zero = self.constant(0, type_of(weight.kind) if weight else "")
        total = self.slot(zero)

        def add_weight() -> Value:
            each = self.most(self.value(weight, zero.type), 0) if weight else self.constant(1)
            total.set(maths.checked(self, "+", total.get(), each))
            return each

        with self.each(domain):
            add_weight()
        with self.when(total.get() > 0):
            is_real = zero.type == REAL
            mark = maths.fraction(self) * total.get() if is_real else self.below(total.get())
            total.set(zero)
            with self.each(domain) as (item, loop), self.when(add_weight() > 0):
                chosen.set(item)
                is_found.set(True)
                loop.leave_if(total.get() > mark)
