"""Finds how much of each pile can matter: its order, only what it holds, or only some totals."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from ashdeck.sheets.language.kinds import NO_TABLE
from ashdeck.sheets.language.program import COMPARISONS, Node, Program
from ashdeck.sheets.solving.liveness import bot_formulas

TOP = Node("number")
_TOTALS = ("count", "any", "total", "least", "most")
_PILE_PLACES = {"source": 1, "at": 1, "shuffle": 1, "add": 1, "deal": 2, "move": 2}
"""How many of an operator's first operands may be a pile that it uses then and there."""
_FIXED = {"number", "truth", "text", "param", "local", "column", "row_of", "name", "named", "with"}
_FIXED |= {"and", "or", "not", "if", "+", "-", "*", "min", "max", "abs", *COMPARISONS}


class PileUses:
    """Piles are sets of their indices. A pile that a formula is handed may be any that ever is."""

    def __init__(self, program: Program, bots: Iterable[int]) -> None:
        """Only these of its own bots count, since a bot may read more than the rules do."""
        self.program, self._bots = program, tuple(bots)
        idle = bot_formulas(program, set(range(len(program.bots))) - set(self._bots))
        skipped = {id(formula) for formula in (*idle, *program.invariants)}
        routines = {id(f) for routine in program.routines for f in routine.all_formulas()}
        self._roots = [f.node for f in program.formulas() if id(f) not in skipped | routines]
        self._nodes = list(program.reached(self._roots))

    @cached_property
    def hidden(self) -> set[int]:
        """Those that some seat cannot see."""
        return {
            index
            for index, pile in enumerate(self.program.piles)
            if pile.seen == "none" or (pile.seen == "owner" and pile.is_for_each_seat)
        }

    @cached_property
    def bags(self) -> set[int]:
        """Shuffled piles of which only the top is ever taken, so that it can be drawn then."""
        every = PileUses(self.program, range(len(self.program.bots)))
        found = every._shuffled - every._browsed - every._offered - (every._topped - self.hidden)
        return {
            index
            for index in found
            if self.program.piles[index].seen != "owner" or index not in self.hidden
        }

    @cached_property
    def ordered(self) -> set[int]:
        """A bot takes the first of equally good moves, so for it their order matters."""
        offered = self._offered if self._bots else set()
        return self._browsed | self._topped | self._operands("deal") | offered

    @cached_property
    def totals(self) -> dict[int, list[Node]]:
        """For each pile that only grows: all that is ever read of it, but for its top."""
        program = self.program
        moved = {node.args[0].kind.table for node in self._of("move", "remove")}
        held = {variable.kind.table for variable in program.variables if variable.kind.is_thing}
        taken = self._walked | self._offered | self._operands("deal") | self._shuffled
        taken |= self._sources("pick") | {
            pile.refill for pile in program.piles if pile.refill is not None
        }
        found: dict[int, list[Node]] = {
            index: []
            for index, pile in enumerate(program.piles)
            if index not in taken
            and pile.table not in held
            and not (index in self._topped and pile.table in moved)
        }
        for node in self._of(*_TOTALS):
            for index in self._piles_of(node.args[0].args[0]) & found.keys():
                if not _is_fixed(node):
                    del found[index]
                elif node not in found[index]:
                    found[index].append(node)
        return found

    def is_top_read(self, pile: int) -> bool:
        return pile in self._topped

    @cached_property
    def linked_tables(self) -> set[int]:
        """Those whose things a field of another thing may hold."""
        unowned = NO_TABLE, self.program.seat_table
        return {
            v.kind.table
            for v in self.program.variables
            if v.kind.is_thing and v.owner not in unowned
        }

    @cached_property
    def _walked(self) -> set[int]:
        """Those whose order is read beyond the top."""
        found = self._sources("for", "best", "sort")
        for node in self._of("at", "move"):
            if len(node.args) == (2 if node.op == "at" else 3) and node.args[-1] != TOP:
                found |= self._piles_of(node.args[-2])
        tables = {node.args[0].kind.table for node in self._of("place")}
        linked = {*tables, *self.linked_tables, self.program.seat_table}
        return found | {at for at, pile in enumerate(self.program.piles) if pile.table in linked}

    @cached_property
    def _browsed(self) -> set[int]:
        """The last digit of a sum of decimals depends on their order."""
        summed = (node.args[0].args[0] for node in self._of("total") if node.kind.is_real)
        return self._walked.union(*map(self._piles_of, summed))

    @cached_property
    def _topped(self) -> set[int]:
        return self._operands("at")

    @cached_property
    def _offered(self) -> set[int]:
        sources = (each.node for action in self.program.actions for each in action.sources)
        return set().union(
            *(self._piles_of(node.args[0]) for node in sources if node.op == "source")
        )

    @cached_property
    def _shuffled(self) -> set[int]:
        refilled = {at for at, pile in enumerate(self.program.piles) if pile.refill is not None}
        return self._operands("shuffle") | refilled

    def _of(self, *ops: str) -> Iterator[Node]:
        return (node for node in self._nodes if node.op in ops)

    def _operands(self, op: str) -> set[int]:
        return set().union(*(self._piles_of(node.args[0]) for node in self._of(op)))

    def _sources(self, *ops: str) -> set[int]:
        return set().union(*(self._piles_of(node.args[0].args[0]) for node in self._of(*ops)))

    def _piles_of(self, node: Node) -> set[int]:
        if node.op == "pile":
            return {node.value}
        piles = self.program.piles
        return {
            at for at in self._handed if node.kind.is_pile and piles[at].table == node.kind.table
        }

    @cached_property
    def _handed(self) -> set[int]:
        operands = [part for n in self._nodes for part in n.args[_PILE_PLACES.get(n.op, 0) :]]
        operands += (formula.node for formula in self.program.formulas())
        return {node.value for node in operands if node.op == "pile"}


def _is_fixed(total: Node) -> bool:
    """True if each thing's part in it follows from its row alone."""
    source, *measure = total.args
    parts = [part for node in (source.args[1], *measure) for part in node.walk()]
    known = {source.value} | {part.value for part in parts if part.op == "with"}
    return all(part.op in _FIXED and (part.op != "local" or part.value in known) for part in parts)
