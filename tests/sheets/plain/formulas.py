"""Works out a formula by walking its tree."""

import functools
import operator
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.sheets.workbook.lookalikes import normalised
from tests.sheets.plain import arithmetic
from tests.sheets.plain.arithmetic import ROUNDINGS, alike, checked, combined, require, whole
from tests.sheets.plain.kinds import DECIMAL, NUMBERS, ROUNDED, WHOLE
from tests.sheets.plain.parsed import function_name, source_parts

COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class OutOfPatience(Exception):
    """The game is too long for this evaluator."""


@dataclass(eq=False)
class Thing:
    """A row, a copy of one, or a seat. `fields` has its columns, variables, lists and piles."""

    table: Any
    row: int = 0
    fields: dict = field(default_factory=dict)
    is_row: bool = False
    pile: Any = None
    follower: Any = None
    """The seat that came next when this one left the players."""


@dataclass
class Frame:
    given: tuple = ()
    locals: dict = field(default_factory=dict)
    """Each is a list of its one value, so that an inner block can set it."""
    items: tuple = ()


def present(thing):
    require(thing is not None, "needs a thing or a seat")
    return thing


def stored(value, kind):
    if kind in (ROUNDED, DECIMAL) and isinstance(value, int):
        return float(value)
    return int(value) if isinstance(value, bool) else value


def equal(a, b):
    if isinstance(a, str) or isinstance(b, str):
        names = (x if isinstance(x, str) else x.fields["name"] if x else "" for x in (a, b))
        return operator.eq(*map(normalised, names))
    if isinstance(a, Thing) and isinstance(b, Thing):
        return a is b or ((a.is_row or b.is_row) and a.row == b.row)
    return operator.eq(*alike(a, b))


def compared(op, a, b):
    return COMPARISONS[op](*alike(a, b)) if op in COMPARISONS else equal(a, b) == (op == "==")


class Formulas:
    """A part of `PlainMatch`."""

    def value(self, tree, frame):
        self.patience -= 1
        if self.patience < 0:
            raise OutOfPatience
        return stored(self._worked_out(tree, frame), self.kinds[frame.given, tree])

    def holds(self, tree, frame):
        return tree is None or bool(self.value(tree, frame))

    def whole(self, tree, frame):
        return whole(self.value(tree, frame))

    def _worked_out(self, tree, frame):
        op, args = tree.op, tree.args
        values = (self.value(arg, frame) for arg in args)
        match op:
            case "number" | "decimal" | "truth" | "text":
                return tree.value
            case "dice":
                return sum(self.dice.roll(tree.value[1]) for _ in range(tree.value[0]))
            case "name":
                return self._name(tree, frame)
            case "field":
                return self._member(tree, present(next(values)), frame)
            case "index":
                return self._index(tree, frame)
            case "..":
                return range(whole(next(values)), whole(next(values)) + 1)
            case "in":
                return self._is_in(next(values), args[1], frame)
            case "compare":
                left = next(values)
                for sign, right in zip(tree.value, values, strict=True):
                    if not compared(sign, left, right):
                        return False
                    left = right
                return True
            case "not":
                return not next(values)
            case "sign":
                return combined(tree.value, 0, next(values))
            case "call" | "method":
                return self.call(tree, frame, is_effect=False)
            case "and" | "or" | "if" | "^":
                return self._function("power" if op == "^" else op, tree, frame)
        return self.combined(op, tree, frame, *values)

    def combined(self, op, tree, frame, a, b):
        is_exact = op == "/" and self.kinds.exact[frame.given, tree]
        return arithmetic.quotient(a, b) if is_exact else combined(op, a, b)

    def holder(self, name, frame):
        """The thing, or the game itself, that has a field of this bare name."""
        things = (it for it in reversed(frame.items) if self.sheet.has_member(it[0], name))
        if found := next(things, None):
            return present(found[1])
        return self.world if name in self.world.fields else None

    def _name(self, tree, frame):
        name, sheet = tree.value, self.sheet
        if name in frame.locals:
            return frame.locals[name][0]
        if thing := self.holder(name, frame):
            return self._member(tree, thing, frame)
        if name in sheet.params:
            return sheet.params[name]
        if name in sheet.formulas:
            return self.run(("formula", name), tree, frame, [])
        if name in self.rows:
            return self.rows[name]
        if name in ("player", "other"):
            return self.player if name == "player" else self.other()
        return None if name.lower() == "none" else self.turn

    def _member(self, tree, thing, frame):
        if (thing.table, tree.value) in self.sheet.code:
            return self.run(("values", (thing.table, tree.value)), tree, frame, [thing])
        return thing.fields[tree.value]

    def row(self, table, key):
        """By its number, its name or a copy of it."""
        rows = self.rows[table]
        if key is None or isinstance(key, Thing):
            return key and rows[key.row]
        if isinstance(key, str):
            found = next((row for row in rows if equal(row, key)), None)
            require(found or not key, "names a row that")
            return found
        require(0 <= whole(key) < len(rows), f"looks up row {int(key)},")
        return rows[int(key)]

    def _index(self, tree, frame):
        held, place = tree.args
        if table := self.kinds.looked_up(tree, frame.locals):
            row = self.row(table, self.value(place, frame))
            require(row, "names a row that")
            return self.sheet.tables[table][row.row][held.value]
        sort, table = self.kinds[frame.given, held] or ("list", None)
        if sort == "rows":
            return self.row(table, self.value(place, frame))
        if sort == "pile":
            pile, at = self.value(held, frame), self.whole(place, frame)
            return pile[at] if 0 <= at < len(pile) else None
        return operator.getitem(*self.list_place(tree, frame))

    def list_place(self, tree, frame):
        places, at = self.value(tree.args[0], frame), self.whole(tree.args[1], frame)
        require(0 <= at < len(present(places)), f"uses place {at},")
        return places, at

    def _is_in(self, wanted, tree, frame):
        if tree.op == "..":
            low, high = (functools.partial(self.value, end, frame) for end in tree.args)
            return compared("<=", low(), wanted) and compared("<=", wanted, high())
        return any(equal(item, wanted) for item, _ in self.visit(tree, frame))

    def visit(self, tree, frame):
        """Each item that meets the condition, with the frame that names it."""
        name, domain, where = source_parts(tree)
        items = present(self.value(domain, frame))
        if isinstance(items, range) and items.stop - items.start > self.patience:
            raise OutOfPatience
        sort, held = self.kinds[frame.given, domain]
        table = held if sort != "list" else held and held[0] == "thing" and held[1]
        for item in list(items):
            self.patience -= 1
            bare = ((table, item),) if name == "it" and table else ()
            inner = replace(frame, locals=frame.locals | {name: [item]}, items=frame.items + bare)
            if self.holds(where, inner):
                yield item, inner

    def call(self, tree, frame, *, is_effect):
        name, sheet = tree.value, self.sheet
        values = (self.value(arg, frame) for arg in tree.args)
        if name in (sheet.events if is_effect else sheet.formulas) and tree.op == "call":
            return self.run(("event" if is_effect else "formula", name), tree, frame, [*values])
        bare = [item for table, item in frame.items if (table, name) in sheet.code]
        if bare or tree.op == "method":
            thing = present(next(values) if tree.op == "method" else bare[-1])
            key = "effects" if is_effect else "values", (thing.table, name)
            return self.run(key, tree, frame, [thing, *values])
        return self._function(function_name(tree), tree, frame)

    def _function(self, name, tree, frame):
        args, kind = tree.args, self.kinds.get((frame.given, tree))
        values = (self.value(arg, frame) for arg in args)
        match name:
            case "and" | "or":
                return (all if name == "and" else any)(values)
            case "if":
                return self.value(args[1 if next(values) else 2], frame)
            case "roll" | "between" | "chance" | "uniform" | "normal":
                is_whole = name in ("roll", "between") or (name, len(args)) == ("chance", 2)
                return getattr(self.dice, name)(*(map(whole, values) if is_whole else values))
            case "sqrt" | "exp" | "ln" | "log10" | "power":
                return getattr(arithmetic, name)(*values)
            case "abs":
                return checked(abs(next(values)))
            case "mod":
                return combined("%", *values)
            case "clamp":
                number, low, high = values
                return min(alike(max(alike(number, low)), high))
            case "place":
                thing = next(values)
                return thing.pile.index(thing) if thing and thing.pile else -1
            case "deal" | "move" | "shuffle" | "sort" | "add" | "remove":
                return self.moving(name, args, frame)
        if name in ROUNDINGS:
            if kind == WHOLE and args[0].op == "/":
                a, b = (self.value(arg, frame) for arg in args[0].args)
                return combined("/", a, b) if name == "floor" else _ceiling(a, b)
            is_plain = args[1:] and args[1].text == str(int(name in ("floor", "ceil")))
            return arithmetic.rounded(name, *([next(values)] if is_plain else values))
        if self.kinds.get((frame.given, args[0])) not in NUMBERS:
            return self._over_source(name, args, frame, kind)
        return _total(name, (stored(value, kind) for value in values))

    def _over_source(self, name, args, frame, kind):
        visits = self.visit(args[0], frame)
        if name in ("count", "any"):
            return (sum if name == "count" else any)(1 for _ in visits)
        unweighted = 1 if name == "pick" else None
        pairs = ((i, self.value(args[1], at) if args[1:] else unweighted or i) for i, at in visits)
        if name not in ("best", "pick"):
            return _total(name, (score for _, score in pairs))
        found = (
            self._picked(pairs) if name == "pick" else max(pairs, key=_second, default=[None])[0]
        )
        require(found is not None or kind not in NUMBERS, "chooses a number")
        return found

    def _picked(self, pairs):
        total, sums = 0, []
        for item, weight in pairs:
            if weight > 0:
                sums.append((item, total := combined("+", total, weight)))
        if not sums:
            return None
        mark = self.dice.fraction() * total if isinstance(total, float) else self.dice.below(total)
        return next((item for item, so_far in sums if so_far > mark), sums[-1][0])


_second = operator.itemgetter(1)


def _ceiling(a, b):
    return combined("-", 0, combined("/", combined("-", 0, a), b))


def _total(name, numbers):
    if name == "sum":
        return functools.reduce(functools.partial(combined, "+"), numbers, 0)
    return (min if name == "min" else max)(numbers, default=0)
