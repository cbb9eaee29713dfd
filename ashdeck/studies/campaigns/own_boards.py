"""Each level's own match-3 board, wherever a campaign's file has it.

A sheet of layouts has a `level` column beside the board's, or each board under its level's name.
A sheet that is named after a level holds just that level's board.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.wording import listed
from ashdeck.genres.match3.codes import COLUMNS
from ashdeck.genres.typed_layouts import (
    Grid,
    TypedLayout,
    check_size,
    code_of,
    has_layout,
    is_layout_sheet,
    kind_of,
)
from ashdeck.genres.typed_tables import table_meant
from ashdeck.studies.campaigns.cells import level_key
from ashdeck.studies.campaigns.level_file import NAME_HEADINGS, LevelFile
from ashdeck.tables.boards import Found
from ashdeck.tables.cell_words import name_key
from ashdeck.tables.pages import Page
from ashdeck.tables.xlsx_cells import Place

_NARROW = 4
Lines = dict[int, dict[int, str]]
"""A page's filled cells by row, then by column."""
Sizes = Callable[[str], tuple[int | None, int | None]]
"""For a level's key, the height and width that its row of the levels sets."""


@dataclass(frozen=True)
class Headings:
    """Of a sheet with a `level` column."""

    row: int
    level: int
    columns: tuple[int, ...]
    """Those headed A, B, C and so on."""


@dataclass(frozen=True)
class OwnBoard:
    page: Page
    grid: Grid
    rows: tuple[int, ...]
    """The page's, one for each of the board's."""
    found: Found | None = None
    """None under `Headings`."""


@dataclass
class OwnBoards:
    boards: dict[str, OwnBoard] = field(default_factory=dict)
    """By level's key."""
    faults: dict[str, str] = field(default_factory=dict)
    sheets: set[str | None] = field(default_factory=set)
    shared: Page | None = None
    """The sheet of layouts."""
    headings: Headings | None = None

    def of(self, level: str) -> Grid | None:
        if not (self.boards or self.faults):
            return None
        if fault := self.faults.get(key := level_key(level)):
            raise InputError(fault)
        return self.boards[key].grid if key in self.boards else None


def own_boards(
    game: Game,
    file: LevelFile,
    levels: Collection[str],
    sizes: Sizes,
    warnings: list[str],
) -> OwnBoards:
    found = OwnBoards()
    if not has_layout(game) or len(file.table.sheets) < 2:
        return found
    names = {level_key(name): name for name in levels}
    reading = _Reading(game, names, sizes, found, warnings)
    headed = {t.sheet for t in file.tables[1:] if {*COLUMNS[:3]} <= {*map(str.upper, t.columns)}}
    for sheet, load in file.pages.items():
        if sheet == file.table.sheet:
            continue
        if (key := level_key(sheet or "")) in names and not table_meant(game, sheet or "", ()):
            found.sheets.add(sheet)
            reading.take(key, partial(reading.bare, key, load()))
        elif not found.shared and (is_layout_sheet(sheet) or sheet in headed):
            reading.shared(load())
    return found


@dataclass
class _Reading:
    game: Game
    names: dict[str, str]
    sizes: Sizes
    found: OwnBoards
    warnings: list[str]

    def take(self, key: str, read: Callable[[], OwnBoard]) -> None:
        if key in self.found.boards:
            self.warnings.append(f"Level {shown(self.names[key])} has two boards. Remove one.")
            return
        try:
            self.found.boards[key] = read()
        except InputError as error:
            self.found.faults[key] = str(error)

    def shared(self, page: Page) -> None:
        lines: Lines = defaultdict(dict)
        for (down, across), text in page.cells.items():
            lines[down][across] = text
        headings = next(filter(None, (_headings(*line) for line in [*lines.items()][:30])), None)
        titles = [] if headings else list(self._titles(lines))
        if not (headings or titles or is_layout_sheet(page.sheet)):
            return
        self.found.sheets.add(page.sheet)
        if not (headings or titles):
            self.warnings.append(
                f"Ignored the sheet {shown(page.sheet)}, which names no level. Head its columns "
                "level, A, B, C and so on, or write each level's name above its board."
            )
            return
        self.found.shared, self.found.headings = page, headings
        if headings:
            self._under_headings(page, lines, headings)
        ends = [*(down for _, (down, _) in titles[1:]), max(lines) + 1]
        for (key, title), end in zip(titles, ends, strict=False):
            rows = range(title[0] + 1, end)
            cells = {(down, at): text for down in rows for at, text in lines[down].items()}
            if key in self.names:
                self.take(
                    key, partial(self.bare, key, Page(page.sheet, cells), first_row=rows.start)
                )
            elif cells:
                self._tell_of_strays(page, [shown(page.cells[title])])

    def _titles(self, lines: Lines) -> Iterator[tuple[str, Place]]:
        """Rows with a name alone. If none is a level's, the sheet is something else."""
        cells = [
            ((down, at), line[at]) for down, line in lines.items() if len(line) == 1 for at in line
        ]
        if any(level_key(text) in self.names for _, text in cells):
            for (down, across), text in cells:
                # A row of a board may have one filled cell too.
                signs = level_key(text) in self.names, down - 1 not in lines, kind_of(text) is None
                if sum(signs) > 1:
                    yield level_key(text), (down, across)

    def bare(self, key: str, page: Page, first_row: int = 0) -> OwnBoard:
        given = self.sizes(key)
        typed = TypedLayout.on(page, self.game, size=given, first_row=first_row)
        for place, message in typed.faults.items():
            raise InputError(f"Cell {page.name_of(place)}: {message}")
        if typed.doubt and not all(given):
            self.warnings.append(f"Level {shown(self.names[key])}: {typed.doubt}")
        return OwnBoard(page, typed.grid, tuple(typed.found.area.rows), typed.found)

    def _under_headings(self, page: Page, lines: Lines, headings: Headings) -> None:
        """A row without a name goes with the one above it."""
        blocks: dict[str, list[int]] = defaultdict(list)
        key, typed = None, {}
        for down in [down for down in lines if down > headings.row]:
            line = lines[down]
            if name := line.get(headings.level):
                if _headings(down, line):  # repeated above each board
                    continue
                typed[key := level_key(name)] = shown(name)
                blocks[key].append(down)
            elif key is not None and line.keys() & {*headings.columns}:
                blocks[key] += range(blocks[key][-1] + 1, down + 1)
        for key, rows in blocks.items():
            if key in self.names:
                self.take(key, partial(self._block, key, page, rows, headings.columns))
        self._tell_of_strays(page, [name for key, name in typed.items() if key not in self.names])

    def _block(self, key: str, page: Page, rows: list[int], columns: tuple[int, ...]) -> OwnBoard:
        texts = [[page.cells.get((down, across), "") for across in columns] for down in rows]
        filled = max((at + 1 for row in texts for at, text in enumerate(row) if text), default=0)
        height, width = self.sizes(key)
        if not width and not _shows_its_edge([row[:filled] for row in texts]):
            width = min(len(columns), max(len(rows), self.game.spec.params["width"]))
            if filled < width < len(columns):
                self.warnings.append(
                    f"Level {shown(self.names[key])}: blank cells do not show where its board ends,"
                    f" so it is taken to be {width} wide. If that is wrong, give the level a width."
                )
        width, more = max(filled, width or 0), max((height or 0) - len(rows), 0)
        check_size(len(rows) + more, width, f"Its board at {page.name_of((rows[0], columns[0]))}")
        grid = [[""] * width for _ in range(len(rows) + more)]
        for down, row in enumerate(texts):
            for across, text in enumerate(row[:filled]):
                try:
                    grid[down][across] = code_of(text)
                except InputError as error:
                    cell = page.name_of((rows[down], columns[across]))
                    raise InputError(f"Cell {cell}: {error}") from None
        return OwnBoard(page, grid, tuple(rows))

    def _tell_of_strays(self, page: Page, names: list[str]) -> None:
        if names:
            self.warnings.append(
                f"Ignored the boards of {shown(page.sheet)} that belong to no level: "
                f"{listed(names, most=8)}. Give them a name from the table of levels."
            )


def _shows_its_edge(rows: list[list[str]]) -> bool:
    """Whether the last filled column is surely the board's last."""
    edge = [kind_of(row[-1]) if row and row[-1] else None for row in rows]
    is_cornered = "hole" in (edge[0], edge[-1]) and len(rows[0]) > _NARROW
    return "plain" in edge or is_cornered or ("gem" in edge and all(map(all, rows)))


def _headings(down: int, line: dict[int, str]) -> Headings | None:
    keys = {name_key(text): across for across, text in reversed(line.items())}
    level = next((keys[heading] for heading in NAME_HEADINGS[:4] if heading in keys), None)
    for labels in "abcdefghijklmnop", map(str, range(1, 17)):
        columns: list[int] = []
        for label in labels:
            if label not in keys:
                break
            columns.append(keys[label])
        if level is not None and len(columns) > 2:
            return Headings(down, level, tuple(columns))
    return None
