"""What a sheet declares, before any formula is checked. A formula is known here by its site."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ashdeck.sheets.findings import Cell
from ashdeck.sheets.language.kinds import NO_TABLE, Kind
from ashdeck.sheets.language.parser import Tree
from ashdeck.sheets.language.rulebook import Column, Site
from ashdeck.sheets.language.tokens import is_name

PLAYER, OTHER = "player", "other"
TURN_WORDS = ("turn", "回合")
Key = tuple[int, str]
"""The table whose things each have it, or NO_TABLE; and its name."""


def signature(text: str, *, bare: bool = True) -> tuple[str, tuple[str, ...]] | None:
    """The name and arguments in `hit(target, amount)`, or with `bare` in plain `begin`."""
    if not (found := re.fullmatch(r"([^()]*?)\s*(\(([^()]*)\))?", text)) or not (bare or found[2]):
        return None
    arguments = tuple(word.strip() for word in found[3].split(",")) if found[3] else ()
    arguments = () if arguments == ("",) else arguments
    is_sound = all(map(is_name, (found[1], *arguments))) and len({*arguments}) == len(arguments)
    return (found[1], arguments) if is_sound else None


class CodeColumn(NamedTuple):
    arguments: tuple[str, ...]
    column: int
    sites: tuple[int, ...]
    """Of each different cell."""


@dataclass
class TableNames:
    name: str
    rows: tuple[str, ...] = ()
    """Their names, normalised."""
    columns: dict[str, int] = field(default_factory=dict)
    code: dict[str, CodeColumn] = field(default_factory=dict)
    has_things: bool = True


class VariableRow(NamedTuple):
    name: str
    owner: int
    length: int
    start: int | None
    is_shown: bool = True
    is_tracked: bool = False
    label: str = ""
    help: str = ""


class PileRow(NamedTuple):
    table: int
    is_for_each_seat: bool = False
    seen: str = "all"
    start: int | None = None
    size: int | None = None
    refill: int | None = None


class NamedFormula(NamedTuple):
    arguments: tuple[str, ...]
    site: int


class RuleRow(NamedTuple):
    number: int
    trigger: int
    arguments: tuple[str, ...]
    condition: int
    effect: int


@dataclass
class ActionRows:
    name: str
    is_choice: bool
    sources: tuple[Tree, ...]
    site: int | None
    """Of the trigger, if it has sources."""
    rows: list[RuleRow] = field(default_factory=list)


class BotLine(NamedTuple):
    action: int
    condition: int
    prefer: int | None


@dataclass
class Names:
    params: dict[str, tuple[int, Kind]] = field(default_factory=dict)
    tables: list[TableNames] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    texts: dict[int, set[str]] = field(default_factory=dict)
    """What each column of text holds, normalised."""
    variables: list[VariableRow] = field(default_factory=list)
    variable_at: dict[Key, int] = field(default_factory=dict)
    piles: list[PileRow] = field(default_factory=list)
    pile_at: dict[Key, int] = field(default_factory=dict)
    seats: int = 1
    seat_table: int | None = None
    formulas: dict[str, NamedFormula] = field(default_factory=dict)
    rules: list[RuleRow] = field(default_factory=list)
    """Those of the start and of each turn."""
    actions: list[ActionRows] = field(default_factory=list)
    events: dict[str, list[RuleRow]] = field(default_factory=dict)
    invariants: list[int] = field(default_factory=list)
    bots: dict[str, list[BotLine]] = field(default_factory=dict)
    sites: list[Site] = field(default_factory=list)

    def site(self, owner: str, cell: Cell) -> int:
        self.sites.append(Site(owner, cell))
        return len(self.sites) - 1

    def site_if_filled(self, owner: str, cell: Cell) -> int | None:
        return self.site(owner, cell) if cell.text else None

    def table(self, name: str) -> int | None:
        return next((at for at, table in enumerate(self.tables) if table.name == name), None)

    def add_variable(self, row: VariableRow) -> int:
        self.variable_at[row.owner, row.name] = len(self.variables)
        self.variables.append(row)
        return len(self.variables) - 1

    def owned_by(self, owner: int = NO_TABLE) -> list[str]:
        return [name for table, name in (*self.variable_at, *self.pile_at) if table == owner]
