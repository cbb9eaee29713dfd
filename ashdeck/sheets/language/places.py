"""Checks what reads a value by name: variables, fields, places in piles and lists, and rows."""

import contextlib

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import BadCell, no_such
from ashdeck.sheets.language import doubts
from ashdeck.sheets.language.kinds import NO_TABLE, NONE, TEXT, WHOLE, Kind, pile_of, thing_of
from ashdeck.sheets.language.names import OTHER, PLAYER, TURN_WORDS, VariableRow
from ashdeck.sheets.language.parser import Tree, parse_formula
from ashdeck.sheets.language.program import Node
from ashdeck.sheets.language.scope import LIST, Scope, missing
from ashdeck.sheets.language.slips import remedy_for_name

SEAT_NUMBER = "seat"


class Places(Scope):
    def name(self, tree: Tree) -> Node:
        name, names = tree.value, self.names
        if name in self.locals:
            return self.local(self.locals[name])
        for item in reversed(self.items):
            if item.kind.is_thing and name in self._members(item.kind.table):
                return self.member(item, name)
        if found := self._owned(NO_TABLE, name):
            return found
        if name in names.params:
            index, kind = names.params[name]
            return self.taking_part(Node("param", (), index, kind))
        if name in names.formulas:
            return self.named_formula(name, ())
        if name in TURN_WORDS:
            return Node("turn")
        if (table := names.table(name)) is not None and names.tables[table].has_things:
            return Node("rows", (), table, Kind("rows", table))
        if name.lower() == "none":
            return Node("none", kind=NONE)
        if name in (PLAYER, OTHER) and names.seat_table is not None:
            return Node(name, kind=thing_of(names.seat_table))
        raise self._no_variable(name)

    def _no_variable(self, name: str) -> BadCell:
        names = self.names
        known = [*self.locals, *names.owned_by(), *names.params, *names.formulas, "turn"]
        known += [
            m for item in self.items if item.kind.is_thing for m in self._members(item.kind.table)
        ]
        message = f"There is no variable {shown(name)}."
        if names.table(name) is not None:
            return BadCell(f"{shown(name)} is a table.", f"Write {name}.column[row], from row 0.")
        if names.seat_table is not None and name in names.owned_by(names.seat_table):
            return BadCell(message, f"Each seat has one: write player.{name}.")
        is_miscased = name.lower() in (each.lower() for each in known)
        if not is_miscased and (remedy := remedy_for_name(name, is_call=False)):
            return BadCell(message, remedy)
        if any(name in table.rows for table in names.tables if table.has_things):
            return BadCell(message, f'Put the name of a row in quotes: "{name}".')
        for owner, local in reversed(self.locals.items()):
            kind = self.inference.kind(local.slot)
            if kind.is_thing and name in self._members(kind.table):
                return BadCell(message, f"Say whose it is: {owner}.{name}.")
        if not is_miscased and any(name in held for held in names.texts.values()):
            return BadCell(message, f'Put text in quotes: "{name}".')
        return no_such("variable", name, known, "Add it to params or state.")

    def _owned(self, table: int, name: str, *owner: Node) -> Node | None:
        if (index := self.names.variable_at.get((table, name))) is not None:
            if self.names.variables[index].length:
                return Node("list", owner, index, LIST)
            return self.stored("field" if owner else "state", owner, index, ("variable", index))
        if (index := self.names.pile_at.get((table, name))) is not None:
            return Node("pile", owner, index, pile_of(self.names.piles[index].table))
        return None

    def _members(self, table: int) -> list[str]:
        known = self.names.tables[table]
        seat = [SEAT_NUMBER] if table == self.names.seat_table else []
        return [*self.names.owned_by(table), *known.columns, *known.code, *seat]

    def field(self, tree: Tree) -> Node:
        if self._table_of(tree) is not None:
            raise BadCell(
                f"{shown(tree.text)} is an incomplete look-up.",
                "Write it as table.column[row], where the first row is 0.",
            )
        return self.member(self.thing(tree.args[0]), tree.value)

    def thing(self, tree: Tree) -> Node:
        node = self.node(tree)
        if not (node.kind.is_thing or node.kind.is_open):
            remedy = "Choose one, as in hand[0], or write a look-up as table.column[row]."
            if node.kind.is_pile:
                remedy = "Choose one, as in hand[0]. For all, write count(hand) or sum(hand, cost)."
            elif node.kind == TEXT:
                remedy = f"Find one of that name, as in pick(c in hand where c = {tree.text})."
            raise self.wrong(tree, node, "a thing", remedy)
        return node

    def member(self, thing: Node, name: str) -> Node:
        if thing.kind.is_open:
            return missing(thing)
        table, known = thing.kind.table, self.names.tables[thing.kind.table]
        self.inference.kind(("own", table, name))  # to be checked again once it is assigned to
        if found := self._owned(table, name, thing):
            return found
        if (column := known.columns.get(name)) is not None:
            kind = self.names.columns[column].kind
            return self.taking_part(Node("column", (thing,), column, kind))
        if name in known.code:
            return self.code_cell(thing, name, (), "values")
        if name == SEAT_NUMBER and table == self.names.seat_table:
            return Node("seat", (thing,))
        remedy = f"Add it as a column of {known.name}, or to state as {known.name}.{name}."
        raise no_such(f"column or field of {known.name} called", name, self._members(table), remedy)

    def own_field(self, column: Node) -> Node:
        """A column that a rule assigns to becomes each thing's own."""
        thing, (_, name, kind, _) = column.args[0], self.names.columns[column.value]
        if name == "name":
            raise BadCell("A thing's name cannot change.", "Remove it, and add one of another row.")
        row = VariableRow(name, thing.kind.table, 0, None, is_shown=False, label=name)
        self.inference.widen(("variable", self.names.add_variable(row)), kind)
        self.inference.widen(("own", row.owner, name), kind)
        return self.member(thing, name)

    def _table_of(self, field: Tree) -> int | None:
        """The table in `table.column`, unless that name stands for a thing here."""
        owner = field.args[0]
        if field.op != "field" or owner.op != "name" or owner.value in self.locals:
            return None
        index = self.names.variable_at.get((NO_TABLE, owner.value))
        if index is not None and not self.inference.kind(("variable", index)).is_number:
            return None
        is_seat = owner.value in (PLAYER, OTHER) and self.names.seats > 1
        return None if is_seat else self.names.table(owner.value)

    def index(self, tree: Tree) -> Node:
        whole, place = tree.args
        if whole.op == "field" and (table := self._table_of(whole)) is not None:
            return self._look_up(table, whole.value, place)
        try:
            node = self.node(whole)
        except BadCell:
            if whole.op != "field" or (owner := whole.args[0]).op != "name" or self.is_known(owner):
                raise
            tables = [table.name for table in self.names.tables]
            known = [*tables, *self.locals, *([PLAYER, OTHER] if self.names.seats > 1 else [])]
            remedy = "Add a sheet of numbers with that name."
            raise no_such("look-up table", owner.value, known, remedy) from None
        if node.kind.is_pile:
            return Node("at", (node, self.whole(place)), kind=thing_of(node.kind.table))
        if node.op == "list":
            args = self.whole(place), *node.args
            return self.stored("item", args, node.value, ("variable", node.value))
        if node.op == "rows":
            return Node(
                "row", (self.row_number(node.value, place),), node.value, thing_of(node.value)
            )
        if node.kind.is_open:
            return missing(node)
        remedy = "Declare a list in state as board[9], or write a look-up as table.column[row]."
        raise self.wrong(whole, node, "a pile, a list or a table", remedy)

    def is_known(self, name: Tree) -> bool:
        try:
            return not self.name(name).kind.is_number
        except BadCell:
            return False

    def _look_up(self, table: int, name: str, row: Tree) -> Node:
        known = self.names.tables[table]
        if (column := known.columns.get(name)) is None:
            raise no_such(f"column of {known.name} called", name, known.columns, "Add it.")
        kind = self.names.columns[column].kind
        return self.taking_part(Node("lookup", (self.row_number(table, row),), column, kind))

    def row_number(self, table: int, tree: Tree) -> Node:
        """From a number or a name."""
        if tree.op == "text":
            return self.named_row(table, tree.value, must_exist=True)
        self.doubt(doubts.number_for_name(tree, self.names.tables[table]))
        with self.formula(tree):
            node = self.node(tree)
        return Node("find", (node,), table) if node.kind == TEXT else self.as_whole(tree, node)

    def named_row(self, table: int, name: str, *, must_exist: bool) -> Node:
        known = self.names.tables[table]
        if name not in known.rows:
            fault = no_such(f"row of {known.name} named", name, known.rows, "Add it.")
            if known.rows == tuple(map(str, range(len(known.rows)))):
                remedy = "Its rows have no names. Give the column that names them the heading name."
                fault = BadCell(fault.message, remedy)
            if must_exist:
                raise fault
            self.warn(BadCell(f"{fault.message} So this never matches.", fault.remedy))
        return Node("named", value=self.inference.number("rows", (known.name, name)))

    def arguments(self, name: str, wanted: tuple[str, ...], given: tuple[Tree, ...]) -> list[Node]:
        if len(wanted) != len(given):
            usage = f"Write {name}({', '.join(wanted)})."
            raise BadCell(f"{name} has the wrong number of values.", usage)
        return [self.argument(tree) for tree in given]

    def argument(self, tree: Tree) -> Node:
        return self.value(tree)

    def named_formula(self, name: str, given: tuple[Tree, ...]) -> Node:
        wanted, site = self.names.formulas[name]
        node = self.call("formula", name, self.arguments(name, wanted, given))
        text = self.names.sites[site].cell.text
        if self.divides_exactly and node.kind == WHOLE and "/" in text:
            with contextlib.suppress(BadCell):  # which its own cell reports
                self.doubt(doubts.floored_formula(name, parse_formula(text)))
        return node

    def code_cell(self, thing: Node, name: str, given: tuple[Tree, ...], sort: str) -> Node:
        if thing.kind.is_open:
            return missing(thing, *map(self.argument, given))
        known = self.names.tables[thing.kind.table]
        if name not in known.code:
            remedy = f"Add a column headed {name}(), with any arguments in the brackets."
            raise no_such(f"column of code in {known.name} called", name, known.code, remedy)
        return self.call(sort, name, [thing, *self.arguments(name, known.code[name][0], given)])
