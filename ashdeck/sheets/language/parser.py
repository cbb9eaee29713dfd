"""A Pratt parser for formulas and effects. It knows no names: the checker gives them meaning.

No new word is reserved, so a sheet may call a variable `for`, `in` or `stop`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import BadCell
from ashdeck.sheets.language.slips import remedy_for_form
from ashdeck.sheets.language.tokens import Token, tokenise
from ashdeck.sheets.limits import MAX_BLOCK_DEPTH, MAX_DEPTH
from ashdeck.sheets.workbook.lookalikes import normalised

ASSIGNING = ("=", "+=", "-=", "*=", "/=", "//=", "%=")
_WHERE, _IF, _OR, _AND, _NOT, _COMPARE, _RANGE, _ADD, _MULTIPLY, _SIGN, _POWER = range(1, 12)
_COMPARISONS = ("=", "==", "!=", "<", "<=", ">", ">=")
_BINDING = dict.fromkeys((*_COMPARISONS, "in", "not"), _COMPARE) | {
    "where": _WHERE, "if": _IF, "or": _OR, "and": _AND, "..": _RANGE, "+": _ADD, "-": _ADD,
    "*": _MULTIPLY, "/": _MULTIPLY, "//": _MULTIPLY, "%": _MULTIPLY, "^": _POWER,
}  # fmt: skip
_SEPARATORS = (";", "\n")
_END = "end of cell"
_MOST_BRACKETS = 210


@dataclass(eq=False)
class Tree:
    """What was typed. `value` is a literal's value, a name, or an assignment's operator."""

    op: str
    args: tuple["Tree", ...] = ()
    value: Any = None
    text: str = field(default="", repr=False)
    depth: int = field(default=1, repr=False)

    def walk(self) -> Iterator["Tree"]:
        waiting = [self]
        while waiting:
            tree = waiting.pop()
            yield tree
            waiting += tree.args


def parse_formula(text: str, *, is_classic: bool = False) -> Tree:
    parser = _Parser(text, is_classic, "a formula")
    parser.tokens = [token for token in parser.tokens if token.kind != "\n"]
    tree = parser.expression()
    parser.take(";")
    parser.expect(_END)
    return tree


def parse_effect(text: str, *, is_classic: bool = False) -> Tree:
    return _Parser(text, is_classic, "an effect").statements(_END, 0)


class _Parser:
    def __init__(self, text: str, is_classic: bool, wanted: str) -> None:
        self.typed, self.text, self.wanted = text, normalised(text), wanted
        tokens = tokenise(self.text, is_classic=is_classic)
        self.tokens = [*tokens, *[Token(_END, None, len(self.text), len(self.text))] * 3]
        self.at = self.nesting = 0

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead].kind

    def word(self, ahead: int = 0) -> str:
        """As `peek`, but a name is given as itself, in lower case."""
        token = self.tokens[self.at + ahead]
        return token.value.lower() if token.kind == "name" else token.kind

    def take(self, word: str) -> bool:
        is_there = self.word() == word
        self.at += is_there
        return is_there

    def expect(self, kind: str) -> Any:
        if self.peek() != kind:
            raise self._unreadable()
        self.at += 1
        return self.tokens[self.at - 1].value

    def _unreadable(self) -> BadCell:
        rest = self.text[self.tokens[self.at].start :]
        place = f"before {shown(rest, 24)}" if rest else "at its end"
        return BadCell(
            f"{shown(self.typed)} is not {self.wanted}.",
            remedy_for_form(self.typed)
            or f"Look {place} for a missing operator, bracket, else or ; or a space in a name.",
        )

    def _tree(self, start: int, op: str, *args: Tree, value: Any = None) -> Tree:
        depth = 1 + max((arg.depth for arg in args), default=0)
        if depth > MAX_DEPTH:
            raise _too_deep()
        text = self.text[self.tokens[start].start : self.tokens[self.at - 1].end]
        return Tree(op, args, value, text, depth)

    def expression(self, above: int = 0) -> Tree:
        """As much as binds more tightly than `above`."""
        self.nesting += 1
        if self.nesting > _MOST_BRACKETS:
            raise _too_deep()
        start = self.at
        left = self._suffixed(start, self._operand())
        while (binding := _BINDING.get(op := self.word(), 0)) > above:
            if op == "not" and self.word(1) != "in":
                break
            left = self._joined(start, left, op, binding)
        self.nesting -= 1
        return left

    def _joined(self, start: int, left: Tree, op: str, binding: int) -> Tree:
        if op in ("and", "or", *_COMPARISONS):
            operands, ops = [left], []
            while self.peek() in (_COMPARISONS if op in _COMPARISONS else (op,)):
                ops.append("==" if self.peek() == "=" else self.peek())
                self.at += 1
                operands.append(self.expression(binding))
            if op in _COMPARISONS:
                return self._tree(start, "compare", *operands, value=tuple(ops))
            return self._tree(start, op, *operands)
        self.at += 1
        if op == "if":
            test = self.expression(_IF)
            self.expect("else")
            return self._tree(start, "if", test, left, self.expression(_WHERE))
        if op == "not":
            self.at += 1
            return self._tree(start, "not", self._tree(start, "in", left, self.expression(binding)))
        return self._tree(start, op, left, self.expression(_MULTIPLY if op == "^" else binding))

    def _operand(self) -> Tree:
        start, (kind, value, *_) = self.at, self.tokens[self.at]
        self.at += 1
        if kind in ("name", "if", "and", "or") and self.peek() == "(":
            return self._tree(start, "call", *self._arguments(), value=value or kind)
        if kind in ("name", "number", "decimal", "dice", "text"):
            return self._tree(start, kind, value=value)
        if kind in ("true", "false"):
            return self._tree(start, "truth", value=int(kind == "true"))
        if kind in ("-", "+"):
            return self._tree(start, "sign", self.expression(_SIGN), value=kind)
        if kind == "not":
            return self._tree(start, "not", self.expression(_NOT))
        if kind == "(":
            inner = self.expression()
            self.expect(")")
            return inner
        self.at -= 1
        raise self._unreadable()

    def _suffixed(self, start: int, tree: Tree) -> Tree:
        while self.peek() in (".", "["):
            if self.take("["):
                index = self.expression()
                self.expect("]")
                tree = self._tree(start, "index", tree, index)
                continue
            self.at += 1
            name = self.expect("name")
            if self.peek() == "(":
                tree = self._tree(start, "method", tree, *self._arguments(), value=name)
            else:
                tree = self._tree(start, "field", tree, value=name)
        return tree

    def _arguments(self) -> list[Tree]:
        self.expect("(")
        arguments = []
        while not self.take(")"):
            arguments.append(self.expression())
            if self.peek() != ")":
                self.expect(",")
        return arguments

    def statements(self, closing: str, depth: int) -> Tree:
        if depth > MAX_BLOCK_DEPTH:
            message = f"Braces are nested more than {MAX_BLOCK_DEPTH} deep."
            raise BadCell(message, "Move the inner part to an event.")
        statements = []
        while not self.take(closing):
            if self.peek() in _SEPARATORS:
                self.at += 1
                continue
            start = self.tokens[self.at].start
            statement = self._statement(depth)
            last = self.tokens[self.at - 1]
            statement.text = self.text[start : last.end]
            statements.append(statement)
            if last.kind != "}" and self.peek() not in (*_SEPARATORS, closing):
                raise self._unreadable()
        return Tree("block", tuple(statements))

    def _block(self, depth: int) -> Tree:
        self._skip_lines_before("{")
        self.expect("{")
        return self.statements("}", depth + 1)

    def _skip_lines_before(self, kind: str) -> None:
        ahead = 0
        while self.peek(ahead) in _SEPARATORS:
            ahead += 1
        if self.peek(ahead) == kind:
            self.at += ahead

    def _statement(self, depth: int) -> Tree:
        word, after = self.word(), self.peek(1)
        if word == "if":
            return self._branches(depth)
        if self.peek() == "name" and after not in (*ASSIGNING, ".", "["):
            if after in (*_SEPARATORS, "}", _END):
                return Tree("word", value=self.expect("name"))
            if word in ("for", "repeat", "while"):
                self.at += 1
                return Tree(word, (self.expression(), self._block(depth)))
            if after in ("name", "text"):
                return self._worded(self.expect("name"))
        target = self.expression(_COMPARE)
        if (op := self.peek()) in ASSIGNING:
            self.at += 1
            return Tree("assign", (target, self._assigned()), op)
        if target.op not in ("call", "method"):
            raise BadCell(
                f"{shown(self.typed)} is not an effect.",
                remedy_for_form(self.typed)
                or "Set a state variable, as in hp -= 3 or hp = 10, or write win, lose or draw.",
            )
        return target

    def _assigned(self) -> Tree:
        start, is_chained = self.at, self.peek(1) == "="
        value = self.expression()
        kinds = {token.kind for token in self.tokens[start : self.at]}
        if is_chained and not kinds & {"if", "and", "or"}:
            raise BadCell(
                f"{shown(self.typed)} sets two things at once.",
                "Separate the assignments with ; or, to compare, write ==.",
            )
        return value

    def _branches(self, depth: int) -> Tree:
        """Tests and their blocks in turn, and then perhaps the block of a last `else`."""
        parts: list[Tree] = []
        while self.take("if"):
            parts += self.expression(), self._block(depth)
            self._skip_lines_before("else")
            if not self.take("else"):
                return Tree("when", tuple(parts))
        return Tree("when", (*parts, self._block(depth)))

    def _worded(self, word: str) -> Tree:
        """`let`, `ask`, or an ending with its seat or its name."""
        if word.lower() == "let":
            name = self.expect("name")
            self.expect("=")
            return Tree("let", (self.expression(),), name)
        if word.lower() == "ask":
            names = [self.expect("name")]
            while self.take("or"):
                names.append(self.expect("name"))
            return Tree("ask", (self.expression(),) if self.take("for") else (), tuple(names))
        parts = [self.expression()]
        if self.peek() == "text":
            parts.append(self._operand())
        return Tree("word", tuple(parts), word)


def _too_deep() -> BadCell:
    return BadCell(
        f"This formula is nested too deeply; the limit is {MAX_DEPTH} levels.",
        "Name a part of it in the formulas sheet, or add many numbers with sum(a, b, c).",
    )
