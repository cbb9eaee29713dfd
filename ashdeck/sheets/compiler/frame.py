"""One compiled function's view of the game: its buffers, its luck, its faults and its calls."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from ashdeck.core.outcomes import Result
from ashdeck.machine.driver import PLAYING
from ashdeck.machine.rng import GOLDEN_GAMMA
from ashdeck.sheets.compiler import buffers as slots
from ashdeck.sheets.compiler.buffers import Entry, Fault, Layout
from ashdeck.sheets.compiler.costs import Costs
from ashdeck.sheets.compiler.llvm_text import (
    ANSWER,
    CONSTANT,
    INT,
    POINTER,
    REAL,
    SHORT,
    WIDE,
    Code,
    Place,
    Tags,
    Value,
)
from ashdeck.sheets.language.kinds import NO_TABLE
from ashdeck.sheets.language.program import Program
from ashdeck.sheets.language.secrecy import Secrecy

Guard = Value | None
"""Whether what is being written really runs. None if it always does."""
_REGISTER_TERMS = 4_000
"""Up to here a classic sheet is one function, which plays fastest but compiles slowly if long."""
_FAULT_BITS = 8


class Module:
    """The functions of one program. Each is written when something first calls it."""

    def __init__(
        self, program: Program, *, traced: bool, stepped: bool, frame: "type[Frame]"
    ) -> None:
        self.program, self.traced, self.stepped, self._frame = program, traced, stepped, frame
        self.layout, self.costs, self.tags = Layout(program, traced=stepped), Costs(program), Tags()
        terms = sum(map(len, program.nodes.values()))
        self.is_in_registers = program.is_classic and not stepped and terms <= _REGISTER_TERMS
        hides = stepped and any(pile.seen != "all" for pile in program.piles)
        self.secrecy = Secrecy(program) if hides else None
        self.functions: dict[str, Code] = {}
        self._waiting: deque[Callable[[], None]] = deque()

    def define(
        self, name: str, returns: str, takes: Sequence[str], fill: Callable[..., Any]
    ) -> None:
        if name not in self.functions:
            frame = self.functions[name] = self._frame(self, name, returns, takes)
            self._waiting.append(lambda: frame.finish(fill(frame, *frame.own)))

    def complete(self) -> None:
        while self._waiting:
            self._waiting.popleft()()


class Frame(Code):
    """An inner function takes the state, the values, `run`, the depth of events, and its own.

    `run` has the luck and the steps left: it is the state, or a bot's memory. An entry takes
    what `machine.native` says, and has no `run` until it chooses one.
    """

    def __init__(self, module: Module, name: str, returns: str, takes: Sequence[str]) -> None:
        super().__init__(name, returns, takes, module.tags)
        self.module, self.program, self.layout = module, module.program, module.layout
        self.traced = module.traced
        self.state, self.values, *rest = self.arguments
        if returns != ANSWER:
            rest = [self.state, self.constant(0), *rest]
        self.run, self.depth, self.own = rest[0], rest[1], rest[2:]
        self.site: int | None = None
        """None in a shared helper, which leaves it to its caller to say where a fault arose."""
        self.owner: Any = 0
        """The thing whose cell is running."""
        self.routine: int | None = None
        self._exits: dict[str, str] = {}

    def finish(self, value: Any) -> None:
        self.give(0 if value is None else value)
        for kind, label in self._exits.items():
            self.open(label)
            if kind == "failed":
                if self.module.is_in_registers:
                    # To keep every variable alive at every fault would triple the time to compile.
                    self.clear(self.state, self.layout.size)
                self.at(slots.RESULT).set(Result.ERROR.value)
            self.give(0, stops=True)

    def give(self, value: Any, *, stops: bool = False) -> None:
        value = self.valued(value).bits()
        if self.returns == ANSWER:
            value = self.result(
                ANSWER, f"insertvalue {ANSWER} {{i64 0, i1 {int(stops)}}}, {value}, 0"
            )
        self.close(f"ret {value}")

    def give_if(self, test: Value, value: Any = 0) -> None:
        with self.when(test):
            self.give(value)

    def _exit_if(self, kind: str, test: Value) -> None:
        label, going_on = self._exits.setdefault(kind, self.label()), self.label()
        self.branch(test, label, going_on, is_likely=False)
        self.open(going_on)

    def fail_if(self, test: Any, fault: Any, detail: Any = 0, guard: Guard = None) -> None:
        test = self.valued(test) if guard is None else guard & test
        if not self.traced:
            self._exit_if("failed", test)
            return
        with self.when(test, is_likely=False):
            if not isinstance(fault, Value) and self.site is None:
                self.give(self.valued(detail) << _FAULT_BITS | fault, stops=True)
                return
            self.invoke(_note_fault, fault, self.site, self.valued(detail).bits(), self.owner)
            self.give(0, stops=True)

    def invoke(
        self, fill: Callable[..., Any], *given: Any, at: Sequence[int] = (), **more: Any
    ) -> Value:
        """Call the function that `fill(frame, *at, *arguments)` writes, and return its answer."""
        name = "_".join((fill.__name__.lstrip("_"), *(str(int(n)).replace("-", "m") for n in at)))
        arguments = [self.valued(argument) for argument in given]
        takes = POINTER, POINTER, POINTER, INT, *(argument.type for argument in arguments)
        self.module.define(name, ANSWER, takes, lambda frame, *own: fill(frame, *at, *own))
        context = self.state, self.values, more.pop("run", self.run), more.pop("depth", self.depth)
        return self.call(name, ANSWER, *context, *arguments, **more)

    def perform(self, fill: Callable[..., Any], *given: Any, **how: Any) -> Value:
        """Call a part of the game, and stop if that has ended it."""
        answer = self.invoke(fill, *given, **how)
        if self.module.is_in_registers:  # LLVM follows a jump through the result, not the answer
            self._exit_if("stopped", self.at(slots.RESULT).get().differs(PLAYING))
        else:
            self._exit_if("stopped", answer.part(1))
        return answer.part(0)

    def helper(self, fill: Callable[..., Any], *given: Any, **how: Any) -> Value:
        """Call a shared helper, whose fault becomes this site's."""
        return self.passed_on(self.invoke(fill, *given, **how))

    def passed_on(self, answer: Value) -> Value:
        if self.site is None or not self.traced:
            with self.when(answer.part(1), is_likely=False):
                self.give(answer.part(0), stops=True)
            return answer.part(0)
        value = answer.part(0)
        self.fail_if(answer.part(1), value & 2**_FAULT_BITS - 1, value.signed_shift(_FAULT_BITS))
        return value

    def at(self, slot: Any, type: str = INT, tag: str = "state") -> Place:
        return Place(self.offset(self.state, slot), type, tag)

    def given(self, index: Any, type: str = INT) -> Value:
        """One of the spec's values."""
        return Place(self.offset(self.values, index), type, CONSTANT).get()

    def scratch(self, index: Any, type: str = INT) -> Place:
        return self.at(self.layout.scratch + index, type, "scratch")

    def running(self, slot: int) -> Place:
        return Place(self.offset(self.run, slot), INT, "run")

    def link(self, record: Any, part: int) -> Place:
        start = self.offset(self.state, self.layout.arena + record * self.layout.record_words)
        return Place(self.offset(start, part, SHORT), SHORT, f"link {part}")

    def word(self, record: Any, word: int, type: str = INT) -> Place:
        start = self.offset(self.state, self.layout.arena + record * self.layout.record_words)
        return Place(self.offset(start, word), type, f"field {word}")

    def variable(self, index: int, owner: Any = None, place: Any = 0) -> Place:
        variable, start = self.program.variables[index], self.layout.variables[index]
        type = REAL if variable.kind.is_real else INT
        if variable.owner == NO_TABLE and not variable.length:
            return self.at(start, type)
        if variable.owner == self.program.seat_table:
            start += (owner - self.layout.first_seat) * max(variable.length, 1)
        elif variable.owner != NO_TABLE:
            return self.word(owner, start, type)
        return self.at(start + place, type, f"variable {index}")

    def cell(self, column: int, row: Any) -> Value:
        type = REAL if self.program.columns[column].is_real else INT
        return self.given(self.given(len(self.program.params) + 2 * column) + row, type)

    def column_length(self, column: int | None) -> Value:
        return self.given(len(self.program.params) + 2 * (column or 0) + 1)

    def first_row(self, table: int) -> Value:
        """The record of its first row; for one beyond the last table, the first after all rows."""
        return self.given(self.layout.row_starts + table) + self.layout.first_row

    def charge(self, steps: Any) -> None:
        if not self.program.is_classic:
            left = self.running(slots.STEPS_LEFT).get() - steps
            self.running(slots.STEPS_LEFT).set(left)
            self.fail_if(left < 0, Fault.ENDLESS)

    def log(self, entry: Entry, *numbers: Any) -> None:
        if self.traced:
            given = [self.valued(number).bits() for number in numbers]
            self.invoke(_log, entry.value, *given, *[0] * (slots.LOG_WORDS - 2 - len(given)))

    def mixed(self, value: Value) -> Value:
        """SplitMix64's output function, as in `machine.rng.mix64`."""
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
            value = (value ^ (value >> shift)) * factor
        return value ^ (value >> 31)

    def below(self, bound: Any, guard: Guard = None) -> Value:
        """The one way to draw: from 0 to `bound` - 1, each within 2^-64 of its chance."""
        luck = self.running(slots.RNG)
        earlier = luck.get()
        counter = earlier + GOLDEN_GAMMA
        luck.set(counter if guard is None else self.select(guard, counter, earlier))
        product = self.mixed(counter).cast("zext", WIDE) * self.valued(bound).cast("zext", WIDE)
        return (product >> 64).cast("trunc", INT)


def _note_fault(out: Frame, *facts: Value) -> None:
    for slot, fact in enumerate(facts, slots.FAULT):
        out.at(slot).set(fact)
    out.at(slots.RESULT).set(Result.ERROR.value)


def _log(out: Frame, entry: Value, *numbers: Value) -> None:
    count = out.at(slots.LOGGED).get()
    out.at(slots.LOGGED).set(count + 1)
    with out.when(count < slots.LOG_ENTRIES):
        start = count * slots.LOG_WORDS + out.layout.log
        for word, number in enumerate((entry, out.depth, *numbers)):
            out.at(start + word, INT, "log").set(number)
