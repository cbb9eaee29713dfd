"""The checked form of a rule sheet. It holds numbers and fixed operator names, never users' text.

The compiler reads nothing else, and no parameter or table value is part of it.
"""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ashdeck.core.outcomes import Result

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
TRUTHS = (*COMPARISONS, "and", "or", "not", "chance", "truth")
RANDOM = ("roll", "between", "chance")
START, TURN = -2, -1
"""Triggers. An action's trigger is its index."""


class Node(NamedTuple):
    """An operator and its operands.

    `value` is the constant of "number" and "truth", and the index of "param", "state" and
    "lookup". The operands of "if" are the test, then the two outcomes.
    """

    op: str
    args: tuple["Node", ...] = ()
    value: int = 0

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.args

    @property
    def is_random(self) -> bool:
        return any(node.op in RANDOM for node in self.walk())


ALWAYS = Node("truth", value=1)


class Formula(NamedTuple):
    node: Node
    site: int
    """Indexes `Rulebook.sites`, so that a fault can name its cell."""


class Assignment(NamedTuple):
    variable: int
    formula: Formula


class Rule(NamedTuple):
    trigger: int
    condition: Formula
    assignments: tuple[Assignment, ...]
    ending: Result | None


class Priority(NamedTuple):
    """One line of a bot's list."""

    action: int
    condition: Formula


@dataclass(frozen=True, kw_only=True)
class Program:
    params: int
    """How many there are. The last is the turn limit."""
    columns: int
    """How many table columns can be looked up."""
    actions: int
    initial: tuple[Formula, ...]
    rules: tuple[Rule, ...]
    invariants: tuple[Formula, ...]
    bots: tuple[tuple[Priority, ...], ...]

    @cached_property
    def key(self) -> str:
        return hashlib.blake2b(repr(self).encode(), digest_size=16).hexdigest()

    def triggered(self, trigger: int) -> list[tuple[int, Rule]]:
        return [(index, rule) for index, rule in enumerate(self.rules) if rule.trigger == trigger]

    def legality(self, action: int) -> Formula:
        return next(rule.condition for rule in self.rules if rule.trigger == action)

    def conditions(self) -> Iterator[Formula]:
        yield from (rule.condition for rule in self.rules)
        yield from self.invariants
        yield from (line.condition for bot in self.bots for line in bot)

    def assignments(self) -> Iterator[Assignment]:
        yield from (Assignment(*pair) for pair in enumerate(self.initial))
        yield from (assignment for rule in self.rules for assignment in rule.assignments)

    def formulas(self) -> list[Formula]:
        return [*self.conditions(), *(formula for _, formula in self.assignments())]
