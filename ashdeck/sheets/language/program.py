"""The checked form of a rule sheet. It holds numbers and fixed operator names, never users' text.

The compiler reads nothing else, and no parameter or table value is part of it. Numbers are
widened where they meet, by their kinds, so no node converts.

| `op` | `args` | `value` |
|---|---|---|
| number, truth, text, none | | The constant; a text's `text_id` |
| param, state, local | | Its index |
| turn, player, other | | |
| lookup | A row's number | The column |
| column | A thing | The column |
| field | A thing | The variable |
| item | A place, and the seat if each has the list | The variable |
| seat, place | A thing | |
| pile | The seat, if each has the pile | The pile |
| at | A pile, a place | |
| row | A row's number | The table |
| named | | Indexes `Program.named_rows` |
| find | A text | The table |
| row_of | A thing, which may be none | |
| name | A thing, which may be none | The column of names |
| same | Two things | |
| source | A pile, or a rows, range or list node; a condition | The local for each item |
| rows | | The table |
| range | Both ends | |
| list | The seat, if each has the list | The variable |
| count, any, total, least, most, best, pick | A source, and perhaps a number for each | |
| with | A value, and what is worked out from it | The local that holds the value |
| call | The arguments | The routine |
| cell | A thing, then the arguments | The routine |
| missing | What is worked out before a field of none is read | |
| if | The test, then the two outcomes | |
| block | Statements | |
| set | A place (state, local, field, item, player), its new value | |
| old | | Stands for the place's value, in a `set` |
| when | Tests and blocks in turn, and perhaps a last block | |
| for, repeat, while | A source, a count or a test; a block | |
| ask | The seat, if one is named | Indexes `Program.asks` |
| end | The seat, if one is named | The `Result`, and the ending's number from 1, or 0 |

`operators.py` has the rest, whose `args` are their operands.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ashdeck.core.outcomes import Result
from ashdeck.sheets.language.kinds import NO_TABLE, TRUTH, WHOLE, Kind

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
RANDOM = ("roll", "between", "chance", "likely", "dice", "uniform", "normal", "pick")
CALLS = ("call", "cell")
START, TURN, EVENT = -2, -1, -3
"""Triggers. An action's trigger is its index."""
THING_BITS = 13
"""Of a move, for each thing that it names."""


class Node(NamedTuple):
    op: str
    args: tuple["Node", ...] = ()
    value: Any = 0
    kind: Kind = WHOLE

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += node.args

    @property
    def is_random(self) -> bool:
        """Leaves out the routines that it calls: see `Program.reached`."""
        return any(node.op in RANDOM for node in self.walk())


ALWAYS = Node("truth", value=1, kind=TRUTH)
NOTHING = Node("block")


class Formula(NamedTuple):
    """One cell, be it a value or an effect."""

    node: Node
    site: int
    """Indexes `Rulebook.sites`, so that a fault can name its cell."""


class Rule(NamedTuple):
    number: int
    """From 0, among the rows of the rules sheet."""
    trigger: int
    condition: Formula
    effect: Formula

    @property
    def assignments(self) -> list[tuple[int, Node]]:
        """In a classic sheet: each variable that it sets, and the value."""
        changes = (node.args for node in self.effect.node.args if node.op == "set")
        return [(place.value, value) for place, value in changes]

    @property
    def endings(self) -> list[Result]:
        return [node.value[0] for node in self.effect.node.walk() if node.op == "end"]


class Routine(NamedTuple):
    """An event, a named formula or a column of code, for one choice of its arguments' kinds."""

    arguments: tuple[Kind, ...]
    """They are its first locals. A column's first is `self`."""
    returns: Kind | None
    """None if it is an effect."""
    rules: tuple[Rule, ...] = ()
    """An event's."""
    formulas: tuple[Formula, ...] = ()
    """A named formula's one, or each different cell of a column."""
    column: int | None = None
    """The column whose cells say which of the formulas a row has: from 1, or 0 for none."""

    def all_formulas(self) -> list[Formula]:
        return [*self.formulas, *(part for rule in self.rules for part in rule[2:])]


class Action(NamedTuple):
    arguments: tuple[Kind, ...]
    """As its rules hold them, which may be wider than the sources give them."""
    sources: tuple[Formula, ...]
    legality: Formula
    is_choice: bool


class Priority(NamedTuple):
    """One line of a bot's list."""

    action: int
    condition: Formula
    prefer: Formula | None = None


class Variable(NamedTuple):
    """In `start`, local 0 is the owner, and local 1 a list's place."""

    kind: Kind
    start: Formula | None
    """None for a column that rules assign to."""
    owner: int = NO_TABLE
    """The table whose things each have it."""
    length: int = 0
    """Of a list."""
    column: int | None = None
    """The column that gives a thing its first value."""
    is_shown: bool = True


class Pile(NamedTuple):
    table: int
    is_for_each_seat: bool = False
    seen: str = "all"
    start: Formula | None = None
    """Local 0 is the row."""
    size: Formula | None = None
    refill: int | None = None


class Table(NamedTuple):
    names: int | None
    """The column of its rows' names, if it is a table of things."""


@dataclass(frozen=True, kw_only=True)
class Program:
    params: tuple[Kind, ...]
    """The last is the turn limit. The seats' rows, if they have any, come just before it."""
    columns: tuple[Kind, ...]
    tables: tuple[Table, ...]
    named_rows: int
    variables: tuple[Variable, ...]
    piles: tuple[Pile, ...]
    """With several seats, the last is `players`."""
    seats: int
    actions: tuple[Action, ...]
    rules: tuple[Rule, ...]
    """All but those of events."""
    rule_count: int
    routines: tuple[Routine, ...]
    asks: tuple[tuple[int, ...], ...]
    """The choices that each `ask` offers together."""
    invariants: tuple[Formula, ...]
    bots: tuple[tuple[Priority, ...], ...]
    is_classic: bool
    """True if the first version of the language could say all of it."""

    @cached_property
    def key(self) -> str:
        return hashlib.blake2b(repr(self).encode(), digest_size=16).hexdigest()

    @property
    def seat_table(self) -> int | None:
        return self.piles[-1].table if self.seats > 1 else None

    def triggered(self, trigger: int) -> list[Rule]:
        return self._by_trigger.get(trigger, [])

    @cached_property
    def _by_trigger(self) -> dict[int, list[Rule]]:
        found: dict[int, list[Rule]] = {}
        for rule in self.rules:
            found.setdefault(rule.trigger, []).append(rule)
        return found

    def all_rules(self) -> list[Rule]:
        """An event's rules come once for each of its routines."""
        return [*self.rules, *(rule for routine in self.routines for rule in routine.rules)]

    def conditions(self) -> Iterator[Formula]:
        yield from (rule.condition for rule in self.all_rules())
        yield from self.invariants
        yield from (line.condition for bot in self.bots for line in bot)

    def formulas(self) -> list[Formula]:
        found = [
            *self.conditions(),
            *(variable.start for variable in self.variables),
            *(part for pile in self.piles for part in (pile.start, pile.size)),
            *(source for action in self.actions for source in action.sources),
            *(rule.effect for rule in self.all_rules()),
            *(formula for routine in self.routines for formula in routine.formulas),
            *(line.prefer for bot in self.bots for line in bot),
        ]
        return [formula for formula in found if formula]

    @cached_property
    def nodes(self) -> dict[str, list[Node]]:
        """Every node, by its operator."""
        found: dict[str, list[Node]] = {}
        for formula in self.formulas():
            for node in formula.node.walk():
                found.setdefault(node.op, []).append(node)
        return found

    def reached(self, roots: Iterable[Node]) -> Iterator[Node]:
        """The nodes under these, and those of every routine that they may call."""
        waiting, called = list(roots), set()
        while waiting:
            for node in waiting.pop().walk():
                yield node
                if node.op in CALLS and node.value not in called:
                    called.add(node.value)
                    waiting += (f.node for f in self.routines[node.value].all_formulas())

    @cached_property
    def endings(self) -> set[Result]:
        return {node.value[0] for node in self.nodes.get("end", ())}

    @cached_property
    def shuffles(self) -> bool:
        return "shuffle" in self.nodes or any(pile.refill is not None for pile in self.piles)

    @cached_property
    def tables_read_as_rows(self) -> set[int]:
        """Those whose rows a formula takes as things, which then have fields of their own."""
        return {node.value for op in ("rows", "row") for node in self.nodes.get(op, ())}

    @cached_property
    def tables_of_things(self) -> set[int]:
        owners = {variable.owner for variable in self.variables} - {NO_TABLE}
        return self.tables_read_as_rows | owners | {pile.table for pile in self.piles}

    @cached_property
    def columns_read(self) -> set[int | None]:
        found = {n.value for op in ("lookup", "column", "name") for n in self.nodes.get(op, ())}
        found |= {self.tables[node.value].names for node in self.nodes.get("find", ())}
        return found | {v.column for v in self.variables} | {r.column for r in self.routines}
