"""A rule sheet once it is read: the program, and the names and cells that go with its indices."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from ashdeck.core.info import Metric
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Param, TableSchema
from ashdeck.core.spec import Spec
from ashdeck.core.table import ContentTable
from ashdeck.machine.buffers import Array
from ashdeck.sheets.findings import Cell
from ashdeck.sheets.language.program import Program

TURN_LIMIT = "turnLimit"
RANDOM_BOT_NAME = "random"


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


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    program: Program
    spec: Spec
    """The values as written."""
    about: Mapping[str, str]
    """The title, summary and score, where they are given."""
    params: tuple[Param, ...]
    state: tuple[Metric, ...]
    tables: tuple[TableSchema, ...]
    actions: tuple[str, ...]
    rules: tuple[RuleText, ...]
    invariants: tuple[tuple[str, str], ...]
    """(condition, note)"""
    bots: Mapping[str, tuple[Mapping[str, str], ...]]
    """Each bot's lines, as a spec holds them."""
    sites: tuple[Site, ...]
    declared: Mapping[str, Cell]
    """The cell that names each parameter and state variable, and under "table." each table."""
    defaulted: frozenset[str]
    """What the sheet left open: "seed", "turnLimit", "strategy", and "ranges.NAME"."""

    @property
    def columns(self) -> list[tuple[str, str]]:
        return [(table.name, column) for table in self.tables for column in table.numbers]

    def param_values(self, spec: Spec) -> list[int]:
        return [spec.params[param.name] for param in self.params]

    def column_values(self, spec: Spec) -> list[list[int]]:
        return [[row[column] for row in spec.rows(table)] for table, column in self.columns]

    def packed(self, spec: Spec, join: Callable[..., Array] = np.concatenate) -> Array:
        """The parameters; each column's start and length; then the columns' cells."""
        tables = [ContentTable.of(schema, spec.rows(schema.name)) for schema in self.tables]
        columns = [cells for table in tables for cells in table.numbers.values()]
        lengths = [len(cells) for cells in columns]
        starts = accumulate(lengths, initial=len(self.params) + 2 * len(columns))
        directory = [n for entry in zip(starts, lengths, strict=False) for n in entry]
        return join([np.array(self.param_values(spec) + directory, np.int64), *columns])

    @property
    def turns_name(self) -> str:
        """The metric that counts turns. No variable can be called "turn"."""
        return "turn" if any(variable.name == "turns" for variable in self.state) else "turns"

    def digest(self, result: Result | None, metrics: Mapping[str, int]) -> dict[str, Any]:
        key = "game result" if "result" in metrics else "result"
        return dict(sorted({**metrics, key: result.name.lower() if result else None}.items()))
