"""Writes the LLVM module of a program: the five steps of a game, and a loop that plays a batch.

Every function takes the record and the values first. A step returns FAILED, 0 while the game goes
on, or a `Result`; `choose` returns FAILED or an action.
"""

from llvmlite import ir

from ashdeck.core.outcomes import Result
from ashdeck.sheets.compiler import buffers as record
from ashdeck.sheets.compiler.buffers import Fault, Layout
from ashdeck.sheets.compiler.emitter import FAILED, INT, YES, Emitter, Value, constant
from ashdeck.sheets.language.program import START, TURN, Program, Rule

BOT_STREAM_OFFSET = 2**32
"""Added to the seed for the bot's stream. It is above every seed."""
_BRANCH_ABOVE_TERMS = 24
"""A longer effect is cheaper to jump over than to compute and discard."""
_ARRAY = INT.as_pointer()


def module_text(program: Program, *, traced: bool) -> str:
    """A traced module counts the rules that fire, and its steps can be called one at a time."""
    return str(_Module(program, traced).module)


class _Module:
    def __init__(self, program: Program, traced: bool) -> None:
        self.program, self.traced, self.layout = program, traced, Layout(program)
        self.module = ir.Module()
        self._begin()
        self._open()
        self._choose()
        self._act()
        self._audit()
        self._play()

    def _function(self, name: str, *extra: ir.Type, stream: int = record.RNG) -> Emitter:
        kind = ir.FunctionType(INT, [_ARRAY, _ARRAY, *extra])
        function = ir.Function(self.module, kind, f"rules_{name}")
        function.attributes.add("nounwind")
        for argument in function.args:
            if argument.type != INT:
                argument.add_attribute("noalias")
        if name != "play":
            function.attributes.add("noinline" if self.traced else "alwaysinline")
            function.linkage = "" if self.traced else "internal"
        return Emitter(function, self.program, stream)

    def _begin(self) -> None:
        """begin(seed): set the state up, and run the start rows."""
        out = self._function("begin", INT)
        seed = out.function.args[2]
        for slot in range(record.FAULT, self.layout.size):
            out.store(slot, INT(0))
        out.store(record.RNG, out.mixed(seed))
        out.store(record.BOT_RNG, out.mixed(out.code.add(seed, INT(BOT_STREAM_OFFSET))))
        for index, formula in enumerate(self.program.initial):
            out.store(record.STATE + index, out.evaluate(formula))
        self._rules(out, START)
        out.code.ret(INT(0))

    def _open(self) -> None:
        """open(): time out, or begin the next turn and mark its legal actions."""
        out = self._function("open")
        turn = out.load(record.TURN_COUNT)
        with out.code.if_then(out.compare(">=", turn, out.value(self.program.params - 1)), False):
            out.code.ret(constant(Result.TIMEOUT))
        out.store(record.TURN_COUNT, out.code.add(turn, INT(1)))
        stuck = YES
        for action in range(self.program.actions):
            is_legal = out.holds(self.program.legality(action))
            out.store(self.layout.legal + action, out.code.zext(is_legal, INT))
            stuck = out.both(stuck, out.code.not_(is_legal))
        if self.program.actions:
            out.site = self.program.legality(0).site
            out.fail_if(stuck, YES, Fault.NO_ACTION)
        out.code.ret(INT(0))

    def _choose(self) -> None:
        """choose(bot): the action that a bot takes. Any index but a sheet's bot is `random`."""
        out = self._function("choose", INT, stream=record.BOT_RNG)
        code = out.code
        legal = [out.load(self.layout.legal + action) for action in range(self.program.actions)]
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

    def _act(self) -> None:
        """act(action): run the action's rows, then the turn rows."""
        out = self._function("act", INT)
        for action in range(self.program.actions):
            with out.code.if_then(out.compare("==", out.function.args[2], action)):
                self._rules(out, action)
        self._rules(out, TURN)
        out.code.ret(INT(0))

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
            out.store(record.STATE + variable, out.evaluate(formula, guard), guard)
        if rule.ending:
            out.code.ret(constant(rule.ending))

    def _audit(self) -> None:
        """audit(): check the invariants."""
        out = self._function("audit")
        for index, formula in enumerate(self.program.invariants):
            is_broken = out.code.not_(out.holds(formula))
            out.store(self.layout.broken + index, out.code.zext(is_broken, INT))
            out.fail_if(is_broken, YES, Fault.INVARIANT)
        out.code.ret(INT(0))

    def _play(self) -> None:
        """play(bot, games, seeds, results, columns): how many games ended before one failed.

        A column holds one slot of every game's final record, from TURN_COUNT on.
        """
        out = self._function("play", INT, INT, _ARRAY, ir.IntType(8).as_pointer(), _ARRAY)
        code, function = out.code, out.function
        bot, games, seeds, results, columns = function.args[2:]
        if not self.traced:  # a record that nobody else sees lives in registers
            out.record = out.slot(code.bitcast(code.alloca(INT, self.layout.size), _ARRAY), 0)
        counter, status = code.alloca(INT), code.alloca(INT)
        code.store(INT(0), counter)
        next_game, begin, audit, turn, act, finish, stop = (
            function.append_basic_block() for _ in range(7)
        )
        code.branch(next_game)

        def step(name: str, *arguments: Value) -> Value:
            callee = self.module.get_global(f"rules_{name}")
            answer = code.call(callee, [out.record, out.values, *arguments])
            with code.if_then(out.compare("==", answer, FAILED), likely=False):
                code.branch(stop)
            return answer

        code.position_at_end(next_game)
        game = code.load(counter)
        code.cbranch(out.compare("<", game, games), begin, stop)

        code.position_at_end(begin)
        code.store(step("begin", code.load(out.slot(seeds, game))), status)
        code.branch(audit)

        code.position_at_end(audit)
        step("audit")
        code.cbranch(out.compare("==", code.load(status), 0), turn, finish)

        code.position_at_end(turn)
        code.store(step("open"), status)
        code.cbranch(out.compare("==", code.load(status), 0), act, finish)

        code.position_at_end(act)
        code.store(step("act", step("choose", bot) if self.program.actions else INT(0)), status)
        code.branch(audit)

        code.position_at_end(finish)
        code.store(code.trunc(code.load(status), ir.IntType(8)), out.slot(results, game))
        place = game
        for slot in range(
            record.TURN_COUNT, self.layout.legal if self.traced else self.layout.fired
        ):
            code.store(out.load(slot), out.slot(columns, place))
            place = code.add(place, games)
        code.store(code.add(game, INT(1)), counter)
        code.branch(next_game)

        code.position_at_end(stop)
        code.ret(game)
