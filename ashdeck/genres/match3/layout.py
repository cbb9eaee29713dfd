"""A spec's layout as a grid of codes. The board is always `width` by `height` cells."""

from collections.abc import Iterable, Sequence

from ashdeck.core.spec import Row, Spec
from ashdeck.core.wording import listed
from ashdeck.genres.match3.codes import COLUMNS

Place = tuple[int, int]
"""A row and a column, from 0 at the top left."""
_NAMED_CELLS = 8


def codes_of(spec: Spec) -> list[list[str]]:
    """The board's rows. Cells that the layout does not reach are ordinary."""
    rows = (*spec.rows("layout"), *[{}] * spec.params["height"])[: spec.params["height"]]
    return [[row.get(letter, "") for letter in COLUMNS[: spec.params["width"]]] for row in rows]


def layout_rows(codes: Iterable[Sequence[str]]) -> list[Row]:
    """The `layout` table for a grid. Set `width` and `height` to the grid's size as well."""
    return [
        {"name": str(number), **dict(zip(COLUMNS, row, strict=False))}
        for number, row in enumerate(codes, 1)
    ]


def cell_name(place: Place) -> str:
    """As in a spreadsheet: a1 is the top left corner."""
    return f"{COLUMNS[place[1]].lower()}{place[0] + 1}"


def cell_names(places: Iterable[Place]) -> str:
    return listed([cell_name(place) for place in sorted(places)], most=_NAMED_CELLS)
