"""A game's tables as files that import again unchanged."""

from itertools import zip_longest
from pathlib import Path
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.exports.spreadsheets import (
    SheetCells,
    csv_bytes,
    csv_of_rows,
    frame_cells,
    xlsx_of_cells,
)
from ashdeck.genres.match3 import codes
from ashdeck.genres.match3.layout import codes_of
from ashdeck.genres.typed_layouts import PLAIN, is_layout
from ashdeck.studies.campaigns.editing import as_records
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.levels import Levels
from ashdeck.workspace.content.rows import table_frame

_TINTS = {codes.HOLE: "#9aa1ac", codes.CRATE: "#e0c3a0", codes.SPREADER: "#cfd4dc"}
_JELLY, _OTHER = "#ecd3e6", "#fff3c4"
_LEGEND = (
    ("Code", "Meaning"),
    (PLAIN, "Any gem, as is an empty cell"),
    *(brush for brush in codes.BRUSHES if brush.code),
    ("J2 L red", "Codes combine"),
)


def table_csv(game: Game, table: str) -> bytes:
    if is_layout(game, table):
        return csv_of_rows(_board(game).rows)
    return csv_bytes(table_frame(game, table))


def tables_xlsx(game: Game) -> bytes:
    """A workbook with one sheet a table."""
    if not game.info.tables:
        raise InputError(f"{game.info.title} has no tables. Save its spec instead.")
    names = [schema.name for schema in game.info.tables]
    return xlsx_of_cells(
        {
            n: _board(game) if is_layout(game, n) else frame_cells(table_frame(game, n))
            for n in names
        }
    )


def levels_workbook(levels: Levels) -> LevelFile:
    """The same campaign in a file that can take further sheets."""
    sheets = {}
    for name, records in as_records(levels).items():
        headings = [*dict.fromkeys(key for record in records for key in record)]
        rows: list[list[Any]] = [[record.get(key) for key in headings] for record in records]
        sheets[name] = SheetCells([[*headings], *rows])
    return LevelFile(f"{Path(levels.file.name).stem}.xlsx", xlsx_of_cells(sheets))


def _board(game: Game) -> SheetCells:
    """Letters across and numbers down, which also say where it ends, and a legend beside it."""
    grid = codes_of(game.spec)
    width = len(grid[0])
    board: list[list[Any]] = [["", *codes.COLUMNS[:width]]]
    board += [[n, *(code or PLAIN for code in row)] for n, row in enumerate(grid, 1)]
    gap = [""] * (codes.MAX_SIDE + 1 - width)  # room to widen it
    rows = [
        [*(row or [""] * (width + 1)), *gap, *(entry or ())]
        for row, entry in zip_longest(board, _LEGEND)
    ]
    middle = {"align": "center", "valign": "vcenter"}
    looks: dict[tuple[int, int], dict[str, object]] = {}
    for down, row in enumerate(board):
        for across in range(len(row)):
            own = _look(grid[down - 1][across - 1]) if down and across else {"bold": True}
            looks[down, across] = {**middle, **own}
    return SheetCells(rows, looks=looks)


def _look(code: str) -> dict[str, object]:
    cell = codes.parse(code)
    tint = _TINTS.get(cell.piece) or (_JELLY if cell.jelly else _OTHER if code else "#ffffff")
    return {"border": 1, "bg_color": tint, "text_wrap": True}
