"""What the painter does to a match-3 board and its goals."""

from collections.abc import Iterable, Sequence

from ashdeck.core.game import Game
from ashdeck.genres.match3.codes import COLOURS, painted
from ashdeck.genres.match3.layout import codes_of
from ashdeck.genres.typed_layouts import LAYOUT, Grid, stored_layout
from ashdeck.workspace.content.edited import Edited
from ashdeck.workspace.content.editing import edit_tables
from ashdeck.workspace.content.rows import NAME, table_rows

_USUAL_GEMS = 20


def with_stroke(game: Game, brush: str, points: Iterable[tuple[float, float]]) -> Edited:
    """`points` are columns and rows. Those off a board that has shrunk are passed over."""
    crossed = set(points)
    grid = [
        [painted(code, brush) if (x, y) in crossed else code for x, code in enumerate(row)]
        for y, row in enumerate(codes_of(game.spec))
    ]
    return _with_grid(game, grid)


def resized(game: Game, *, width: int | None = None, height: int | None = None) -> Edited:
    """Columns come and go on the right, and rows at the bottom."""
    grid = codes_of(game.spec)
    width, height = width or len(grid[0]), height or len(grid)
    rows = [*grid, *[[]] * height][:height]
    return _with_grid(game, [[*row, *[""] * width][:width] for row in rows])


def blank(game: Game) -> Edited:
    """Without goals either, since most would have nothing left to clear."""
    return edit_tables(game, {LAYOUT: [], "goals": []})


def with_goal(game: Game, place: int, **cells: object) -> Edited:
    """Set cells of the goal at `place`, or add one. A goal without a `kind` is removed."""
    goals: Sequence[dict[str, object]] = [*table_rows(game, "goals"), {}]
    goal = goals[min(place, len(goals) - 1)]
    goal |= cells | ({NAME: None} if "kind" in cells else {})
    if cells.get("kind") and cells["kind"] in COLOURS and not goal.get("count"):
        goal["count"] = _USUAL_GEMS  # "all" of a colour never ends
    return edit_tables(game, {"goals": [each for each in goals if each.get("kind")]})


def _with_grid(game: Game, grid: Grid) -> Edited:
    rows, size = stored_layout(game, grid)
    return edit_tables(game, {LAYOUT: rows}, values=size)
