"""Reads a campaign's levels. What is wrong with one is named, and the others go on."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ashdeck.core.errors import InputError, nearest_name, shown
from ashdeck.core.game import Game
from ashdeck.core.lineup import bot_options
from ashdeck.core.params import Number
from ashdeck.core.spec import Row
from ashdeck.core.wording import listed
from ashdeck.genres.typed_layouts import LAYOUT, stored_layout
from ashdeck.genres.typed_tables import implied_values, with_level
from ashdeck.studies.campaigns.cells import Cells, level_key
from ashdeck.studies.campaigns.level_file import LevelFile, level_column
from ashdeck.studies.campaigns.own_boards import OwnBoards, Sizes, own_boards
from ashdeck.studies.campaigns.own_rows import OwnRows, own_rows
from ashdeck.tables.cell_words import name_key
from ashdeck.tables.table import Table

__all__ = ["Level", "Levels", "level_key", "read_levels"]

MAX_LEVELS = 10_000
TARGET, ATTEMPTS, PASSES = "=target", "=attempts", "=passes"
"""The columns that set no value. No path is written so, though a parameter may be `target`."""
_ROLES = {
    TARGET: ("target", "targetrate", "targetpassrate", "targetwinrate"),
    ATTEMPTS: ("attempts",),
    PASSES: ("passes",),
}


@dataclass(frozen=True)
class Level:
    name: str
    values: Mapping[str, Number | str] = field(default_factory=dict)
    """By path. A blank cell is left out, and so keeps the game's value."""
    tables: Mapping[str, tuple[Row, ...]] = field(default_factory=dict)
    """The content tables of which it has rows of its own."""
    target: float | None = None
    attempts: int | None = None
    passes: int | None = None
    """What real players did, as typed: either may be missing or 0."""
    row: int = 0
    """Its position among the table's rows."""
    implied: Mapping[str, int] = field(default_factory=dict)
    """The parameters that follow from its tables, such as its board's size, unless it sets them."""

    def game(self, base: Game) -> Game:
        """`base` as this level sets it. Raises `InputError` if the game refuses that."""
        if self.tables:
            own = {
                p.name: p.to_stored(self.values[p.name])
                for p in base.info.params
                if p.name in self.values and p.name not in base.info.seat_params
            }
            base = with_level(base, self.tables, {**self.implied, **own})
        return base.with_values(self.values)


@dataclass(frozen=True)
class Levels:
    """The levels that the game accepts, in the file's order."""

    file: LevelFile
    levels: tuple[Level, ...]
    games: tuple[Game, ...]
    """One a level."""
    columns: Mapping[str, str]
    """The heading of each path, and of `target`, `attempts` and `passes`, that the table has."""
    left_out: tuple[str, ...]
    """The names of the levels that cannot be played."""
    warnings: tuple[str, ...]
    own: OwnRows = field(default_factory=OwnRows, repr=False, compare=False)
    boards: OwnBoards = field(default_factory=OwnBoards, repr=False, compare=False)
    """These two say where in the file each level's own content is."""


def read_levels(
    game: Game, source: str | Path | LevelFile, *, may_be_empty: bool = False
) -> Levels:
    file = source if isinstance(source, LevelFile) else LevelFile.at(source)
    table, warnings = file.table, list[str]()
    if len(table) > MAX_LEVELS:
        raise InputError(
            f"The table has {len(table):,} levels, and the limit is {MAX_LEVELS:,}. Split it."
        )
    naming = _naming_column(game, table)
    names = _names(table, naming, warnings)
    boards = own_boards(game, file, names.values(), _sizes(game, table, naming, names), warnings)
    others = [other for other in file.tables[1:] if other.sheet not in boards.sheets]
    own = own_rows(game, others, names.values(), warnings)
    columns = _columns(game, table, naming, own.paths, warnings)
    cells = {path: Cells(table.column(heading)) for path, heading in columns.items()}
    roles = {role: cells.pop(role) for role in _ROLES if role in cells}
    levels, games, left_out = [], [], []
    for row, name in names.items():
        try:
            values = {path: each.of(game, path, row) for path, each in cells.items() if each[row]}
            told = dict(_told(game, roles, row, warnings))
            tables = own.of(name)
            implied = implied_values(game, tables)
            if grid := boards.of(name):
                rows, size = stored_layout(game, grid)
                tables, implied = tables | {LAYOUT: tuple(rows)}, implied | size
            level = Level(name, values, tables, row=row, implied=implied, **told)
            games.append(level.game(game))
            levels.append(level)
        except InputError as error:
            left_out.append(name)
            warnings.append(f"Left out level {shown(name)}. {error}")
    if not levels and not may_be_empty:
        faults = (warning for warning in warnings if warning.startswith("Left out"))
        why = next(faults, "Add a row for each level, under the column names.")
        raise InputError(f"{shown(file.name)} has no level that can be played. {why}")
    told_of = tuple(left_out), tuple(warnings)
    return Levels(file, tuple(levels), tuple(games), columns, *told_of, own, boards)


def _sizes(game: Game, table: Table, naming: str, names: Mapping[int, str]) -> Sizes:
    @cache
    def given() -> tuple[dict[str, int], list[Cells | None]]:
        columns = _columns(game, table, naming, [], [])
        sides = [columns.get(side) for side in ("height", "width")]
        rows = {level_key(name): row for row, name in names.items()}
        return rows, [Cells(table.column(side)) if side else None for side in sides]

    def of(key: str) -> tuple[int | None, int | None]:
        rows, sides = given()
        height, width = (c.count(rows[key]) if c and c[rows[key]] else None for c in sides)
        return height, width

    return of


def _naming_column(game: Game, table: Table) -> str:
    if column := level_column(table):
        return column
    raise InputError(
        f"The table has no column called level. Its columns are {listed(table.columns, most=8)}. "
        f"Add one with each level's name, beside columns such as {game.paths()[0]}."
        if game.paths()
        else "The table has no column called level. Add one with each level's name."
    )


def _names(table: Table, column: str, warnings: list[str]) -> dict[int, str]:
    """By row. Of two rows with one name, the first counts."""
    names: dict[int, str] = {}
    seen: dict[str, int] = {}
    for row, text in enumerate(table.text(column)):
        number = table.location(row, column).row
        if not text:
            if any(each.cells[row].as_py() for each in table.data):
                warnings.append(f"Left out row {number}, which has no level's name. Give it one.")
        elif (first := seen.setdefault(level_key(text), row)) != row:
            warnings.append(
                f"Left out row {number}: its name {shown(text)} repeats {shown(names[first])} of "
                f"row {table.location(first, column).row}. Rename one."
            )
        else:
            names[row] = " ".join(text.split())
    return names


def _columns(
    game: Game, table: Table, naming: str, more_paths: list[str], warnings: list[str]
) -> dict[str, str]:
    paths = [*game.paths(), *more_paths]
    if game.simulator.ready_made_bots:
        paths += bot_options(game.info.seats)
    labels = {name_key(param.label): param.name for param in game.info.params}
    roles = {key: role for role, keys in _ROLES.items() for key in keys}
    by_key, exact = labels | roles | {name_key(path): path for path in paths}, set(paths)
    found: dict[str, str] = {}
    for heading in table.columns:
        if heading == naming:
            continue
        path = heading if heading in exact else by_key.get(name_key(heading))
        if path is None:
            nearest = nearest_name(heading, [*paths[:2000], *(keys[0] for keys in _ROLES.values())])
            advice = f" Did you mean {nearest}?" if nearest else ""
            warnings.append(
                f"Ignored the column {shown(heading)}, which is no value of {game.info.title}."
                + advice
            )
        elif found.setdefault(path, heading) != heading:
            warnings.append(
                f"Ignored the column {shown(heading)}, since {shown(found[path])} already gives "
                f"{path.lstrip('=')}. Remove one."
            )
    return found


def _told(
    game: Game, roles: Mapping[str, Cells], row: int, warnings: list[str]
) -> Iterator[tuple[str, Any]]:
    """The target, attempts and passes. A bad one is dropped, and the level is still played."""
    for role, cells in roles.items():
        try:
            if not cells[row]:
                continue
            if role != TARGET:
                yield role[1:], cells.count(row)
            else:
                yield "target", cells.number(row) if game.info.has_only_score else cells.share(row)
        except InputError as error:
            warnings.append(f"{error} It is taken as blank.")
