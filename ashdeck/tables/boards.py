"""Finds a board of short codes on a page, among titles, rulers, a legend and blank cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from ashdeck.core.errors import InputError
from ashdeck.core.wording import listed
from ashdeck.tables.addresses import column_letter
from ashdeck.tables.cell_words import folded
from ashdeck.tables.pages import Area, Page, address
from ashdeck.tables.xlsx_cells import Place

Kind = Literal["plain", "gem", "hole", "other"] | None
"""Of a cell's text: an ordinary cell spelled out, one of a given colour, or no code at all."""
Cells = dict[Place, str]
_SHORTEST_RULER, _SHORTEST_WORD, _SURE_SIDE = 3, 4, 5


@dataclass(frozen=True)
class Found:
    area: Area
    letters_row: int | None = None
    numbers_column: int | None = None
    """Where the rulers are."""
    is_guessed: bool = False
    """True if nothing in the file says where its blank edges end."""
    skipped: tuple[Place, ...] = ()
    """The filled cells outside it that are no ruler and no legend."""

    @property
    def notes(self) -> list[str]:
        notes = [
            f"Read {self.area} as a board {self.area.size[1]} wide and {self.area.size[0]} high."
        ]
        if self.letters_row is not None:
            notes.append(f"Row {self.letters_row + 1} only names the board's columns.")
        if self.numbers_column is not None:
            notes.append(f"Column {column_letter(self.numbers_column)} only names its rows.")
        if self.skipped:
            cells = listed([*map(address, self.skipped)], most=8)
            notes.append(f"Skipped as titles or notes: {cells}.")
        return notes


def find_board(
    page: Page,
    kind_of: Callable[[str], Kind],
    *,
    usual: tuple[int, int],
    most: int,
    first_row: int = 0,
) -> Found:
    """`usual` is the height and width to assume for blank edges, and `most` the longest side."""

    def is_word(text: str) -> bool:
        return len(text) >= _SHORTEST_WORD and kind_of(text) is None

    def is_note(line: Cells) -> bool:
        texts = list(line.values())
        codes = sum(kind_of(text) is not None for text in texts)
        return is_word(texts[0]) and 2 * codes <= len(texts) and not _ruler(line, 1)

    if not page.cells and not page.blanks():
        raise InputError("There is no board here. Give a row of codes for each row of the board.")
    noted = {at: page.cells[at] for at in page.cells.keys() - _legend(page.cells, is_word)}
    cells = _trimmed(_trimmed(noted, 0, is_note), 1, is_note) or noted
    across, down = _rulers(cells)
    top, left = (min(ruler)[axis] if ruler else None for axis, ruler in enumerate((across, down)))
    ruled = {at for at in cells if at[0] == top or at[1] == left}
    kinds = {at: kind_of(text) for at, text in cells.items() if at not in ruled}
    if ruled:
        area, is_guessed = _between_rulers(page, {*kinds}, across, down), False
    else:
        area, is_guessed = _bare(page, kinds, usual, most, first_row)
    outside = (at for at in noted if at[0] not in area.rows or at[1] not in area.columns)
    return Found(area, top, left, is_guessed, tuple(sorted({*outside} - ruled)))


def _legend(cells: Cells, is_word: Callable[[str], bool]) -> set[Place]:
    """Rows of a code with its meaning beside it, and nothing either side."""
    pairs = sorted(
        (column, row)
        for row, column in cells
        if (row, column - 1) in cells
        and not ((row, column - 2) in cells or (row, column + 1) in cells)
    )
    found = set()
    for _, run in groupby(enumerate(pairs), lambda each: (each[1][0], each[1][1] - each[0])):
        meanings = [(row, column) for _, (column, row) in run]
        if sum(is_word(cells[at]) for at in meanings) > 1:
            found |= {(row, column - back) for row, column in meanings for back in (0, 1)}
    return found


def _lines(cells: Cells, axis: int) -> list[Cells]:
    """The filled rows, or with `axis` 1 the columns."""
    places = sorted(cells, key=lambda at: (at[axis], at))
    return [{at: cells[at] for at in line} for _, line in groupby(places, lambda at: at[axis])]


def _trimmed(cells: Cells, axis: int, is_note: Callable[[Cells], bool]) -> Cells:
    """Without the notes at either end."""
    lines = _lines(cells, axis)
    kept = [n for n, line in enumerate(lines) if not is_note(line) or _ruler(line, 1 - axis)]
    inner = lines[kept[0] : kept[-1] + 1] if kept else []
    return {at: text for line in inner for at, text in line.items()}


def _counts(texts: Sequence[str]) -> bool:
    size, said = len(texts), [folded(text) for text in texts]
    numbers = range(size), range(1, size + 1), range(size, 0, -1)
    series = [[*map(str, each)] for each in numbers]
    series.append([column_letter(at).lower() for at in range(size)])
    return size >= _SHORTEST_RULER and said in series


def _ruler(line: Cells, along: int) -> list[Place]:
    """The line's first cells if they count A, B, C or 1, 2, 3, perhaps after a corner's label."""
    for places in list(line), list(line)[1:]:
        run = [at for step, at in enumerate(places) if at[along] == places[0][along] + step]
        if _counts([line[at] for at in run]):
            return run
    return []


def _rulers(cells: Cells) -> tuple[list[Place], list[Place]]:
    if not cells:
        return [], []
    across, down = (_ruler(_lines(cells, axis)[0], 1 - axis) for axis in (0, 1))
    if across and down and down[0][0] > across[0][0] and down[0][1] < across[0][1]:
        return across, down

    def is_sure(ruler: list[Place], axis: int) -> bool:
        """Digits are codes too, so 1, 2, 3 is a ruler only if no other cell is a digit."""
        if not ruler or any(at[1 - axis] < ruler[0][1 - axis] - 1 for at in cells):
            return False
        others = [text for at, text in cells.items() if at[axis] != ruler[0][axis]]
        has_no_code = any(folded(cells[at]) in ("a", "0", "9") for at in ruler)
        return has_no_code or not any(folded(text).isdecimal() for text in others)

    return (across, []) if is_sure(across, 0) else ([], down if is_sure(down, 1) else [])


def _between_rulers(page: Page, filled: set[Place], across: list[Place], down: list[Place]) -> Area:
    """A side is as long as its ruler, and any filled cells that go straight on from there."""
    firsts = {(row + 1, column) for row, column in across} | {(r, c + 1) for r, c in down}
    spans = list(Area.around(firsts))
    for axis, ruler in enumerate((down, across)):
        used = {
            at[axis] for at in filled if at[1 - axis] in spans[1 - axis] or not (across and down)
        }
        stop = spans[axis].stop
        if not ruler:
            blanks, others = page.blanks(), spans[1 - axis]
            stop = max([stop, *(at[axis] + 1 for at in filled if at[1 - axis] in others)])
            while all(((other, stop) if axis else (stop, other)) in blanks for other in others):
                stop += 1
        while ruler and stop in used:
            stop += 1
        spans[axis] = range(spans[axis].start, stop)
    return Area(*spans)


def _bare(
    page: Page, kinds: dict[Place, Kind], usual: tuple[int, int], most: int, first_row: int
) -> tuple[Area, bool]:
    """The board, and whether its edges are a guess."""
    box = Area.around({*kinds} or page.blanks())
    used, is_full = {*kinds.values()}, len(kinds) == box.size[0] * box.size[1]
    if not kinds or max(box.size) > most or (is_full and used & {"plain", "gem"}):
        return box, False
    is_at_b2 = box.rows.start == box.columns.start == 1
    if blanks := page.blanks():
        drawn = Area.around({*kinds} | blanks)
        # A sheet that is saved as CSV spells out the margin above and left of its cells too.
        is_margin = is_at_b2 and drawn == Area(range(box.rows.stop), range(box.columns.stop))
        is_whole = len(kinds) + len(blanks) == drawn.size[0] * drawn.size[1]
        is_alone = page.sheet is None and len(kinds) == len(page.cells)  # and its rows are ragged
        if max(drawn.size) <= most and not is_margin and (is_whole or is_alone):
            return drawn, False
    if "plain" in used or box.size == usual:
        return box, False
    corners = [kinds.get((box.rows[r], box.columns[c])) for r in (0, -1) for c in (0, -1)]
    is_centred = (box.rows.stop + 1, box.columns.stop + 1) == usual
    if min(box.size) >= _SURE_SIDE and ("hole" in corners or (is_at_b2 and not is_centred)):
        return box, "hole" not in corners

    def padded(filled: range, length: int, first: int) -> range:
        start = first if filled.stop <= first + most else filled.start
        return range(start, max(filled.stop, start + length))

    return Area(*map(padded, box, usual, (first_row, 0))), True
