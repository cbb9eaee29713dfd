"""Writes the LLVM module of a program: the functions that `machine.native` asks for.

A fault ends the game with ERROR, and a traced kernel leaves its cause in the state. A bot's memory
is one number, its random stream.
"""

from llvmlite import ir

from ashdeck.core.outcomes import Result
from ashdeck.machine.driver import PLAYING
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Fault, Layout
from ashdeck.sheets.compiler.emitter import INT, NO, YES, Emitter, Value
from ashdeck.sheets.language.program import START, TURN, Program, Rule

BOT_STREAM_OFFSET = 2**32
"""Added to the seed for the bot's stream. It is above every seed."""
_BRANCH_ABOVE_TERMS = 24
"""A longer effect is cheaper to jump over than to compute and discard."""
_ARRAY = INT.as_pointer()


def module_text(program: Program, *, traced: bool) -> str:
    """A traced module notes what each step did, and ignores an illegal action."""
    return str(_Module(program, traced).module)


class _Module:
    def __init__(self, program: Program, traced: bool) -> None:
        self.program, self.traced, self.layout = program, traced, Layout(program)
        self.module = ir.Module()
        self._settle()
        self._reset()
        self._step()
        self._legal()
        self._measure()
        self._choose()
        self._streams()
        self._standing()

    def _function(self, name: str, *extra: ir.Type) -> Emitter:
        kind = ir.FunctionType(INT, [_ARRAY, _ARRAY, *extra])
        function = ir.Function(self.module, kind, f"game_{name}")
        function.attributes.add("nounwind")
        function.attributes.add("noinline" if self.traced else "alwaysinline")
        for argument in function.args:
            if argument.type != INT:
                argument.add_attribute("noalias")
        return Emitter(function, self.program, self.traced)

    def _call(self, out: Emitter, name: str, *arguments: Value) -> None:
        out.code.call(self.module.get_global(f"game_{name}"), [out.state, out.values, *arguments])

    def _return_if(self, out: Emitter, test: Value) -> None:
        with out.code.if_then(test):
            out.code.ret(INT(0))

    def _settle(self) -> None:
        """Check the invariants; then time out, or begin the next turn and mark what is legal."""
        out = self._function("settle")
        self._return_if(out, out.compare("==", out.load(slots.RESULT), Result.ERROR.value))
        for index, formula in enumerate(self.program.invariants):
            is_broken = out.code.not_(out.holds(formula))
            out.store(self.layout.broken + index, out.code.zext(is_broken, INT))
            out.fail_if(is_broken, YES, Fault.INVARIANT)
        self._return_if(out, out.compare("!=", out.load(slots.RESULT), PLAYING))
        turn = out.load(slots.TURN_COUNT)
        with out.code.if_then(out.compare(">=", turn, out.value(self.program.params - 1)), False):
            out.end(Result.TIMEOUT)
        out.store(slots.TURN_COUNT, out.code.add(turn, INT(1)))
        stuck = YES
        for action in range(self.program.actions):
            is_legal = out.holds(self.program.legality(action))
            out.store(self.layout.legal + action, out.code.zext(is_legal, INT))
            stuck = out.both(stuck, out.code.not_(is_legal))
        if self.program.actions:
            out.site = self.program.legality(0).site
            out.fail_if(stuck, YES, Fault.NO_ACTION)
        out.code.ret(INT(0))

    def _reset(self) -> None:
        out = self._function("begin", INT)
        for slot in range(slots.RESULT, self.layout.before):
            out.store(slot, INT(0))
        out.store(slots.RNG, out.mixed(out.function.args[2]))
        for index, formula in enumerate(self.program.initial):
            out.store(slots.VARIABLES + index, out.evaluate(formula))
        self._rules(out, START)
        out.code.ret(INT(0))

        out = self._function("reset", INT)
        self._call(out, "begin", out.function.args[2])
        self._call(out, "settle")
        out.code.ret(INT(0))

    def _step(self) -> None:
        """Run the action's rows, then the turn rows."""
        out = self._function("act", INT)
        for action in range(self.program.actions):
            with out.code.if_then(out.compare("==", out.function.args[2], action)):
                self._rules(out, action)
        self._rules(out, TURN)
        out.code.ret(INT(0))

        out = self._function("step", INT)
        action = out.function.args[2]
        self._return_if(out, out.compare("!=", out.load(slots.RESULT), PLAYING))
        if self.traced:
            self._note_step(out, action)
        self._call(out, "act", action)
        self._call(out, "settle")
        out.code.ret(INT(0))

    def _note_step(self, out: Emitter, action: Value) -> None:
        code, layout = out.code, self.layout
        if self.program.actions:
            self._return_if(out, code.icmp_unsigned(">=", action, INT(self.program.actions)))
            flag = code.load(out.slot(out.slot(out.state, layout.legal), action))
            self._return_if(out, out.compare("==", flag, 0))
        out.store(slots.PLAYED, out.load(slots.TURN_COUNT))
        out.store(slots.ACTION, action)
        copy = self.module.declare_intrinsic("llvm.memcpy", [_ARRAY, _ARRAY, INT])
        ends = out.slot(out.state, layout.before), out.slot(out.state, slots.VARIABLES)
        code.call(copy, [*ends, INT(8 * (layout.size - layout.before)), NO])

    def _legal(self) -> None:
        """A sheet with no choices has the one action 0."""
        out = self._function("legal", _ARRAY)
        flags, count = self._flags(out) or [INT(1)], INT(0)
        for action, flag in enumerate(flags):
            out.code.store(INT(action), out.slot(out.function.args[2], count))
            count = out.code.add(count, flag)
        out.code.ret(count)

    def _flags(self, out: Emitter) -> list[Value]:
        return [out.load(self.layout.legal + action) for action in range(self.program.actions)]

    def _measure(self) -> None:
        """The variables and the turns; then, if traced and given the rows, each rule's firings."""
        out = self._function("measure", _ARRAY, INT, INT, INT)
        table, rows, columns, place = out.function.args[2:]
        metrics = [*range(slots.VARIABLES, self.layout.fired), slots.TURN_COUNT]
        firings = range(self.layout.fired, self.layout.legal) if self.traced else ()
        for row, slot in enumerate([*metrics, *firings]):
            if row == len(metrics):
                self._return_if(out, out.compare("<", rows, row + len(firings)))
            out.code.store(out.load(slot), out.slot(table, place))
            place = out.code.add(place, columns)
        out.code.ret(INT(0))

    def _choose(self) -> None:
        """Any style but a sheet's own bot is `random`."""
        out = self._function("choose", INT, _ARRAY)
        code, out.luck, legal = out.code, out.function.args[3], self._flags(out)
        if not legal:
            code.ret(INT(0))
            return
        for index, lines in enumerate(self.program.bots):
            with code.if_then(out.compare("==", out.function.args[2], index)):
                for action, condition in lines:
                    is_legal = out.compare("!=", legal[action], 0)
                    with code.if_then(out.both(is_legal, out.holds(condition, is_legal))):
                        code.ret(INT(action))
                out.fail_if(YES, YES, Fault.NO_CHOICE)
        counts = [INT(0)]
        for flag in legal:
            counts.append(code.add(counts[-1], flag))
        pick, chosen = out.below(counts[-1], YES), INT(0)
        for count in counts[1:]:
            chosen = code.add(chosen, code.zext(out.compare("<=", count, pick), INT))
        code.ret(chosen)

    def _streams(self) -> None:
        """Both write the first slot of their buffer. A sheet hides nothing but its luck."""
        out = self._function("reset_memory", INT)
        out.store(0, out.mixed(out.code.add(out.function.args[2], INT(BOT_STREAM_OFFSET))))
        out.code.ret(INT(0))

        out = self._function("resample", INT, INT)
        out.store(slots.RNG, out.mixed(out.mixed(out.function.args[3])))
        out.code.ret(INT(0))

    def _standing(self) -> None:
        out = self._function("result")
        out.code.ret(out.load(slots.RESULT))
        self._function("seat").code.ret(INT(0))

    def _rules(self, out: Emitter, trigger: int) -> None:
        for position, (index, rule) in enumerate(self.program.triggered(trigger)):
            is_settled = trigger >= 0 and position == 0  # `open` has tested it
            fires = YES if is_settled else out.holds(rule.condition)
            terms = sum(1 for _, formula in rule.assignments for _ in formula.node.walk())
            if rule.ending or (terms > _BRANCH_ABOVE_TERMS and fires is not YES):
                with out.code.if_then(fires):
                    self._effect(out, index, rule, YES)
            else:
                self._effect(out, index, rule, fires)

    def _effect(self, out: Emitter, index: int, rule: Rule, guard: Value) -> None:
        if self.traced:
            slot = self.layout.fired + index
            out.store(slot, out.code.add(out.load(slot), INT(1)), guard)
        for variable, formula in rule.assignments:
            out.store(slots.VARIABLES + variable, out.evaluate(formula, guard), guard)
        if rule.ending:
            out.end(rule.ending)
