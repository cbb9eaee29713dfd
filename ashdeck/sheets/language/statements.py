"""Checks an effect's tree, and gives its node."""

from ashdeck.core.errors import shown
from ashdeck.core.outcomes import Result
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.sheets.findings import BadCell, no_such
from ashdeck.sheets.language import doubts
from ashdeck.sheets.language.expressions import Expressions
from ashdeck.sheets.language.kinds import NO_TABLE, NONE, TEXT, UNKNOWN, Kind, joined, thing_of
from ashdeck.sheets.language.names import OTHER, PLAYER
from ashdeck.sheets.language.operators import MOVING, Form
from ashdeck.sheets.language.parser import Tree
from ashdeck.sheets.language.program import ALWAYS, Node
from ashdeck.sheets.language.scope import missing
from ashdeck.sheets.limits import MAX_RULES

ENDINGS = {"win": Result.WIN, "lose": Result.LOSS, "draw": Result.DRAW, "end": Result.DRAW}
CLASSIC_ENDINGS = {word: result for word, result in ENDINGS.items() if word != "end"}
CLASSIC_ENDINGS |= {
    "loss": Result.LOSS,
    "胜利": Result.WIN,
    "失败": Result.LOSS,
    "平局": Result.DRAW,
}
_ENDING_WORDS = ENDINGS | CLASSIC_ENDINGS
_ONE = Node("number", value=1)


class Statements(Expressions):
    _in_statement = False

    def statements(self, tree: Tree) -> Node:
        with self.block():
            nodes = [self._statement(statement) for statement in tree.args]
        last = next((at for at, node in enumerate(nodes) if node.op in ("end", "stop")), len(nodes))
        if nodes[last + 1 :]:
            word = "stop" if nodes[last].op == "stop" else "win, lose or draw"
            self.warn(BadCell(f"What follows {word} never runs.", "Put it last."))
        return Node("block", tuple(nodes[: last + 1]))

    def own_test(self, tree: Tree) -> Node:
        with self.formula(tree):
            return self.test(tree)

    def own_value(self, tree: Tree) -> Node:
        with self.formula(tree):
            return self.value(tree)

    def _statement(self, tree: Tree) -> Node:
        args = tree.args
        match tree.op:
            case "assign":
                with self.formula(tree):
                    return self._assignment(tree, *args)
            case "let":
                with self.formula(tree):
                    value = self._assigned(args[0])
                    self.locals[tree.value] = local = self.new_local(value.kind, tree)
                    place = self.local(local)
                return self._set(Tree("name", text=tree.value), place, args[0], value)
            case "when":
                parts = (self.statements(t) if t.op == "block" else self.own_test(t) for t in args)
                return Node("when", tuple(parts))
            case "for":
                with self.block(), self.formula(tree):
                    source = self.source(args[0])
                    if source.op == "missing":
                        return source
                    return Node("for", (source, self.statements(args[1])))
            case "repeat":
                return Node("repeat", (self.whole(args[0]), self.statements(args[1])))
            case "while":
                return Node("while", (self.own_test(args[0]), self.statements(args[1])))
            case "ask":
                return self._ask(tree)
            case "word":
                return self._word(tree)
        with self.formula(tree):
            return self._call(tree)

    def _assigned(self, tree: Tree) -> Node:
        is_made = tree.op == "call" and tree.value.lower() in ("add", "deal")
        if is_made and tree.value not in (*self.names.formulas, *self.names.events):
            return self._moving(tree)
        return self.value(tree)

    def _assignment(self, tree: Tree, target: Tree, given: Tree) -> Node:
        place = self._place(target)
        if tree.value == "=":
            return self._set(target, place, given, self._assigned(given))
        old = place if place.op in ("state", "local") else Node("old", kind=place.kind)
        value = self.combined(tree.value[:-1], self.as_number(target, old), self.number(given))
        return self._set(target, place, given, value)

    def _place(self, tree: Tree) -> Node:
        if tree.op == "name" and not self.is_declared(tree):
            known = [*self.locals, *self.names.owned_by()]
            remedy = (
                f"Add it to the state sheet, or write let {tree.value} = … for this cell alone."
            )
            raise no_such("state variable", tree.value, known, remedy)
        place = self.node(tree)
        is_bare_field = tree.op == "name" and place.op in ("column", "field")
        if is_bare_field and tree.value in self.names.owned_by():
            message = f"Here {tree.value} is the field of each thing, and not the state variable."
            remedy = f"Name the things, as in for c in hand, and write c.{tree.value} for theirs."
            self.warn(BadCell(message, remedy))
        if place.op == "column":
            return self.own_field(place)
        if place.op == "local" and not self.locals[tree.value].may_change:
            raise BadCell(f"{shown(tree.text)} cannot be changed.", "Copy it first, with let.")
        if place.op in ("state", "local", "field", "item", "player", "missing"):
            return place
        remedy = {
            "pile": "Change a pile with deal, move, add or remove.",
            "list": "Set one place, as in board[0] = 1, or all with for i in 0..8 { … }.",
            "at": "Move a thing there: move(thing, pile, place).",
            "lookup": "Change the field of a thing, as in cards[0].cost = 2.",
            "other": "Pass the turn with player = other.",
        }.get(place.op, "Add a state variable that starts at its value, and change that.")
        raise BadCell(f"{shown(tree.text)} cannot be changed by a rule.", remedy)

    def is_declared(self, name: Tree) -> bool:
        try:
            self.name(name)
        except BadCell as fault:
            return "Each seat" in fault.remedy
        return True

    def _set(self, target: Tree, place: Node, given: Tree, value: Node) -> Node:
        if place.op == "missing":
            return place
        if place.op == "local":
            local = next(each for each in self.locals.values() if each.index == place.value)
            slot = local.slot if local.may_widen else None
        else:
            slot = None if place.op == "player" else ("variable", place.value)
            self.check_storable(given, value)
        if slot:
            fits = self.inference.widen(slot, value.kind)
        else:
            fits = joined(place.kind, value.kind) == place.kind or place.kind == UNKNOWN
        if not fits:
            held = "a whole number" if value.kind.is_number else self.told(place.kind)
            held = held if place.kind.is_number else self.told(place.kind)
            message = f"{shown(target.text)} holds {held}, so it cannot take {shown(given.text)}."
            remedy = (
                "Keep each kind of value in a variable of its own. One for things starts as none."
            )
            raise BadCell(message, remedy)
        return Node("set", (place, value))

    def check_storable(self, tree: Tree, value: Node) -> None:
        if value.kind.is_pile:
            remedy = "Keep count(…) of it, or one of its things, such as hand[0]."
            raise self.wrong(tree, value, "a number, text or a thing", remedy)

    def _seat(self, tree: Tree) -> Node:
        node = self.own_value(tree)
        seat = NO_TABLE if self.names.seat_table is None else self.names.seat_table
        if not (node.kind == thing_of(seat) or (node.kind.is_open and seat != NO_TABLE)):
            raise self.wrong(
                tree, node, "a seat", 'Write player or other. A name goes in "quotes".'
            )
        return node

    def _ask(self, tree: Tree) -> Node:
        choices = {row.name: at for at, row in enumerate(self.names.actions) if row.is_choice}
        for name in tree.value:
            if name not in choices:
                raise no_such("choice", name, choices, f"Add a rule for choice:{name}.")
        offered = tuple(sorted({choices[name] for name in tree.value}))
        if max(self.inference.number("offers", (offered, at)) for at in offered) >= MAX_RULES:
            message = f"By here the different asks name more than {MAX_RULES:,} choices in all."
            raise BadCell(message, "Give one choice an argument, in place of many choices.")
        return Node(
            "ask", tuple(map(self._seat, tree.args)), self.inference.number("asks", offered)
        )

    def _word(self, tree: Tree) -> Node:
        word, args = tree.value.lower(), tree.args
        if tree.value in self.names.events and not args and word not in _ENDING_WORDS:
            return self._call(tree)
        if word in ("stop", "break") and not args:
            return Node("stop")
        if word not in _ENDING_WORDS:
            known = [*ENDINGS, *self.names.events]
            if args:
                remedy = "Look for a missing operator or ; and for a space in a name."
                raise BadCell(f"{shown(tree.text)} is not an effect.", remedy)
            raise no_such("ending", tree.value, known, "Write an assignment such as hp -= 1.")
        number = 0
        if args and args[-1].op == "text":
            *args, name = args  # type: ignore[assignment]
            if not 0 < len(name.value) <= MAX_NAME_LENGTH:
                remedy = f"Give it 1 to {MAX_NAME_LENGTH} characters."
                raise BadCell(f"An ending is called {shown(name.value)}.", remedy)
            number = 1 + self.inference.number("endings", name.value)
        is_named = self.names.seats == 1 and args and args[0].op == "name"
        if is_named and args[0].value not in (PLAYER, OTHER):
            remedy = f'Put its name in quotes: {word} "{args[0].value}".'
            raise BadCell(f"{shown(tree.text)} is not an ending.", remedy)
        if len(args) > 1 or (args and _ENDING_WORDS[word] == Result.DRAW):
            raise BadCell(
                f"{shown(tree.text)} is not an ending.", f'Write {word} or {word} "name".'
            )
        self.inference.number("ending words", word)
        return Node("end", tuple(map(self._seat, args)), (_ENDING_WORDS[word], number))

    def argument(self, tree: Tree) -> Node:
        """Each of an effect's is a formula of its own."""
        if not self._in_statement:
            return self.value(tree)
        self._in_statement = False
        node = self.own_value(tree)
        self._in_statement = True
        return node

    def _call(self, tree: Tree) -> Node:
        name, given = tree.value, tree.args
        thing = self.thing(given[0]) if tree.op == "method" else self.item_with_code(name)
        if thing or name in self.names.events:
            self._in_statement = True
            if thing:
                node = self.code_cell(thing, name, given[tree.op == "method" :], "effects")
            else:
                wanted = self.names.events[name][0].arguments
                node = self.call("event", name, self.arguments(name, wanted, given))
            self._in_statement = False
            return node
        if name.lower() == "draw" and any(t.op != "text" for t in given):
            remedy = "To draw cards, write deal(deck, hand, 2), or add a rule for on:draw(n)."
            raise BadCell(f"{shown(tree.text)} is not an effect: draw ends in a tie.", remedy)
        if name.lower() in _ENDING_WORDS and all(t.op != "number" for t in given):
            return self._word(tree)
        if (
            name in self.names.formulas
            or self.form(tree, "event", [*self.names.events])[0] != MOVING
        ):
            remedy = "Store it, as in x = …, or add a rule for an event of another name."
            raise BadCell(f"{shown(tree.text)} gives a value, and changes nothing.", remedy)
        return self._moving(tree)

    def _moving(self, tree: Tree) -> Node:
        form = self.form(tree, "event", [])
        op, given = form.name, tree.args
        if op == "sort":
            return self._sort(*given)
        first = self.thing(given[0]) if op in ("move", "remove") else self._pile(given[0], form)
        if op in ("remove", "shuffle"):
            return (
                missing(first) if op == "shuffle" and first.kind == UNKNOWN else Node(op, (first,))
            )
        if op == "add":
            if first.kind == UNKNOWN:
                return missing(first)
            second = self._row_to_add(first.kind.table, given[1])
        else:
            second = self._pile(given[1], form)
            if second.kind == UNKNOWN or (op == "deal" and first.kind == UNKNOWN):
                return missing(first, second)
            if not first.kind.is_open and first.kind.table != second.kind.table:
                wanted = self.told(Kind("pile", first.kind.table))
                raise self.wrong(given[1], second, wanted, "A pile holds things of one table.")
        rest = tuple(map(self.whole, given[2:])) or (() if op == "move" else (_ONE,))
        table = first.kind.table if op == "add" else second.kind.table
        return Node(op, (first, second, *rest), kind=thing_of(table))

    def _pile(self, tree: Tree, form: Form) -> Node:
        node = self.node(tree)
        if not (node.kind.is_pile or node.kind == UNKNOWN):
            remedy = f"Write {form.usage}, with names from the piles sheet."
            raise self.wrong(tree, node, "a pile", remedy)
        return node

    def _row_to_add(self, table: int, tree: Tree) -> Node:
        if table == self.names.seat_table:
            raise BadCell("Seats cannot be added.", "Bring one back with move(p, players).")
        if tree.op == "text":
            return self.named_row(table, tree.value, must_exist=True)
        node = self.own_value(tree)
        if node.kind in (thing_of(table), NONE, UNKNOWN):
            return Node("row_of", (node,))
        if node.kind == TEXT:
            return Node("find", (node,), table)
        if not node.kind.is_number:
            raise self.wrong(tree, node, self.told(thing_of(table)), "Name a row of that table.")
        self.doubt(doubts.number_for_name(tree, self.names.tables[table]))
        return self.as_whole(tree, node)

    def _sort(self, tree: Tree, key: Tree) -> Node:
        with self.block():
            source = self.source(tree)
            if source.op == "missing":
                return source
            if not source.args[0].kind.is_pile or source.args[1] != ALWAYS:
                raise BadCell("Only a whole pile can be sorted.", "Write sort(c in hand, c.cost).")
            return Node("sort", (source, self.score(key)))
