"""The file that holds a campaign's levels, and its tables."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ashdeck.core.documents import read_file
from ashdeck.core.errors import InputError, shown
from ashdeck.studies.campaigns.cells import level_key
from ashdeck.tables.cell_words import name_key
from ashdeck.tables.pages import Pages, table_pages
from ashdeck.tables.reader import read_table
from ashdeck.tables.table import Table

MAX_BYTES = 10_000_000
NAME_HEADINGS = ("level", "levelname", "levelid", "stage", "name", "id")
"""What the column of names may be called, the likeliest first."""
_MOST_SHEETS = 50


def level_column(table: Table, headings: tuple[str, ...] = NAME_HEADINGS) -> str | None:
    keys = {name_key(name): name for name in reversed(table.columns)}
    return next((keys[heading] for heading in headings if heading in keys), None)


@dataclass(frozen=True)
class LevelFile:
    """Kept as its bytes, so that it can be given back with only some cells changed."""

    name: str
    data: bytes = field(repr=False)

    @classmethod
    def at(cls, path: str | Path) -> "LevelFile":
        return cls(Path(path).name, read_file(path, max_bytes=MAX_BYTES))

    @cached_property
    def tables(self) -> tuple[Table, ...]:
        """The table of levels, then the file's other sheets that can be read."""
        if len(self.data) > MAX_BYTES:
            raise InputError(
                f"{shown(self.name)} is larger than the limit of {MAX_BYTES / 1e6:g} MB for a "
                "table of levels. Take out the sheets that the game does not need."
            )
        first = read_table(self.data, name=self.name)
        every = [first] if len(first.sheets) < 2 else self._sheets(first.sheets)
        main = min(every, key=_unlikeliness, default=first)
        return main, *(table for table in every if table is not main)

    @property
    def table(self) -> Table:
        return self.tables[0]

    @cached_property
    def pages(self) -> Pages:
        """Every sheet as plain cells."""
        return table_pages(self.data)

    def _sheets(self, names: tuple[str, ...]) -> list[Table]:
        found = []
        if len(names) > _MOST_SHEETS:  # numbered sheets are likely single levels' boards
            names = tuple(sorted(names, key=lambda name: any(map(str.isdigit, name))))
        for sheet in names[:_MOST_SHEETS]:
            try:
                found.append(read_table(self.data, name=self.name, sheet=sheet))
            except InputError:  # a page of notes
                continue
        return found


def _unlikeliness(table: Table) -> tuple[bool, ...]:
    """The levels are on a sheet called so, or else on the first that names each level once."""
    column = level_column(table)
    names = [level_key(name) for name in table.text(column) if name] if column else []
    return (
        column is None,
        {"A", "B", "C"} <= {*table.columns},  # the boards
        name_key(table.sheet or "") not in ("levels", "level", "campaign"),
        level_column(table, NAME_HEADINGS[:4]) is None,
        len(set(names)) <= 0.75 * len(names),
    )
