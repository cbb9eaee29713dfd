"""Writes LLVM IR as text, with Python's operators and `with` blocks.

llvmlite's own builder is several times slower, and would take most of the time to compile.
"""

import contextlib
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

BIT, SHORT, INT, WIDE, REAL, POINTER = "i1", "i16", "i64", "i128", "double", "ptr"
ANSWER = "{i64, i1}"
"""What an inner function returns: a value, and whether to stop the game at once."""
_LIKELY, _UNLIKELY, _NO_NOTES, _ALIAS_ROOT = "!0", "!1", "!2", "!3"
_NOTES = (
    '!0 = !{!"branch_weights", i32 99, i32 1}\n!1 = !{!"branch_weights", i32 1, i32 99}\n'
    '!2 = !{}\n!3 = !{!"sheet"}\n'
)
_COMPARING = {"==": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}


def _operator(whole: str, real: str = "", *, is_swapped: bool = False) -> Callable[..., "Value"]:
    def method(self: "Value", other: Any) -> "Value":
        left, right = (self.like(other), self) if is_swapped else (self, self.like(other))
        op = real if self.type == REAL else whole
        return self.code.result(self.type, f"{op} {left}, {right.text}")

    return method


def _comparison(op: str) -> Callable[..., "Value"]:
    return lambda self, other: self.compared(op, other)


class Value:
    """Whole arithmetic wraps around, and >> shifts zeros in."""

    __slots__ = "code", "text", "type"

    def __init__(self, code: "Code", type: str, text: str) -> None:
        self.code, self.type, self.text = code, type, text

    def __str__(self) -> str:
        return f"{self.type} {self.text}"

    def __bool__(self) -> bool:
        raise TypeError("A value is known only when the game is played.")

    __add__ = __radd__ = _operator("add", "fadd")
    __mul__ = __rmul__ = _operator("mul", "fmul")
    __sub__, __rsub__ = _operator("sub", "fsub"), _operator("sub", "fsub", is_swapped=True)
    __truediv__, __rtruediv__ = _operator("sdiv", "fdiv"), _operator("", "fdiv", is_swapped=True)
    __mod__, __xor__ = _operator("srem"), _operator("xor")
    __and__, __or__ = _operator("and"), _operator("or")
    __lshift__, __rlshift__ = _operator("shl"), _operator("shl", is_swapped=True)
    __rshift__, signed_shift = _operator("lshr"), _operator("ashr")
    __lt__, __le__, __gt__, __ge__ = map(_comparison, ("<", "<=", ">", ">="))
    equals, differs = map(_comparison, ("==", "!="))

    def __invert__(self) -> "Value":
        return self ^ True

    def like(self, other: Any) -> "Value":
        return other if isinstance(other, Value) else self.code.constant(other, self.type)

    def compared(self, op: str, other: Any) -> "Value":
        test = _COMPARING[op]
        test = f"fcmp o{test[-2:]}" if self.type == REAL else f"icmp {test}"
        return self.code.result(BIT, f"{test} {self}, {self.like(other).text}")

    def is_outside(self, count: Any) -> "Value":
        """Of 0 to `count` - 1."""
        return self.code.result(BIT, f"icmp uge {self}, {self.like(count).text}")

    def cast(self, op: str, type: str) -> "Value":
        return self if type == self.type else self.code.result(type, f"{op} {self} to {type}")

    def bits(self, type: str = INT) -> "Value":
        """The same 64 bits as another type. A truth becomes 0 or 1."""
        return self.cast("zext" if self.type == BIT else "bitcast", type)

    def part(self, index: int) -> "Value":
        return self.code.result(BIT if index else INT, f"extractvalue {self}, {index}")


class Place(NamedTuple):
    """An address. Places with different tags never overlap, so LLVM keeps more in registers."""

    address: Value
    type: str = INT
    tag: str = ""

    def get(self) -> Value:
        code = self.address.code
        value = code.result(self.type, f"load {self.type}, {self.address}{code.notes(self.tag)}")
        return value.cast("zext", INT) if self.type == SHORT else value

    def set(self, value: Any) -> None:
        code = self.address.code
        value = value if isinstance(value, Value) else code.constant(value, self.type)
        value = value.cast("trunc", SHORT) if self.type == SHORT else value
        code.write(f"store {value}, {self.address}{code.notes(self.tag)}")

    def add(self, amount: Any) -> None:
        self.set(self.get() + amount)


class Loop(NamedTuple):
    code: "Code"
    after: str

    def leave(self) -> None:
        self.code.close(f"br label %{self.after}")

    def leave_if(self, test: Value) -> None:
        self.code.branch(test, self.after, going_on := self.code.label())
        self.code.open(going_on)


CONSTANT = "constant"
"""The tag of what never changes while games are played."""


class Tags:
    """The numbers of a module's tags."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def note(self, tag: str) -> str:
        if tag == CONSTANT:
            return f", !invariant.load {_NO_NOTES}"
        return f", !tbaa !{self._numbers.setdefault(tag, 4 + 2 * len(self._numbers))}"

    def __str__(self) -> str:
        return _NOTES + "".join(
            f'!{n} = !{{!{n + 1}, !{n + 1}, i64 0}}\n!{n + 1} = !{{!"{n}", {_ALIAS_ROOT}, i64 0}}\n'
            for n in self._numbers.values()
        )


class Code:
    """One function. After a jump or a return, what is written goes into a block that never runs."""

    def __init__(self, name: str, returns: str, takes: Sequence[str], tags: Tags) -> None:
        self.name, self.returns, self.tags = name, returns, tags
        self.arguments = [Value(self, type, f"%a{at}") for at, type in enumerate(takes)]
        self.calls: list[str] = []
        self.intrinsics: dict[str, None] = {}
        self.lines: list[str] = []
        self._slots: list[str] = []
        self._count, self._is_closed = 0, False

    def header(self) -> str:
        return f"{self.returns} @{self.name}({', '.join(map(str, self.arguments))})"

    def body(self) -> str:
        ending = () if self._is_closed else ("unreachable",)
        return "\n".join(("{", "entry:", *self._slots, *self.lines, *ending, "}"))

    def notes(self, tag: str) -> str:
        return self.tags.note(tag) if tag else ""

    def write(self, line: str) -> None:
        if self._is_closed:
            self.open(self.label())
        self.lines.append(line)

    def result(self, type: str, instruction: str) -> Value:
        self._count += 1
        name = f"%v{self._count}"
        self.write(f"{name} = {instruction}")
        return Value(self, type, name)

    def constant(self, number: Any, type: str = "") -> Value:
        type = type or (
            BIT if isinstance(number, bool) else REAL if isinstance(number, float) else INT
        )
        if type == REAL:
            return Value(self, REAL, f"0x{struct.pack('>d', number).hex()}")
        number = int(number)
        return Value(
            self, type, str(number - 2**64 if type == INT and number >> 63 == 1 else number)
        )

    def valued(self, given: Any) -> Value:
        return given if isinstance(given, Value) else self.constant(given)

    def slot(self, first: Any = None, type: str = INT, count: int = 1) -> Place:
        """A local variable, which takes the type of its first value."""
        type = type if first is None else self.valued(first).type
        self._count += 1
        self._slots.append(f"%v{self._count} = alloca {type}, i32 {count}")
        place = Place(Value(self, POINTER, f"%v{self._count}"), type)
        if first is not None:
            place.set(first)
        return place

    def offset(self, array: Value, index: Any, type: str = INT) -> Value:
        index = self.valued(index)
        return self.result(POINTER, f"getelementptr inbounds {type}, {array}, {index}")

    def select(self, test: Value, yes: Any, no: Any) -> Value:
        yes = no.like(yes) if isinstance(no, Value) else self.valued(yes)
        return self.result(
            yes.type, f"select {test}, {yes}, {yes.like(no)}, !unpredictable {_NO_NOTES}"
        )

    def least(self, first: Value, second: Any) -> Value:
        return self.select(first > second, second, first)

    def most(self, first: Value, second: Any) -> Value:
        return self.select(first < second, second, first)

    def call(self, name: str, returns: str, *arguments: Any, is_last: bool = False) -> Value:
        self.calls.append(name)
        given = ", ".join(str(self.valued(argument)) for argument in arguments)
        return self.result(returns, f"{'tail ' if is_last else ''}call {returns} @{name}({given})")

    def intrinsic(self, name: str, returns: str, *arguments: Value) -> Value:
        types = ", ".join(argument.type for argument in arguments)
        self.intrinsics[f"declare {returns} @llvm.{name}({types})"] = None
        call = f"call {returns} @llvm.{name}({', '.join(map(str, arguments))})"
        if returns == "void":
            self.write(call)
            return arguments[0]
        return self.result(returns, call)

    def clear(self, start: Value, words: Any) -> None:
        given = self.constant(0, "i8"), self.valued(words) * 8, self.constant(False)
        self.intrinsic("memset.p0.i64", "void", start, *given)

    def copy(self, to: Value, start: Value, words: int) -> None:
        given = self.constant(8 * words), self.constant(False)
        self.intrinsic("memcpy.p0.p0.i64", "void", to, start, *given)

    def label(self) -> str:
        self._count += 1
        return f"b{self._count}"

    def open(self, label: str) -> None:
        if not self._is_closed:
            self.lines.append(f"br label %{label}")
        self.lines.append(f"{label}:")
        self._is_closed = False

    def close(self, instruction: str) -> None:
        self.write(instruction)
        self._is_closed = True

    def jump(self, label: str) -> None:
        if not self._is_closed:
            self.close(f"br label %{label}")

    def branch(self, test: Value, yes: str, no: str, *, is_likely: bool | None = None) -> None:
        odds = "" if is_likely is None else f", !prof {_LIKELY if is_likely else _UNLIKELY}"
        self.close(f"br {test}, label %{yes}, label %{no}{odds}")

    @contextlib.contextmanager
    def when(self, test: Value, *, is_likely: bool | None = None) -> Iterator[None]:
        inside, after = self.label(), self.label()
        self.branch(test, inside, after, is_likely=is_likely)
        self.open(inside)
        yield
        self.open(after)

    @contextlib.contextmanager
    def once(self) -> Iterator[Loop]:
        """A block that can be left early."""
        loop = Loop(self, self.label())
        yield loop
        self.open(loop.after)

    @contextlib.contextmanager
    def loop(self) -> Iterator[Loop]:
        self.open(top := self.label())
        with self.once() as loop:
            yield loop
            self.jump(top)

    @contextlib.contextmanager
    def counting(self, count: Any) -> Iterator[tuple[Value, Loop]]:
        """From 0 to `count` - 1."""
        counter = self.slot(0)
        with self.loop() as loop:
            index = counter.get()
            loop.leave_if(index >= count)
            counter.set(self.result(INT, f"add nsw nuw {index}, 1"))
            yield index, loop

    def cases(self, value: Value, numbers: Sequence[int]) -> Iterator[int]:
        """Yields each number, while what is written runs only if `value` is that number."""
        labels, after = {number: self.label() for number in numbers}, self.label()
        table = " ".join(f"i64 {number}, label %{label}" for number, label in labels.items())
        self.close(f"switch {value}, label %{after} [{table}]")
        for number, label in labels.items():
            self.open(label)
            yield number
            self.jump(after)
        self.open(after)
