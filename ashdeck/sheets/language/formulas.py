"""Parses conditions and effects with Python's `ast`, and keeps only what is on the whitelist.

Every name is swapped for a placeholder first, so `def` or `class` may name a variable.
"""

import ast
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ashdeck.core.errors import shown
from ashdeck.core.outcomes import Result
from ashdeck.sheets.findings import BadCell, no_such
from ashdeck.sheets.language.program import Node
from ashdeck.sheets.language.slips import remedy_for_form, remedy_for_name
from ashdeck.sheets.language.tokens import is_name, tokenise
from ashdeck.sheets.limits import HIGHEST, MAX_DEPTH, MAX_FORMULA_LENGTH

ENDINGS = {"win": Result.WIN, "lose": Result.LOSS, "draw": Result.DRAW}
_ENDING_WORDS = ENDINGS | {"loss": Result.LOSS}
_ENDING_WORDS |= {"胜利": Result.WIN, "失败": Result.LOSS, "平局": Result.DRAW}
_TURN_WORDS = ("turn", "回合")
_ASSIGNING = ("=", "+=", "-=", "*=", "/=", "%=")
_OPERATORS: dict[type, str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%", ast.And: "and",
    ast.Or: "or", ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">",
    ast.GtE: ">=",
}  # fmt: skip
_MANY = MAX_FORMULA_LENGTH
_FUNCTIONS = {
    "min": (2, _MANY, "min(a, b)"),
    "max": (2, _MANY, "max(a, b)"),
    "abs": (1, 1, "abs(x)"),
    "roll": (1, 1, "roll(sides)"),
    "between": (2, 2, "between(low, high)"),
    "chance": (2, 2, "chance(k, n), for k times in n"),
    "if": (3, 3, "IF(condition, then, otherwise)"),
    "and": (2, _MANY, "AND(a, b)"),
    "or": (2, _MANY, "OR(a, b)"),
}


@dataclass(frozen=True)
class Names:
    """What a formula may refer to. A name's position is its index."""

    params: Sequence[str] = ()
    state: Sequence[str] = ()
    columns: Sequence[tuple[str, str]] = ()
    """(table, column)"""


class ParsedEffect(NamedTuple):
    assignments: tuple[tuple[int, Node], ...]
    ending: Result | None
    has_dead_end: bool
    """True if statements follow the ending."""


def parse_expression(text: str, names: Names) -> Node:
    tokens = [token for token in tokenise(text) if token != "\n"]
    return _Parser(text, names).parse(tokens[:-1] if tokens[-1:] == [";"] else tokens)


def parse_effect(text: str, names: Names) -> ParsedEffect:
    assignments, ending, has_dead_end = [], None, False
    for tokens in _statements(tokenise(text)):
        has_dead_end = ending is not None
        if len(tokens) == 1 and tokens[0].lower() in _ENDING_WORDS:
            ending = ending or _ENDING_WORDS[tokens[0].lower()]
            continue
        assignment = _assignment(tokens, text, names)
        if ending is None:
            assignments.append(assignment)
    return ParsedEffect(tuple(assignments), ending, has_dead_end)


def _statements(tokens: list[str]) -> list[list[str]]:
    """A line break separates statements too, unless a bracket is open."""
    statements: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token in "([") - (token in ")]")
        if token == ";" or (token == "\n" and depth <= 0):
            statements.append([])
        elif token != "\n":
            statements[-1].append(token)
    return [statement for statement in statements if statement]


def _assignment(tokens: list[str], text: str, names: Names) -> tuple[int, Node]:
    target, operator, *rest = [*tokens, ""] if len(tokens) == 1 else tokens
    if not operator:
        raise no_such("ending", target, ENDINGS, "Write an assignment such as hp -= 1, or end.")
    if not is_name(target) or operator not in _ASSIGNING:
        raise BadCell(
            f"{shown(text)} is not an effect.",
            remedy_for_form(text)
            or "Set a state variable, as in hp -= 3 or hp = 10, or write win, lose or draw.",
        )
    if target == "turn" or target in names.params:
        raise BadCell(
            f"{shown(target)} cannot be changed by a rule.",
            "Add a state variable that starts at its value, and change that.",
        )
    if target not in names.state:
        raise no_such("state variable", target, names.state, "Add it to the state sheet.")
    if rest[1:2] == ["="] and not {"if", "and", "or"} & set(rest):
        raise BadCell(
            f"{shown(' '.join(tokens))} sets two things at once.",
            "Separate the assignments with ; or, to compare, write ==.",
        )
    variable = names.state.index(target)
    node = _Parser(text, names).parse(rest)
    if operator != "=":
        node = Node(operator[0], (Node("state", value=variable), node))
    return variable, node


class _Parser:
    def __init__(self, text: str, names: Names) -> None:
        self.text, self.names = text, names
        self.words: dict[str, str] = {}
        self.terms = 0

    def parse(self, tokens: list[str]) -> Node:
        source = []
        for index, token in enumerate(tokens):
            before = tokens[index - 1] if index else "("
            ends_operand = is_name(before) or before.isdigit() or before in (")", "]")
            ends_operand |= before in ("true", "false")
            is_call = token in _FUNCTIONS and tokens[index + 1 : index + 2] == ["("]
            if is_name(token) or (is_call and not ends_operand):
                self.words[f"n{index}"] = token
                source.append(f"n{index}")
            else:
                source.append({"=": "==", "true": "True", "false": "False"}.get(token, token))
        try:
            tree = ast.parse(" ".join(source), mode="eval")
        except (SyntaxError, RecursionError, MemoryError):
            depths = itertools.accumulate((t in "([") - (t in ")]") for t in tokens)
            raise (
                _too_deep() if max(depths, default=0) > MAX_DEPTH else self._unreadable()
            ) from None
        return self._node(tree.body, 1)

    def _unreadable(self) -> BadCell:
        return BadCell(
            f"{shown(self.text)} is not a formula.",
            remedy_for_form(self.text)
            or "Look for a missing operator, bracket, else or ; and for a space in a name.",
        )

    def _node(self, tree: ast.expr, depth: int) -> Node:
        self.terms += 1
        # A chain of comparisons repeats its middle, so nested chains could double at each level.
        if depth > MAX_DEPTH or self.terms > 2 * MAX_FORMULA_LENGTH:
            raise _too_deep()

        def nodes(*trees: ast.expr) -> tuple[Node, ...]:
            return tuple(self._node(child, depth + 1) for child in trees)

        match tree:
            case ast.Constant(value=bool(truth)):
                return Node("truth", value=int(truth))
            case ast.Constant(value=int(number)):
                if number > HIGHEST:
                    raise BadCell(f"{shown(number)} is too large.", f"Use at most {HIGHEST:,}.")
                return Node("number", value=number)
            case ast.Name(id=placeholder):
                return self._variable(self.words[placeholder])
            case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
                return Node(_OPERATORS[type(operator)], nodes(left, right))
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
                op = "-" if isinstance(sign, ast.USub) else "+"
                return Node(op, (Node("number"), *nodes(operand)))
            case ast.UnaryOp(ast.Not(), operand):
                return Node("not", nodes(operand))
            case ast.BoolOp(joiner, values):
                return Node(_OPERATORS[type(joiner)], nodes(*values))
            case ast.IfExp(test, body, orelse):
                return Node("if", nodes(test, body, orelse))
            case ast.Compare(left, operators, others):
                pairs = zip(operators, itertools.pairwise([left, *others]), strict=True)
                links = [Node(_OPERATORS[type(op)], nodes(*pair)) for op, pair in pairs]
                if any(link.args[0].is_random for link in links[1:]):
                    raise BadCell(
                        "A random number stands between two comparisons.",
                        "Store it in a state variable first, and compare that.",
                    )
                return links[0] if len(links) == 1 else Node("and", tuple(links))
            case ast.Call(ast.Name(id=placeholder), arguments, []):
                return _call(self.words[placeholder], nodes(*arguments))
            case ast.Subscript(ast.Attribute(ast.Name(id=table), column), row):
                index = self._column(self.words[table], self.words[column])
                return Node("lookup", nodes(row), index)
            case ast.Attribute() | ast.Subscript():
                raise BadCell(
                    f"{shown(self.text)} has an incomplete look-up.",
                    "Write it as table.column[row], where the first row is 0.",
                )
        raise self._unreadable()

    def _variable(self, name: str) -> Node:
        state, params = self.names.state, self.names.params
        if name in state:
            return Node("state", value=state.index(name))
        if name in params:
            return Node("param", value=params.index(name))
        if name in _TURN_WORDS:
            return Node("turn")
        is_miscased = name.lower() in (known.lower() for known in (*state, *params))
        if not is_miscased and (remedy := remedy_for_name(name, is_call=False)):
            raise BadCell(f"There is no variable {shown(name)}.", remedy)
        raise no_such("variable", name, [*state, *params, "turn"], "Add it to params or state.")

    def _column(self, table: str, column: str) -> int:
        columns = self.names.columns
        if (table, column) in columns:
            return columns.index((table, column))
        if known := [name for owner, name in columns if owner == table]:
            raise no_such(f"column of numbers in {table} called", column, known, "Add it.")
        tables = dict.fromkeys(owner for owner, _ in columns)
        raise no_such("look-up table", table, tables, "Add a sheet of numbers with that name.")


def _call(name: str, arguments: tuple[Node, ...]) -> Node:
    if remedy := remedy_for_name(name, is_call=True):
        raise BadCell(f"There is no function {shown(name)}.", remedy)
    if name.lower() not in _FUNCTIONS:
        raise no_such("function", name, _FUNCTIONS, "Use another.")
    fewest, most, usage = _FUNCTIONS[name.lower()]
    if not fewest <= len(arguments) <= most:
        raise BadCell(f"{name} has the wrong number of values.", f"Write {usage}.")
    return Node(name.lower(), arguments)


def _too_deep() -> BadCell:
    return BadCell(
        f"This formula is nested too deeply; the limit is {MAX_DEPTH} levels.",
        "Keep a part of it in a state variable.",
    )
