"""Finds the place of a board that a move's numbers stand for, so that a player can tap it.

It reads how the action's rules index a list: `board[square]`, `board[row * 8 + column]`, or
`board[height * 7 + column]`, where only the column is the move's.
"""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ashdeck.core.spec import Spec
from ashdeck.sheets.boards import board_of
from ashdeck.sheets.language.program import Node
from ashdeck.sheets.language.rulebook import Rulebook

_ONE, _UNKNOWN = -1, -2
_DEEPEST_CALL, _MOST_NODES = 4, 5000

Sum = dict[int, int]
"""The factor of each argument, by its position; of `_ONE`; and of whatever is `_UNKNOWN`."""


class _Use(NamedTuple):
    variable: int
    place: Sum
    is_written: bool


def cells_of(book: Rulebook, spec: Spec, action: int) -> list[dict[str, Any]]:
    """Each names a list, and the factors of the neighbouring arguments that make up a place in it.
    No two share an argument. Boards come before lists, and what is set before what is read."""
    arguments = book.program.actions[action].arguments
    scope = {at: {at: 1} for at, kind in enumerate(arguments) if kind.is_number}
    if not scope:
        return []
    reader = _Reader(book, spec)
    roots = [part.node for rule in book.program.triggered(action) for part in rule[2:]]
    uses = [use for root in roots for use in reader.uses(root, dict(scope), 0)]
    widths = {v: (b.width if (b := board_of(book, v)) else 0) for v in {u.variable for u in uses}}
    uses.sort(key=lambda u: (not widths[u.variable], not u.is_written, abs(u.place.get(_ONE, 0))))
    found: dict[int, dict[str, Any]] = {}
    for variable, place, _ in uses:
        own, step = sorted(at for at in place if at >= 0), place.get(_UNKNOWN, 0)
        is_column = bool(step and widths[variable] and step % widths[variable] == 0)
        if not own or own[-1] - own[0] >= len(own) or found.keys() & own:
            continue
        if not step or (is_column and [place[at] for at in own] == [1]):
            cell = {"variable": variable, "first": own[0], "factors": [place[at] for at in own]}
            found |= dict.fromkeys(
                own, cell | {"offset": place.get(_ONE, 0), "isColumn": is_column}
            )
    return [cell for at, cell in sorted(found.items()) if cell["first"] == at]


class _Reader:
    def __init__(self, book: Rulebook, spec: Spec) -> None:
        self.program, self.params, self.left = book.program, book.param_values(spec), _MOST_NODES

    def uses(self, node: Node, scope: dict[int, Sum], depth: int) -> Iterator[_Use]:
        """Of the lists that all share, and of the acting seat's own."""
        self.left -= 1
        if self.left < 0:
            return
        if node.op == "with":
            scope[node.value] = self.sum(node.args[0], scope, depth)
        elif node.op == "source":
            scope.pop(node.value, None)
        item = node.args[0] if node.op == "set" else node
        if item.op == "item" and all(seat.op == "player" for seat in item.args[1:]):
            yield _Use(item.value, self.sum(item.args[0], scope, depth), item is not node)
        for inner in node.args:
            yield from self.uses(inner, scope, depth)
        if node.op == "set" and item.op == "local":
            scope[item.value] = self.sum(node.args[1], scope, depth)
        elif node.op == "call" and depth < _DEEPEST_CALL:
            given = self._given(node, scope, depth)
            for formula in self.program.routines[node.value].all_formulas():
                yield from self.uses(formula.node, dict(given), depth + 1)

    def sum(self, node: Node, scope: Mapping[int, Sum], depth: int) -> Sum:
        self.left -= 1
        number = self.params[node.value] if node.op == "param" else node.value
        if node.op in ("number", "param") and isinstance(number, int):
            return {_ONE: number}
        if node.op == "local" and node.value in scope:
            return scope[node.value]
        if node.op == "call" and depth < _DEEPEST_CALL and self.left > 0:
            for formula in self.program.routines[node.value].formulas:
                return self.sum(formula.node, self._given(node, scope, depth), depth + 1)
        if node.op not in ("+", "-", "*") or len(node.args) != 2:
            return {_UNKNOWN: 1}
        left, right = (self.sum(side, scope, depth) for side in node.args)
        if node.op == "*":
            factor, other = (left, right) if set(left) == {_ONE} else (right, left)
            is_scaling = set(factor) == {_ONE}
            return {k: n * factor[_ONE] for k, n in other.items()} if is_scaling else {_UNKNOWN: 1}
        sign = 1 if node.op == "+" else -1
        found = {k: left.get(k, 0) + sign * right.get(k, 0) for k in left | right}
        found[_UNKNOWN] = math.gcd(left.get(_UNKNOWN, 0), right.get(_UNKNOWN, 0))
        return {key: factor for key, factor in found.items() if factor or key == _ONE}

    def _given(self, call: Node, scope: Mapping[int, Sum], depth: int) -> dict[int, Sum]:
        return {at: self.sum(given, scope, depth + 1) for at, given in enumerate(call.args)}
