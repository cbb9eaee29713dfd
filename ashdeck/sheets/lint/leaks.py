"""Finds secrets that search can work out, although its seat could not."""

from collections.abc import Iterator

from ashdeck.sheets.findings import Finding
from ashdeck.sheets.language.program import RANDOM, Node, Program
from ashdeck.sheets.language.rulebook import Rulebook
from ashdeck.sheets.language.secrecy import Secrecy


def leak_findings(book: Rulebook) -> Iterator[Finding]:
    program = book.program
    if all(pile.seen == "all" for pile in program.piles):
        return
    for name, pile in zip(book.piles, program.piles, strict=False):
        if pile.seen != "all" and pile.table == program.seat_table:
            yield book.declared[name].warning(
                f"Seats cannot be hidden from search, so it sees who is in {name}.",
                "Deal each seat a hidden thing that says what it is.",
            )
        start = pile.start if pile.seen != "all" else None
        if start and any(node.op in RANDOM for node in program.reached([start.node])):
            yield book.sites[start.site].cell.warning(
                f"Luck decides what {name} starts with, and search knows what it drew.",
                "To keep that secret, add the things in a start rule, with pick.",
            )
    for formula in program.formulas():
        nodes = list(formula.node.walk())
        for gone in (node.args[0] for node in nodes if node.op == "remove"):
            if _is_face_down(program, gone) and nodes.count(gone) == 1:
                yield book.sites[formula.site].cell.warning(
                    "This removes a thing unseen, but search knows which one is gone.",
                    "Move it to a pile whose seen is none.",
                )
    for index, sites in Secrecy(program).by_luck.items():
        for site in sorted(sites):
            name = book.variables[index].name
            yield book.sites[site].cell.warning(
                f"Luck decides whether a hidden thing's {name} is set, and search can tell.",
                f"Always set it, with the luck in its value: {name} = IF(chance(50%), 1, 0).",
            )


def _is_face_down(program: Program, thing: Node) -> bool:
    pile = thing.args[0] if thing.op in ("at", "pick") else thing
    pile = pile.args[0] if pile.op == "source" else pile
    return pile.op == "pile" and program.piles[pile.value].seen == "none"
