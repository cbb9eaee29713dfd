"""The further tables of a campaign's file, which give each level its own waves or enemies."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.core.errors import InputError, nearest_name, shown
from ashdeck.core.game import Game
from ashdeck.core.params import Param, TableSchema
from ashdeck.core.spec import Row
from ashdeck.core.wording import listed
from ashdeck.studies.campaigns.cells import Cells, level_key
from ashdeck.studies.campaigns.level_file import NAME_HEADINGS, level_column
from ashdeck.tables.cell_words import name_key
from ashdeck.tables.table import Table

_NAME = "name"


@dataclass
class OwnRows:
    rows: dict[str, dict[str, list[Row]]] = field(default_factory=lambda: defaultdict(dict))
    """By level's key, then by table."""
    faults: dict[str, str] = field(default_factory=dict)
    paths: list[str] = field(default_factory=list)
    """The cells of those rows, which a column of the levels may set too."""

    def of(self, level: str) -> dict[str, tuple[Row, ...]]:
        if not (self.rows or self.faults):
            return {}
        if fault := self.faults.get(key := level_key(level)):
            raise InputError(fault)
        return {table: tuple(rows) for table, rows in self.rows.get(key, {}).items()}


def own_rows(
    game: Game, tables: Sequence[Table], levels: Iterable[str], warnings: list[str]
) -> OwnRows:
    """A sheet with no `level` column is the designer's own business, and is passed over."""
    found, taken = OwnRows(), set[str]()
    keys = set(map(level_key, levels)) if tables else set()
    for table in tables:
        if not (column := level_column(table, NAME_HEADINGS[:4])):
            continue
        schema = _schema(game, table)
        if schema and schema.name not in taken:
            taken.add(schema.name)
            _read(game, table, column, schema, keys, found, warnings)
            continue
        names = [each.name for each in game.info.tables if each.name not in taken]
        advice = f" To use it, name it after one of: {', '.join(names)}." if names else ""
        warnings.append(
            f"Ignored the sheet {shown(table.sheet)}, which is no table of {game.info.title}."
            + advice
        )
    return found


def _headings(schema: TableSchema) -> dict[str, str]:
    labels = {name_key(column.label): column.name for column in schema.columns}
    return labels | {name_key(column.name): column.name for column in schema.columns}


def _schema(game: Game, table: Table) -> TableSchema | None:
    """The table that it is named after, or the only one that has most of its columns."""
    for schema in game.info.tables:
        if name_key(table.sheet or "") in (name_key(schema.name), name_key(schema.label)):
            return schema
    keys = set(map(name_key, table.columns)) - {_NAME, *NAME_HEADINGS}
    fitting = [s for s in game.info.tables if 2 * len(keys & _headings(s).keys()) > len(keys)]
    return fitting[0] if len(fitting) == 1 else None


def _read(
    game: Game,
    table: Table,
    naming: str,
    schema: TableSchema,
    keys: set[str],
    found: OwnRows,
    warnings: list[str],
) -> None:
    known, cells = _headings(schema) | {_NAME: _NAME}, dict[str, Cells]()
    for heading in table.columns:
        if (name := known.get(name_key(heading))) and name not in cells:
            cells[name] = Cells(table.column(heading))
        elif heading != naming:
            nearest = nearest_name(heading, known.values() - cells.keys())
            warnings.append(
                f"Ignored the column {shown(heading)} of {shown(table.sheet)}, which is no column "
                f"of {schema.name}." + (f" Did you mean {nearest}?" if nearest else "")
            )
    usual = {row[_NAME]: row for row in game.spec.rows(schema.name)}
    strays, row_names = dict[str, None](), dict[str, None]()
    for place, level in enumerate(table.text(naming)):
        if (key := level_key(level or "")) not in keys:
            strays[shown(level) if level else f"row {table.location(place, naming).row}"] = None
            continue
        rows = found.rows[key].setdefault(schema.name, [])
        name = (cells[_NAME][place] if _NAME in cells else "") or _numbered(usual, len(rows))
        try:
            rows.append({**usual.get(name, {}), _NAME: name, **_row(schema, cells, place)})
            row_names[name] = None
        except InputError as error:
            found.faults.setdefault(key, str(error))
    found.paths += [f"{schema.name}.{n}.{column}" for n in row_names for column in schema.numbers]
    if strays:
        warnings.append(
            f"Ignored the rows of {shown(table.sheet)} that belong to no level: "
            f"{listed(strays, most=8)}. Give them a name from the table of levels."
        )


def _numbered(usual: dict[str, Row], place: int) -> str:
    """A row without a name stands for the game's own row at its place."""
    return list(usual)[place] if place < len(usual) else f"row {place + 1}"


def _row(schema: TableSchema, cells: dict[str, Cells], place: int) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for column in schema.columns:
        if not (each := cells.get(column.name)) or not each[place]:
            continue
        if isinstance(column, Param):
            where = each.column.location(place).describe()
            row[column.name] = replace(column, name=where).to_stored(each.number(place))
        else:
            row[column.name] = each[place]
    return row
