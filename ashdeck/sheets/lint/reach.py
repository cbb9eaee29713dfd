"""Follows every course that a game could take, on ranges, to find what can never happen."""

from collections.abc import Iterator

from ashdeck.core.spec import Spec
from ashdeck.sheets.findings import Cell, Finding
from ashdeck.sheets.language.kinds import TRUTH
from ashdeck.sheets.language.program import ALWAYS, START, TURN, Formula, Node
from ashdeck.sheets.language.rulebook import TURN_LIMIT, Rulebook
from ashdeck.sheets.limits import HIGHEST, LOWEST
from ashdeck.sheets.lint.intervals import ANY, Bounds, Ranges, joined, with_span

_EXACT_TURNS = 3
_WIDENING_TURNS = 12


def reach_findings(book: Rulebook, spec: Spec) -> list[Finding]:
    """Warnings only, since other values of the parameters may bring a rule to life."""
    return list(_Reach(book, spec).findings())


class _Reach:
    def __init__(self, book: Rulebook, spec: Spec) -> None:
        self.book, self.program = book, book.program
        columns = [
            [row.get(name, 0) for row in spec.rows(table)] for table, name, _, _ in book.columns
        ]
        self.bounds = Bounds(book.param_values(spec), columns)
        self.limit = spec.params[TURN_LIMIT]
        self.reached: set[int] = set()
        self.fired: set[int] = set()
        actions = self.program.actions
        self._choices = [
            r for r in self.program.rules if r.trigger >= 0 and actions[r.trigger].is_choice
        ]
        self._set_by_choices = self._variables_set([rule.effect.node for rule in self._choices])
        self._set_by: dict[int, set[int]] = {}
        self._stopped: Ranges | None = None
        self.openings = self._explore()
        """The ranges at the start of any turn."""

    def _explore(self) -> Ranges | None:
        initial: Ranges = ((0, 0),) * (len(self.program.variables) + 1)
        for index, variable in enumerate(self.program.variables):
            span = self.bounds.span(variable.start.node, initial) if variable.start else ANY
            initial = with_span(initial, index, span)
        first = self._run(START, initial)
        if first is None:
            return None
        known = first = with_span(first, -1, (1, self.limit))
        for round_number in range(_WIDENING_TURNS):
            grown = joined(known, self._turn(known)) or known
            if grown == known:
                break
            known = grown if round_number < _EXACT_TURNS else _widened(known, grown)
        else:
            known = (*(ANY for _ in self.program.variables), known[-1])
        # One more turn wins back the limits that endings put on a widened range.
        known = joined(first, self._turn(known)) or first
        self.reached, self.fired = set(), set()
        self._run(START, initial)
        self._turn(known)
        return known

    def _turn(self, ranges: Ranges) -> Ranges | None:
        actions = [at for at, action in enumerate(self.program.actions) if not action.is_choice]
        after = None if actions else ranges
        for action in actions:
            after = joined(after, self._run(action, ranges))
        return self._run(TURN, after)

    def _run(self, trigger: int, ranges: Ranges | None) -> Ranges | None:
        """The trigger's rows, and any choices that they ask for."""
        self._stopped = None
        for position, rule in enumerate(self.program.triggered(trigger)):
            if ranges is None:
                break
            self.reached.add(rule.number)
            fires, skips = self.bounds.split(rule.condition.node, ranges)
            if fires:
                self.fired.add(rule.number)
            is_legality = trigger >= 0 and position == 0
            ranges = joined(self._after(rule.effect.node, fires), None if is_legality else skips)
        return _forgetting(self._set_by_choices, joined(ranges, self._stopped))

    def _after(self, effect: Node, ranges: Ranges | None) -> Ranges | None:
        if ranges is None or effect.op == "end":
            return None
        if effect.op == "stop":
            self._stopped = joined(self._stopped, ranges)
            return None
        if effect.op == "block":
            for statement in effect.args:
                ranges = self._after(statement, ranges)
            return ranges
        if effect.op == "when":
            taken, parts = None, effect.args
            for test, block in zip(parts[::2], parts[1::2], strict=False):
                holds, ranges = self.bounds.split(test, ranges)
                taken = joined(taken, self._after(block, holds))
            return joined(taken, self._after(parts[-1], ranges) if len(parts) % 2 else ranges)
        if effect.op == "set" and effect.args[0].op == "state":
            return with_span(ranges, effect.args[0].value, self.bounds.span(effect.args[1], ranges))
        if id(effect) not in self._set_by:
            self._set_by[id(effect)] = self._variables_set([effect])
        return _forgetting(self._set_by[id(effect)], ranges)

    def _variables_set(self, effects: list[Node]) -> set[int]:
        changes = (node.args[0] for node in self.program.reached(effects) if node.op == "set")
        return {place.value for place in changes if place.op == "state"}

    def _cell(self, formula: Formula) -> Cell:
        return self.book.sites[formula.site].cell

    def findings(self) -> Iterator[Finding]:
        """Events and choices are taken to run, with any values."""
        choices = {rule.number for rule in self._choices}
        rules = [rule for rule in self.program.rules if rule.number not in choices]
        for rule in rules:
            text = self.book.rules[rule.number]
            start = f"Rule {text.number} can never fire:"
            if rule.number not in self.reached:
                message = f"{start} the game always ends first, or its action is never legal."
                yield text.cell.warning(message, "Move it above the ending, or remove it.")
            elif rule.number not in self.fired:
                message = f"{start} with these values its condition is always false here."
                yield self._cell(rule.condition).warning(message, "Correct it, or remove the rule.")
        endings = [rule.number for rule in rules if rule.endings]
        are_all = sum(len(rule.endings) for rule in rules) == len(self.program.nodes.get("end", ()))
        if endings and are_all and not self.fired.intersection(endings):
            message = "There is no way to end: no rule with win, lose or draw can ever fire."
            yield self.book.rules[endings[0]].cell.warning(message, "Correct their conditions.")
        if self.program.is_classic and self.program.actions and self.openings:
            yield from self._choice_findings()

    def _choice_findings(self) -> Iterator[Finding]:
        legal = [action.legality for action in self.program.actions]
        if self._can_all_fail([formula.node for formula in legal]):
            yield self._cell(legal[0]).warning(
                "Every action has a condition, so a state may have no legal action.",
                "Add an action without a condition, or end the game before that state.",
            )
            return
        for name, lines in zip(self.book.bots, self.program.bots, strict=True):
            tests = [
                legal[action].node
                if condition.node == ALWAYS
                else Node("and", (legal[action].node, condition.node), kind=TRUTH)
                for action, condition, _ in lines
            ]
            waiting = self.openings
            for test, line in zip(tests, lines, strict=True):
                taken, waiting = self.bounds.split(test, waiting)
                if taken is None:
                    yield self._cell(line.condition).warning(
                        f"Bot {name} can never take this line.",
                        "Correct its condition, or move it above the line that always applies.",
                    )
            if self._can_all_fail(tests):
                yield self._cell(lines[-1].condition).warning(
                    f"Bot {name} may reach the end of its list without an action.",
                    "End the list with an action that is always legal, and no condition.",
                )

    def _can_all_fail(self, tests: list[Node]) -> bool:
        return self.bounds.split(Node("or", tuple(tests), kind=TRUTH), self.openings)[1] is not None


def _widened(old: Ranges, new: Ranges) -> Ranges:
    """A bound that is still moving may go any distance."""
    return tuple(
        (low if low == was[0] else LOWEST, high if high == was[1] else HIGHEST)
        for was, (low, high) in zip(old, new, strict=True)
    )


def _forgetting(variables: set[int], ranges: Ranges | None) -> Ranges | None:
    if ranges is None or not variables:
        return ranges
    return tuple(ANY if index in variables else span for index, span in enumerate(ranges))
