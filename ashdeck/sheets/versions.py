"""The version of a sheet's rules, by which results are cached and journal rounds are kept."""

import hashlib
from collections import namedtuple
from typing import Any

from ashdeck.sheets.language import program as checked
from ashdeck.sheets.language.rulebook import Rulebook

_SEMANTICS = 1
"""Moves whenever the same sheet and seed could play differently."""
# Stored fingerprints hash the text of these shapes, so their names and fields must stay.
Node = namedtuple("Node", "op args value")
Formula = namedtuple("Formula", "node site")
Assignment = namedtuple("Assignment", "variable formula")
Rule = namedtuple("Rule", "trigger condition assignments ending")
Priority = namedtuple("Priority", "action condition")
Program = namedtuple("Program", "params columns actions initial rules invariants bots")


def version_of(book: Rulebook) -> str:
    """Cached results are read by name, so names are part of it."""
    params, state = [p.name for p in book.params], [r.metric.name for r in book.readings]
    structure: tuple[Any, ...]
    if book.program.is_classic:
        columns = [column[:2] for column in book.columns if column.kind.is_number]
        structure = _classic_key(book.program, len(columns)), params, state, columns, [*book.bots]
    else:
        names = book.columns, book.named_rows, book.endings, book.has_only_score
        structure = book.program.key, params, state, [*book.bots], names
    return hashlib.blake2b(ascii((_SEMANTICS, *structure)).encode(), digest_size=8).hexdigest()


def _classic_key(program: checked.Program, columns: int) -> str:
    def node(given: checked.Node) -> Node:
        return Node(given.op, tuple(map(node, given.args)), given.value)

    def formula(given: Any) -> Formula:
        return Formula(node(given.node), given.site)

    def rule(given: checked.Rule) -> Rule:
        changes = (
            Assignment(variable, Formula(node(value), given.effect.site))
            for variable, value in given.assignments
        )
        ending = next(iter(given.endings), None)
        return Rule(given.trigger, formula(given.condition), tuple(changes), ending)

    shape = Program(
        len(program.params),
        columns,
        len(program.actions),
        tuple(formula(variable.start) for variable in program.variables),
        tuple(map(rule, program.rules)),
        tuple(map(formula, program.invariants)),
        tuple(tuple(Priority(at, formula(test)) for at, test, _ in bot) for bot in program.bots),
    )
    return hashlib.blake2b(repr(shape).encode(), digest_size=16).hexdigest()
