"""Keeps tables that name each other's rows in step when a row is renamed or removed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ashdeck.core.errors import shown
from ashdeck.core.game import Game
from ashdeck.core.params import Choice
from ashdeck.core.spec import Row
from ashdeck.core.wording import counted

Redirect = Mapping[str, str | None] | Literal["drop"] | None
_LISTED_ROWS = 4


@dataclass(frozen=True)
class Orphan:
    """A removed row that a column of another table still names."""

    table: str
    name: str
    user: str
    """The table that names it."""
    column: str
    rows: tuple[str, ...]
    optional: bool
    """True if the column may be empty. If not, dropping a reference removes its row."""
    candidates: tuple[str, ...]
    """The rows that could take its place."""

    @property
    def fact(self) -> str:
        listed = ", ".join(self.rows[:_LISTED_ROWS]) + (
            ", …" if len(self.rows) > _LISTED_ROWS else ""
        )
        return (
            f"This removes {shown(self.name)} from {self.table}, but it is the {self.column} in "
            f"{counted(len(self.rows), 'row')} of {self.user} ({listed})."
        )

    @property
    def dropping(self) -> str:
        """What dropping the references does."""
        if self.optional:
            return f"leave {self.column} empty there"
        return f"remove {counted(len(self.rows), 'row')} of {self.user} too"

    def __str__(self) -> str:
        return f"{self.fact} Keep the row, name another in its place, or {self.dropping}."


def relinked(
    game: Game, edited: Mapping[str, list[Row]], redirect: Redirect
) -> tuple[dict[str, list[Row]], list[Orphan], list[str]]:
    """The edited tables with those that had to follow, the orphans left, and what was done."""
    tables, orphans, notes = dict(edited), [], []
    for schema in game.info.tables:
        for column in schema.columns:
            target = column.table if isinstance(column, Choice) else None
            if target is None or target not in edited or schema.name in edited:
                continue
            kept = tuple(row["name"] for row in edited[target])
            rows = tables.get(schema.name, list(game.spec.rows(schema.name)))
            gone = dict.fromkeys(r[column.name] for r in rows if r.get(column.name, "") != "")
            gone = {name: None for name in gone if name not in kept}
            asked = gone if redirect == "drop" else redirect or {}
            heirs = {**asked, **_renames(game.spec.rows(target), edited[target])}
            for name in gone:
                users = tuple(row["name"] for row in rows if row.get(column.name) == name)
                optional = column.default == ""
                orphan = Orphan(target, name, schema.name, column.name, users, optional, kept)
                if name not in heirs or heirs[name] not in (None, *kept):
                    orphans.append(orphan)
                    continue
                heir = heirs[name]
                rows = tables[schema.name] = [
                    {**row, column.name: heir or ""} if row["name"] in users else row
                    for row in rows
                    if heir or optional or row["name"] not in users
                ]
                notes.append(_done(orphan, heir))
    return tables, orphans, notes


def _renames(before: Sequence[Row], after: Sequence[Row]) -> dict[str, str]:
    """A row is renamed if one with a new name and the same cells stands in its place."""
    known = {row["name"] for row in before}
    return {
        old["name"]: new["name"]
        for old, new in zip(before, after, strict=False)
        if new["name"] not in known and {**old, "name": ""} == {**new, "name": ""}
    }


def _done(orphan: Orphan, heir: str | None) -> str:
    rows = f"{counted(len(orphan.rows), 'row')} of {orphan.user}"
    if heir is None and not orphan.optional:
        return f"{shown(orphan.name)} takes {rows} with it."
    now = shown(heir) if heir else "empty"
    return f"In {rows}, {orphan.column} was {shown(orphan.name)} and is now {now}."
