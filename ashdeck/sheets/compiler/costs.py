"""How many terms a part of a program works out, for the budget of steps that ends endless games.

A loop pays for all its rounds before it starts. What is known to be small (a short loop of fixed
length, a short routine that calls only such) is paid for by whatever holds it, and counts nothing
as it runs.
"""

from ashdeck.sheets.language.program import CALLS, Node, Program, Routine
from ashdeck.sheets.limits import TERMS_A_STEP

_OVER_SOURCES = ("count", "any", "total", "least", "most", "best", "pick", "for", "sort")
_SMALL_LOOP, _SMALL_ROUTINE = 4_000, 400


def steps(terms: int) -> int:
    return 1 + terms // TERMS_A_STEP


def constant(node: Node) -> int | None:
    if node.op == "-" and all(operand.op == "number" for operand in node.args):
        return None if node.kind.is_real else node.args[0].value - node.args[1].value
    return node.value if node.op == "number" and not node.kind.is_real else None


class Costs:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.small: dict[int, int] = {}
        """The terms of each small routine."""
        self._known: dict[int, tuple[Node, int]] = {}
        callees = [
            {n.value for f in routine.all_formulas() for n in f.node.walk() if n.op in CALLS}
            for routine in program.routines
        ]
        self.recursive = {
            index
            for index, routine in enumerate(program.routines)
            if index in callees[index] and routine.returns and routine.column is None
        }
        """The formulas that call themselves."""
        waiting = dict(enumerate(callees))
        while ready := [index for index, called in waiting.items() if called <= self.small.keys()]:
            for index in ready:
                del waiting[index]
                if (terms := self.of_routine(program.routines[index])) <= _SMALL_ROUTINE:
                    self.small[index] = terms

    def of_routine(self, routine: Routine) -> int:
        terms = [self.terms(formula.node) for formula in routine.all_formulas()]
        return 4 + (sum(terms) if routine.column is None else max(terms, default=0))

    def terms(self, node: Node) -> int:
        if id(node) not in self._known:
            self._known[id(node)] = node, self._counted(node)
        return self._known[id(node)][1]

    def _counted(self, node: Node) -> int:
        if node.op in _OVER_SOURCES:
            source = node.args[0]
            rounds = self.prepaid_rounds(node)
            return 1 + self.terms(source.args[0]) + (rounds or 0) * self.each_round(node)
        if node.op in ("repeat", "while"):
            return 1 + self.terms(node.args[0])
        own = node.value[0] if node.op == "dice" else 1
        own += self.small.get(node.value, 0) if node.op in CALLS else 0
        return own + sum(map(self.terms, node.args))

    def each_round(self, loop: Node) -> int:
        head, *body = loop.args
        test = head.args[1] if head.op == "source" else head
        return (2 if loop.op == "pick" else 1) * (1 + sum(map(self.terms, (test, *body))))

    def prepaid_rounds(self, loop: Node) -> int | None:
        domain, rounds = loop.args[0].args[0], None
        if domain.op == "list":
            rounds = self.program.variables[domain.value].length
        elif domain.op == "range":
            low, high = map(constant, domain.args)
            rounds = None if low is None or high is None else max(high - low + 1, 0)
        is_small = rounds is not None and rounds * self.each_round(loop) <= _SMALL_LOOP
        return rounds if is_small else None
