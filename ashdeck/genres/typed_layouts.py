"""A match-3 layout as designers type it, and back into a game."""

from collections.abc import Sequence
from dataclasses import dataclass

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.spec import Row
from ashdeck.genres.match3 import codes
from ashdeck.genres.match3.layout import codes_of, layout_rows
from ashdeck.tables.boards import Found, Kind, find_board
from ashdeck.tables.cell_words import folded, name_key
from ashdeck.tables.pages import Area, Page
from ashdeck.tables.xlsx_cells import Place

LAYOUT, PLAIN = "layout", "."
Grid = list[list[str]]
_PLAIN = (PLAIN, "-", "–", "—", "_", "·", "0", "o")
_SHEETS = ("layout", "layouts", "board", "boards", "grid")
_LEAST_SIDE = 3


def has_layout(game: Game) -> bool:
    return game.info.name == "match3"


def is_layout(game: Game, table: str) -> bool:
    return has_layout(game) and table == LAYOUT


def is_layout_sheet(sheet: str | None) -> bool:
    return name_key(sheet or "") in _SHEETS


def code_of(text: str) -> str:
    """The stored form. A spreadsheet may have made 3.0 of a colour's number."""
    if (plain := folded(text)) in _PLAIN:
        return ""
    try:
        return codes.tidied(plain)
    except InputError:
        return codes.tidied(text)  # whose message quotes it as it was typed


def kind_of(text: str) -> Kind:
    try:
        cell = codes.parse(code_of(text))
    except InputError:
        return None
    if cell == codes.Cell(colour=cell.colour):
        return "gem" if cell.colour else "plain"
    return "hole" if cell.piece == codes.HOLE else "other"


@dataclass(frozen=True)
class TypedLayout:
    grid: Grid
    """A faulty cell is empty."""
    faults: dict[Place, str]
    """By the cell of the page."""
    found: Found

    @classmethod
    def on(
        cls,
        page: Page,
        game: Game,
        area: Area | None = None,
        *,
        size: tuple[int | None, int | None] = (None, None),
        first_row: int = 0,
    ) -> "TypedLayout":
        """Blank edges that the page leaves open end at `size`, or where the game's board does."""
        usual = size[0] or game.spec.params["height"], size[1] or game.spec.params["width"]
        limits = {"most": codes.MAX_SIDE, "first_row": first_row}
        found = Found(area) if area else find_board(page, kind_of, usual=usual, **limits)
        check_size(*found.area.size, f"The board in {page.sheet or 'the file'} ({found.area})")
        stored, faults = {}, {}
        for place in found.area.places:
            try:
                stored[place] = code_of(page.cells.get(place, ""))
            except InputError as error:
                faults[place] = str(error)
        rows, columns = found.area
        return cls([[stored.get((r, c), "") for c in columns] for r in rows], faults, found)

    @property
    def doubt(self) -> str | None:
        if not self.found.is_guessed:
            return None
        return (
            f"Blank cells do not show where the board ends, so it is taken to be {self.found.area}."
            f" If that is wrong, type {shown(PLAIN)} in its empty cells."
        )


def check_size(height: int, width: int, what: str) -> None:
    if not _LEAST_SIDE <= min(height, width) <= max(height, width) <= codes.MAX_SIDE:
        raise InputError(
            f"{what} is {width:,} wide and {height:,} high. Give it {_LEAST_SIDE} to "
            f"{codes.MAX_SIDE} cells each way, and keep other cells off its sheet."
        )


def stored_layout(game: Game, grid: Sequence[Sequence[str]]) -> tuple[list[Row], dict[str, int]]:
    """The table and the size. A board that the game or its preset has keeps the rows it had."""
    size = {"width": len(grid[0]), "height": len(grid)}
    for spec in game.spec, game.origin:
        is_within = not any(
            text
            for down, row in enumerate(spec.rows(LAYOUT))
            for across, letter in enumerate(codes.COLUMNS)
            if (text := row.get(letter)) and (down >= len(grid) or across >= len(grid[0]))
        )
        if is_within and codes_of(spec) == grid:
            return list(spec.rows(LAYOUT)), size
    return layout_rows(grid) if any(map(any, grid)) else [], size
