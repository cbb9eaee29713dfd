"""Changes to a campaign's levels, each made in the designer's own file."""

import csv
import io
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from pathlib import Path

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.params import Number
from ashdeck.core.round_numbers import Percentage
from ashdeck.core.wording import round_percent
from ashdeck.genres.match3.codes import COLUMNS
from ashdeck.genres.typed_layouts import LAYOUT, PLAIN, is_layout_sheet
from ashdeck.studies.campaigns.cells import Cells, level_key
from ashdeck.studies.campaigns.level_file import NAME_HEADINGS, LevelFile, level_column
from ashdeck.studies.campaigns.levels import TARGET, Levels
from ashdeck.studies.tuning.axis import amount_paths, main_paths
from ashdeck.tables.rewriting import Edits, is_workbook, rewritten
from ashdeck.tables.table import Table
from ashdeck.tables.xlsx_rewriting import SheetXml
from ashdeck.tables.xlsx_sheets import with_sheet_renamed

_STARTING_LEVELS = 5


def typed_file(game: Game) -> LevelFile:
    """A few levels, all like the game as it is, to type over."""
    paths = (main_paths(game) or amount_paths(game))[:2]
    values = [_text(game.value(path)) for path in paths]
    text = io.StringIO()
    rows = ([f"Level {n + 1}", *values, ""] for n in range(_STARTING_LEVELS))
    csv.writer(text, lineterminator="\n").writerows(
        [["level", *paths, target_heading(game)], *rows]
    )
    return LevelFile("levels.csv", text.getvalue().encode())


def target_heading(game: Game) -> str:
    """A parameter called `target` keeps its name."""
    return "target rate" if "target" in game.paths() else "target"


def with_values(levels: Levels, values: Mapping[tuple[int, str], Number | str]) -> LevelFile:
    """By a level's `row`, and path. A path with no column is given one."""
    edits = {(row, levels.columns.get(p, p)): _text(value) for (row, p), value in values.items()}
    return _edited(levels.file, edits)


def with_targets(game: Game, levels: Levels, targets: Mapping[int, float]) -> LevelFile:
    """By a level's `row`. They are written as the column's others are."""
    file, heading = levels.file, levels.columns.get(TARGET)
    cells = Cells(file.table.column(heading)) if heading else None
    texts = [cells[row] for row in range(len(file.table)) if cells[row]] if cells else []
    has_signs = any("%" in text for text in texts) if texts else not is_workbook(file.data)

    def written(target: float) -> str:
        if game.info.has_only_score:
            return _text(target)
        if has_signs:
            return round_percent(target)
        return round_percent(target)[:-1] if cells and cells.is_in_percent else _text(target)

    heading = heading or target_heading(game)
    return _edited(file, {(row, heading): written(target) for row, target in targets.items()})


def with_column(file: LevelFile, path: str, value: Number) -> LevelFile:
    """The first level spells out the game's value, since JSON has no empty columns."""
    return _edited(file, {(0, path): _text(value)})


def grid_of(file: LevelFile) -> list[list[str]]:
    columns = [[text or "" for text in file.table.text(name)] for name in file.table.columns]
    return [list(row) for row in zip(*columns, strict=True)]


def with_grid(file: LevelFile, rows: Sequence[Sequence[str | None]]) -> LevelFile:
    """The file whose `grid_of` is `rows`. Only the cells that differ are written."""
    texts = [[(cell or "").strip() for cell in row] for row in rows]
    if not (filled := [row for row in texts if any(row)]):
        raise InputError("A campaign needs at least one level. To drop it, use Remove the levels.")
    headings, edits = file.table.columns, dict[tuple[int, str], str]()
    blank = [""] * len(headings)
    for row, (old, new) in enumerate(zip_longest(grid_of(file), filled, fillvalue=blank)):
        edits |= {
            (row, h): now for h, was, now in zip(headings, old, new, strict=True) if was != now
        }
    edited = _edited(file, edits)
    for old_name, new_name in _renames(file.table, edited.table):
        edited = _with_level_renamed(edited, old_name, new_name)
    return edited


def _renames(before: Table, after: Table) -> list[tuple[str, str]]:
    """Where a name that is gone gives way to one that is new."""
    if not (column := level_column(before)) or len(before) != len(after) or len(before.sheets) < 2:
        return []
    old, new = ([level_key(name or "") for name in t.text(column)] for t in (before, after))
    gone, fresh = {*old} - {*new, ""}, {*new} - {*old, ""}
    rows = zip(old, new, after.text(column), strict=True)
    return [(was, str(name)) for was, now, name in rows if was in gone and now in fresh]


def _with_level_renamed(file: LevelFile, key: str, name: str) -> LevelFile:
    """Its own rows and its board follow it."""
    for sheet in [table.sheet for table in file.tables[1:]]:
        table = next(each for each in file.tables if each.sheet == sheet)
        if column := level_column(table, NAME_HEADINGS[:4]):
            rows = [
                at for at, text in enumerate(table.text(column)) if level_key(text or "") == key
            ]
            edits = {(row, column): name for row in rows}
            file = LevelFile(file.name, rewritten(file.data, table, edits))
    data = file.data
    for sheet, load in file.pages.items() if is_workbook(data) else ():
        if sheet and sheet != file.table.sheet and level_key(sheet) == key:
            data = with_sheet_renamed(data, sheet, name)
        elif sheet and is_layout_sheet(sheet):
            cells = load().cells
            in_row = Counter(down for down, _ in cells)
            alone = [
                at for at, text in cells.items() if in_row[at[0]] == 1 and level_key(text) == key
            ]
            data = SheetXml(data, sheet).with_cells(dict.fromkeys(alone, name)) if alone else data
    return LevelFile(file.name, data)


def as_text(levels: Levels) -> tuple[str, str]:
    """The suffix and the content of a text file with the same levels, for a pin to carry."""
    file = levels.file
    if not is_workbook(file.data):
        try:
            if "\0" not in (text := file.data.decode()):
                return Path(file.name).suffix or ".csv", text
        except UnicodeDecodeError:
            pass
    return ".json", json.dumps(as_records(levels), ensure_ascii=False)


def as_records(levels: Levels) -> dict[str, list[dict[str, object]]]:
    """By sheet. All the boards are on one, and spelled out to their edges."""
    main, *others = levels.file.tables
    tables = {"levels": _records(main)}
    tables |= {
        str(t.sheet): _records(t) for t in others if len(t) and t.sheet not in levels.boards.sheets
    }
    names = {level_key(name): name for name in filter(None, main.text(level_column(main) or ""))}
    # A faulty board stays faulty, which keeps its level out.
    grids = {key: [["?"] * 3] for key in levels.boards.faults} | {
        key: own.grid for key, own in levels.boards.boards.items()
    }
    boards: list[dict[str, object]] = [
        {"level": names[key], **{at: code or PLAIN for at, code in zip(COLUMNS, row, strict=False)}}
        for key, grid in grids.items()
        for row in grid
    ]
    return tables | {LAYOUT: boards} if boards else tables


def _records(table: Table) -> list[dict[str, object]]:
    def plain(cells: Cells, row: int) -> object:
        text = cells[row]
        is_number = text and cells.column.kind in ("whole", "number") and "%" not in text
        return cells.number(row) if is_number and cells.is_number(row) else text

    columns = [Cells(column) for column in table.data]
    return [{each.column.name: plain(each, row) for each in columns} for row in range(len(table))]


def _text(value: Number | str) -> str:
    if isinstance(value, Percentage):
        return repr(float(value))
    is_whole = isinstance(value, float) and value.is_integer() and abs(value) < 1e15
    return str(int(value) if is_whole else value)


def _edited(file: LevelFile, edits: Edits) -> LevelFile:
    changed = LevelFile(file.name, rewritten(file.data, file.table, edits))
    if lost := [name for name in file.table.columns if name not in changed.table.columns]:
        raise InputError(
            f"After that change, {shown(file.name)} would be read without its column "
            f"{shown(lost[0])}. Make the change in the file, and open it again."
        )
    return changed
