"""Edited rows back into a game, with every fault listed by cell."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.frames import DataFrame
from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Code, Param, TableSchema
from ashdeck.core.spec import Row
from ashdeck.core.table import in_declared_order
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.core.wording import counted
from ashdeck.genres.typed_tables import (
    free_name,
    implied_values,
    names_itself,
    why_set,
    with_level,
)
from ashdeck.tables.cell_words import MISSING
from ashdeck.tables.table import find_name
from ashdeck.workspace.content.edited import Edited, Problem, Unreadable
from ashdeck.workspace.content.open_columns import FreeText, open_schema, sheet_book
from ashdeck.workspace.content.references import Redirect, relinked
from ashdeck.workspace.content.rows import NAME, column_names, shown_row

GivenRows: TypeAlias = "DataFrame | Iterable[Row]"
Locate = Callable[[str, int, str], str | None]
"""Where the cell of a table, a row index and a column came from, if not from the grid."""


def edit_table(game: Game, table: str, rows: GivenRows, *, redirect: Redirect = None) -> Edited:
    """Replace a content table. Faults are listed in the result, whose `.game` then raises.

    An empty optional cell takes its default, and a wholly empty row is skipped. Other tables follow
    a renamed row.

    Args:
        game: The game to change.
        table: The table's name.
        rows: A DataFrame, or dicts, in the designer's units.
        redirect: For removed rows that are still named, another row or None by name; or "drop".

    >>> import ashdeck
    >>> game = ashdeck.load("deckbuilder")
    >>> cards = ashdeck.table_frame(game, "cards").assign(cost=0)
    >>> ashdeck.edit_table(game, "cards", cards).game.value("cards.strike.cost")
    0
    """
    return edit_tables(game, {table: rows}, redirect=redirect)


def edit_tables(
    game: Game,
    tables: Mapping[str, GivenRows],
    *,
    redirect: Redirect = None,
    values: Mapping[str, int] | None = None,
    locate: Locate = lambda table, index, column: None,
) -> Edited:
    """`edit_table` for tables, and stored `values` of parameters, that are only valid together."""
    given = {table: _filled_rows(game.schema(table), rows) for table, rows in tables.items()}
    given |= {
        table: _named(table, rows) for table, rows in given.items() if names_itself(game, table)
    }
    names = {schema.name: game.spec.names(schema.name) for schema in game.info.tables}
    names |= {t: [_name(row.get(NAME)) for row in rows.values()] for t, rows in given.items()}
    problems: list[Problem] = []
    stored = {
        t: _stored(open_schema(game, t), rows, names, locate, problems) for t, rows in given.items()
    }
    if problems:
        return Edited(before=game, problems=tuple(problems))
    if sheet_book(game):
        return _edited_sheet(game, stored, given, locate)
    stored, orphans, notes = relinked(game, stored, redirect)
    if orphans:
        return Edited(before=game, orphans=tuple(orphans))
    goals = {"goals": stored["goals"]} if "goals" in stored else {}
    values, old = {**implied_values(game, goals), **(values or {})}, game.spec.params
    notes += [why_set(name, old[name], now) for name, now in values.items() if old[name] != now]
    try:
        after = _with_tables(game, stored, values, notes)
    except InputError as error:
        return Edited(
            before=game, problems=(Problem(", ".join(given), None, None, "", str(error)),)
        )
    return Edited(before=game, after=after, notes=tuple(notes))


def size_fault(schema: TableSchema, rows: int) -> str | None:
    if schema.min_rows <= rows <= schema.max_rows:
        return None
    return (
        f"The {schema.name} table would have {counted(rows, 'row')}. "
        f"Give it {schema.min_rows} to {schema.max_rows:,} rows."
    )


def _edited_sheet(
    game: Game, stored: dict[str, list[Row]], given: dict[str, dict[int, Row]], locate: Locate
) -> Edited:
    from ashdeck.workspace.content.rereading import kind_warnings, with_rows_read  # the compiler

    rows = {}
    for table in stored:
        schema = open_schema(game, table)
        rows[table] = [shown_row(schema, row) for row in stored[table]]
    after, faults = with_rows_read(game, rows)
    if after:
        reread = {} if after.simulator is game.simulator else rows
        warnings = tuple(kind_warnings(game, after))
        return Edited(before=game, after=after, warnings=warnings, reread=reread)
    problems = []
    for finding, cell in faults:
        message = f"{finding.message} {finding.remedy}"
        if cell is None:
            place = f"With these rows, {finding.sheet}!{finding.cell}"
            problems.append(Problem(", ".join(given), None, None, place, message))
            continue
        table, position, column = cell
        index = list(given[table])[position]
        place = locate(table, index, column) or _in_grid(index, rows[table][position][NAME])
        problems.append(Problem(table, index + 1, column, place, message))
    return Edited(before=game, problems=tuple(problems))


def _in_grid(index: int, name: str) -> str:
    return f"Row {index + 1}" + (f" ({shown(name)})" if name else "")


def _with_tables(
    game: Game, tables: dict[str, list[Row]], values: Mapping[str, int], notes: list[str]
) -> Game:
    try:
        return with_level(game, tables, values)
    except InputError:
        if not game.spec.script:
            raise
    bot = game.info.default_bot
    notes.append(f"The spec's script no longer fits the rows, so the {bot} bot takes its place.")
    return with_level(game.with_spec(replace(game.spec, strategy=bot)), tables, values)


def _named(table: str, rows: Mapping[int, Row]) -> dict[int, Row]:
    """A row without a name is named after its cells."""
    taken, named = {_name(row.get(NAME)) for row in rows.values()}, dict(rows)
    for index, row in rows.items():
        if _is_empty(row.get(NAME)):
            taken.add(name := free_name(table, {k: _name(v) for k, v in row.items()}, taken))
            named[index] = {**row, NAME: name}
    return named


def _filled_rows(schema: TableSchema, rows: Any) -> dict[int, Row]:
    """The rows that hold something, by their index."""
    listed = rows.to_dict("records") if hasattr(rows, "to_dict") else list(rows)
    known = column_names(schema)
    for column in dict.fromkeys(key for row in listed for key in row):
        if column not in known:
            raise unknown_name(f"{schema.name} column", column, known)
    return {i: row for i, row in enumerate(listed) if not all(map(_is_empty, row.values()))}


def _stored(
    schema: TableSchema,
    rows: Mapping[int, Row],
    names: Mapping[str, Sequence[str]],
    locate: Locate,
    problems: list[Problem],
) -> list[Row]:
    if fault := size_fault(schema, len(rows)):
        problems.append(Problem(schema.name, None, None, "", fault))
        return []
    stored, taken = [], set[str]()
    for index, row in rows.items():
        cells: dict[str, Any] = {NAME: (name := _name(row.get(NAME)))}
        faults = {NAME: _name_fault(name, taken)}
        if isinstance(unread := row.get(NAME), Unreadable):
            faults[NAME] = unread.reason
        taken.add(name)
        for column in schema.columns:
            try:
                cells[column.name] = _cell(column, row.get(column.name), names)
            except InputError as error:
                faults[column.name] = str(error)
        in_grid = _in_grid(index, name)
        problems += [
            Problem(schema.name, index + 1, key, locate(schema.name, index, key) or in_grid, fault)
            for key, fault in faults.items()
            if fault
        ]
        stored.append(in_declared_order(schema, cells))
    return stored


def _name_fault(name: str, taken: set[str]) -> str | None:
    if not name:
        return "name is empty. Give the row a name."
    if len(name) > MAX_NAME_LENGTH or min(name) < " ":
        return f"name is {shown(name)}. Use at most {MAX_NAME_LENGTH} characters, on one line."
    return f"An earlier row is also named {shown(name)}. Rename one." if name in taken else None


def _cell(column: Param | Choice, value: Any, names: Mapping[str, Sequence[str]]) -> int | str:
    if isinstance(value, Unreadable):
        raise InputError(value.reason)
    if _is_empty(value):
        if column.default is None:
            raise InputError(f"{column.name} is empty. Fill it in.")
        return column.default
    if isinstance(column, Param):
        return column.to_stored(
            int(value) if isinstance(value, float) and value % 1 == 0 else value
        )
    if isinstance(column, Code):
        return column.tidy(_name(value))
    if isinstance(column, FreeText):
        return _name(value)
    allowed = names[column.table] if column.table else column.options
    kind = f"row of {column.table} named" if column.table else f"{column.name} option"
    try:
        return find_name(_name(value), allowed, kind=kind)
    except InputError:
        if column.default == "" and _name(value).lower() in MISSING:
            return ""
        raise


def _name(value: Any) -> str:
    if _is_empty(value) or isinstance(value, Unreadable):
        return ""
    return f"{value:.15g}" if isinstance(value, float) else str(value).strip()


def _is_empty(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    return value is None or (not isinstance(value, int) and str(value) in ("nan", "<NA>"))
