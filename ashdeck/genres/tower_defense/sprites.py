"""The picture of each element, and of a map in cells. Replay, the painter and the prototype use it.

Kinds differ in shape as well as in colour, and each effect has a corner of its own.
"""

import math
from collections.abc import Iterable, Sequence

from ashdeck.core.scene import Box, Colour, Disc, Line, Shape, Text
from ashdeck.core.spec import Spec
from ashdeck.genres.drawing import Sprite, fitted
from ashdeck.genres.tower_defense.limits import MAX_LEVEL, MAX_TOWER_KINDS
from ashdeck.genres.tower_defense.maps import Point, in_range, paths_of, slot_points
from ashdeck.genres.tower_defense.rosters import FullRow

_TOWER_COLOURS: tuple[Colour, ...] = ("blue", "orange", "purple", "green", "sky", "yellow")
_ENEMY_COLOURS: tuple[Colour, ...] = (
    "red", "blue", "green", "yellow", "purple", "orange", "sky", "brown", "text",
)  # fmt: skip
_FORMS = 4
_LEAST_CELLS, _CELLS_A_SPRITE = 8, 19


def ring(
    x: float, y: float, radius: float, corners: int = 40, turn: float = 0
) -> tuple[Point, ...]:
    angles = [math.tau * (corner / corners + turn) for corner in range(corners + 2)]
    return tuple((x + radius * math.sin(a), y - radius * math.cos(a)) for a in angles)


def _body(form: int, colour: Colour, radius: float) -> Sprite:
    """A square, a disc, a diamond or a triangle. A thick enough outline fills itself."""
    if form == 0:
        side = 1.8 * radius
        return (Box(0.5 - side / 2, 0.5 - side / 2, side, side, colour, radius=radius / 3),)
    if form == 1:
        return (Disc(0.5, 0.5, radius, colour),)
    outline = Line(ring(0.5, 0.5, radius * 0.85, 6 - form), colour, radius * 0.7)
    return outline, Disc(0.5, 0.5, radius / 2, colour)


def _badge(x: float, y: float, *strokes: Sequence[Point]) -> Sprite:
    """`strokes` run from -1 to 1."""
    lines = [tuple((x + 0.12 * u, y + 0.12 * v) for u, v in stroke) for stroke in strokes]
    return Disc(x, y, 0.17, "paper"), *(Line(points, "text", 0.045) for points in lines)


def _cross(reach: float, colour: Colour, width: float) -> Sprite:
    ends = ring(0.5, 0.5, reach, 4, 1 / 8)
    return tuple(Line((ends[n], ends[n + 2]), colour, width) for n in (0, 1))


def _castle(colour: Colour) -> Sprite:
    battlements = (Box(0.05 + 0.34 * n, 0.05, 0.22, 0.25, colour, radius=0.02) for n in range(3))
    gate = Box(0.36, 0.52, 0.28, 0.43, "paper", radius=0.1)
    return Box(0.05, 0.22, 0.9, 0.73, colour, radius=0.04), *battlements, gate


def tower_colour(kind: int) -> Colour:
    return _TOWER_COLOURS[kind % len(_TOWER_COLOURS)]


_STAR = [ring(0, 0, 1, 6)[n : n + 4 : 3] for n in range(3)]
_FLAME = [((0, -1), (0.7, 0.3), (0.3, 0.9), (-0.3, 0.9), (-0.7, 0.3), (0, -1))]
_WINGS = [((-1, -0.5), (-0.4, -0.3), (0, 0.5), (0.4, -0.3), (1, -0.5))]
_EYE = [((-1, 0), (0, -0.6), (1, 0), (0, 0.6), (-1, 0)), ((0, -0.25), (0, 0.25))]

SPRITES: dict[str, Sprite] = {
    "slot": (Line(ring(0.5, 0.5, 0.48, 4, 1 / 8), "muted", 0.05),),
    "start": (Disc(0.5, 0.5, 0.42, "brown"),),
    "base": _castle("green"),
    "fallen base": _castle("red"),
    "killed": _cross(0.5, "text", 0.2),
    **{
        f"tower {kind}": _body((kind + kind // 6) % 3, tower_colour(kind), 0.42)
        for kind in range(MAX_TOWER_KINDS)
    },
    **{
        f"level {level}": (
            Disc(0.5, 0.5, 0.24, "paper"),
            Text(0.5, 0.5, str(level), 0.36, bold=True),
        )
        for level in range(1, MAX_LEVEL + 1)
    },
    "slow": _badge(0.1, 0.14, *_STAR),
    "burn": _badge(0.9, 0.14, *_FLAME),
    "pierce": _badge(0.1, 0.86, ((-1, 0), (1, 0)), ((0.2, -0.7), (1, 0), (0.2, 0.7))),
    "splash": _badge(0.9, 0.86, ring(0, 0, 0.85, 12), ((0, -0.2), (0, 0.2))),
    "hits air": _badge(0.5, 0.04, *_WINGS),
    "sees hidden": _badge(0.5, 0.96, *_EYE),
    **{
        f"enemy {colour} {form}": _body((form + 1) % _FORMS, colour, 0.3)
        for colour in _ENEMY_COLOURS
        for form in range(_FORMS)
    },
    "flying": (Line(((-0.05, 0.2), (0.2, 0.2), (0.5, 0.6), (0.8, 0.2), (1.05, 0.2)), "text", 0.1),),
    "hidden": (
        Disc(0.5, 0.5, 0.2, "paper", opacity=0.8),
        *(Line(ring(0.5, 0.5, 0.48, 16)[n : n + 2], "text", 0.07) for n in range(0, 16, 2)),
    ),
    "slowed": _badge(0.2, 0.2, *_STAR),
    "burning": _badge(0.8, 0.2, *_FLAME),
}


def tower_layers(kind: int, level: int, row: FullRow) -> list[str]:
    """A tower's sprites from the bottom up. `row` is that level's, from `tower_levels`."""
    effects = [name for name in ("slow", "burn", "pierce", "splash") if row[name]]
    effects += ["hits air"] if row["hits"] != "ground" else []
    effects += ["sees hidden"] if row["seesHidden"] == "yes" else []
    return [f"tower {kind}", f"level {level}", *effects]


def enemy_layers(kind: int, row: FullRow) -> list[str]:
    """An enemy that is named after a colour has it."""
    words = row["name"].lower().replace("black", "text").split()
    named = [colour for colour in _ENEMY_COLOURS if colour in words]
    colour = named[0] if named else _ENEMY_COLOURS[kind % len(_ENEMY_COLOURS)]
    under, over = ([trait] if row[trait] == "yes" else [] for trait in ("flying", "hidden"))
    return [*under, f"enemy {colour} {kind % _FORMS}", *over]


def centred(names: Iterable[str], x: float, y: float, size: float) -> list[Shape]:
    shapes = (shape for name in names for shape in SPRITES[name])
    return fitted(shapes, x - size / 2, y - size / 2, size)


def _extent(spec: Spec) -> tuple[float, float, float, float]:
    points = [*slot_points(spec), *(point for path in paths_of(spec).values() for point in path)]
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)


def sprite_size(spec: Spec) -> float:
    """In cells: a tower's side, at which it can be read when the whole map is in view."""
    _, _, width, height = _extent(spec)
    return max(width, 1.6 * height, _LEAST_CELLS) / _CELLS_A_SPRITE


def bounds(spec: Spec) -> tuple[float, float, float, float]:
    """The left, top, width and height of the map in cells, with a margin."""
    (left, top, width, height), margin = _extent(spec), 1.1 * sprite_size(spec)
    return left - margin, top - margin, width + 2 * margin, height + 2 * margin


def roads(paths: dict[str, list[Point]], size: float, base: str = "base") -> list[Shape]:
    """In cells. Where there are several, each start bears its path's letter."""
    shapes: list[Shape] = [Line(tuple(path), "brown", 0.62 * size) for path in paths.values()]
    shapes += [Line(tuple(path), "paper", 0.48 * size) for path in paths.values()]
    for start in dict.fromkeys(path[0] for path in paths.values()):
        letters = "".join(letter for letter, path in paths.items() if path[0] == start)
        shapes += centred(["start"], *start, size)
        if len(paths) > 1:
            shapes.append(Text(*start, letters, size / (1 + len(letters)), "paper", bold=True))
    for end in dict.fromkeys(path[-1] for path in paths.values()):
        shapes += centred([base], *end, 1.1 * size)
    return shapes


def backdrop(spec: Spec, base: str = "base") -> list[Shape]:
    """The map in cells, without its slots."""
    size = sprite_size(spec)
    ground = Box(*bounds(spec), radius=size / 3, opacity=0.6)
    return [ground, *roads(paths_of(spec), size, base)]


def reach(
    paths: Iterable[Sequence[Point]], centre: Point, radius: float, colour: Colour, size: float
) -> list[Shape]:
    """In cells: a range, with the pieces of path in it."""
    pieces = [piece for path in paths for piece in in_range(path, centre, radius)]
    edge = Line(ring(*centre, radius), colour, size / 30)
    return [edge, *(Line(piece, colour, size / 8) for piece in pieces)]
