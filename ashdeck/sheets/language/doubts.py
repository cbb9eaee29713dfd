"""Formulas that run, but in which a whole number hardly does what was meant."""

from collections.abc import Iterator

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import BadCell
from ashdeck.sheets.language.kinds import WHOLE
from ashdeck.sheets.language.names import TableNames
from ashdeck.sheets.language.parser import Tree
from ashdeck.sheets.language.program import Node


def _rounds_down(division: Tree, consequence: str) -> BadCell:
    return BadCell(
        f"{shown(division.text)} rounds down, {consequence}.",
        "To keep the fraction, put 1.0 * before it. If rounding down is meant, write // for /.",
    )


def floored_fraction(tree: Tree, node: Node) -> Iterator[BadCell]:
    """Such as `hp * (3 / 2)`."""
    if tree.op == node.op == "/" and all(part.op == "number" for part in tree.args):
        over, under = (part.value for part in tree.args)
        if under and over % under:
            yield BadCell(
                f"{shown(tree.text)} rounds down to {over // under}.",
                f"Write it as a decimal, {over / under:.6g}. If rounding down is meant, write //.",
            )


def floored_score(tree: Tree, node: Node) -> Iterator[BadCell]:
    """Such as `damage / cost`, by which things are ranked or weighted."""
    while tree.op == "sign":
        tree, node = tree.args[0], node.args[1]
    if tree.op == node.op == "/":
        yield _rounds_down(tree, "so that different ratios count as the same")


def floored_formula(name: str, tree: Tree) -> Iterator[BadCell]:
    """A whole named formula, used where a / written in its place would be exact."""
    if tree.op == "/":
        yield _rounds_down(tree, f"since {name} is a formula of its own")


def number_for_name(tree: Tree, table: TableNames) -> Iterator[BadCell]:
    """Such as `add(bag, 1)`, where the rows are named 1, 2 and 3."""
    typed, rows = tree.text, table.rows
    is_both = tree.op == "number" and typed in rows and tree.value < len(rows)
    if table.has_things and is_both and rows[tree.value] != typed:
        yield BadCell(
            f"Rows count from 0, so {typed} is the row named {shown(rows[tree.value])}.",
            f'Put the name that you mean in quotes, as in "{typed}".',
        )


def whole_chance(tree: Tree, node: Node) -> Iterator[BadCell]:
    """A number typed in place is judged by its value, in `lint/whole_sheet.py`."""
    if node.kind == WHOLE and node.op in ("param", "column", "lookup", "state", "field"):
        yield BadCell(
            f"{shown(tree.text)} is a whole number, so this chance is either 0% or 100%.",
            f"Give it a value such as 15%, or write chance({tree.text}, 100).",
        )


def whole_beside_percentage(tree: Tree, node: Node, share: Tree) -> Iterator[BadCell]:
    """Such as `hp < 30%`."""
    is_share = share.op == "decimal" and share.text.endswith("%") and 0 < share.value < 1
    if is_share and node.kind == WHOLE:
        yield BadCell(
            f"{shown(tree.text)} is a whole number, and {share.text} is less than 1.",
            f"Say of what, as in {share.text} * maxHp. For luck, write chance({share.text}).",
        )
