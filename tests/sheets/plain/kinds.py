"""Works out which formulas are whole, rounded or decimal, by reading a sheet until nothing widens.

A kind is one of `NUMBERS`, "text", None, or a pair such as ("thing", table) or ("list", kind).
"""

from dataclasses import dataclass, field, replace
from typing import Any

from tests.sheets.plain.arithmetic import ROUNDINGS
from tests.sheets.plain.parsed import function_name, source_parts

WHOLE, ROUNDED, DECIMAL = NUMBERS = "whole", "rounded", "decimal"
SEAT = "thing", "players"
EXACT = (*ROUNDINGS, "sqrt", "exp", "ln", "log10", "uniform", "normal")


def joined(*kinds):
    known = [kind for kind in kinds if kind]
    return max(known, key=lambda kind: kind in NUMBERS and NUMBERS.index(kind), default=None)


def kind_of(value):
    return {int: WHOLE, float: DECIMAL, str: "text"}[type(value)]


@dataclass
class Scope:
    given: tuple = ()
    """The kinds that the routine at hand was called with."""
    slots: dict = field(default_factory=dict)
    tables: tuple = ()
    """Those whose fields stand bare."""
    formula: Any = None
    is_exact: bool = False

    def apart(self, tree):
        return replace(self, formula=("formula", self.given, tree), is_exact=False)


class Kinds(dict):
    """By slot: (given, tree) for a part of a formula, and (owner, name) for a variable."""

    def __init__(self, sheet):
        self.sheet, self.exact, self.callees = sheet, {}, {}
        self.row_tables, self.growing = set(), set()
        """The tables whose rows stand as things, and those of which rules add things."""
        before = None
        while before != self:
            before, self._read = dict(self), set()
            self._read_sheet()

    def widen(self, slot, kind):
        self[slot] = joined(self.get(slot), kind)
        return self[slot]

    def _fixed(self, /, **kinds):
        self.update({("fixed", kind): kind for kind in kinds.values()})
        return {name: ("fixed", kind) for name, kind in kinds.items()}

    def _read_sheet(self):
        sheet = self.sheet
        for table, rows in sheet.tables.items():
            for name, cell in rows[0].items():
                self.widen((table, name), kind_of(cell))
        for (owner, name), variable in sheet.variables.items():
            known = {"self": ("thing", owner)} if owner else {}
            known |= {"it": WHOLE} if variable.length else {}
            self.widen((owner, name), self.own(variable.start, Scope((), self._fixed(**known))))
        for pile in sheet.piles.values():
            self.own(pile["start"], Scope((), self._fixed(self=("thing", pile["of"]))))
            self.own(pile["size"], Scope())
        for tree in sheet.invariants:
            self.own(tree, Scope())
        self._rows([*sheet.plain["start"], *sheet.plain["turn"]], Scope())
        for name, action in sheet.actions.items():
            scope = Scope()
            for source in action.sources:
                scope = self.source(source, scope.apart(source))[1]
            self._rows(action.rows, scope)
            for line in (line for bot in sheet.bots.values() for line in bot if line[0] == name):
                self.own(line[1], scope), self.own(line[2], scope)
        tables = {*self.row_tables}, {*self.growing}
        for name, rows in sheet.events.items():  # one that nothing runs still widens kinds
            if not any(key == ("event", name) for key, _ in self._read):
                self._routine(("event", name), (None,) * len(rows[0].arguments))
        self.row_tables, self.growing = tables

    def _rows(self, rows, scope):
        for row in rows:
            self.own(row.condition, scope), self.effect(row.effect, scope)

    def _routine(self, key, given):
        slots = [(key, given, at) for at in range(len(given))]
        if (key, given) not in self._read:
            self._read.add((key, given))
            for slot, kind in zip(slots, given, strict=True):
                self.widen(slot, kind)

            def scope(names):
                return Scope(given, dict(zip(names, slots, strict=True)))

            if key[0] == "event":
                for row in self.sheet.events[key[1]]:
                    self._rows([row], scope(row.arguments))
            elif key[0] == "formula":
                names, tree = self.sheet.formulas[key[1]]
                self.widen((key, given), self.own(tree, scope(names)))
            else:
                names, is_effect = self.sheet.code[key[1]][0], key[0] == "effects"
                for tree in self.sheet.cells(*key[1], is_effect=is_effect):
                    read = self.effect if is_effect else self.own
                    self.widen((key, given), read(tree, scope(names)))
        return self.get((key, given))

    def _call(self, tree, key, given, scope):
        """A none stands for the things that other calls give."""
        for at, kind in enumerate(given):
            if kind and kind[0] == "thing":
                self[key, "usual", at] = kind
        given = tuple(kind or self.get((key, "usual", at)) for at, kind in enumerate(given))
        self.callees[scope.given, tree] = given
        return self._part(self._routine(key, given), scope)

    def _part(self, kind, scope):
        if kind == DECIMAL:
            self[scope.formula] = DECIMAL
        return kind

    def own(self, tree, scope):
        return tree and self.of(tree, scope.apart(tree))

    def of(self, tree, scope):
        self[scope.given, tree] = kind = self._worked_out(tree, scope)
        return kind

    def source(self, tree, scope):
        name, domain, where = source_parts(tree)
        sort, held = self.of(domain, scope) or ("list", None)
        kind = self._part(held if sort == "list" else ("thing", held), scope)
        bare = (kind[1],) if name == "it" and kind and kind[0] == "thing" else ()
        slots = scope.slots | self._fixed(**{name: kind})
        inner = replace(scope, slots=slots, tables=scope.tables + bare)
        if where:
            self.of(where, inner)
        return kind, inner

    def _member(self, tree, owner, name, scope):
        sheet = self.sheet
        if (owner, name) in sheet.piles:
            return "pile", sheet.piles[owner, name]["of"]
        if (owner, name) in sheet.code:
            return self._call(tree, ("values", (owner, name)), [("thing", owner)], scope)
        if (owner, name) in sheet.variables and sheet.variables[owner, name].length:
            return "list", self.get((owner, name))
        return self._part(self.get((owner, name), WHOLE if name == "seat" else None), scope)

    def _bare_owner(self, name, scope):
        return next((t for t in reversed(scope.tables) if self.sheet.has_member(t, name)), None)

    def _name(self, tree, scope):
        name, sheet = tree.value, self.sheet
        if name in scope.slots:
            return self._part(self.get(scope.slots[name]), scope)
        owner = self._bare_owner(name, scope)
        if owner or (None, name) in (*sheet.variables, *sheet.piles):
            return self._member(tree, owner, name, scope)
        if name in sheet.params:
            return self._part(kind_of(sheet.params[name]), scope)
        if name in sheet.formulas:
            return self._call(tree, ("formula", name), [], scope)
        if name in sheet.tables:
            self.row_tables.add(name)
            return "rows", name
        return {"none": None, "player": SEAT, "other": SEAT}.get(name.lower(), WHOLE)

    def looked_up(self, tree, known):
        """The table of table.column[row]."""
        owner = tree.args[0].args[0] if tree.args[0].op == "field" else None
        if owner and owner.op == "name" and owner.value not in known:
            is_thing = self.get((None, owner.value), WHOLE) not in NUMBERS
            return owner.value if owner.value in self.sheet.tables and not is_thing else None
        return None

    def _worked_out(self, tree, scope):
        op, args = tree.op, tree.args
        match op:
            case "name":
                return self._name(tree, scope)
            case "decimal" | "text":
                return self._part(op, scope)
            case "field":
                thing = self.of(args[0], scope)
                return thing and self._member(tree, thing[1], tree.value, scope)
            case "index":
                self.own(args[1], scope)
                if table := self.looked_up(tree, scope.slots):
                    return self._part(kind_of(self.sheet.tables[table][0][args[0].value]), scope)
                sort, held = self.of(args[0], scope) or ("list", None)
                return self._part(held if sort == "list" else ("thing", held), scope)
            case "..":
                self.own(args[0], scope), self.own(args[1], scope)
                return "list", WHOLE
            case "in":
                self.of(args[0], scope), self.source(args[1], scope)
                return WHOLE
            case "call" | "method":
                return self._function(tree, scope)
            case "^":
                return self._power(*args, scope)
        kinds = [self.of(arg, scope) for arg in args]
        if op == "/" and self._divides_exactly(tree, scope):
            return DECIMAL
        if op == "if":
            return joined(*kinds[1:])
        return WHOLE if op in ("compare", "and", "or", "not") else joined(WHOLE, *kinds)

    def _divides_exactly(self, tree, scope):
        self.exact[scope.given, tree] = scope.is_exact or scope.formula in self
        return self.exact[scope.given, tree]

    def _power(self, base, exponent, scope):
        kinds = self.of(base, scope), self.of(exponent, replace(scope, is_exact=True))
        is_negative = exponent.op == "sign" and exponent.value == "-"
        return self._part(DECIMAL if DECIMAL in kinds or is_negative else ROUNDED, scope)

    def _function(self, tree, scope, *, is_effect=False):
        name, args, sheet = tree.value, tree.args, self.sheet
        read, sort = (self.own, "effects") if is_effect else (self.of, "values")
        if name in (sheet.events if is_effect else sheet.formulas) and tree.op == "call":
            key = "event" if is_effect else "formula", name
            return self._call(tree, key, [read(arg, scope) for arg in args], scope)
        owner = next((t for t in reversed(scope.tables) if (t, name) in sheet.code), None)
        if owner or tree.op == "method":
            thing = self.of(args[0], scope) if tree.op == "method" else ("thing", owner)
            given = [thing, *(read(arg, scope) for arg in args[tree.op == "method" :])]
            return thing and self._call(tree, (sort, (thing[1], name)), given, scope)
        name = function_name(tree)
        if name in EXACT or (name == "chance" and len(args) == 1):
            kinds = [self.of(arg, replace(scope, is_exact=True)) for arg in args]
            if name in ROUNDINGS:
                return self._part(self._rounding(name, args, kinds, scope), scope)
            return WHOLE if name == "chance" else self._part(DECIMAL, scope)
        if name == "power":
            return self._power(*args, scope)
        is_source = name in ("count", "any", "best", "pick", "sort")
        if name in ("min", "max", "sum"):
            is_source = args[0].op in ("in", "where") or self.of(args[0], scope) not in NUMBERS
        if is_source:
            item, inner = self.source(args[0], scope)
            each = self.of(args[1], inner) if args[1:] else item
            return {"count": WHOLE, "any": WHOLE, "best": item, "pick": item}.get(name, each)
        apart = {"roll": 0, "between": 0, "chance": 0, "add": 1, "deal": 2, "move": 2}.get(name)
        kinds = [self.of(arg, scope) for arg in args[:apart]]
        for arg in () if apart is None else args[apart:]:
            self.own(arg, scope)
        if name == "add" and kinds[0]:
            self.growing.add(kinds[0][1])
        if name in ("add", "deal"):
            return kinds[0] and ("thing", kinds[0][1])
        if name == "if":
            return joined(*kinds[1:])
        return WHOLE if name in ("and", "or", "place") else joined(WHOLE, *kinds)

    def _rounding(self, name, args, kinds, scope):
        is_to_step, (number, *to) = name in ("floor", "ceil"), args
        if to and (to[0].op, to[0].value) != ("number", int(is_to_step)):
            is_negative = (to[0].op, to[0].value) == ("sign", "-") and to[0].args[0].op == "number"
            return ROUNDED if (kinds[1] != DECIMAL if is_to_step else is_negative) else DECIMAL
        parts = number.args if is_to_step and number.op == "/" else [number]
        is_whole = joined(WHOLE, *(self[scope.given, part] for part in parts)) == WHOLE
        return WHOLE if is_whole else ROUNDED

    def effect(self, tree, scope):
        args = tree.args
        if tree.op == "block":
            scope = replace(scope, slots=dict(scope.slots))
        if tree.op == "let":
            slot, inner = ("let", scope.given, tree), scope.apart(tree)
            self._part(self.widen(slot, self.of(args[0], inner)), inner)
            scope.slots[tree.value] = slot
        elif tree.op == "assign":
            self._assignment(tree, scope.apart(tree))
        elif tree.op == "for":
            self.effect(args[1], self.source(args[0], scope.apart(tree))[1])
        elif tree.op == "word" and tree.value in self.sheet.events:
            self._call(tree, ("event", tree.value), [], scope)
        elif tree.op in ("call", "method"):
            self._function(tree, scope.apart(tree), is_effect=True)
        else:
            for arg in args:
                (self.effect if "block" in (tree.op, arg.op) else self.own)(arg, scope)

    def _assignment(self, tree, scope):
        target, kind = tree.args[0], joined(*(self.of(arg, scope) for arg in tree.args))
        if tree.value == "/=" and self._divides_exactly(tree, scope):
            kind = DECIMAL
        target = target.args[0] if target.op == "index" else target
        if target.op == "field":
            slot = (self[scope.given, target.args[0]] or "??")[1], target.value
        else:
            slot = self._bare_owner(target.value, scope), target.value
            slot = scope.slots.get(target.value, slot)
        if slot[0] != "fixed":
            self.widen(slot, kind)
