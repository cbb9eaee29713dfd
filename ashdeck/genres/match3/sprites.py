"""The picture of each element, in a cell from (0, 0) to (1, 1).

Replay, the painter and the prototype all draw from `SPRITES`. Each element has its own shape, so
that colour is never the only cue.
"""

import math

from ashdeck.core.scene import Box, Colour, Disc, Line, Shape, Text
from ashdeck.genres.drawing import Sprite, fitted
from ashdeck.genres.match3 import codes
from ashdeck.genres.match3.codes import COLOURS, MAX_HITS, MAX_JELLY, Cell

_RADIUS = 0.33


def _corners(corners: int, turn: float, reach: float) -> list[tuple[float, float]]:
    angles = [math.tau * (corner / corners + turn) for corner in range(corners)]
    return [(0.5 + reach * math.sin(a), 0.5 - reach * math.cos(a)) for a in angles]


def _gem(kind: int) -> Sprite:
    colour, side = COLOURS[kind], _RADIUS * 1.7

    def solid(corners: int) -> Sprite:
        # A scene has no polygon, but a thick enough outline fills itself.
        points = _corners(corners, 0, _RADIUS * 0.66)
        outline = Line((*points, *points[:2]), colour, _RADIUS * 0.68)
        return outline, Disc(0.5, 0.5, _RADIUS / 2, colour)

    def spokes(turn: float) -> Sprite:
        ends = _corners(4, turn, _RADIUS * 0.9)
        return tuple(Line((ends[end], ends[end + 2]), colour, _RADIUS * 0.6) for end in (0, 1))

    disc = Disc(0.5, 0.5, _RADIUS, colour)
    pill = Box(0.5 - _RADIUS, 0.5 - _RADIUS / 2, 2 * _RADIUS, _RADIUS, colour, radius=_RADIUS / 2)
    return (
        (disc,),
        (Box(0.5 - side / 2, 0.5 - side / 2, side, side, colour, radius=0.09),),
        solid(3),
        solid(4),
        spokes(0),
        (disc, Disc(0.5, 0.5, _RADIUS * 0.42, "panel")),
        spokes(1 / 8),
        (pill,),
    )[kind]


def _frame(inset: float, colour: Colour, width: float) -> Line:
    near, far = inset, 1 - inset
    corners = (near, near), (far, near), (far, far), (near, far)
    return Line((*corners, *corners[:2]), colour, width)


def _edged(*strokes: tuple[tuple[float, float], ...], width: float) -> Sprite:
    """Lines that show on a gem of any colour."""
    edges = [Line(points, "paper", 2 * width) for points in strokes]
    return *edges, *(Line(points, "text", width) for points in strokes)


def _arrow(*, is_upright: bool) -> Sprite:
    strokes = (
        ((0.1, 0.5), (0.9, 0.5)),
        ((0.24, 0.36), (0.1, 0.5), (0.24, 0.64)),
        ((0.76, 0.36), (0.9, 0.5), (0.76, 0.64)),
    )
    turned = [tuple((y, x) if is_upright else (x, y) for x, y in points) for points in strokes]
    return _edged(*turned, width=0.06)


def _jelly(layers: int) -> Sprite:
    tint = Box(0.02, 0.02, 0.96, 0.96, "purple", radius=0.14, opacity=0.14 + 0.14 * layers)
    edge = _frame(0.06, "purple", 0.06)
    return tint, edge, *(Disc(0.14 + 0.15 * n, 0.87, 0.06, "text") for n in range(layers))


def _crate(hits: int) -> Sprite:
    return (
        Box(0.08, 0.08, 0.84, 0.84, "brown", radius=0.06),
        Line(((0.14, 0.14), (0.86, 0.86)), "paper", 0.04),
        Line(((0.86, 0.14), (0.14, 0.86)), "paper", 0.04),
        Disc(0.5, 0.5, 0.24, "paper"),
        Text(0.5, 0.5, str(hits), size=0.38, bold=True),
    )


SPRITES: dict[str, Sprite] = {
    "cell": (Box(0.02, 0.02, 0.96, 0.96, radius=0.14),),
    "any gem": (Disc(0.5, 0.5, 0.2, "muted", opacity=0.35),),
    **{colour: _gem(kind) for kind, colour in enumerate(COLOURS)},
    "row stripe": _arrow(is_upright=False),
    "column stripe": _arrow(is_upright=True),
    "wrapped": (
        _frame(0.13, "text", 0.07),
        *(Disc(x, y, 0.08, "text") for x, y in _corners(4, 1 / 8, 0.52)),
    ),
    "bomb": (
        Disc(0.5, 0.5, 0.4, "text"),
        *(Disc(x, y, 0.085, COLOURS[n]) for n, (x, y) in enumerate(_corners(6, 0, 0.24))),
    ),
    "item": (
        Disc(0.5, 0.5, 0.42, "orange"),
        Disc(0.5, 0.5, 0.33, "paper"),
        Line(((0.5, 0.27), (0.5, 0.68)), "text", 0.09),
        Line(((0.32, 0.52), (0.5, 0.7), (0.68, 0.52)), "text", 0.09),
    ),
    **{f"jelly {layers}": _jelly(layers) for layers in range(1, MAX_JELLY + 1)},
    **{f"crate {hits}": _crate(hits) for hits in range(1, MAX_HITS + 1)},
    "lock": (
        *(Line(((x, 0.06), (x, 0.94)), "text", 0.05) for x in (0.26, 0.5, 0.74)),
        *(Line(((0.1, y), (0.9, y)), "text", 0.06) for y in (0.09, 0.91)),
    ),
    "spreader": (
        *(Disc(x, y, 0.17, "muted") for x, y in _corners(8, 1 / 16, 0.3)),
        Disc(0.5, 0.5, 0.3, "muted"),
        *(Disc(x, y, 0.06, "paper") for x, y in _corners(3, 0.1, 0.17)),
    ),
}  # fmt: skip

PIECE_SPRITES = {
    codes.ROW_STRIPE: "row stripe",
    codes.COLUMN_STRIPE: "column stripe",
    codes.WRAPPED: "wrapped",
    codes.BOMB: "bomb",
    codes.ITEM: "item",
    codes.SPREADER: "spreader",
}
GOAL_SPRITES: dict[str, tuple[str, ...]] = {
    **{colour: (colour,) for colour in COLOURS},
    "jelly": ("cell", "jelly 1"),
    "crates": ("crate 1",),
    "locks": ("any gem", "lock"),
    "spreaders": ("spreader",),
    "blockers": ("crate 1", "lock"),
    "items": ("item",),
    "score": (),
}


def layers_of(cell: Cell) -> list[str]:
    """The names of a cell's sprites, from the bottom up."""
    if cell.piece == codes.HOLE:
        return []
    gem = COLOURS[cell.colour - 1] if cell.colour else "any gem"
    names = (
        "cell",
        f"jelly {cell.jelly}" if cell.jelly else "",
        gem if cell.has_colour else "",
        f"crate {cell.hits}" if cell.hits else PIECE_SPRITES.get(cell.piece, ""),
        "lock" if cell.is_locked else "",
    )
    return [name for name in names if name]


def cell_shapes(cell: Cell, left: float, top: float, size: float) -> list[Shape]:
    return [shape for name in layers_of(cell) for shape in placed(name, left, top, size)]


def placed(name: str, left: float, top: float, size: float) -> list[Shape]:
    """A sprite in the square of that corner and size."""
    return fitted(SPRITES[name], left, top, size)
