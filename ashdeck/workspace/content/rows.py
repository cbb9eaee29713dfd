"""A table's rows in the designer's units, and how they differ from the preset's."""

from dataclasses import astuple, dataclass
from typing import Any

from ashdeck.core.boards import changed_cells, is_board, ranges_of
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Param, TableSchema
from ashdeck.core.spec import Row
from ashdeck.core.wording import counted

NAME = "name"
_KINDS = {"changed": "cell", "added": "row", "removed": "row", "reordered": "table"}


def column_names(schema: TableSchema) -> list[str]:
    return [NAME, *(column.name for column in schema.columns)]


def shown_row(schema: TableSchema, row: Row) -> dict[str, Any]:
    """A stored row with its defaults filled in. A choice of nothing is None."""
    cells = {NAME: row[NAME]}
    for column in schema.columns:
        stored = row.get(column.name, column.default)
        cells[column.name] = (
            column.to_shown(stored) if isinstance(column, Param) else stored or None
        )
    return cells


def table_rows(game: Game, table: str) -> list[dict[str, Any]]:
    return [shown_row(game.schema(table), row) for row in game.spec.rows(table)]


def table_frame(game: Game, table: str) -> DataFrame:
    """A content table as a DataFrame, with every column, in the units that the designer sees.

    Args:
        game: The game, as tuned.
        table: The table's name.

    >>> import ashdeck
    >>> ashdeck.table_frame(ashdeck.load("deckbuilder"), "cards").loc[0, "name"]
    'jab'
    """
    return DataFrame(table_rows(game, table), columns=column_names(game.schema(table)))


@dataclass(frozen=True)
class TableChange:
    table: str
    row: str
    column: str
    kind: str
    """changed, added, removed or reordered."""
    before: str
    after: str
    count: int = 1
    """On a board, all the cells that changed alike are one change."""


@dataclass(frozen=True)
class TableChanges:
    items: tuple[TableChange, ...]

    def __len__(self) -> int:
        return len(self.items)

    def __str__(self) -> str:
        kinds = [item.kind for item in self.items for _ in range(item.count)]
        parts = [f"{counted(kinds.count(k), noun)} {k}" for k, noun in _KINDS.items() if k in kinds]
        tables = list(dict.fromkeys(item.table for item in self.items))
        where = f", across {' and '.join(tables)}" if len(tables) > 1 else ""
        return ", ".join(parts) + where or "no change"

    def to_frame(self) -> DataFrame:
        headings = ["table", "row", "column", "change", "before", "after"]
        return DataFrame([astuple(item)[:-1] for item in self.items], columns=headings)


def table_changes(game: Game, *, since: Game | None = None) -> TableChanges:
    """How the tables differ from the preset's, or from those of another tuning."""
    found = []
    earlier = {schema.name: schema for schema in (since or game).info.tables}
    for schema in game.info.tables:
        table = schema.name
        if is_board(schema):
            alike = changed_cells(schema, since.spec if since else game.origin, game.spec)
            found += [
                TableChange(table, ranges_of(places), "", "changed", *codes, len(places))
                for codes, places in alike.items()
            ]
            continue
        before, after = (
            {row[NAME]: shown_row(columns, row) for row in spec.rows(table)}
            for columns, spec in (
                (earlier.get(table, schema), since.spec if since else game.origin),
                (schema, game.spec),
            )
        )
        for name, row in after.items():
            if name not in before:
                found.append(TableChange(table, name, "", "added", "", _summary(schema, row)))
                continue
            found += [
                TableChange(table, name, column, "changed", _text(was), _text(row[column]))
                for column, was in before[name].items()
                if was != row.get(column, was)
            ]
        found += [
            TableChange(table, name, "", "removed", _summary(earlier[table], row), "")
            for name, row in before.items()
            if name not in after
        ]
        orders = [n for n in before if n in after], [n for n in after if n in before]
        if orders[0] != orders[1]:
            was, now = map(", ".join, orders)
            found.append(TableChange(table, "", "", "reordered", was, now))
    return TableChanges(tuple(found))


def _summary(schema: TableSchema, row: Row) -> str:
    usual = shown_row(schema, {NAME: ""} | {c.name: c.default or 0 for c in schema.columns})
    told = [c.name for c in schema.columns if c.default is None or row[c.name] != usual[c.name]]
    return ", ".join(f"{column} {row[column]}" for column in told)


def _text(value: object) -> str:
    return "none" if value is None else str(value)
