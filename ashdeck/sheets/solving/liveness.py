"""Finds the variables that can still matter, at a decision and at each point within a step.

A set of variables is an int with a bit for each. A variable matters if its present value may reach
the course of play, or a number that is asked for, before it is overwritten.
"""

from collections.abc import Iterable, Sequence

from ashdeck.sheets.compiler.effects import MOVING
from ashdeck.sheets.compiler.moves import is_flagged
from ashdeck.sheets.language.program import CALLS, START, TURN, Formula, Node, Program, Rule

_PLACES = ("state", "field", "item")


def turn_bit(program: Program) -> int:
    return 1 << len(program.variables)


def bot_formulas(program: Program, bots: Iterable[int]) -> list[Formula]:
    return [part for bot in bots for line in program.bots[bot] for part in line[1:] if part]


def increments(assignment: Node) -> tuple[Node, ...]:
    """What it adds to its variable or takes from it, or nothing if it does otherwise."""
    target, value = assignment.args
    is_sum = value.op in ("+", "-", "sum") and (
        value.args[0].op == "old" or value.args[0] == target
    )
    return value.args[1:] if is_sum else ()


def summed_variables(program: Program) -> set[int]:
    assignments = (node for node in program.nodes.get("set", ()) if node.args[0].op in _PLACES)
    return {node.args[0].value for node in assignments if increments(node)}


class Liveness:
    def __init__(
        self, program: Program, bots: Iterable[int], *, summed: int, final: int, counts_turns: bool
    ) -> None:
        """Of the variables `summed`, each change is asked for; of `final`, the last value."""
        self.program, self._summed, self._final = program, summed, final
        self._always = turn_bit(program) if counts_turns else 0
        self._bots = self._reads(*(formula.node for formula in bot_formulas(program, bots)))
        self.at_decision = 0
        self._at: dict[int, int] = {}
        self._facts: dict[int, tuple[int, bool]] = {}
        self._entries, self._exits = [0] * len(program.routines), [0] * len(program.routines)
        self._kept, self._after_stop = 0, 0
        before = None
        while before != (now := (self.at_decision, *self._entries, *self._exits)):
            before = now
            self._go_round()

    def at(self, point: Rule | Node) -> int:
        """Before a rule, or at the head of a loop."""
        return self._at[id(point)] | self._always

    def _go_round(self) -> None:
        program = self.program
        flagged = (action.legality.node for action in program.actions if is_flagged(action))
        settling = self.at_decision | self._cached(*flagged)
        settling |= self._final if self.at_decision & turn_bit(program) else 0
        self._rules(program.triggered(START), settling)
        acted = self._rules(program.triggered(TURN), settling) | (settling if program.asks else 0)
        live = self._bots | self._always
        if all(action.is_choice for action in program.actions):
            live |= acted
        for index, action in enumerate(program.actions):
            live |= self._rules(program.triggered(index), acted, is_settled=True)
            if not is_flagged(action):
                live |= self._cached(action.legality.node, *(each.node for each in action.sources))
        self.at_decision |= live
        for index, routine in enumerate(program.routines):
            if routine.returns is None:
                self._entries[index] |= self._rules(routine.rules, after := self._exits[index])
                for formula in routine.formulas:
                    self._entries[index] |= self._before(formula.node, after)

    def _rules(self, rules: Sequence[Rule], live: int, *, is_settled: bool = False) -> int:
        """`is_settled` if the first one's condition is not worked out again."""
        self._after_stop = live
        for position, rule in reversed(list(enumerate(rules))):
            if (rule.condition.node.op == "truth" and rule.condition.node.value) or (
                is_settled and not position
            ):
                live = self._before(rule.effect.node, live)
            else:
                live = self._branches([rule.condition.node], [rule.effect.node], live)
            self._note(rule, live)
        return live

    def _note(self, point: Rule | Node, live: int) -> None:
        self._at[id(point)] = self._at.get(id(point), 0) | live

    def _before(self, node: Node, live: int) -> int:
        match node.op:
            case "block":
                for statement in reversed(node.args):
                    live = self._before(statement, live)
                return live
            case "when":
                tests = node.args[:-1:2]
                return self._branches(tests, node.args[1::2] + node.args[2 * len(tests) :], live)
            case "for" | "repeat" | "while":
                return self._loop(node, live)
            case "set" if node.args[0].op in _PLACES:
                return self._assignment(node, live)
        self._kept += 1
        if node.op == "stop":
            return self._after_stop
        if node.op == "end":
            return self._final | self._cached(*node.args)
        if node.op in CALLS and self.program.routines[node.value].returns is None:
            self._exits[node.value] |= live
            return self._entries[node.value] | self._cached(*node.args)
        return live | self._cached(node)

    def _branches(self, tests: Sequence[Node], blocks: Sequence[Node], live: int) -> int:
        """A test matters only if something that it guards does."""
        kept, found = self._kept, live if len(blocks) == len(tests) else 0
        for block in blocks:
            found |= self._before(block, live)
        if self._kept == kept and not any(self._facts_of(test)[1] for test in tests):
            return live
        self._kept += 1
        return found | self._cached(*tests)

    def _loop(self, node: Node, live: int) -> int:
        outer, self._after_stop, self._kept = self._after_stop, live, self._kept + 1
        head = live | self._cached(node.args[0])
        while head != (head := head | self._before(node.args[1], head)):
            pass
        self._after_stop = outer
        self._note(node, head)
        return head

    def _assignment(self, node: Node, live: int) -> int:
        target, value = node.args
        bit = 1 << target.value
        if not (bit & (live | self._summed) or self._facts_of(node)[1]):
            return live
        self._kept += 1
        if added := increments(node):
            return live | self._cached(*added, *target.args)
        live &= ~bit if target.op == "state" else -1
        return live | bit & self._summed | self._cached(value, *target.args)

    def _cached(self, *nodes: Node) -> int:
        found = 0
        for node in nodes:
            found |= self._facts_of(node)[0]
        return found

    def _facts_of(self, node: Node) -> tuple[int, bool]:
        """What it reads, and whether it moves things."""
        if id(node) not in self._facts:
            moves = any(part.op in MOVING for part in self.program.reached([node]))
            self._facts[id(node)] = self._reads(node), moves
        return self._facts[id(node)]

    def _reads(self, *nodes: Node) -> int:
        program, found = self.program, 0
        parts = list(program.reached(nodes))
        if made := {part.kind.table for part in parts if part.op == "add"}:
            starts = (v.start.node for v in program.variables if v.owner in made and v.start)
            parts += program.reached(starts)
        for part in parts:
            if part.op in (*_PLACES, "list"):
                found |= 1 << part.value
            elif part.op == "turn":
                found |= turn_bit(program)
        return found
