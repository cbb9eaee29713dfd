"""What a name means in one cell, and the checks that every kind of formula shares."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import BadCell
from ashdeck.sheets.language import doubts
from ashdeck.sheets.language.inference import Inference, RoutineKey
from ashdeck.sheets.language.kinds import DECIMAL, NONE, TEXT, TRUTH, UNKNOWN, WHOLE, Kind
from ashdeck.sheets.language.names import Names
from ashdeck.sheets.language.parser import Tree
from ashdeck.sheets.language.program import Node

LIST, RANGE = Kind("list"), Kind("range")
_DOMAINS = ("list", "range", "rows")
"""Kinds that a source may run over, but that are no value."""


class Local(NamedTuple):
    index: int  # type: ignore[assignment]
    slot: Hashable
    may_widen: bool = True
    may_change: bool = True


def missing(*first: Node) -> Node:
    """In place of a part of none, or of what has no kind so far."""
    return Node("missing", tuple(n for n in first if n.kind.name not in _DOMAINS), kind=UNKNOWN)


class Scope(ABC):
    def __init__(
        self, names: Names, inference: Inference, key: Hashable, arguments: dict[str, Local]
    ) -> None:
        self.names, self.inference, self.key = names, inference, key
        self.locals = dict(arguments)
        self.items: list[Node] = []
        """Those of the sources without a name, whose fields stand bare."""
        self._next_local = 1 + max((local.index for local in arguments.values()), default=-1)
        self._formula: Hashable = None
        self._is_exact = False
        self._decimal_slot: Hashable = None

    @abstractmethod
    def node(self, tree: Tree) -> Node:
        """A value, or what a source runs over."""

    def value(self, tree: Tree) -> Node:
        node = self.node(tree)
        if node.kind.name in _DOMAINS:
            raise self.wrong(tree, node, "one value", "Choose one with [0], or write count(…).")
        return node

    def number(self, tree: Tree) -> Node:
        return self.as_number(tree, self.node(tree))

    def as_number(self, tree: Tree, node: Node) -> Node:
        if not (node.kind.is_number or node.kind == UNKNOWN):
            remedy = "Text is only compared, with = or <>. Check its cells, if it is a column."
            if node.kind != TEXT:
                remedy = "Write count(…) for a pile, or name a field of a thing, as in card.cost."
            raise self.wrong(tree, node, "a number", remedy)
        return node

    def whole(self, tree: Tree) -> Node:
        """A place, a count or a die's sides, which is a formula of its own."""
        with self.formula(tree):
            return self.as_whole(tree, self.node(tree))

    def as_whole(self, tree: Tree, node: Node) -> Node:
        if self.as_number(tree, node).kind == DECIMAL:
            origin = self.inference.origins.get(self._decimal_slot)
            cause = f" ({origin.sheet}!{origin.address} stores one in it)" if origin else ""
            raise BadCell(
                f"{shown(tree.text)} is a decimal{cause}, where a whole number is needed.",
                "Round it with floor, ceil or round.",
            )
        return node

    def test(self, tree: Tree) -> Node:
        node = self.node(tree)
        if not (node.kind.is_number or node.kind.is_thing or node.kind.is_open):
            remedy = "Compare it, or write any(…) for a pile."
            if node.kind == TEXT:
                remedy = 'Compare it, as in card.rare = "yes", or fill it with TRUE and FALSE.'
            raise self.wrong(tree, node, "a truth value", remedy)
        return node

    def wrong(self, tree: Tree, node: Node, wanted: str, remedy: str) -> BadCell:
        message = f"{shown(tree.text)} is {self.told(node.kind)}, where {wanted} is needed."
        return BadCell(message, remedy)

    def told(self, kind: Kind) -> str:
        if kind.is_thing and kind.table == self.names.seat_table:
            return "a seat"
        if kind.name in ("thing", "pile"):
            return f"a {kind.name} of {self.names.tables[kind.table].name}"
        words = {"text": "text", "none": "none", "rows": "a table", "list": "a list"}
        return (words | {"range": "a range"}).get(kind.name, "a number")

    def warn(self, fault: BadCell) -> None:
        now = self.inference.now
        now.findings.append(now.cell.warning(fault.message, fault.remedy))

    def doubt(self, faults: Iterable[BadCell]) -> None:
        for fault in faults:
            self.warn(fault)

    def score(self, tree: Tree) -> Node:
        """A number by which things or moves are ranked, or weighted."""
        node = self.number(tree)
        self.doubt(doubts.floored_score(tree, node))
        return node

    @contextlib.contextmanager
    def formula(self, tree: Tree) -> Iterator[None]:
        """Within it, one decimal makes every / exact."""
        outer = self._formula, self._is_exact
        self._formula, self._is_exact = ("formula", self.key, id(tree)), False
        self._decimal_slot = None
        yield
        self._formula, self._is_exact = outer

    @contextlib.contextmanager
    def exactly(self) -> Iterator[None]:
        outer, self._is_exact = self._is_exact, True
        yield
        self._is_exact = outer

    @property
    def divides_exactly(self) -> bool:
        return self._is_exact or self.inference.kind(self._formula) == DECIMAL

    def taking_part(self, node: Node) -> Node:
        if node.kind == DECIMAL:
            self.inference.widen(self._formula, DECIMAL)
        return node

    def stored(self, op: str, args: tuple[Node, ...], value: int, slot: Hashable) -> Node:
        kind = self.inference.kind(slot)
        self._decimal_slot = slot if kind == DECIMAL else self._decimal_slot
        return self.taking_part(Node(op, args, value, kind))

    def local(self, local: Local) -> Node:
        return self.stored("local", (), local.index, local.slot)

    def new_local(self, kind: Kind, let: Tree | None = None) -> Local:
        """Only one that a `let` makes may change."""
        index, self._next_local = self._next_local, self._next_local + 1
        slot = ("let", self.key, id(let)) if let else ("fixed", kind)
        self.inference.widen(slot, kind)
        return Local(index, slot, bool(let), bool(let))

    def skip_locals(self, count: int) -> None:
        """Keep the first numbers free for arguments that have no name here yet."""
        self._next_local = max(self._next_local, count)

    @contextlib.contextmanager
    def block(self) -> Iterator[None]:
        outer = dict(self.locals), list(self.items)
        yield
        self.locals, self.items = outer

    def call(self, sort: str, name: str, arguments: list[Node]) -> Node:
        """A routine is checked anew for each choice of its arguments' kinds."""
        kinds = []
        for position, argument in enumerate(arguments):
            kind, usual = WHOLE if argument.kind == TRUTH else argument.kind, (sort, name, position)
            if kind.is_thing:
                self.inference.widen(usual, kind)
            elif kind == NONE and self.inference.kind(usual).is_thing:
                kind = self.inference.kind(usual)
            kinds.append(kind)
        key = RoutineKey(sort, name, tuple(kinds))
        self.inference.now.called.append(key)
        op = "call" if sort in ("event", "formula") else "cell"
        index = self.inference.number("routines", key)
        return self.stored(op, tuple(arguments), index, (key, "returns"))
