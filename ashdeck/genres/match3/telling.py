"""A swap in words, by what it does before any gem falls."""

from collections import Counter

from ashdeck.core.wording import counted
from ashdeck.genres.match3 import codes
from ashdeck.genres.match3.codes import BOMB, COLOURS, GEM, ITEM, WRAPPED, Cell
from ashdeck.genres.match3.grid import Grid, Swap, is_combination, lines, swapped
from ashdeck.genres.match3.layout import Place, cell_name

_FIXED = {codes.CRATE: "a crate", codes.SPREADER: "a spreader", codes.HOLE: "a hole"}


def swap_told(grid: Grid, swap: Swap, *, makes_specials: bool) -> str:
    names = " and ".join(map(cell_name, swap))
    return f"Swap {names}: {_outcome(grid, swap, makes_specials)}"


def _outcome(grid: Grid, swap: Swap, makes_specials: bool) -> str:
    pair = [grid[row][column] for row, column in swap]
    for place, cell in zip(swap, pair, strict=True):
        if cell.is_locked or cell.piece > ITEM:
            what = "locked" if cell.is_locked else _FIXED.get(cell.piece, "empty")
            return f"{cell_name(place)} is {what}, so the move is wasted"
    if is_combination(*pair):
        return _combination(*sorted(pair))
    after = swapped(grid, swap)
    if not (found := lines(after, swap)):
        return "no match, so the move is wasted"
    lined = set[Place]().union(*found)
    cells = [after[row][column] for row, column in sorted(lined)]
    made = _made(after, found) if makes_specials else []
    fired = Counter(Cell(cell.piece).words for cell in cells if cell.piece and not cell.is_locked)
    effects = [
        *(f"making a {special}" for special in made),
        *(f"setting off {counted(times, special)}" for special, times in fired.items()),
        *_worn(after, lined, cells),
    ]
    return ", ".join([f"{len(lined)} gems line up", *effects])


def _made(grid: Grid, found: list[set[Place]]) -> list[str]:
    """One swap makes at most one shape of each colour."""
    shapes: dict[int, list[set[Place]]] = {}
    for line in found:
        row, column = min(line)
        shapes.setdefault(grid[row][column].colour, []).append(line)
    made = []
    for _, shape in sorted(shapes.items()):
        cells, longest = [grid[y][x] for line in shape for y, x in line], max(map(len, shape))
        if len(cells) > 3 and any(cell.piece == GEM and not cell.is_locked for cell in cells):
            lesser = "wrapped gem" if len(shape) > 1 else "striped gem"
            made.append("colour bomb" if longest >= 5 else lesser)
    return made


def _worn(grid: Grid, lined: set[Place], cells: list[Cell]) -> list[str]:
    beside = {
        (y, x): grid[y][x].piece
        for row, column in lined
        for y, x in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
        if 0 <= y < len(grid) and 0 <= x < len(grid[0])
    }
    pieces = Counter(beside.values())
    jelly = sum(bool(cell.jelly) and not cell.is_locked for cell in cells)
    effects = (
        (jelly, "clearing {} of jelly", "layer"),
        (sum(cell.is_locked for cell in cells), "opening {}", "lock"),
        (pieces[codes.CRATE], "hitting {}", "crate"),
        (pieces[codes.SPREADER], "clearing {}", "spreader"),
    )
    return [words.format(counted(times, noun)) for times, words, noun in effects if times]


def _combination(lesser: Cell, greater: Cell) -> str:
    if lesser.piece == BOMB:
        return "two colour bombs hit the whole board"
    if greater.piece == BOMB:
        verbs = {GEM: "clears", WRAPPED: "wraps and sets off"}
        verb = verbs.get(lesser.piece, "stripes and sets off")
        return f"the colour bomb {verb} every {COLOURS[lesser.colour - 1]} gem"
    if lesser.piece == WRAPPED:
        return "two wrapped gems burst twice, two cells each way"
    if greater.piece == WRAPPED:
        return "a striped gem and a wrapped one hit three rows and three columns"
    return "two striped gems hit a row and a column"
