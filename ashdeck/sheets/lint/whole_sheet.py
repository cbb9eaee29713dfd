"""Checks on a sheet as a whole that hold for any values of its parameters."""

from collections.abc import Iterator

from ashdeck.core.errors import shown
from ashdeck.sheets.compiler.buffers import Layout
from ashdeck.sheets.compiler.packing import thing_rows
from ashdeck.sheets.findings import Finding, Lint
from ashdeck.sheets.language.kinds import TRUTH
from ashdeck.sheets.language.program import RANDOM, Formula, Node, Program
from ashdeck.sheets.language.rulebook import TURN_LIMIT, Rulebook
from ashdeck.sheets.limits import MAX_THING_ROWS
from ashdeck.sheets.lint.leaks import leak_findings
from ashdeck.sheets.lint.peeking import peeking_findings
from ashdeck.sheets.lint.set_up import set_up_findings
from ashdeck.sheets.lint.sheet_titles import read_with_titles_checked
from ashdeck.sheets.lint.texts import text_findings
from ashdeck.sheets.workbook.sheet import RuleSheet

_MAY_BE_FLAGS = ("local", "field", "item", "column", "lookup", "call", "cell", "count")
_FEWEST_NUMBER_BITS = 8


def checked_sheet(sheet: RuleSheet) -> tuple[Rulebook | None, Lint]:
    """The rulebook, unless there is an error, and all that can be found without playing."""
    book, findings = read_with_titles_checked(sheet)
    if book is None:
        return None, Lint.of(findings)
    is_whole = Lint.of(findings).passed
    findings += [*_formula_findings(book), *_luck_findings(book)]
    if is_whole:  # a cell that could not be read may hold the ending, or a variable's only use
        findings += [*_size_findings(book), *_ending_findings(book), *_unused_findings(book)]
        findings += [*peeking_findings(book), *text_findings(book), *set_up_findings(book)]
        findings += leak_findings(book)
    found = Lint.of(findings)
    return book if found.passed else None, found


def _formula_findings(book: Rulebook) -> Iterator[Finding]:
    program = book.program
    flags, conditions = _flags(program), {formula.site for formula in program.conditions()}
    for formula in sorted(program.formulas(), key=lambda formula: formula.site):
        cell, nodes = book.sites[formula.site].cell, list(formula.node.walk())
        tests = [formula.node] if formula.site in conditions else []
        tests += (test for node in nodes for test in _tests_of(node))
        if not all(_is_truth(test, flags) for test in tests):
            is_chance = any(test.op == "number" and 0 < test.value < 1 for test in tests)
            yield cell.error(
                f"{shown(cell.text)} has a number where it needs a truth value.",
                "For luck, write chance(25%)." if is_chance else "Compare it, as in hp > 0.",
            )
        if any(map(_is_more_than_certain, nodes)):
            yield cell.warning(
                "This chance is always true.",
                "Write 25 times in 100 as chance(25%), or as chance(25, 100).",
            )


def _tests_of(node: Node) -> tuple[Node, ...]:
    if node.op in ("and", "or", "not"):
        return node.args
    if node.op == "when":
        return node.args[:-1:2]
    return {"if": node.args[:1], "while": node.args[:1], "source": node.args[1:]}.get(node.op, ())


def _is_more_than_certain(node: Node) -> bool:
    if node.op not in ("chance", "likely") or any(each.op != "number" for each in node.args):
        return False
    return bool(node.args[0].value > (node.args[1].value if node.op == "chance" else 1))


def _flags(program: Program) -> set[int]:
    """The state variables that only ever hold 0 or 1, and so can stand as conditions."""
    stores = [(at, each.start.node) for at, each in enumerate(program.variables) if each.start]
    changes = (node.args for node in program.nodes.get("set", ()))
    stores += [(place.value, value) for place, value in changes if place.op == "state"]
    flags = set(range(len(program.variables)))
    while numeric := {
        variable
        for variable, value in stores
        if variable in flags and not _is_truth(value, flags, bits=True)
    }:
        flags -= numeric
    return flags


def _is_truth(node: Node, flags: set[int], *, bits: bool = False) -> bool:
    if node.kind == TRUTH or not node.kind.is_number:
        return True
    if node.op == "if":
        return all(_is_truth(arm, flags, bits=True) for arm in node.args[1:])
    if node.op == "number":
        return bits and node.value in (0, 1)
    return node.op in _MAY_BE_FLAGS or (node.op == "state" and node.value in flags)


def _luck_findings(book: Rulebook) -> Iterator[Finding]:
    """Luck is refused wherever a formula is worked out more than once for one answer."""
    program = book.program
    lucky = _lucky_routines(program)

    def draws(*roots: Node) -> bool:
        nodes = (node for root in roots for node in root.walk())
        return any(n.op in RANDOM or (n.op in ("call", "cell") and n.value in lucky) for n in nodes)

    def error(formula: Formula, message: str, remedy: str) -> Finding:
        return book.sites[formula.site].cell.error(message, remedy)

    for formula in (formula for formula in program.invariants if draws(formula.node)):
        yield error(formula, "An invariant cannot draw random numbers.", "Test the state alone.")
    for formula in program.formulas():
        picks = (node for node in formula.node.walk() if node.op == "pick")
        if any(draws(pick.args[0].args[1], *pick.args[1:]) for pick in picks):
            message = "The condition and weight of pick cannot draw random numbers."
            yield error(formula, message, "Let pick do the drawing, or draw first with let.")
    for action, name in zip(program.actions, book.actions, strict=True):
        for formula in (each for each in (*action.sources, action.legality) if draws(each.node)):
            if action.sources or action.is_choice:
                message = f"Luck cannot decide which moves {name} has."
                yield error(formula, message, "Draw in an earlier rule, and keep it in a variable.")
            else:
                yield book.sites[formula.site].cell.warning(
                    f"This is the first row of {name}, so luck decides whether it can be chosen.",
                    "For an action that can miss, put a row without a condition first.",
                )


def _lucky_routines(program: Program) -> set[int]:
    callers: dict[int, set[int]] = {}
    lucky = []
    for index, routine in enumerate(program.routines):
        nodes = [node for formula in routine.all_formulas() for node in formula.node.walk()]
        lucky += [index] if any(node.op in RANDOM for node in nodes) else []
        for node in (node for node in nodes if node.op in ("call", "cell")):
            callers.setdefault(node.value, set()).add(index)
    for index in lucky:  # which grows meanwhile
        lucky += callers.pop(index, ())
    return set(lucky)


def _size_findings(book: Rulebook) -> Iterator[Finding]:
    layout, rows = Layout(book.program), thing_rows(book, book.spec)
    if sum(rows) > MAX_THING_ROWS:
        cell = book.declared[f"{book.table_names[rows.index(max(rows))]}."]
        message = f"The tables of things have {sum(rows):,} rows; the limit is {MAX_THING_ROWS:,}."
        yield cell.error(message, "Remove the rows that the game does not use.")
    for index, action in enumerate(book.program.actions):
        parts = layout.move_parts(index)
        if any(shift + width > 63 or width < _FEWEST_NUMBER_BITS for shift, width, _ in parts):
            yield book.sites[action.sources[0].site].cell.error(
                f"{book.actions[index]} has more arguments than one move can hold.",
                "Choose up to three things here, and ask for the rest as a choice.",
            )


def _ending_findings(book: Rulebook) -> Iterator[Finding]:
    if not book.program.endings:
        cell = book.rules[-1].cell if book.rules else book.declared[TURN_LIMIT]
        # With a turn limit of the designer's own, the final state may be all that is wanted.
        report = cell.error if TURN_LIMIT in book.defaulted else cell.warning
        yield report(
            "There is no way to end: no rule says win, lose, draw or end, so every game times out.",
            "Add a rule with one of them.",
        )


def _unused_findings(book: Rulebook) -> Iterator[Finding]:
    program = book.program

    def used(*ops: str) -> set[int]:
        return {node.value for op in ops for node in program.nodes.get(op, ())}

    params, variables = used("param"), used("state", "field", "item", "list")
    piles = used("pile") | {pile.refill for pile in program.piles}
    tables = {book.columns[index].table for index in used("lookup")}
    tables |= {book.table_names[index] for index in program.tables_of_things}
    own_params = book.params[: -1 - len(book.seat_params)]
    unused = [param.name for index, param in enumerate(own_params) if index not in params]
    unused += [
        text.typed.partition("[")[0]
        for index, text in enumerate(book.variables)
        if text.typed and index not in variables
    ]
    unused += [name for index, name in enumerate(book.piles) if index not in piles]
    unused += [f"{table.name}." for table in book.tables if table.name not in tables]
    for name in (name for name in unused if name in book.declared):
        message = f"{name.removesuffix('.')} is never used."
        yield book.declared[name].warning(message, "Use it in a rule, or remove it.")
    asked = {action for offer in program.asks for action in offer}
    for index, action in enumerate(program.actions):
        if action.is_choice and index not in asked:
            cell, name = book.rules[program.triggered(index)[0].number].cell, book.actions[index]
            yield cell.warning(f"Nothing asks for {name}.", f"Write ask {name} in an effect.")
