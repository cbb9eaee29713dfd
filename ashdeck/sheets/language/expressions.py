"""Checks a formula's tree, and gives its node: literals, arithmetic and comparisons."""

import itertools

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import BadCell, no_such
from ashdeck.sheets.language import doubts
from ashdeck.sheets.language.calls import ZERO, Calls, arithmetic
from ashdeck.sheets.language.kinds import DECIMAL, NONE, TEXT, TRUTH, UNKNOWN, joined, text_id
from ashdeck.sheets.language.parser import Tree
from ashdeck.sheets.language.program import ALWAYS, CALLS, Node
from ashdeck.sheets.language.scope import RANGE, missing
from ashdeck.sheets.language.slips import misread_remainder
from ashdeck.sheets.limits import MAX_FORMULA_LENGTH

Side = tuple[Tree, Node]


class Expressions(Calls):
    def node(self, tree: Tree) -> Node:
        op, args = tree.op, tree.args
        match op:
            case "name":
                return self.name(tree)
            case "number":
                return Node(op, value=tree.value)
            case "decimal":
                return self.taking_part(Node("number", (), tree.value, DECIMAL))
            case "truth":
                return Node(op, (), tree.value, TRUTH)
            case "text":
                self.inference.number("texts", tree.value)
                return Node(op, (), text_id(tree.value), TEXT)
            case "dice":
                return Node(op, value=tree.value)
            case "field":
                return self.field(tree)
            case "index":
                return self.index(tree)
            case "call":
                return self.function(tree)
            case "method":
                return self.code_cell(self.thing(args[0]), tree.value, args[1:], "values")
            case "sign":
                return arithmetic(tree.value, ZERO, self.number(args[0]))
            case "and" | "or" | "not":
                return Node(op, tuple(map(self.test, args)), kind=TRUTH)
            case "if":
                return self.either(*args)
            case "compare":
                return self._chain(tree)
            case "in":
                return self._membership(*args)
            case "..":
                return Node("range", tuple(map(self.whole, args)), kind=RANGE)
            case "^":
                return self.power(*args)
            case "where":
                remedy = "Put it in count(…), any(…), pick(…) or best(…), or after for."
                raise BadCell(f"{shown(tree.text)} is a source, and no value.", remedy)
        if op == "%" and f"{args[0].text}%" in tree.text:
            now = self.inference.now
            now.findings += misread_remainder(now.cell, f"{args[0].text}%")
        node = self.combined(op, self.number(args[0]), self.number(args[1]))
        self.doubt(doubts.floored_fraction(tree, node))
        return node

    def combined(self, op: str, left: Node, right: Node) -> Node:
        if op == "/" and self.divides_exactly:
            return Node("divide", (left, right), kind=DECIMAL)
        return arithmetic("/" if op == "//" else op, left, right)

    def _chain(self, tree: Tree) -> Node:
        sides = [(operand, self.value(operand)) for operand in tree.args]
        for _, node in sides[1:-1]:
            if node.is_random:
                raise BadCell(
                    "A random number stands between two comparisons.",
                    "Store it in a variable first, and compare that.",
                )
            # The middle is worked out twice, so chains within it would double at each level.
            if next(itertools.islice(node.walk(), MAX_FORMULA_LENGTH, None), None):
                raise BadCell("Comparisons are chained too deeply.", "Join them with and.")
        if any(part.op in CALLS for _, node in sides[1:-1] for part in node.walk()):
            return self._links(tree.value, sides)
        pairs = zip(tree.value, itertools.pairwise(sides), strict=True)
        links = [self._compared(op, *pair) for op, pair in pairs]
        return links[0] if len(links) == 1 else Node("and", tuple(links), kind=TRUTH)

    def _links(self, ops: tuple[str, ...], sides: list[Side]) -> Node:
        """Each side is worked out once, and when it is reached, since a named formula may draw."""
        held = [(tree, self.local(self.new_local(node.kind))) for tree, node in sides]
        holders = (
            Node("with", (node, ALWAYS), local.value, TRUTH)
            for (_, node), (_, local) in zip(sides, held, strict=True)
        )
        links = [next(holders)]
        for op, pair in zip(ops, itertools.pairwise(held), strict=True):
            links += next(holders), self._compared(op, *pair)
        return Node("and", tuple(links), kind=TRUTH)

    def _compared(self, op: str, left: Side, right: Side) -> Node:
        self.doubt(doubts.whole_beside_percentage(*left, right[0]))
        self.doubt(doubts.whole_beside_percentage(*right, left[0]))
        if op not in ("==", "!="):
            return Node(op, (self.as_number(*left), self.as_number(*right)), kind=TRUTH)
        for (_, node), (tree, other) in (left, right), (right, left):
            if node.kind.is_thing and other.kind == TEXT:
                return Node(op, self._name_beside(node, tree, other), kind=TRUTH)
            if tree.op == "text" and node.op in ("column", "lookup") and node.kind == TEXT:
                self._check_matches(tree.value, node.value)
        (_, first), (tree, second) = left, right
        if joined(first.kind, second.kind) is None:
            wanted = f"{self.told(first.kind)}, like {shown(left[0].text)},"
            remedy = "Compare like with like."
            if first.kind.table == self.names.seat_table and second.kind.is_number:
                remedy = "Compare its number, which counts from 0, as in player.seat = 0."
            elif first.kind == TEXT and tree.op == "number":
                remedy = f'Put it in quotes: "{tree.text}".'
            elif first.kind == TEXT and second.kind == NONE:
                remedy = 'An empty cell of text is "".'
            raise self.wrong(tree, second, wanted, remedy)
        if first.kind.is_thing and second.kind.is_thing:
            same = Node("same", (first, second), kind=TRUTH)
            return same if op == "==" else Node("not", (same,), kind=TRUTH)
        return Node(op, (first, second), kind=TRUTH)

    def _name_beside(self, thing: Node, tree: Tree, text: Node) -> tuple[Node, Node]:
        table = thing.kind.table
        if (column := self.names.tables[table].columns.get("name")) is None:
            raise BadCell("Seats have no names.", "Compare p.seat, or add a table called players.")
        if tree.op == "text" and tree.value:
            return Node("row_of", (thing,)), self.named_row(table, tree.value, must_exist=False)
        return Node("name", (thing,), column, TEXT), text

    def _check_matches(self, text: str, column: int) -> None:
        if text not in (held := self.names.texts[column]):
            path = ".".join(self.names.columns[column][:2])
            fault = no_such(f"cell of {path} that holds", text, sorted(held - {""}), "Correct it.")
            self.warn(BadCell(f"{fault.message} So this never matches.", fault.remedy))

    def _membership(self, wanted: Tree, within: Tree) -> Node:
        value = self.value(wanted)
        local = self.new_local(value.kind)
        held = value if wanted.op == "text" else self.local(local)
        with self.block():
            source = self.source(within)
            if source.op == "missing" or value.kind == UNKNOWN:
                return missing(value)
            domain, item = source.args[0], Node("local", (), source.value, source.kind)
            if domain.op == "range" and within.op == "..":
                self.as_number(wanted, value)
                ends = (domain.args[0], held), (held, domain.args[1])
                test = Node("and", tuple(Node("<=", pair, kind=TRUTH) for pair in ends), kind=TRUTH)
            else:
                is_it = self._compared("==", (within, item), (wanted, held))
                is_it = Node("and", (source.args[1], is_it), kind=TRUTH)
                test = Node("any", (source._replace(args=(domain, is_it)),), kind=TRUTH)
        return Node("with", (value, test), local.index, TRUTH)
