"""Checks calls of the functions that give a value, and the sources that some run over."""

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import BadCell, no_such
from ashdeck.sheets.language import doubts
from ashdeck.sheets.language.kinds import (
    DECIMAL,
    ROUNDED,
    TRUTH,
    UNKNOWN,
    WHOLE,
    Kind,
    joined,
    thing_of,
    widest,
)
from ashdeck.sheets.language.operators import FUNCTIONS, MOVING, Form
from ashdeck.sheets.language.parser import Tree
from ashdeck.sheets.language.places import Places
from ashdeck.sheets.language.program import ALWAYS, Node
from ashdeck.sheets.language.scope import LIST, RANGE, Local, missing
from ashdeck.sheets.language.slips import remedy_for_name

ITEM = "it"
ZERO = Node("number")
_OVER_A_SOURCE = {"sum": "total", "min": "least", "max": "most"}
_ROUNDING = ("floor", "ceil", "round", "roundup", "rounddown")


def arithmetic(op: str, *operands: Node) -> Node:
    return Node(op, operands, kind=widest(*(operand.kind for operand in operands)))


class Calls(Places):
    def function(self, tree: Tree) -> Node:
        name = tree.value
        if name in self.names.formulas:
            return self.named_formula(name, tree.args)
        if item := self.item_with_code(name):
            return self.code_cell(item, name, tree.args, "values")
        form = self.form(tree, "function", list(self.names.formulas))
        if form.group == MOVING:
            remedy = "Write it as an effect of its own. To keep the thing, write let c = deal(…)."
            raise BadCell(f"{name} changes the game, so it cannot be part of a formula.", remedy)
        if form.is_exact or (form.name == "chance" and len(tree.args) == 1):
            with self.exactly():
                operands = [self.number(argument) for argument in tree.args]
            if form.name in _ROUNDING:
                return self._rounded(form.name, *operands)
            if form.name == "chance":
                self.doubt(doubts.whole_chance(tree.args[0], operands[0]))
                return Node("likely", tuple(operands), kind=TRUTH)
            return self.taking_part(Node(form.name, tuple(operands), kind=DECIMAL))
        return self._plain_function(form, tree.args)

    def item_with_code(self, name: str) -> Node | None:
        things = (item for item in reversed(self.items) if item.kind.is_thing)
        return next((it for it in things if name in self.names.tables[it.kind.table].code), None)

    def form(self, call: Tree, wanted: str, own: list[str]) -> Form:
        name = call.value
        if not (form := FUNCTIONS.get(name.lower())):
            if name in self.names.events:
                remedy = "Run it as an effect of its own, or name a formula in the formulas sheet."
                raise BadCell(f"{name} is an event, which gives no value.", remedy)
            if remedy := remedy_for_name(name, is_call=True) or "":
                raise BadCell(f"There is no function {shown(name)}.", remedy)
            remedy = "Use another." if wanted == "function" else f"Add a rule for on:{name}."
            known = [n for n, f in FUNCTIONS.items() if (f.group == MOVING) == (wanted == "event")]
            raise no_such(wanted, name, [*own, *known], remedy)
        if not form.fewest <= len(call.args) <= form.most:
            raise _miscounted(form)
        return form

    def _plain_function(self, form: Form, given: tuple[Tree, ...]) -> Node:
        match form.name:
            case "min" | "max" | "sum":
                return self._extreme_or_total(form, given)
            case "count" | "any" | "best" | "pick":
                return self._over_source(form.name, *given)
            case "and" | "or":
                return Node(form.name, tuple(map(self.test, given)), kind=TRUTH)
            case "if":
                return self.either(*given)
            case "roll" | "between" | "chance":
                kind = TRUTH if form.name == "chance" else WHOLE
                return Node(form.name, self._luck_operands(form, given), kind=kind)
            case "place":
                return Node("place", (self.thing(given[0]),))
            case "power":
                return self.power(*given)
        operands = [self.number(argument) for argument in given]
        if form.name == "clamp":
            return arithmetic("min", arithmetic("max", *operands[:2]), operands[2])
        return arithmetic("%" if form.name == "mod" else form.name, *operands)

    def _luck_operands(self, form: Form, given: tuple[Tree, ...]) -> tuple[Node, ...]:
        try:
            return tuple(map(self.whole, given))
        except BadCell as fault:
            if "is a decimal" not in fault.message or form.name == "roll":
                raise
            instead = "chance(p), as in chance(15%)" if form.name == "chance" else "uniform(a, b)"
            raise BadCell(fault.message, f"For decimals, write {instead}.") from None

    def either(self, test: Tree, then: Tree, otherwise: Tree) -> Node:
        nodes = self.test(test), self.value(then), self.value(otherwise)
        if (kind := joined(nodes[1].kind, nodes[2].kind)) is None:
            wanted = f"{self.told(nodes[1].kind)}, like the other outcome,"
            raise self.wrong(otherwise, nodes[2], wanted, "Make both outcomes the same kind.")
        return Node("if", nodes, kind=WHOLE if kind == TRUTH else kind)

    def power(self, base: Tree, exponent: Tree) -> Node:
        left = self.number(base)
        with self.exactly():
            right = self.number(exponent)
        is_fraction = DECIMAL in (left.kind, right.kind) or exponent.value == "-"
        return self.taking_part(Node("^", (left, right), kind=DECIMAL if is_fraction else ROUNDED))

    def _rounded(self, op: str, number: Node, *to: Node) -> Node:
        """Whole numbers stay whole where they can, which is exact and quick."""
        is_to_step = op in ("floor", "ceil")
        if to in ((), (Node("number", value=1 if is_to_step else 0),)):
            if number.op == "divide" and is_to_step and arithmetic("/", *number.args).kind == WHOLE:
                over, under = number.args
                if op == "floor":
                    return arithmetic("/", over, under)
                return arithmetic("-", ZERO, arithmetic("/", arithmetic("-", ZERO, over), under))
            return Node(op, (number,), kind=ROUNDED) if number.kind.is_real else number
        is_negative = to[0].op == "-" and to[0].args[0] == ZERO and to[0].args[1].op == "number"
        if not is_to_step and to[0].kind == DECIMAL:
            raise BadCell("The number of digits is a decimal.", "Write round(x, 2).")
        is_whole = to[0].kind != DECIMAL if is_to_step else is_negative
        return self.taking_part(Node(op, (number, *to), kind=ROUNDED if is_whole else DECIMAL))

    def _extreme_or_total(self, form: Form, given: tuple[Tree, ...]) -> Node:
        first = None if given[0].op in ("in", "where") else self.node(given[0])
        if first is None or not first.kind.is_number:
            if first and first.kind == UNKNOWN:
                return missing(first)
            if first and not self._item_kind(first):
                self.as_number(given[0], first)
            if len(given) > 2:
                raise BadCell(f"{form.name} has too many values.", f"Write {form.name}(source, x).")
            return self._over_source(_OVER_A_SOURCE[form.name], *given, domain=first)
        if len(given) < 2:
            raise _miscounted(form)
        return arithmetic(form.name, first, *map(self.number, given[1:]))

    def _over_source(
        self, op: str, tree: Tree, measure: Tree | None = None, *, domain: Node | None = None
    ) -> Node:
        with self.block():
            source = self.source(tree, domain=domain)
            if source.op == "missing":
                return source
            check = self.score if op in ("best", "pick") else self.number
            each = [check(measure)] if measure else []
            if op in _OVER_A_SOURCE.values() and not each:
                item = Node("local", (), source.value, source.kind)
                if not (item.kind.is_number or item.kind == UNKNOWN):
                    remedy = "Say which number to take of each, as in sum(c in hand, c.cost)."
                    raise BadCell(f"{shown(tree.text)} does not hold numbers.", remedy)
                each = [item]
        kind = {"count": WHOLE, "any": TRUTH, "best": source.kind, "pick": source.kind}.get(op)
        return Node(op, (source, *each), kind=kind or widest(each[0].kind))

    def source(self, tree: Tree, *, domain: Node | None = None, local: Local | None = None) -> Node:
        """It names its item until the enclosing block ends. An action gives its own `local`."""
        tree, where = tree.args if tree.op == "where" else (tree, None)
        name = ITEM
        if tree.op == "in" and tree.args[0].op == "name":
            name, tree = tree.args[0].value, tree.args[1]
        domain = domain or self.node(tree)
        if domain.kind == UNKNOWN:
            return missing(domain)
        if not (kind := self._item_kind(domain)):
            remedy = "Write c in hand, r in cards or n in 1..6."
            raise self.wrong(tree, domain, "a pile, a table, a list or a range", remedy)
        if local:
            self.inference.widen(local.slot, kind)
        self.locals[name] = local = local or self.new_local(kind)
        item = self.local(local)
        self.items += [item] if name == ITEM else []
        return Node("source", (domain, self.test(where) if where else ALWAYS), local.index, kind)

    def _item_kind(self, domain: Node) -> Kind | None:
        if domain.kind == LIST:
            return self.inference.kind(("variable", domain.value))
        if domain.kind.name in ("pile", "rows"):
            return thing_of(domain.kind.table)
        return WHOLE if domain.kind == RANGE else None


def _miscounted(form: Form) -> BadCell:
    usage = f"{form.name}(c in hand where c.cost > 1)" if form.name in ("count", "any") else None
    return BadCell(f"{form.name} has the wrong number of values.", f"Write {usage or form.usage}.")
