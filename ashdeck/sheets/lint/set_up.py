"""Finds set-up that reads a variable before it has its start, and so would read 0."""

from collections.abc import Iterator

from ashdeck.sheets.findings import Finding
from ashdeck.sheets.language.program import CALLS, Node
from ashdeck.sheets.language.rulebook import Rulebook

_READS = ("state", "list", "item", "field")


def set_up_findings(book: Rulebook) -> Iterator[Finding]:
    """The checker has already refused a start that itself names a later variable."""
    program = book.program
    for formula in (part for pile in program.piles for part in (pile.start, pile.size) if part):
        if name := _unstarted(book, [formula.node], 0):
            yield book.sites[formula.site].cell.error(
                f"{name} has no value yet, since piles are filled before the state starts.",
                "Use a parameter or a column here, or add the things in a start rule.",
            )
    for index, variable in enumerate(program.variables):
        if not variable.start:
            continue
        calls = [node for node in variable.start.node.walk() if node.op in CALLS]
        if name := _unstarted(book, calls, index):
            yield book.sites[variable.start.site].cell.warning(
                f"A formula in this start reads {name}, which has no value yet.",
                f"Put {name} in a row above this one.",
            )


def _unstarted(book: Rulebook, roots: list[Node], started: int) -> str | None:
    """A field that begins as a column has its value from the first."""
    variables = book.program.variables
    read = (node.value for node in book.program.reached(roots) if node.op in _READS)
    early = (at for at in read if at >= started and variables[at].column is None)
    return next((book.variables[at].name for at in early), None)
