"""Changes from a preset, told briefly: an imported table would otherwise bury the rest."""

from collections.abc import Iterable
from dataclasses import dataclass

from ashdeck.core.changes import Change
from ashdeck.core.wording import counted

_NAMED_ROWS = 2


@dataclass(frozen=True)
class RowsChange:
    """All the rows that were added to one table, or removed from it."""

    table: str
    verb: str
    names: tuple[str, ...]

    def __str__(self) -> str:
        if len(self.names) <= _NAMED_ROWS:
            return ", ".join(f"{self.table}.{name} {self.verb}" for name in self.names)
        return f"{counted(len(self.names), 'row')} of {self.table} {self.verb}"


def split_changes(changes: Iterable[Change]) -> tuple[list[Change], list[RowsChange]]:
    """The changed values, and the rows that came or went."""
    values: list[Change] = []
    rows: dict[tuple[str, str], list[str]] = {}
    for change in changes:
        if change.before is None or change.after is None:
            table, _, name = change.path.partition(".")
            verb = "added" if change.before is None else "removed"
            rows.setdefault((table, verb), []).append(name)
        else:
            values.append(change)
    return values, [RowsChange(*key, tuple(names)) for key, names in rows.items()]
