"""Checks every formula of a sheet, and puts the program together."""

from collections.abc import Callable, Hashable, Iterator

from ashdeck.sheets.findings import BadCell, Finding
from ashdeck.sheets.language.inference import Inference, RoutineKey
from ashdeck.sheets.language.kinds import NO_TABLE, UNKNOWN, WHOLE, Kind, thing_of
from ashdeck.sheets.language.names import ActionRows, Names, PileRow, RuleRow, VariableRow
from ashdeck.sheets.language.operators import CLASSIC_FUNCTIONS
from ashdeck.sheets.language.parser import Tree, parse_effect, parse_formula
from ashdeck.sheets.language.program import (
    ALWAYS,
    NOTHING,
    Action,
    Formula,
    Node,
    Pile,
    Priority,
    Program,
    Routine,
    Rule,
    Table,
    Variable,
)
from ashdeck.sheets.language.scope import Local
from ashdeck.sheets.language.slips import misread_sign
from ashdeck.sheets.language.statements import CLASSIC_ENDINGS, Statements
from ashdeck.sheets.limits import MAX_TERMS

Locals = dict[str, Local]
_CLASSIC_OPS = {"name", "number", "truth", "sign", "+", "-", "*", "/", "//", "%", "and", "or"}
_CLASSIC_OPS |= {"not", "if", "compare", "index", "field", "block", "assign", "call", "word"}
_MOST_ROUTINES = 5_000
_MOST_CHECKED_TERMS = 8 * MAX_TERMS
"""A cell is checked again each time that a kind which it reads has widened."""


class TooLarge(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class Checker:
    """`program` may raise `TooLarge`. After it, `findings` and `inference` hold the rest."""

    def __init__(self, names: Names, *, is_classic: bool) -> None:
        self.names, self.is_classic, self.inference = names, is_classic, Inference()
        self.findings: list[Finding] = []
        self.has_new_forms = False
        self.unused: list[RoutineKey] = []
        """Events and formulas that nothing calls."""
        self._trees: dict[tuple[str, bool], Tree] = {}
        self._called: list[RoutineKey] = []
        self._terms: dict[Hashable, int] = {}
        self._all_terms = self._checked_terms = 0

    def program(self) -> Program:
        while True:
            self.inference.has_moved, self.findings, self._called = False, [], []
            self._all_terms = 0
            program = self._once()
            if not self.inference.has_moved or (self.is_classic and self.has_new_forms):
                return program

    def _once(self) -> Program:
        names = self.names
        starts = [self._start(index, row) for index, row in enumerate(names.variables)]
        piles = tuple(map(self._pile, names.piles))
        actions = tuple(self._action(*pair) for pair in enumerate(names.actions))
        rows = sorted([*names.rules, *(row for action in names.actions for row in action.rows)])
        rules = tuple(self._rule(row, None, self._action_locals(row.trigger)) for row in rows)
        invariants = tuple(self._test(site, None, {}) for site in names.invariants)
        bots = tuple(tuple(self._lines(bot)) for bot in names.bots)
        routines = self._routines()
        starts += [None] * (len(names.variables) - len(starts))
        return Program(
            params=tuple(kind for _, kind in names.params.values()),
            columns=tuple(column.kind for column in names.columns),
            tables=tuple(Table(table.columns.get("name")) for table in names.tables),
            named_rows=len(self.inference.numbered("rows")),
            variables=tuple(map(self._variable, enumerate(names.variables), starts)),
            piles=piles,
            seats=names.seats,
            actions=actions,
            rules=rules,
            rule_count=len(rules) + sum(map(len, names.events.values())),
            routines=routines,
            asks=tuple(self.inference.numbered("asks")),
            invariants=invariants,
            bots=bots,
            is_classic=self.is_classic,
        )

    def _cell(
        self,
        site: int,
        within: Hashable,
        known: Locals,
        work: Callable[[Statements, Tree], Node],
        instead: Node,
        tree: Tree | None = None,
    ) -> Formula:
        """`instead` stands for a cell that is empty or wrong. An effect's is NOTHING."""
        cell, key = self.names.sites[site].cell, (site, within)
        if not cell.text:
            return Formula(instead, site)

        def node() -> Node:
            parsed = tree or self._parsed(cell.text, is_effect=instead is NOTHING)
            found = work(Statements(self.names, self.inference, key, known), parsed)
            self._terms[key] = sum(1 for _ in found.walk())
            self._checked_terms += self._terms[key]
            if self._checked_terms > _MOST_CHECKED_TERMS:
                message = "Decimals pass through too long a chain of variables to be traced."
                raise TooLarge(cell.error(message, "Start each such variable as a decimal: 0.0."))
            return found

        checked = self.inference.check(key, cell, node)
        self.findings += checked.findings
        self._called += checked.called
        self._all_terms += self._terms.get(key, 1)
        if self._all_terms > MAX_TERMS or (len(checked.called) and self._has_too_many_routines()):
            message = f"By here the sheet has more than {MAX_TERMS:,} names, numbers and operators."
            remedy = "Move what repeats into a table, an event or a named formula."
            raise TooLarge(cell.error(message, remedy))
        return Formula(checked.node or instead, site)

    def _has_too_many_routines(self) -> bool:
        return self.inference.number("routines", self._called[-1]) > _MOST_ROUTINES

    def _parsed(self, text: str, *, is_effect: bool) -> Tree:
        if (text, is_effect) not in self._trees:
            parse = parse_effect if is_effect else parse_formula
            tree = self._trees[text, is_effect] = parse(text, is_classic=self.is_classic)
            self.has_new_forms |= not all(map(_is_classic, tree.walk()))
        return self._trees[text, is_effect]

    def _test(self, site: int, within: Hashable, known: Locals) -> Formula:
        return self._cell(site, within, known, Statements.own_test, ALWAYS)

    def _effect(self, site: int, within: Hashable, known: Locals, *, may_idle: bool) -> Formula:
        def work(scope: Statements, tree: Tree) -> Node:
            scope.inference.now.findings += misread_sign(cell)
            return scope.statements(tree)

        cell = self.names.sites[site].cell
        if not (may_idle or cell.text.strip(" ;\n")):
            self.findings.append(cell.warning("This rule has no effect.", "Add one, or remove it."))
        return self._cell(site, within, known, work, NOTHING)

    def _stored(self, site: int, within: Hashable, known: Locals, slot: Hashable) -> Formula:
        def work(scope: Statements, tree: Tree) -> Node:
            node = scope.own_value(tree)
            if within is None:
                scope.check_storable(tree, node)
            if not scope.inference.widen(slot, node.kind):
                wanted = f"{scope.told(scope.inference.kind(slot))}, as elsewhere,"
                raise scope.wrong(tree, node, wanted, "Make them all the same kind.")
            return node

        return self._cell(site, within, known, work, Node("missing", kind=UNKNOWN))

    def _fixed(self, index: int, kind: Kind) -> Local:
        self.inference.widen(("fixed", kind), kind)
        return Local(index, ("fixed", kind), may_widen=False, may_change=False)

    def _start(self, index: int, row: VariableRow) -> Formula | None:
        if row.start is None:
            return None
        known = {} if row.owner == NO_TABLE else {"self": self._fixed(0, thing_of(row.owner))}
        known |= {"it": self._fixed(1, WHOLE)} if row.length else {}
        if (column := self._column_under(row)) is not None:
            self.inference.widen(("variable", index), self.names.columns[column].kind)
        formula = self._stored(row.start, None, known, ("variable", index))
        for node in formula.node.walk():
            is_later = node.op in ("state", "list", "item", "field") and node.value >= index
            if is_later and self._column_under(later := self.names.variables[node.value]) is None:
                message = f"{later.name} has no value yet."
                remedy = "Use parameters, and state variables from the rows above."
                self.findings.append(self.names.sites[row.start].cell.error(message, remedy))
        return formula

    def _column_under(self, row: VariableRow) -> int | None:
        if row.owner == NO_TABLE or row.length:
            return None
        return self.names.tables[row.owner].columns.get(row.name)

    def _variable(self, numbered: tuple[int, VariableRow], start: Formula | None) -> Variable:
        index, row = numbered
        kind = self.inference.kind(("variable", index))
        return Variable(kind, start, row.owner, row.length, self._column_under(row), row.is_shown)

    def _pile(self, row: PileRow) -> Pile:
        def count(site: int | None, known: Locals) -> Formula | None:
            return None if site is None else self._cell(site, None, known, Statements.whole, ALWAYS)

        start = count(row.start, {"self": self._fixed(0, thing_of(row.table))})
        return Pile(*row[:3], start, count(row.size, {}), row.refill)

    def _rule(self, row: RuleRow, within: Hashable, known: Locals) -> Rule:
        condition = self._test(row.condition, within, known)
        effect = self._effect(row.effect, within, known, may_idle=row.trigger >= 0)
        return Rule(row.number, row.trigger, condition, effect)

    def _action_locals(self, index: int) -> Locals:
        names = self.names.actions[index].rows[0].arguments if index >= 0 else ()
        return {n: Local(at, ("action", index, at), may_widen=False) for at, n in enumerate(names)}

    def _action(self, index: int, action: ActionRows) -> Action:
        known, sources = self._action_locals(index), []
        for position, (tree, local) in enumerate(zip(action.sources, known.values(), strict=True)):

            def work(scope: Statements, tree: Tree, local: Local = local) -> Node:
                scope.skip_locals(len(known))
                with scope.formula(tree):
                    source = scope.source(tree, local=local)
                if not (source.kind.is_thing or source.kind in (WHOLE, UNKNOWN)):
                    remedy = "Choose its place: n in 0..8."
                    raise BadCell("A move can name only things and whole numbers.", remedy)
                return source

            earlier = dict(list(known.items())[:position])
            assert action.site is not None
            sources.append(self._cell(action.site, position, earlier, work, ALWAYS, tree))
        legality = self._test(action.rows[0].condition, None, known)
        kinds = tuple(self.inference.kind(local.slot) for local in known.values())
        return Action(kinds, tuple(sources), legality, action.is_choice)

    def _lines(self, bot: str) -> Iterator[Priority]:
        def score(scope: Statements, tree: Tree) -> Node:
            with scope.formula(tree):
                return scope.score(tree)

        for action, condition, prefer in self.names.bots[bot]:
            known = self._action_locals(action)
            best = None if prefer is None else self._cell(prefer, None, known, score, ALWAYS)
            yield Priority(action, self._test(condition, None, known), best)

    def _routines(self) -> tuple[Routine, ...]:
        """One that is no longer called leaves an empty routine at its number."""
        found: dict[RoutineKey, Routine] = {}
        self._check_called(found)
        used, kept = {key[:2] for key in found}, dict(found)
        events = [("event", name, rows[0].arguments) for name, rows in self.names.events.items()]
        formulas = [("formula", name, each.arguments) for name, each in self.names.formulas.items()]
        self.unused = [
            RoutineKey(sort, name, (UNKNOWN,) * len(arguments))
            for sort, name, arguments in (*events, *formulas)
            if (sort, name) not in used
        ]
        for key in self.unused:
            earlier, self._called = len(self.findings), [key]
            self._check_called(found)
            if key.sort == "formula":  # a workbook may keep notes in a sheet of that name
                self.findings[earlier:] = (f.as_warning() for f in self.findings[earlier:])
        return tuple(
            kept.get(key, Routine((), None)) for key in self.inference.numbered("routines")
        )

    def _check_called(self, found: dict[RoutineKey, Routine]) -> None:
        for key in self._called:  # which grows meanwhile
            if key not in found:
                found[key] = self._routine(key)

    def _routine(self, key: RoutineKey) -> Routine:
        for position, kind in enumerate(key.arguments):
            self.inference.widen((key, position), kind)

        def known(*arguments: str) -> Locals:
            return {name: Local(at, (key, at)) for at, name in enumerate(arguments)}

        rules, formulas, column, returns = [], [], None, (key, "returns")
        if key.sort == "event":
            rows = self.names.events[key.name]
            rules = [self._rule(row, key, known(*row.arguments)) for row in rows]
        elif key.sort == "formula":
            arguments, site = self.names.formulas[key.name]
            formulas = [self._stored(site, key, known(*arguments), returns)]
        else:
            arguments, column, sites = self.names.tables[key.arguments[0].table].code[key.name]
            cell = known("self", *arguments)
            cell["self"] = cell["self"]._replace(may_widen=False, may_change=False)
            if key.sort == "effects":
                formulas = [self._effect(site, key, cell, may_idle=True) for site in sites]
            else:
                formulas = [self._stored(site, key, cell, returns) for site in sites]
                if not sites:
                    self.inference.widen(returns, WHOLE)
        kinds = tuple(self.inference.kind((key, at)) for at in range(len(key.arguments)))
        gives = self.inference.kind(returns) if key.sort in ("formula", "values") else None
        return Routine(kinds, gives, tuple(rules), tuple(formulas), column)


def _is_classic(tree: Tree) -> bool:
    if tree.op == "call":
        is_new_chance = tree.value.lower() == "chance" and len(tree.args) == 1
        return tree.value.lower() in CLASSIC_FUNCTIONS and not is_new_chance
    if tree.op == "word":
        return not tree.args and tree.value.lower() in CLASSIC_ENDINGS
    return tree.op in _CLASSIC_OPS
