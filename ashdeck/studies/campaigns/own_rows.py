"""The further tables of a campaign's file, which give each level its own waves or enemies."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ashdeck.core.errors import InputError, nearest_name, shown
from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Param, TableSchema
from ashdeck.core.spec import Row
from ashdeck.core.wording import listed
from ashdeck.genres.typed_tables import (
    free_name,
    has_levels,
    name_meant,
    names_itself,
    other_headings,
    table_meant,
)
from ashdeck.studies.campaigns.cells import Cells, level_key
from ashdeck.studies.campaigns.level_file import NAME_HEADINGS, level_column
from ashdeck.tables.cell_words import folded, name_key
from ashdeck.tables.table import Table

NAME = "name"
NO_ROWS = NOTHING = "none"
"""As a level's only row, it empties the table. In a column that may be empty, it empties that."""


@dataclass(frozen=True)
class OwnSheet:
    table: Table
    naming: str
    headings: dict[str, str]
    """By column of the game's table."""
    positions: dict[str, list[int]]
    """By level's key, its rows."""


@dataclass
class OwnRows:
    rows: dict[str, dict[str, list[Row]]] = field(default_factory=lambda: defaultdict(dict))
    """By level's key, then by table."""
    faults: dict[str, str] = field(default_factory=dict)
    paths: list[str] = field(default_factory=list)
    """The cells of those rows, which a column of the levels may set too."""
    sheets: dict[str, OwnSheet] = field(default_factory=dict)
    """By table."""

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
    for own in found.rows.values() if has_levels(game) else ():
        _respell_references(game, own)
    return found


def _respell_references(game: Game, own: dict[str, list[Row]]) -> None:
    """`Red` means the enemy `red`: the level's own, if it has its own enemies."""
    for table, rows in own.items():
        for column in game.schema(table).columns:
            if isinstance(column, Choice) and column.table:
                names = [row[NAME] for row in own.get(column.table, game.spec.rows(column.table))]
                for at, row in enumerate(rows):
                    if meant := name_meant(row.get(column.name, ""), names):
                        rows[at] = {**row, column.name: meant}


def _headings(game: Game, schema: TableSchema) -> dict[str, str]:
    others = other_headings(game, schema.name).items()
    labels = {word: column for column, words in others for word in words}
    labels |= {name_key(column.label): column.name for column in schema.columns}
    return labels | {name_key(column.name): column.name for column in schema.columns}


def _schema(game: Game, table: Table) -> TableSchema | None:
    """The table that it is named after, or the only one that has most of its columns."""
    if meant := table_meant(game, table.sheet or "", table.columns):
        return game.schema(meant)
    for schema in game.info.tables:
        if name_key(table.sheet or "") in (name_key(schema.name), name_key(schema.label)):
            return schema
    keys = set(map(name_key, table.columns)) - {NAME, *NAME_HEADINGS}
    fitting = [s for s in game.info.tables if 2 * len(keys & _headings(game, s).keys()) > len(keys)]
    if len(fitting) > 1 and has_levels(game):  # whose tables share columns
        fitting = [schema for schema in fitting if _is_filled_by(game, schema, keys)]
    return fitting[0] if len(fitting) == 1 else None


def _is_filled_by(game: Game, schema: TableSchema, keys: set[str]) -> bool:
    given = {*map(_headings(game, schema).get, keys)}
    return given >= {column.name for column in schema.columns if column.default is None}


def _read(
    game: Game,
    table: Table,
    naming: str,
    schema: TableSchema,
    keys: set[str],
    found: OwnRows,
    warnings: list[str],
) -> None:
    known, cells = _headings(game, schema) | {NAME: NAME}, dict[str, Cells]()
    for heading in table.columns:
        if (name := known.get(name_key(heading))) and name not in cells:
            cells[name] = Cells(table.column(heading))
        elif heading != naming:
            nearest = nearest_name(heading, known.values() - cells.keys())
            warnings.append(
                f"Ignored the column {shown(heading)} of {shown(table.sheet)}, which is no column "
                f"of {schema.name}." + (f" Did you mean {nearest}?" if nearest else "")
            )
    usual = {row[NAME]: row for row in game.spec.rows(schema.name)}
    # Such rows are no variants of the game's, and their level may be named on the first alone.
    is_written_out = names_itself(game, schema.name)
    strays, row_names, positions = dict[str, None](), dict[str, None](), defaultdict(list)
    levels = table.text(naming)
    if is_written_out:
        usual = {}
        for place in range(1, len(levels)):
            levels[place] = levels[place] or levels[place - 1]
    taken: dict[str, set[str]] = defaultdict(set)
    for place, level in enumerate(levels):
        if (key := level_key(level or "")) not in keys:
            strays[shown(level) if level else f"row {table.location(place, naming).row}"] = None
            continue
        rows = found.rows[key].setdefault(schema.name, [])
        positions[key].append(place)
        if not schema.min_rows and [folded(c[place]) for c in cells.values() if c[place]] == [
            NO_ROWS
        ]:
            continue
        try:
            row = _row(game, schema, cells, place)
        except InputError as error:
            found.faults.setdefault(key, str(error))
            continue
        if not (name := cells[NAME][place] if NAME in cells else ""):
            name = (
                free_name(schema.name, row, taken[key])
                if is_written_out
                else _numbered(usual, len(rows))
            )
        rows.append({**usual.get(name, {}), NAME: name, **row})
        taken[key].add(name)
        row_names[name] = None
    headings = {name: each.column.name for name, each in cells.items()}
    found.sheets[schema.name] = OwnSheet(table, naming, headings, positions)
    found.paths += [f"{schema.name}.{n}.{column}" for n in row_names for column in schema.numbers]
    if strays:
        warnings.append(
            f"Ignored the rows of {shown(table.sheet)} that belong to no level: "
            f"{listed(strays, most=8)}. Give them a name from the table of levels."
        )


def _numbered(usual: dict[str, Row], place: int) -> str:
    """A row without a name stands for the game's own row at its place."""
    return list(usual)[place] if place < len(usual) else f"row {place + 1}"


def _row(game: Game, schema: TableSchema, cells: dict[str, Cells], place: int) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for column in schema.columns:
        if not (each := cells.get(column.name)) or not each[place]:
            continue
        if has_levels(game) and schema.name == "goals" and folded(each[place]) == "all":
            continue
        if isinstance(column, Param):
            where = each.column.location(place).describe()
            row[column.name] = replace(column, name=where).to_stored(each.number(place))
        else:
            known = game.spec.names(column.table) if column.table else column.options
            is_nothing = column.default == "" and folded(each[place]) == NOTHING
            meant = (
                name_meant(each[place], known) if has_levels(game) and not column.table else None
            )
            row[column.name] = meant or (
                "" if is_nothing and each[place] not in known else each[place]
            )
    return row
