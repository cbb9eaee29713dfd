"""Writes LLVM IR for formulas.

Dice make branches unpredictable, so a short formula of whole numbers has none: both sides of a
choice are computed and one is selected. The `guard` says whether a part really runs. Under a false
guard it draws no random number and raises no fault, which is exactly what short-circuiting would
do. Anything else branches, and is never under a guard.
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler import maths, piles
from ashdeck.sheets.compiler.buffers import NO_ROW, NO_THING, PILE, ROW, Fault
from ashdeck.sheets.compiler.frame import Frame, Guard, Module
from ashdeck.sheets.compiler.llvm_text import BIT, INT, REAL, Place, Value
from ashdeck.sheets.language.kinds import Kind
from ashdeck.sheets.language.program import COMPARISONS, Formula, Node

_FLAT = {"number", "truth", "text", "none", "param", "state", "local", "turn", "lookup", "if"}
_FLAT |= {"+", "-", "*", "/", "%", "min", "max", "abs", "roll", "between", "chance", "set", "block"}
_FLAT |= {"and", "or", "not", *COMPARISONS}
_UNROLLED_DICE = 5
_FUNCTIONS: dict[str, Any] = {"exp": maths.exp, "ln": maths.ln, "log10": maths.log10}
_FUNCTIONS |= {"^": maths.power}


def type_of(kind: Kind) -> str:
    return REAL if kind.is_real else INT


def both(guard: Guard, test: Value) -> Value:
    return test if guard is None else test & guard


class Emitter(Frame):
    def __init__(self, module: Module, name: str, returns: str, takes: Sequence[str]) -> None:
        super().__init__(module, name, returns, takes)
        self._locals: dict[tuple[int, str], Place] = {}
        self.assigned: Place | None = None
        """What the statement at hand sets."""

    @abstractmethod
    def compound(self, node: Node) -> Value:
        """A loop over a source, a call, or an effect that gives a thing."""

    def local(self, index: int, kind: Kind) -> Place:
        key = index, type_of(kind)
        if key not in self._locals:
            self._locals[key] = self.slot(type=key[1])
        return self._locals[key]

    def is_flat(self, *nodes: Node) -> bool:
        parts = (part for node in nodes for part in node.walk())
        return not self.traced and all(n.op in _FLAT and not n.kind.is_real for n in parts)

    def holds(self, formula: Formula, guard: Guard = None) -> Value:
        self.site = formula.site
        return self.truth(formula.node, guard)

    def evaluate(self, formula: Formula, type: str = INT) -> Value:
        self.site = formula.site
        return self.value(formula.node, type)

    def truth(self, node: Node, guard: Guard = None) -> Value:
        value = self._raw(node, guard)
        return value if value.type == BIT else value.differs(0)

    def value(self, node: Node, type: str = INT, guard: Guard = None) -> Value:
        value = self._raw(node, guard)
        value = value.bits() if value.type == BIT else value
        return maths.real(value) if type == REAL else maths.whole(self, value)

    def thing(self, node: Node) -> Value:
        """One that must be there."""
        thing = self.value(node)
        if node.op not in ("player", "other"):
            self.fail_if(thing.equals(NO_THING), Fault.NONE)
        return thing

    def place(self, node: Node) -> tuple[Place, Value | None, Value | None]:
        """Where a variable lies, with its owner and its place in a list."""
        if node.op == "local":
            return self.local(node.value, node.kind), None, None
        owners = node.args[node.op == "item" :]
        owner, index = self.thing(owners[0]) if owners else None, None
        if node.op == "item":
            index = self.value(node.args[0])
            length = self.program.variables[node.value].length
            self.fail_if(index.is_outside(length), Fault.OUTSIDE_LIST, index)
        return self.variable(node.value, owner, 0 if index is None else index), owner, index

    def _raw(self, node: Node, guard: Guard) -> Value:
        op, args, type = node.op, node.args, type_of(node.kind)
        match op:
            case "number" | "text" | "none":
                return self.constant(node.value, type)
            case "truth":
                return self.constant(bool(node.value))
            case "param":
                return self.given(node.value, type)
            case "state" | "local" | "field" | "item":
                return self.place(node)[0].get()
            case "old":
                assert self.assigned
                return self.assigned.get()
            case "turn":
                return self.at(slots.TURN_COUNT).get()
            case "not":
                return ~self.truth(args[0], guard)
            case "and" | "or":
                return self._joined(node, guard)
            case "if":
                return self._either(node, guard)
            case "with":
                held = self.local(node.value, args[0].kind)
                held.set(self.value(args[0], held.type))
                return self._raw(args[1], guard)
            case "lookup":
                row = self.value(args[0], INT, guard)
                if args[0].op == "find":
                    self.fail_if(row.equals(NO_ROW), Fault.NO_SUCH_ROW, args[0].value)
                is_outside = row.is_outside(self.column_length(node.value))
                self.fail_if(is_outside, Fault.LOOKUP, row, guard)
                return self.cell(node.value, self.select(is_outside, 0, row))
            case "missing":
                self.fail_if(True, Fault.NONE)
                return self.constant(0)
        if op in COMPARISONS:
            type = REAL if any(operand.kind.is_real for operand in args) else INT
            left, right = (self.value(operand, type, guard) for operand in args)
            return left.compared(op, right)
        found = self._arithmetic(node, type, guard)
        found = self._luck(node, guard) if found is None else found
        found = self._of_things(node) if found is None else found
        return self.compound(node) if found is None else found

    def _joined(self, node: Node, guard: Guard) -> Value:
        is_and = node.op == "and"
        if self.is_flat(*node.args[1:]):
            undecided = None
            for operand in node.args:
                test = self.truth(operand, guard if undecided is None else both(guard, undecided))
                undecided = both(undecided, test if is_and else ~test)
            assert undecided is not None
            return undecided if is_and else ~undecided
        answer = self.slot(not is_and)
        with self.once() as decided:
            for operand in node.args[:-1]:
                decided.leave_if(~self.truth(operand) if is_and else self.truth(operand))
            answer.set(self.truth(node.args[-1]))
        return answer.get()

    def _either(self, node: Node, guard: Guard) -> Value:
        test, type = self.truth(node.args[0], guard), type_of(node.kind)
        if self.is_flat(*node.args[1:]):
            yes = self.value(node.args[1], type, both(guard, test))
            return self.select(test, yes, self.value(node.args[2], type, both(guard, ~test)))
        answer = self.slot(type=type)
        with self.once() as decided:
            with self.when(test):
                answer.set(self.value(node.args[1], type))
                decided.leave()
            answer.set(self.value(node.args[2], type))
        return answer.get()

    def _arithmetic(self, node: Node, type: str, guard: Guard) -> Value | None:
        op = node.op
        if op in ("+", "-", "*", "sum", "/", "%", "min", "max"):
            total = self.value(node.args[0], type, guard)
            for operand in node.args[1:]:
                other = self.value(operand, type, guard)
                if op in ("min", "max"):
                    total = (self.least if op == "min" else self.most)(total, other)
                elif op in ("/", "%"):
                    total = maths.divided(self, op, total, other, guard)
                else:
                    total = maths.checked(self, "+" if op == "sum" else op, total, other, guard)
            return total
        if op == "abs":
            return maths.size(self, self.value(node.args[0], type, guard), guard)
        operands = (self.value(operand, REAL) for operand in node.args)
        if op in ("floor", "ceil", "round", "roundup", "rounddown"):
            return maths.rounded(self, op, *operands)
        if op in _FUNCTIONS:
            return self.helper(_FUNCTIONS[op], *operands).bits(REAL)
        if op == "divide":
            return maths.quotient(self, *operands)
        return maths.root(self, *operands) if op == "sqrt" else None

    def _luck(self, node: Node, guard: Guard) -> Value | None:
        if node.op in ("roll", "chance"):
            *times, sides = (self.value(operand, INT, guard) for operand in node.args)
            self.fail_if(sides < 1, Fault.NO_SIDES, sides, guard)
            return self.below(sides, guard) < times[0] if times else self.below(sides, guard) + 1
        if node.op == "between":
            low, high = (self.value(operand, INT, guard) for operand in node.args)
            self.fail_if(low > high, Fault.BACKWARDS, low, guard)
            return low + self.below(maths.checked(self, "-", high, low, guard) + 1, guard)
        if node.op == "dice":
            count, sides = node.value
            total = self.slot(count)
            if count <= _UNROLLED_DICE:
                return sum((self.below(sides) for _ in range(count)), total.get())
            with self.counting(count):
                total.add(self.below(sides))
            return total.get()
        if node.op not in ("likely", "uniform", "normal"):
            return None
        first, *rest = (self.value(operand, REAL) for operand in node.args)
        if node.op == "likely":
            return maths.fraction(self) < first
        if node.op == "uniform":
            return maths.finite(self, first + (rest[0] - first) * maths.fraction(self))
        return maths.finite(self, first + rest[0] * self.helper(maths.bell).bits(REAL))

    def _of_things(self, node: Node) -> Value | None:
        args, layout = node.args, self.layout
        match node.op:
            case "player":
                return self.at(slots.PLAYER).get()
            case "other":
                return self.helper(piles.next_seat, self.at(slots.PLAYER).get())
            case "seat":
                return self.thing(args[0]) - layout.first_seat
            case "pile":
                first = self.constant(layout.piles[node.value])
                return self.thing(args[0]) - layout.first_seat + first if args else first
            case "column":
                return self.cell(node.value, self.link(self.thing(args[0]), ROW).get())
            case "row_of":
                return self.link(self.value(args[0]), ROW).get()
            case "name":
                row = self.link(self.value(args[0]), ROW).get()
                is_none = row.equals(NO_ROW)
                return self.select(is_none, 0, self.cell(node.value, self.select(is_none, 0, row)))
            case "named":
                return self.given(layout.named_rows + node.value)
            case "find":
                return self.helper(piles.row_named, self.value(args[0]), at=[node.value])
            case "row":
                row = self.checked_row(node.value, args[0])
                return self.select(row.equals(NO_ROW), NO_THING, self.first_row(node.value) + row)
            case "at":
                pile = self.value(args[0])
                if args[1] != Node("number"):
                    return self.helper(piles.thing_at, pile, self.value(args[1]))
                top = self.link(pile, slots.NEXT).get()
                return self.select(top.equals(pile), NO_THING, top)
            case "place":
                return self.helper(piles.place_of, self.value(args[0]))
            case "same":
                return self._same(self.value(args[0]), self.value(args[1]), args[0].kind.table)
        return None

    def checked_row(self, table: int, node: Node) -> Value:
        """A row of the table, or NO_ROW for none and for empty text."""
        row = self.value(node)
        if node.op not in ("row_of", "find"):
            is_outside = row.is_outside(self.column_length(self.program.tables[table].names))
            self.fail_if(
                is_outside,
                Fault.NO_SUCH_ROW if node.op == "named" else Fault.LOOKUP,
                table if node.op == "named" else row,
            )
        return row

    def _same(self, first: Value, second: Value, table: int) -> Value:
        """A row equals each of its copies."""
        if table not in self.program.tables_read_as_rows:
            return first.equals(second)
        (pile, row), (other_pile, other_row) = (
            (self.link(thing, PILE).get(), self.link(thing, ROW).get()) for thing in (first, second)
        )
        is_either_a_row = pile.equals(NO_THING) | other_pile.equals(NO_THING)
        return first.equals(second) | (is_either_a_row & row.equals(other_row))
