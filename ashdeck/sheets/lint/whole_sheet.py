"""Checks on a sheet as a whole that hold for any values of its parameters."""

from collections.abc import Iterator

from ashdeck.core.errors import shown
from ashdeck.sheets.findings import Finding, Lint
from ashdeck.sheets.language.program import TRUTHS, Node, Program
from ashdeck.sheets.language.rulebook import TURN_LIMIT, Rulebook
from ashdeck.sheets.limits import MAX_TERMS
from ashdeck.sheets.lint.sheet_titles import read_with_titles_checked
from ashdeck.sheets.workbook.sheet import RuleSheet


def checked_sheet(sheet: RuleSheet) -> tuple[Rulebook | None, Lint]:
    """The rulebook, unless there is an error, and all that can be found without playing."""
    book, findings = read_with_titles_checked(sheet)
    if book is None:
        return None, Lint.of(findings)
    is_whole = Lint.of(findings).passed
    findings += _formula_findings(book)
    if is_whole:  # a cell that could not be read may hold the ending, or a variable's only use
        findings += [*_ending_findings(book), *_unused_findings(book)]
    found = Lint.of(findings)
    return book if found.passed else None, found


def _formula_findings(book: Rulebook) -> Iterator[Finding]:
    program, terms = book.program, 0
    flags, conditions = _flags(program), set(program.conditions())
    for formula in sorted(program.formulas(), key=lambda formula: formula.site):
        cell, nodes = book.sites[formula.site].cell, list(formula.node.walk())
        terms += len(nodes)
        if terms > MAX_TERMS:
            message = f"By here the sheet has more than {MAX_TERMS:,} names, numbers and operators."
            yield cell.error(message, "Move repeated numbers into a look-up table.")
            return
        tests = [formula.node] if formula in conditions else []
        tests += [test for node in nodes if node.op in ("and", "or", "not") for test in node.args]
        tests += [node.args[0] for node in nodes if node.op == "if"]
        if not all(_is_truth(test, flags) for test in tests):
            yield cell.error(
                f"{shown(cell.text)} has a number where it needs a truth value.",
                "Compare the number with something, as in hp > 0.",
            )
        if any(map(_is_more_than_certain, nodes)):
            yield cell.warning(
                "This chance is always true, since its first number is the larger.",
                "Write 25 times in 100 as chance(25, 100).",
            )
    for formula in program.invariants:
        if formula.node.is_random:
            cell = book.sites[formula.site].cell
            yield cell.error("An invariant cannot draw random numbers.", "Test the state alone.")
    for action, name in enumerate(book.actions):
        if (formula := program.legality(action)).node.is_random:
            yield book.sites[formula.site].cell.warning(
                f"This is the first row of {name}, so luck decides whether it can be chosen.",
                "For an action that can miss, put a row without a condition first.",
            )


def _is_more_than_certain(node: Node) -> bool:
    is_literal = node.op == "chance" and all(operand.op == "number" for operand in node.args)
    return is_literal and node.args[0].value > node.args[1].value


def _flags(program: Program) -> set[int]:
    """The state variables that only ever hold 0 or 1, and so can stand as conditions."""
    flags = set(range(len(program.initial)))
    while numeric := {
        variable
        for variable, formula in program.assignments()
        if variable in flags and not _is_truth(formula.node, flags, bits=True)
    }:
        flags -= numeric
    return flags


def _is_truth(node: Node, flags: set[int], *, bits: bool = False) -> bool:
    if node.op == "if":
        return all(_is_truth(arm, flags, bits=True) for arm in node.args[1:])
    if node.op == "number":
        return bits and node.value in (0, 1)
    return node.op in TRUTHS or (node.op == "state" and node.value in flags)


def _ending_findings(book: Rulebook) -> Iterator[Finding]:
    if not any(rule.ending for rule in book.program.rules):
        cell = book.rules[-1].cell if book.rules else book.declared[TURN_LIMIT]
        # With a turn limit of the designer's own, the final state may be all that is wanted.
        report = cell.error if TURN_LIMIT in book.defaulted else cell.warning
        yield report(
            "There is no way to end: no rule says win, lose or draw, so every game times out.",
            "Add a rule with one of them.",
        )


def _unused_findings(book: Rulebook) -> Iterator[Finding]:
    program, columns = book.program, book.columns
    used = {(node.op, node.value) for formula in program.formulas() for node in formula.node.walk()}
    used |= {("state", variable) for rule in program.rules for variable, _ in rule.assignments}
    tables = {columns[index][0] for op, index in used if op == "lookup"}
    unused = [p.name for i, p in enumerate(book.params[:-1]) if ("param", i) not in used]
    unused += [v.name for i, v in enumerate(book.state) if ("state", i) not in used]
    unused += [f"{table.name}." for table in book.tables if table.name not in tables]
    for name in unused:
        message = f"{name.removesuffix('.')} is never used."
        yield book.declared[name].warning(message, "Use it in a rule, or remove it.")
