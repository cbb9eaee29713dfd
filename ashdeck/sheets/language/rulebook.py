"""A rule sheet once it is read: the program, and the names and cells that go with its indices."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from ashdeck.core.info import Metric
from ashdeck.core.params import Param, TableSchema
from ashdeck.core.seats import PLAYERS
from ashdeck.core.spec import Spec
from ashdeck.sheets.findings import Cell
from ashdeck.sheets.language.kinds import NO_TABLE, Kind
from ashdeck.sheets.language.program import Program

TURN_LIMIT = "turnLimit"
RANDOM_BOT_NAME = "random"


def seat_param(seat: int) -> str:
    return f"seat_{seat + 1}"


class RuleText(NamedTuple):
    """One row of the rules sheet, as it was typed."""

    number: int
    """From 1, among the rules."""
    cell: Cell
    trigger: str
    condition: str
    effect: str
    note: str

    def __str__(self) -> str:
        return f"if {self.condition}: {self.effect}" if self.condition else self.effect


class Site(NamedTuple):
    """Where a formula came from."""

    owner: str
    """Such as "rule 3"."""
    cell: Cell


class Column(NamedTuple):
    table: str
    name: str
    kind: Kind
    code: tuple[str, ...] = ()
    """In a column of code, each different cell, the empty one first."""


class VariableText(NamedTuple):
    name: str
    """Without its owner or length."""
    typed: str
    """With them, as in player.bag[3]. Empty for a column that rules assign to."""
    label: str
    help: str
    is_tracked: bool


class Reading(NamedTuple):
    """A variable that holds one value, or one seat's copy of such a variable."""

    metric: Metric
    variable: int
    seat: int | None
    kind: Kind
    is_shown: bool

    @property
    def is_metric(self) -> bool:
        return self.is_shown and self.kind.is_number


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    program: Program
    spec: Spec
    """The values as written."""
    about: Mapping[str, str]
    """The title, summary, kind, score, clock and length, where they are given."""
    params: tuple[Param, ...]
    variables: tuple[VariableText, ...]
    tables: tuple[TableSchema, ...]
    table_names: tuple[str, ...]
    """As the program numbers them. Seats have a number even without a table."""
    columns: tuple[Column, ...]
    named_rows: tuple[tuple[str, str], ...]
    """(table, row), for each that a formula names."""
    piles: Mapping[str, Mapping[str, str]]
    """The cells of each row, by its name as typed, in the program's order."""
    formulas: Mapping[str, Mapping[str, str]]
    actions: tuple[str, ...]
    """The choices too."""
    arguments: tuple[tuple[str, ...], ...]
    """Of each action."""
    routines: tuple[str, ...]
    endings: tuple[str, ...]
    has_only_score: bool
    texts: tuple[str, ...]
    """All that formulas hold in quotes."""
    rules: tuple[RuleText, ...]
    invariants: tuple[tuple[str, str], ...]
    """(condition, note)"""
    bots: Mapping[str, tuple[Mapping[str, str], ...]]
    """Each bot's lines, as a spec holds them."""
    sites: tuple[Site, ...]
    code_cells: Mapping[tuple[int, str], Cell]
    """By column and row name. Rows with the same text share a site, which is the first's."""
    declared: Mapping[str, Cell]
    """The cell that names each parameter, variable, pile and formula; under "table.", a table."""
    defaulted: frozenset[str]
    """What the sheet left open: "seed", "turnLimit", "strategy", and "ranges.NAME"."""

    @cached_property
    def readings(self) -> tuple[Reading, ...]:
        program, found = self.program, []
        for index, (variable, text) in enumerate(
            zip(program.variables, self.variables, strict=True)
        ):
            about = variable.kind, variable.is_shown
            if variable.length or variable.owner not in (NO_TABLE, program.seat_table):
                continue
            if variable.owner == NO_TABLE:
                found.append(Reading(Metric(text.name, text.label, text.help), index, None, *about))
                continue
            for seat in range(program.seats):
                names = f"{text.name}_{seat + 1}", f"{text.label}, seat {seat + 1}"
                found.append(Reading(Metric(*names, text.help), index, seat, *about))
        return tuple(found)

    @property
    def state(self) -> tuple[Metric, ...]:
        """The variables that are metrics."""
        return tuple(reading.metric for reading in self.readings if reading.is_metric)

    @cached_property
    def turns_name(self) -> str:
        """The metric that counts turns. No variable can be called "turn"."""
        return "turn" if any(each.metric.name == "turns" for each in self.readings) else "turns"

    def metric_name(self, variable: str | None) -> str | None:
        """For a variable that each seat has, the first seat's."""
        names = [reading.metric.name for reading in self.readings]
        if variable is None or variable in names:
            return variable
        return f"{variable}_1" if f"{variable}_1" in names else self.turns_name

    @property
    def score(self) -> str | None:
        """The metric that ranks bots: the one named in about, or one that is called score."""
        names = [*(metric.name for metric in self.state), self.turns_name]
        named = self.metric_name(self.about.get("score"))
        return next((n for n in ([named] if named else ["score", "score_1"]) if n in names), None)

    @property
    def clock(self) -> tuple[str, str]:
        """The reading that is time, and its unit, which may be empty."""
        name, _, unit = self.about.get("clock", "").partition("(")
        metric = self.metric_name(name.strip() or None)
        return (metric, unit.strip(" )")) if metric else (self.turns_name, "turns")

    @property
    def seat_params(self) -> tuple[str, ...]:
        has_rows = self.program.seats > 1 and any(t.name == PLAYERS for t in self.tables)
        return tuple(map(seat_param, range(self.program.seats))) if has_rows else ()

    def param_values(self, spec: Spec) -> list[Any]:
        return [spec.params[param.name] for param in self.params]
