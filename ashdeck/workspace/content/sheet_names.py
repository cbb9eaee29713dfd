"""Which sheet of a file holds which of a game's tables."""

import contextlib

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.genres.typed_layouts import LAYOUT, TypedLayout, has_layout, is_layout_sheet
from ashdeck.genres.typed_tables import has_levels, table_meant
from ashdeck.tables.pages import Pages, table_pages
from ashdeck.tables.reader import read_table
from ashdeck.tables.table import Table
from ashdeck.workspace.content.mapping import fills, guess_table

_MOST_SHEETS = 30


def matching_sheets(game: Game, data: bytes) -> dict[str, str]:
    """By table, the sheet that bears its name or, for a level, that plainly holds it."""
    pages = table_pages(data)
    sheets = [sheet for sheet in pages if sheet is not None]
    files: dict[str, Table] = {}
    for sheet in sheets[:_MOST_SHEETS] if has_levels(game) else ():
        with contextlib.suppress(InputError):
            files[sheet] = read_table(data, sheet=sheet)
    meant = {s: table_meant(game, s, files[s].columns if s in files else ()) for s in sheets}
    found = {table: sheet for sheet, table in reversed(meant.items()) if table}
    if has_layout(game) and (board := board_sheet(game, pages)):
        found[LAYOUT] = board
    for sheet, file in files.items():
        if not meant[sheet] and sheet not in found.values():
            table = guess_table(game, file, among_equals="spots")
            if table not in found and fills(game, table, file):
                found[table] = sheet
    return {schema.name: found[schema.name] for schema in game.info.tables if schema.name in found}


def table_held(game: Game, data: bytes) -> str | None:
    """The table that a file of just one plainly fills, if any."""
    with contextlib.suppress(InputError):
        file = read_table(data)
        if len(file.sheets) < 2 and fills(game, table := guess_table(game, file), file):
            return table
    return None


def board_sheet(game: Game, pages: Pages) -> str | None:
    """The one that is called so, or else the first that is mostly codes."""
    if named := next(filter(is_layout_sheet, pages), None):
        return named
    for sheet in [each for each in pages if each and not table_meant(game, each, ())][
        :_MOST_SHEETS
    ]:
        with contextlib.suppress(InputError):
            typed = TypedLayout.on(pages[sheet](), game)
            if sum(code != "" for row in typed.grid for code in row) >= 2 * len(typed.faults):
                return sheet
    return None
