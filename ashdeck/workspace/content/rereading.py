"""A sheet's game with other rows, which may change its rules, as a card's new effect does."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.params import Choice, RealParam
from ashdeck.core.spec import Row
from ashdeck.core.wording import listed
from ashdeck.sheets.findings import Finding
from ashdeck.sheets.lint.whole_sheet import checked_sheet
from ashdeck.sheets.loading import game_from_sheet, sheet_from_game
from ashdeck.sheets.workbook.layout import position
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.workspace.content.rows import table_rows
from ashdeck.workspace.content.sheet_cells import with_rows


class Fault(NamedTuple):
    finding: Finding
    cell: tuple[str, int, str] | None
    """The table, the row's position and the column, if it lies in the rows that were given."""


def with_rows_read(
    game: Game, tables: Mapping[str, Sequence[Row]]
) -> tuple[Game | None, list[Fault]]:
    """The game with these rows, which give every column; or else what is wrong with them.

    It is a tuning of `game` if its compiled rules serve, and otherwise a game of its own.
    """
    tuned = _tuned(game, tables)
    if tuned and all(_words(tuned, table) == _words(game, table) for table in tables):
        return tuned, []
    sheet = sheet_from_game(game)
    for table, rows in tables.items():
        sheet = with_rows(sheet, table, table_rows(game, table), rows)
    if errors := checked_sheet(sheet)[1].errors:
        return None, [Fault(error, _cell_of(error, sheet, list(tables))) for error in errors]
    after = game_from_sheet(sheet, source=game.source)
    if tuned and after.info.version == game.info.version and after.spec.params == tuned.spec.params:
        return tuned, []
    return after.with_bot(game.bot) if game.is_bot_chosen else after, []


def _tuned(game: Game, tables: Mapping[str, Sequence[Row]]) -> Game | None:
    stored = {
        table: [{key: "" if cell is None else cell for key, cell in row.items()} for row in rows]
        for table, rows in tables.items()
    }
    try:
        return game.with_tables(stored)
    except InputError:
        return None


def _words(game: Game, table: str) -> list[list[tuple[str, str]]]:
    """The rows' names, text and rules, on which the sheet's other cells may depend."""
    return [
        [cell for cell in row.items() if isinstance(cell[1], str)] for row in game.spec.rows(table)
    ]


def kind_warnings(before: Game, after: Game) -> list[str]:
    """For each column that the rules read differently from here on."""
    was = {(t.name, c.name): c for t in before.info.tables for c in t.columns}
    now = {(t.name, c.name): c for t in after.info.tables for c in t.columns}
    unread = [".".join(key) for key in was if key not in now]
    widened = [
        ".".join(key)
        for key, old in was.items()
        if isinstance(now.get(key), RealParam) and not isinstance(old, RealParam | Choice)
    ]
    found = []
    if unread:
        found.append(f"No longer read, since no rule uses it: {listed(unread)}. See Rules.")
    if widened:
        found.append(
            f"Whole numbers become decimals in {listed(widened)}. In a formula that uses them, "
            "/ no longer rounds down: write // where it should."
        )
    return found


def _cell_of(error: Finding, sheet: RuleSheet, tables: list[str]) -> tuple[str, int, str] | None:
    for table in tables:
        tab = sheet.tables[table]
        numbers = [number - 1 for number, _ in tab.rows]
        row, column = position(error.cell)
        if error.sheet == tab.title and row in numbers and column in tab.positions:
            return table, numbers.index(row), tab.columns[tab.positions.index(column)]
    return None
