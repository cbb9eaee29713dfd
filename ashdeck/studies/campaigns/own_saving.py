"""Writes a level's own board and tables into the campaign's workbook, and leaves the rest alone."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game, typed_value
from ashdeck.core.params import Param
from ashdeck.genres.match3.codes import COLUMNS
from ashdeck.genres.match3.layout import codes_of
from ashdeck.genres.typed_layouts import LAYOUT, PLAIN, has_layout, is_layout
from ashdeck.studies.campaigns.cells import level_key
from ashdeck.studies.campaigns.editing import with_values
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.levels import Levels, read_levels
from ashdeck.studies.campaigns.own_boards import OwnBoard
from ashdeck.studies.campaigns.own_rows import NAME, NO_ROWS, NOTHING
from ashdeck.tables.addresses import column_number
from ashdeck.tables.rewriting import is_workbook
from ashdeck.tables.xlsx_cells import Place
from ashdeck.tables.xlsx_rewriting import SheetXml, Value
from ashdeck.tables.xlsx_sheets import with_sheet

Line = Mapping[int, Value]
"""A row's cells by column."""


def tables_to_write(start: Game, tuned: Game) -> list[str]:
    """Those in which more than numbers differ. A number can go in the level's own row."""

    def words(game: Game, table: str) -> object:
        if is_layout(game, table):
            return codes_of(game.spec) if game.spec.rows(table) else None
        numbers = game.schema(table).numbers
        rows = game.spec.rows(table)
        return [{key: cell for key, cell in row.items() if key not in numbers} for row in rows]

    names = [schema.name for schema in tuned.info.tables]
    return [table for table in names if words(start, table) != words(tuned, table)]


def with_level_as(game: Game, file: LevelFile, name: str, tuned: Game, *, since: Game) -> LevelFile:
    """The file with what changed in that level. To take whole tables, it must be a workbook."""
    levels = read_levels(game, file)
    level = levels.levels[_place(levels, name)]
    tables = tables_to_write(since, tuned)
    changed = {change.path for change in tuned.changes(since=since)}
    if is_workbook(file.data):  # a level that has rows of its own keeps its numbers in them
        touched = {path.partition(".")[0] for path in changed - level.values.keys()}
        touched |= {LAYOUT} if has_layout(game) and changed & {"width", "height"} else set()
        tables += [table for table in level.tables if table in touched and table not in tables]
    for table in tables:
        is_board = is_layout(game, table)
        data = (
            _with_board(levels, name, tuned)
            if is_board
            else _with_rows(game, levels, name, tuned, table)
        )
        # Between two tables, the level may be one that the game refuses.
        levels = read_levels(game, LevelFile(file.name, data), may_be_empty=True)
    in_tables, numbers = (
        tuple(f"{table}." for table in tables),
        {*tuned.paths(), *tuned.bot_paths()},
    )
    values = {
        p: typed_value(tuned, p) for p in sorted(changed & numbers) if not p.startswith(in_tables)
    }
    if has_layout(game) and LAYOUT in tables:  # the board itself says how large it is
        values = {
            p: v for p, v in values.items() if p not in ("width", "height") or p in level.values
        }
    # A column of the levels that sets a cell would overrule, or miss, the rows just written.
    values |= {path: "" for path in level.values if path.startswith(in_tables)}
    file = with_values(levels, {(level.row, path): value for path, value in values.items()})
    if not tables:
        return file
    # The new tables may imply other values than the level is to have.
    levels = read_levels(game, file, may_be_empty=True)
    saved = levels.games[place := _place(levels, name)]
    implied = [*level.implied, *levels.levels[place].implied]
    left = {(level.row, p): tuned.value(p) for p in implied if tuned.value(p) != saved.value(p)}
    levels = read_levels(game, file := with_values(levels, left))
    unlike = {
        c.path.partition(".")[0] for c in tuned.changes(since=levels.games[_place(levels, name)])
    }
    if lost := [table for table in tables if table in unlike]:
        raise InputError(
            f"The level's {lost[0]} would not be read back from the campaign's file as it is here. "
            "Export it on Content, and put it in the file yourself."
        )
    return file


def _place(levels: Levels, name: str) -> int:
    for place, level in enumerate(levels.levels):
        if level.name == name:
            return place
    why = (told for told in levels.warnings if f"level {shown(name)}" in told)
    raise InputError(f"The campaign's file has no such level that can be played. {next(why, '')}")


def _with_rows(game: Game, levels: Levels, name: str, tuned: Game, table: str) -> bytes:
    schema, data, own = tuned.schema(table), levels.file.data, levels.own.sheets.get(table)
    cells: list[dict[str, Value]] = [{NAME: NO_ROWS}] if not tuned.spec.rows(table) else []
    for row in tuned.spec.rows(table):
        cells.append({NAME: row[NAME]})
        for column in schema.columns:
            stored = row.get(column.name, column.default)
            cells[-1][column.name] = (
                column.to_shown(stored) if isinstance(column, Param) else stored or NOTHING
            )
    if own is None:
        data, sheet = with_sheet(data, table)
        top, naming, columns, rows, width = 0, 0, dict[str, int](), [], 1
        placed: dict[Place, Value] = {(0, 0): "level"}
    else:
        file = own.table
        if not file.header_row or file.data[0].sideways_row:
            raise InputError(
                f"The sheet {shown(file.sheet)} cannot be given rows as it is laid out. Edit it."
            )
        sheet, top, placed = file.sheet or "", file.header_row - 1, {}
        place = {each.name: column_number(each.letter.encode()) - 1 for each in file.data}
        naming, width = place[own.naming], SheetXml(data, sheet).width
        columns = {column: place[heading] for column, heading in own.headings.items()}
        rows = [
            int(file.data[0].row_numbers[at]) - 1 for at in own.positions.get(level_key(name), ())
        ]
    # A column that the sheet lacks is added only if this level needs it.
    wanted = {
        NAME,
        *(key for row in (*tuned.spec.rows(table), *game.spec.rows(table)) for key in row),
    }
    for heading in NAME, *(column.name for column in schema.columns):
        if heading in wanted and heading not in columns:
            columns[heading], placed[top, width], width = width, heading, width + 1
    lines = [
        {naming: name} | {at: row.get(column, "") for column, at in columns.items()}
        for row in cells
    ]
    return _spliced(data, sheet, rows, lines, placed)


def _with_board(levels: Levels, name: str, tuned: Game) -> bytes:
    grid = [[code or PLAIN for code in row] for row in codes_of(tuned.spec)]
    boards, data = levels.boards, levels.file.data
    own = boards.boards.get(level_key(name))
    if own and own.found:
        return _with_bare_board(data, own, grid)
    if boards.shared and not boards.headings:
        titled = [{}, {0: name}, *(dict(enumerate(row)) for row in grid)]
        return _spliced(data, boards.shared.sheet or "", [], titled, {})
    placed: dict[Place, Value] = {}
    if boards.shared and (headings := boards.headings):
        sheet, top, naming = boards.shared.sheet or "", headings.row, headings.level
        columns, width = [*headings.columns], SheetXml(data, sheet).width
        is_numbered = boards.shared.cells[top, columns[0]] == "1"
    else:
        data, sheet = with_sheet(data, LAYOUT)
        top, naming, columns, width, is_numbered, placed[0, 0] = 0, 0, [], 1, False, "level"
    for at in range(len(columns), len(grid[0])):
        columns.append(width)
        placed[top, width], width = at + 1 if is_numbered else COLUMNS[at], width + 1
    empty = dict.fromkeys(columns, "")
    lines: list[Line] = [
        {naming: name, **empty, **dict(zip(columns, row, strict=False))} for row in grid
    ]
    return _spliced(data, sheet, own.rows if own else [], lines, placed)


def _with_bare_board(data: bytes, own: OwnBoard, grid: Sequence[Sequence[str]]) -> bytes:
    assert own.found
    found, placed = own.found, dict[Place, Value]()
    left, top = found.area.columns.start, found.letters_row
    wider = range(found.area.columns.stop, left + len(grid[0]))
    if taken := [at for at in product(own.rows, wider) if at in own.page.cells]:
        raise InputError(
            f"The board would grow over {own.page.name_of(taken[0])}. Move that in the workbook, "
            "and open the file again."
        )
    empty = dict[int, Value].fromkeys(found.area.columns, "")
    lines: list[Line] = [{**empty, **dict(enumerate(row, left))} for row in grid]
    if top is not None:
        letters = empty | dict(enumerate(COLUMNS[: len(grid[0])], left))
        placed = {(top, across): letter for across, letter in letters.items()}
    if found.numbers_column is not None:
        lines = [{**line, found.numbers_column: n} for n, line in enumerate(lines, 1)]
    return _spliced(data, own.page.sheet or "", own.rows, lines, placed, may_move=False)


def _spliced(
    data: bytes,
    name: str,
    rows: Sequence[int],
    lines: Sequence[Line],
    placed: Mapping[Place, Value],
    *,
    may_move: bool = True,
) -> bytes:
    """`lines` in place of `rows`, or at the end if the rows below them cannot make room."""
    sheet, more = SheetXml(data, name), len(lines) - len(rows)
    columns: Iterable[int] = {across for line in lines for across in line}
    cells = dict(placed) | {(down, across): "" for down in rows for across in columns}
    end = max([sheet.height, *(down + 1 for down, _ in placed)])
    if rows and (more <= 0 or rows[-1] + 1 >= end or sheet.insert_rows(rows[-1] + 1, more)):
        targets = [*rows, *range(rows[-1] + 1, rows[-1] + 1 + more)]
    elif not may_move:
        raise InputError(
            f"The sheet {shown(name)} has formulas or merged cells, so its rows cannot move down. "
            "Make the board higher in the workbook, and open the file again."
        )
    else:
        targets = [*range(end, end + len(lines))]
    for down, line in zip(targets, lines, strict=False):
        cells |= {(down, across): value for across, value in line.items()}
    return sheet.with_cells(cells)
