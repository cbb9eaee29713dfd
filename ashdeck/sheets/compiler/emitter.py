"""Writes LLVM IR for formulas.

Dice make branches unpredictable, so a formula has none: both sides of a choice are computed and
one is selected. The `guard` says whether a part really runs. Under a false guard it draws no
random number and raises no fault, which is exactly what short-circuiting would do.
"""

from functools import cached_property
from typing import Any

from llvmlite import ir

from ashdeck.core.outcomes import Result
from ashdeck.machine.rng import GOLDEN_GAMMA
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Fault, Layout
from ashdeck.sheets.language.program import COMPARISONS, TRUTHS, Formula, Node, Program
from ashdeck.sheets.limits import LOWEST

Value = Any
BIT, INT, WIDE = ir.IntType(1), ir.IntType(64), ir.IntType(128)
YES, NO = BIT(1), BIT(0)


def constant(number: int) -> Value:
    return INT((int(number) - LOWEST) % 2**64 + LOWEST)


class Emitter:
    """Fills one function whose first two arguments are the state and the values."""

    def __init__(self, function: ir.Function, program: Program, traced: bool) -> None:
        self.function, self.program, self.traced = function, program, traced
        self.state, self.values = function.args[:2]
        self.code = ir.IRBuilder(function.append_basic_block())
        self.luck = self.slot(self.state, slots.RNG)
        """The random stream to draw from."""
        self.site = 0
        self._unpredictable = function.module.add_metadata([])

    def slot(self, array: Value, index: Value) -> Value:
        return self.code.gep(array, [INT(index) if isinstance(index, int) else index], True)

    def load(self, index: int) -> Value:
        return self.code.load(self.slot(self.state, index))

    def store(self, index: int, value: Value, guard: Value = YES) -> None:
        if guard is not YES:
            value = self.select(guard, value, self.load(index))
        self.code.store(value, self.slot(self.state, index))

    def value(self, index: Value) -> Value:
        return self.code.load(self.slot(self.values, index))

    def select(self, test: Value, yes: Value, no: Value) -> Value:
        chosen = self.code.select(test, yes, no)
        chosen.set_metadata("unpredictable", self._unpredictable)
        return chosen

    def both(self, guard: Value, test: Value) -> Value:
        return test if guard is YES else self.code.and_(test, guard)

    def compare(self, op: str, left: Value, right: Value) -> Value:
        return self.code.icmp_signed(op, left, INT(right) if isinstance(right, int) else right)

    def fail_if(self, test: Value, guard: Value, fault: Fault, detail: Value = None) -> None:
        if not self.traced:
            going_on = self.function.append_basic_block()
            self.code.cbranch(self.both(guard, test), self._failure, going_on).set_weights([1, 99])
            self.code.position_at_end(going_on)
            return
        with self.code.if_then(self.both(guard, test), likely=False):
            self.store(slots.FAULT, constant(fault))
            self.store(slots.FAULT_SITE, INT(self.site))
            if detail is not None:
                self.store(slots.FAULT_VALUE, detail)
            self.end(Result.ERROR)

    @cached_property
    def _failure(self) -> ir.Block:
        """One exit that wipes the state. Keeping it at every fault would triple compile time."""
        block = self.function.append_basic_block()
        with self.code.goto_block(block):
            wipe = self.function.module.declare_intrinsic("llvm.memset", [self.state.type, INT])
            size = INT(8 * Layout(self.program).size)
            self.code.call(wipe, [self.state, ir.IntType(8)(0), size, NO])
            self.end(Result.ERROR)
        return block

    def end(self, result: Result) -> None:
        self.store(slots.RESULT, constant(result))
        self.code.ret(INT(0))

    def mixed(self, value: Value) -> Value:
        """SplitMix64's output function, as in `machine.rng.mix64`."""
        code = self.code
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
            value = code.mul(code.xor(value, code.lshr(value, INT(shift))), constant(factor))
        return code.xor(value, code.lshr(value, INT(31)))

    def below(self, bound: Value, guard: Value) -> Value:
        """A draw from 0 to `bound` - 1, with no division. Each is within 2^-64 of its chance."""
        code = self.code
        earlier = code.load(self.luck)
        counter = code.add(earlier, constant(GOLDEN_GAMMA))
        code.store(counter if guard is YES else self.select(guard, counter, earlier), self.luck)
        product = code.mul(code.zext(self.mixed(counter), WIDE), code.zext(bound, WIDE))
        return code.trunc(code.lshr(product, WIDE(64)), INT)

    def holds(self, formula: Formula, guard: Value = YES) -> Value:
        self.site = formula.site
        return self._truth(formula.node, guard)

    def evaluate(self, formula: Formula, guard: Value = YES) -> Value:
        self.site = formula.site
        return self._number(formula.node, guard)

    def _truth(self, node: Node, guard: Value) -> Value:
        code = self.code
        if node.op not in TRUTHS:
            return self.compare("!=", self._number(node, guard), 0)
        if node.op == "truth":
            return YES if node.value else NO
        if node.op == "not":
            return code.not_(self._truth(node.args[0], guard))
        if node.op in ("and", "or"):
            undecided = YES
            for operand in node.args:
                test = self._truth(operand, self.both(guard, undecided))
                undecided = self.both(undecided, test if node.op == "and" else code.not_(test))
            return undecided if node.op == "and" else code.not_(undecided)
        left, right = (self._number(operand, guard) for operand in node.args)
        if node.op in COMPARISONS:
            return self.compare(node.op, left, right)
        self.fail_if(self.compare("<", right, 1), guard, Fault.NO_SIDES, right)
        return self.compare("<", self.below(right, guard), left)

    def _number(self, node: Node, guard: Value) -> Value:
        code = self.code
        if node.op in TRUTHS:
            return code.zext(self._truth(node, guard), INT)
        if node.op == "if":
            test = self._truth(node.args[0], guard)
            yes = self._number(node.args[1], self.both(guard, test))
            no = self._number(node.args[2], self.both(guard, code.not_(test)))
            return self.select(test, yes, no)
        operands = [self._number(operand, guard) for operand in node.args]
        match node.op, operands:
            case "number", _:
                return INT(node.value)
            case "param", _:
                return self.value(node.value)
            case "state", _:
                return self.load(slots.VARIABLES + node.value)
            case "turn", _:
                return self.load(slots.TURN_COUNT)
            case "lookup", [row]:
                return self._looked_up(node.value, row, guard)
            case "+" | "-" | "*", [left, right]:
                return self._checked(node.op, left, right, guard)
            case "/" | "%", [left, right]:
                return self._divided(node.op, left, right, guard)
            case "min" | "max", [best, *others]:
                for other in others:
                    is_better = self.compare("<" if node.op == "min" else ">", other, best)
                    best = self.select(is_better, other, best)
                return best
            case "abs", [value]:
                self.fail_if(self.compare("==", value, LOWEST), guard, Fault.OVERFLOW)
                return self.select(self.compare("<", value, 0), code.neg(value), value)
            case "roll", [sides]:
                self.fail_if(self.compare("<", sides, 1), guard, Fault.NO_SIDES, sides)
                return code.add(self.below(sides, guard), INT(1))
            case "between", [low, high]:
                self.fail_if(self.compare(">", low, high), guard, Fault.BACKWARDS, low)
                count = code.add(self._checked("-", high, low, guard), INT(1))
                return code.add(low, self.below(count, guard))
        raise AssertionError(f"The parser let {node.op} through.")

    def _checked(self, op: str, left: Value, right: Value, guard: Value) -> Value:
        name = {"+": "sadd", "-": "ssub", "*": "smul"}[op]
        pair = getattr(self.code, f"{name}_with_overflow")(left, right)
        self.fail_if(self.code.extract_value(pair, 1), guard, Fault.OVERFLOW)
        return self.code.extract_value(pair, 0)

    def _divided(self, op: str, left: Value, right: Value, guard: Value) -> Value:
        """Floor division and its remainder, as Python has them."""
        code = self.code
        by_zero = self.compare("==", right, 0)
        too_big = code.and_(self.compare("==", left, LOWEST), self.compare("==", right, -1))
        self.fail_if(by_zero, guard, Fault.DIVISION)
        if op == "/":
            self.fail_if(too_big, guard, Fault.OVERFLOW)
        # The processor would trap on either, even under a false guard.
        right = self.select(code.or_(by_zero, too_big), INT(1), right)
        rest = code.srem(left, right)
        signs_differ = self.compare("<", code.xor(rest, right), 0)
        rounds_down = code.and_(self.compare("!=", rest, 0), signs_differ)
        if op == "%":
            return code.add(rest, self.select(rounds_down, right, INT(0)))
        return code.sub(code.sdiv(left, right), code.zext(rounds_down, INT))

    def _looked_up(self, column: int, row: Value, guard: Value) -> Value:
        entry = self.program.params + 2 * column
        outside = self.code.icmp_unsigned(">=", row, self.value(entry + 1))
        self.fail_if(outside, guard, Fault.LOOKUP, row)
        return self.value(self.code.add(self.value(entry), self.select(outside, INT(0), row)))
