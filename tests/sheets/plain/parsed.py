"""A sheet's cells as the parser's trees. Of the checked program it takes only where cells lie."""

from typing import Any, NamedTuple

from ashdeck.sheets.language.parser import parse_effect, parse_formula
from ashdeck.sheets.workbook.lookalikes import normalised

SPELLINGS = {"int": "floor", "ceiling": "ceil", "trunc": "rounddown"}


class Row(NamedTuple):
    number: int
    arguments: tuple
    condition: Any
    effect: Any


class Action(NamedTuple):
    is_choice: bool
    sources: tuple
    rows: list


class Variable(NamedTuple):
    start: Any
    length: int
    is_shown: bool


def source_parts(tree):
    """The item's name, what it runs over, and the condition."""
    tree, where = tree.args if tree.op == "where" else (tree, None)
    if tree.op == "in" and tree.args[0].op == "name":
        return tree.args[0].value, tree.args[1], where
    return "it", tree, where


def function_name(tree):
    return SPELLINGS.get(tree.value.lower(), tree.value.lower())


def _head(text):
    name, _, rest = normalised(text).partition("(")
    return name.strip(), tuple(rest.strip(" )").replace(",", " ").split())


def _owned(typed):
    owner, _, name = typed.partition("[")[0].rpartition(".")
    return "players" if owner == "player" else owner.strip() or None, name.strip()


class Parsed:
    """Variables and piles are keyed by (owner, name): a table's name, or None."""

    def __init__(self, game):
        book, spec = game.simulator.book, game.spec
        self.is_classic, self.seats = book.program.is_classic, book.program.seats
        self.params = {
            p.name: (float if p.is_real else int)(spec.params[p.name]) for p in book.params
        }
        self.tables = {"players": [{}]} if self.seats > 1 else {}
        self.tables |= {table.name: [{} for _ in spec.rows(table.name)] for table in book.tables}
        self.code = {}
        for column in book.columns:
            cells = [row.get(column.name, "") for row in spec.rows(column.table)]
            if "(" in column.name:
                name, arguments = _head(column.name)
                self.code[column.table, name] = ("self", *arguments), cells
            for row, cell in zip(self.tables[column.table], cells, strict=True):
                row[column.name] = float(cell) if column.kind.is_real else cell
        self.variables = {}
        for text, known in zip(book.variables, book.program.variables, strict=True):
            if text.typed:
                start = self.formula(book.sites[known.start.site].cell.text)
                self.variables[_owned(text.typed)] = Variable(start, known.length, known.is_shown)
        self.piles = {
            _owned(typed): {"of": _owned(typed)[1], **cells}
            | {key: self.formula(cells.get(key)) for key in ("start", "size")}
            for typed, cells in book.piles.items()
        }
        if self.seats > 1:
            self.piles.setdefault((None, "players"), {"of": "players", "start": None, "size": None})
        self.formulas = {
            _head(typed)[0]: (_head(typed)[1], self.formula(cells["formula"]))
            for typed, cells in book.formulas.items()
        }
        self.invariants = [self.formula(text) for text, _ in book.invariants]
        self.bots = {
            bot: [
                (line["action"], *(self.formula(line.get(key)) for key in ("condition", "prefer")))
                for line in lines
            ]
            for bot, lines in book.bots.items()
        }
        self.plain, self.actions, self.events, self._cells = {"start": [], "turn": []}, {}, {}, {}
        for rule in book.rules:
            self._file(rule)

    def formula(self, text):
        return parse_formula(text, is_classic=self.is_classic) if text else None

    def cells(self, table, name, *, is_effect):
        """A tree for each row of a column of code."""
        if (key := (table, name, is_effect)) not in self._cells:
            parse = parse_effect if is_effect else self.formula
            self._cells[key] = [*map(parse, self.code[table, name][1])]
        return self._cells[key]

    def _file(self, rule):
        sort, _, text = rule.trigger.partition(":")
        name, arguments = (text, ()) if self.is_classic else _head(text)
        if sort == "on":
            rows = self.events.setdefault(name, [])
            arguments = rows[0].arguments if rows and "(" not in text else arguments
        elif text:
            sources = parse_formula(text).args if arguments else ()
            action = self.actions.setdefault(name, Action(sort == "choice", sources, []))
            rows, arguments = action.rows, tuple(source_parts(s)[0] for s in action.sources)
        else:
            rows = self.plain[sort]
        effect = parse_effect(rule.effect, is_classic=self.is_classic)
        rows.append(Row(rule.number, arguments, self.formula(rule.condition), effect))

    def has_member(self, table, name):
        owned = self.variables, self.piles, self.code
        is_seat = (table, name) == ("players", "seat")
        return is_seat or name in self.tables[table][0] or any((table, name) in o for o in owned)
