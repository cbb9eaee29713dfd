"""Finds text that a variable is compared with, and that nothing in the sheet could put there."""

from collections.abc import Iterator

from ashdeck.sheets.findings import Finding, no_such
from ashdeck.sheets.language.rulebook import Rulebook
from ashdeck.sheets.positions import texts_by_id


def text_findings(book: Rulebook) -> Iterator[Finding]:
    """The checker has already held text against the column that it is compared with."""
    program = book.program
    if "text" not in program.nodes:
        return
    texts = texts_by_id(book, book.spec)
    compared = [
        (formula.site, text, other)
        for formula in program.formulas()
        for node in formula.node.walk()
        if node.op in ("==", "!=")
        for text, other in (node.args, node.args[::-1])
        if text.op == "text"
    ]
    tested = {id(text) for _, text, _ in compared}
    held = {texts[node.value] for node in program.nodes["text"] if id(node) not in tested}
    for table, name, _, _ in (book.columns[at] for at in program.columns_read if at is not None):
        held |= {str(row.get(name, "")) for row in book.spec.rows(table)}
    for site, text, other in compared:
        if other.op not in ("column", "lookup") and text.value and texts[text.value] not in held:
            fault = no_such("rule or cell that gives", texts[text.value], held, "Correct it.")
            remedy = fault.remedy.partition(" There are")[0]
            yield book.sites[site].cell.warning(f"{fault.message} So this never matches.", remedy)
