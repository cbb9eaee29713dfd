"""A board of codes in a file, as a match-3 game's layout and size."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.wording import listed
from ashdeck.genres.typed_layouts import LAYOUT, TypedLayout, stored_layout
from ashdeck.tables.addresses import column_number
from ashdeck.tables.cell_words import name_key
from ashdeck.tables.pages import Area, Page, address, read_pages
from ashdeck.tables.table import Table, find_name
from ashdeck.workspace.content.edited import Problem
from ashdeck.workspace.content.import_notes import LISTED_ROWS
from ashdeck.workspace.content.mending import FaultyCell
from ashdeck.workspace.content.sheet_names import board_sheet


def board_page(
    game: Game,
    source: str | Path | bytes | Table,
    *,
    sheet: str | None = None,
    delimiter: str | None = None,
    encoding: str | None = None,
) -> Page:
    if isinstance(source, Table):
        return _page_of(source)
    pages = read_pages(source, delimiter=delimiter, encoding=encoding)
    if not pages:
        raise InputError("The file is empty. Give a row of codes for each row of the board.")
    if sheet:
        return pages[find_name(sheet, filter(None, pages), kind="sheet with data called")]()
    return pages[board_sheet(game, pages) or next(iter(pages))]()


def _page_of(table: Table) -> Page:
    """The reader may have taken the board's first row for names."""
    cells = {}
    for column in table.data:
        across = column_number(column.letter.encode()) - 1
        if table.header_row and column.name != f"Column {column.letter}":
            cells[table.header_row - 1, across] = column.name.removesuffix(f" ({column.letter})")
        for number, text in zip(column.row_numbers.tolist(), column.cells.to_pylist(), strict=True):
            cells[number - 1, across] = text
    return Page(table.sheet, {place: cells[place] for place in sorted(cells) if cells[place]})


@dataclass(frozen=True)
class LayoutPlan:
    page: Page
    typed: TypedLayout
    notes: tuple[str, ...]
    warnings: tuple[str, ...]

    @classmethod
    def of(
        cls,
        game: Game,
        page: Page,
        *,
        area: str | None = None,
        mend: Mapping[str, object] | None = None,
        skip_faulty: bool = False,
    ) -> "LayoutPlan":
        given = Area.named(area) if area else None
        if not given:
            _refuse_campaign(page)
        typed = first = TypedLayout.on(page, game, given)
        places = {address(place): place for place in first.found.area.places}
        texts, changes = {}, []
        for cell, value in (mend or {}).items():
            if (key := str(cell).strip().upper().rpartition("!")[2]) not in places:
                raise InputError(
                    f"Cannot mend {shown(cell)}: it is not on the board, {first.found.area}."
                )
            texts[places[key]] = text = "" if value is None else str(value).strip()
            changes.append(f"{key} {shown(page.cells.get(places[key], ''))} → {shown(text)}")
        notes, warnings = first.found.notes, [*filter(None, [first.doubt])]
        if texts:
            page = replace(page, cells=page.cells | texts)
            typed = TypedLayout.on(page, game, first.found.area)
            notes.append(f"Mended {listed(changes, most=LISTED_ROWS)}.")
        if skip_faulty and typed.faults:
            cells = listed([*map(address, typed.faults)], most=LISTED_ROWS)
            warnings.append(f"Left empty, for want of a code: {cells}.")
            typed = replace(typed, faults={})
        return cls(page, typed, tuple(notes), tuple(warnings))

    def stored(self, game: Game) -> dict[str, Any]:
        """The arguments that put it in the game."""
        rows, size = stored_layout(game, self.typed.grid)
        return {"tables": {LAYOUT: rows}, "values": size}

    @property
    def faulty_cells(self) -> tuple[FaultyCell, ...]:
        return tuple(
            FaultyCell(address(at), at[0] + 1, "", LAYOUT, self.page.cells[at], message)
            for at, message in self.typed.faults.items()
        )

    @property
    def problems(self) -> tuple[Problem, ...]:
        rows, columns = self.typed.found.area
        return tuple(
            Problem(
                LAYOUT,
                rows.index(at[0]) + 1,
                address((0, columns.index(at[1])))[0],
                f"Cell {self.page.name_of(at)}",
                message,
            )
            for at, message in self.typed.faults.items()
        )


def _refuse_campaign(page: Page) -> None:
    for (row, column), text in page.cells.items():
        if page.cells.get((row, column + 1)) != "A" or name_key(text) != "level":
            continue
        if len({name for at, name in page.cells.items() if at[1] == column and at[0] > row}) > 1:
            raise InputError(
                "This sheet holds the boards of several levels. Open the file as a campaign, or "
                "give the area of one board."
            )
