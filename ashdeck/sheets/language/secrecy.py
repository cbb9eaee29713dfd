"""Finds where luck, or one seat's choice, decides a hidden thing's row or field.

Each such place gives a recipe: its formula, with every outer name written out and every choice
turned into a `pick`. Search works a recipe out afresh in place of the value that it may not know.
"""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntFlag
from itertools import count
from typing import NamedTuple

from ashdeck.sheets.language.kinds import thing_of
from ashdeck.sheets.language.program import (
    ALWAYS,
    CALLS,
    RANDOM,
    Formula,
    Node,
    Program,
    Routine,
    Rule,
)

SELF = 0
"""In a recipe, the local that holds the thing."""
_MOST_TERMS, _MOST_RECIPES, _MOST_CALLS = 100, 32, 8
_EFFECTS = ("deal", "move", "shuffle", "sort", "add", "remove", "set")


class Doubt(IntFlag):
    """Why a seat may not know a value."""

    NONE = 0
    LUCK = 1
    UNSEEN = 2
    """It is read from what the acting seat cannot see."""
    PRIVATE = 4
    """The acting seat chose it, or alone can see it."""


class _Value(NamedTuple):
    recipe: Node | None
    """None if it cannot be written out."""
    doubt: Doubt = Doubt.NONE


_Locals = dict[int, _Value]


class Secrecy:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.hidden = [
            at
            for at, pile in enumerate(program.piles)
            if pile.seen != "all" and pile.table != program.seat_table
        ]
        self._tables = {program.piles[at].table for at in self.hidden}
        self.fields: dict[int, list[Node | None]] = {}
        """By variable, the recipes of each secret field. None stands for its start."""
        self.rows: dict[int, list[Node | None]] = {}
        """By pile, those of the rows that are secretly made in it. None stands for any row."""
        self.doubts: dict[tuple[Node, ...], Doubt] = defaultdict(lambda: Doubt.NONE)
        """By the arguments of an `add` or a `set`."""
        self.lucky_starts: set[int] = set()
        self.by_luck: dict[int, set[int]] = defaultdict(set)
        """By variable, the sites at which luck decides whether a hidden thing's field is set."""
        known = None
        while self._tables and known != set(self.fields):  # one secret field may follow another
            known = set(self.fields)
            self._follow_all()

    def _follow_all(self) -> None:
        program = self.program
        self._fresh, self._site = count(SELF + 1), 0
        self._calls: dict[int, set[object]] = defaultdict(set)
        self._waiting: list[tuple[Routine, tuple[_Value, ...], Doubt]] = []
        self._found: dict[tuple[bool, int], dict[Node | None, Doubt]] = defaultdict(dict)
        for index, variable in enumerate(program.variables):
            start = variable.start if variable.owner in self._tables else None
            if start and self._value(start.node, {0: _itself(variable.owner)}).doubt:
                self.lucky_starts.add(index)
                self._found[True, index][None] = Doubt.LUCK
        private = Doubt.PRIVATE if program.seats > 1 else Doubt.NONE
        for trigger in dict.fromkeys(rule.trigger for rule in program.rules):
            held: _Locals = {}
            sources = program.actions[trigger].sources if trigger >= 0 else ()
            for place, (node, _) in enumerate(sources):
                held[place] = _Value(self._one_of(node, held).recipe, private)
            self._rules(program.triggered(trigger), held, private if trigger >= 0 else Doubt.NONE)
        for routine, given, cause in self._waiting:  # which grows meanwhile
            self._rules(routine.rules, dict(enumerate(given)), cause)
            for formula in routine.formulas:
                self._run(formula, dict(enumerate(given)), cause | (given[0].doubt & Doubt.LUCK))
        for (is_field, key), found in self._found.items():
            if len(found) > 1 or any(found.values()):  # a lone constant is no secret
                (self.fields if is_field else self.rows)[key] = list(found)[:_MOST_RECIPES]

    def _rules(self, rules: Sequence[Rule], held: _Locals, cause: Doubt) -> None:
        for rule in rules:
            self._run(rule.effect, held, cause | self._luck_of(rule.condition.node, held))

    def _run(self, formula: Formula, held: _Locals, cause: Doubt) -> None:
        self._site = formula.site
        self._effect(formula.node, held, cause)

    def _effect(self, node: Node, held: _Locals, cause: Doubt) -> None:
        """`cause` is the doubt about whether it runs."""
        if node.op == "when":
            for test in node.args[:-1:2]:
                cause |= self._luck_of(test, held)
        elif node.op == "for":
            held[node.args[0].value] = self._one_of(node.args[0], held)
            cause |= self._luck_of(node.args[0].args[1], held)
        for operand in node.args:
            self._effect(operand, held, cause)
        if node.op == "set":
            self._set(node.args[0], node.args[1], held, cause)
        elif node.op == "add" and node.kind.table in self._tables:
            pile, row = (self._value(each, held) for each in node.args[:2])
            named = pile.recipe.value if pile.recipe and pile.recipe.op == "pile" else None
            for at in self.hidden:
                if named in (None, at) and self.program.piles[at].table == node.kind.table:
                    self._note((False, at), node.args, row, cause)
        elif node.op in CALLS and self.program.routines[node.value].returns is None:
            self._call(node.value, tuple(self._value(each, held) for each in node.args), cause)

    def _set(self, place: Node, node: Node, held: _Locals, cause: Doubt) -> None:
        if place.op == "local":
            value, before = self._value(node, held), held.get(place.value, _Value(None))
            is_added_to = any(each.op == "old" for each in node.walk())
            doubt = value.doubt | (cause & Doubt.LUCK) | (before.doubt if is_added_to else 0)
            held[place.value] = _Value(None if is_added_to else value.recipe, doubt)
        elif place.op == "field" and self.program.variables[place.value].owner in self._tables:
            owner = place.args[0]
            own = {owner.value: _itself(owner.kind.table)} if owner.op == "local" else {}
            self._note((True, place.value), (place, node), self._value(node, held | own), cause)
            if cause & Doubt.LUCK and self._value(owner, held).doubt & Doubt.UNSEEN:
                self.by_luck[place.value].add(self._site)

    def _note(
        self, key: tuple[bool, int], site: tuple[Node, ...], value: _Value, cause: Doubt
    ) -> None:
        if value.doubt | cause:
            found = self._found[key]
            found[value.recipe] = found.get(value.recipe, Doubt.NONE) | value.doubt
            self.doubts[site] |= value.doubt | cause

    def _call(self, index: int, given: tuple[_Value, ...], cause: Doubt) -> None:
        calls = self._calls[index]
        if len(calls) >= _MOST_CALLS:
            given = tuple(_Value(None, value.doubt) for value in given)
        if (given, cause) not in calls:
            calls.add((given, cause))
            self._waiting.append((self.program.routines[index], given, cause))

    def _luck_of(self, test: Node, held: _Locals) -> Doubt:
        return self._value(test, held).doubt & Doubt.LUCK

    def _one_of(self, source: Node, held: _Locals) -> _Value:
        if source.op != "source":
            return self._value(source, held)
        written = self._value(source, held)
        recipe = written.recipe and Node("pick", (written.recipe,), kind=source.kind)
        return _Value(recipe, written.doubt)

    def _value(self, node: Node, held: _Locals) -> _Value:
        found = self._written(node, dict(held))
        is_long = found.recipe and sum(1 for _ in found.recipe.walk()) > _MOST_TERMS
        return _Value(None, found.doubt) if is_long else found

    def _written(self, node: Node, held: _Locals) -> _Value:
        if node.op == "local":
            return held.get(node.value, _Value(None))
        given, value = [], node.value
        for operand in node.args:
            given.append(self._written(operand, held))
            if node.op in ("source", "with") and len(given) == 1:
                value, kind = next(self._fresh), (node if node.op == "source" else operand).kind
                held[node.value] = _Value(Node("local", (), value, kind), given[0].doubt)
        doubt = Doubt.NONE
        is_size = node.op in ("count", "any") and node.args[0].args[1] == ALWAYS
        for each in () if is_size and node.args[0].args[0].kind.is_pile else given:
            doubt |= each.doubt
        inner = list(self.program.reached([node._replace(args=())])) if node.op in CALLS else [node]
        for reached in inner:
            doubt |= self._own_doubt(reached)
        recipes = tuple(each.recipe for each in given if each.recipe)
        is_whole = len(recipes) == len(given) and not any(each.op in _EFFECTS for each in inner)
        return _Value(Node(node.op, recipes, value, node.kind) if is_whole else None, doubt)

    def _own_doubt(self, node: Node) -> Doubt:
        if node.op in RANDOM:
            return Doubt.LUCK
        if node.op == "field" and node.value in self.fields:
            return Doubt.UNSEEN
        if node.op != "pile" or (pile := self.program.piles[node.value]).seen == "all":
            return Doubt.NONE
        if pile.seen == "owner" and not node.args:
            return Doubt.NONE
        is_own = pile.seen == "owner" and node.args[0].op == "player"
        return Doubt.PRIVATE if is_own else Doubt.UNSEEN


def _itself(table: int) -> _Value:
    return _Value(Node("local", (), SELF, thing_of(table)))
