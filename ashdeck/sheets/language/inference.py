"""Finds the kind of every variable, local and argument: the widest that anything stores in it.

Cells are checked over and over until no kind moves. Each time, only those are checked again that
read a kind which has moved since.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ashdeck.sheets.findings import BadCell, Cell, Finding
from ashdeck.sheets.language.kinds import DECIMAL, TRUTH, UNKNOWN, WHOLE, Kind, joined
from ashdeck.sheets.language.program import Node


class RoutineKey(NamedTuple):
    sort: str
    """"event", "formula", or for a column of code "effects" or "values"."""
    name: str
    arguments: tuple[Kind, ...]


@dataclass
class Checked:
    """One cell, for one routine."""

    cell: Cell
    node: Node | None = None
    """None if it has an error."""
    findings: list[Finding] = field(default_factory=list)
    read: dict[Hashable, Kind] = field(default_factory=dict)
    called: list[RoutineKey] = field(default_factory=list)


class Inference:
    def __init__(self) -> None:
        self.has_moved = False
        self.origins: dict[Hashable, Cell] = {}
        """The cell that made each slot a decimal."""
        self._kinds: dict[Hashable, Kind] = {}
        self._checked: dict[Hashable, Checked] = {}
        self._numbered: dict[str, dict[Any, int]] = {}
        self.now = Checked(Cell("", "", ""))

    def kind(self, slot: Hashable) -> Kind:
        kind = self._kinds.get(slot, UNKNOWN)
        self.now.read.setdefault(slot, kind)
        return kind

    def widen(self, slot: Hashable, kind: Kind) -> bool:
        """False if the slot holds what cannot be joined with this."""
        held = self._kinds.get(slot, UNKNOWN)
        wider = joined(held, WHOLE if kind == TRUTH else kind)
        if wider is not None and wider != held:
            self._kinds[slot], self.has_moved = wider, True
            if wider == DECIMAL:
                self.origins[slot] = self.now.cell
        return wider is not None

    def number(self, series: str, key: Hashable) -> int:
        """From 0, in the order in which the keys first come."""
        known = self._numbered.setdefault(series, {})
        return known.setdefault(key, len(known))

    def numbered(self, series: str) -> list[Any]:
        return list(self._numbered.get(series, ()))

    def check(self, key: Hashable, cell: Cell, work: Callable[[], Node]) -> Checked:
        known, kinds = self._checked.get(key), self._kinds
        if known and all(kinds.get(slot, UNKNOWN) == kind for slot, kind in known.read.items()):
            return known
        self.now = found = self._checked[key] = Checked(cell)
        try:
            found.node = work()
        except BadCell as fault:
            found.findings = [cell.error(fault.message, fault.remedy)]
        self.now = Checked(cell)
        return found
