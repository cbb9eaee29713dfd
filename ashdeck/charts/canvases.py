"""What the painters show: a match-3 board and a tower defense map, in the genres' own sprites."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

from ashdeck.core.scene import Box, Disc, Line, Scene, Shape, Text
from ashdeck.genres.drawing import fitted
from ashdeck.genres.match3 import codes
from ashdeck.genres.match3.faults import Fault
from ashdeck.genres.match3.layout import cell_name
from ashdeck.genres.match3.sprites import cell_shapes
from ashdeck.genres.tower_defense import sprites
from ashdeck.genres.tower_defense.limits import PATH_NAMES
from ashdeck.genres.tower_defense.maps import Point, in_range
from ashdeck.workspace.content.map_strokes import ERASE, MOVE, SLOT, Drawing

_CELL, _RULER, _ICON = 46, 24, 40
_MAP_WIDTH, _MAP_HEIGHT = 860, 470


@dataclass(frozen=True)
class Tool:
    id: str
    label: str
    hint: str
    icon: Scene
    has_range: bool = False
    end: Point | None = None
    """Where the path ends that it would lengthen."""


@dataclass(frozen=True)
class Canvas:
    """Points are in the game's units: a board's column and row, or a map's cells."""

    name: str
    scene: Scene
    origin: Point
    scale: float
    """Where (0, 0) is in the scene, and how long a unit is there."""
    last: Point
    tools: Sequence[Tool]
    first_tool: str
    is_grid: bool = False
    """A stroke is then every cell that it crosses, and otherwise its two ends."""
    step: float = 1
    words: Sequence[Sequence[str]] = ()
    """What each cell of a grid holds."""
    grips: Sequence[dict[str, object]] = ()
    """What can be dragged: `at`, `words`, `has_range`, and the `ends` that it is joined to."""
    grip_radius: float = 0
    range: float = 0
    lines: Sequence[Sequence[Point]] = ()
    """The paths, which light up within `range` of the cursor."""


def board_scene(grid: Sequence[Sequence[str]], faults: Sequence[Fault] = ()) -> Scene:
    """A cell with a fault is framed, and bears the fault's number."""
    shapes: list[Shape] = []
    for across, letter in enumerate(codes.COLUMNS[: len(grid[0])]):
        shapes.append(
            Text(_RULER + (across + 0.5) * _CELL, _RULER / 2, letter.lower(), 13, "muted")
        )
    for down, row in enumerate(grid):
        top = _RULER + down * _CELL
        shapes.append(Text(_RULER / 2, top + _CELL / 2, str(down + 1), 13, "muted"))
        for across, code in enumerate(row):
            left = _RULER + across * _CELL
            shapes += _cell(code, left, top, _CELL)
            numbers = [n for n, fault in enumerate(faults, 1) if (down, across) in fault.cells]
            if numbers:
                shapes += [
                    Box(left + 2, top + 2, _CELL - 4, _CELL - 4, None, "red", radius=6),
                    Disc(left + _CELL - 9, top + 9, 8, "red", "paper"),
                    Text(left + _CELL - 9, top + 9, str(numbers[0]), 11, "paper", bold=True),
                ]
    width, height = (_RULER + 4 + cells * _CELL for cells in (len(grid[0]), len(grid)))
    return Scene(tuple(shapes), width, height)


def _cell(code: str, left: float, top: float, size: float) -> list[Shape]:
    """A hole has no sprite, but a painter needs to see where it is."""
    cross = [((0.42, y), (0.58, 1 - y)) for y in (0.42, 0.58)]
    hole = fitted([Line(points, "muted", 0.025) for points in cross], left, top, size)
    return cell_shapes(codes.parse(code), left, top, size) or hole


def board_canvas(grid: Sequence[Sequence[str]], faults: Sequence[Fault], colours: int) -> Canvas:
    def words(down: int, across: int, code: str) -> str:
        found = [fault.message for fault in faults if (down, across) in fault.cells]
        typed = f" ({code})" if code else ""
        return " ".join(
            [f"{cell_name((down, across))}: {codes.parse(code).words}{typed}.", *found[:1]]
        )

    tools = [
        Tool(
            code,
            label,
            f"{label} ({code}): click or drag over cells." if code else f"{label}: empties cells.",
            Scene(tuple(_cell(code, 0, 0, _ICON)), _ICON, _ICON),
        )
        for code, label in codes.BRUSHES
        if code not in codes.COLOURS[colours:]
    ]
    return Canvas(
        "Board",
        board_scene(grid, faults),
        origin=(_RULER + _CELL / 2, _RULER + _CELL / 2),
        scale=_CELL,
        last=(len(grid[0]) - 1, len(grid) - 1),
        tools=tools,
        first_tool="J",
        is_grid=True,
        words=[[words(r, c, code) for c, code in enumerate(row)] for r, row in enumerate(grid)],
    )


def map_canvas(drawing: Drawing, reach: float) -> Canvas:
    """`reach` is a tower's range. Each slot bears how many cells of path that covers."""
    (width, height), size, paths = drawing.room, drawing.sprite_size, drawing.lines
    scale = min(_MAP_WIDTH / (width + 2 * size), _MAP_HEIGHT / (height + 2 * size))
    roads = sprites.roads(paths, size)
    shapes: list[Shape] = [*_ground(width, height, size), *roads]
    grips: list[dict[str, object]] = []
    for point in drawing.slots.values():
        _, *covered = sprites.reach(paths.values(), point, reach, "blue", size)
        shapes += [Disc(*point, reach, "blue", opacity=0.07), *covered]
    shapes += [shape for shape in roads if not isinstance(shape, Line)]  # starts and bases on top
    for letter, corners in paths.items():
        for at, point in enumerate(corners):
            shapes += [Disc(*point, size / 6, "text")] if 0 < at < len(corners) - 1 else []
            ends = [*corners[max(at - 1, 0) : at], *corners[at + 1 : at + 2]]
            told = f"Corner {at + 1} of path {letter}, at {_written(point)}."
            grips.append({"at": point, "words": told, "has_range": False, "ends": ends})
    for name, (x, y) in drawing.slots.items():
        pieces = [piece for path in paths.values() for piece in in_range(path, (x, y), reach)]
        covered_cells = sum(dist(*piece) for piece in pieces)
        shapes += [Box(x - size / 3, y - size / 3, size / 1.5, size / 1.5, "paper", radius=0)]
        shapes += sprites.centred(["slot"], x, y, size)
        shapes.append(
            Text(x, y, f"{covered_cells:.0f}", size / 2.6, "text" if pieces else "red", bold=True)
        )
        told = f"Slot {name}, at {_written((x, y))}, covers {covered_cells:.1f} cells of path."
        grips.append({"at": (x, y), "words": told, "has_range": True, "ends": []})
    margin = size * scale
    scene = Scene(
        tuple(fitted(shapes, margin, margin, scale)),
        round(width * scale + 2 * margin),
        round(height * scale + 2 * margin),
    )
    return Canvas(
        "Map",
        scene,
        origin=(margin, margin),
        scale=scale,
        last=(width, height),
        tools=_map_tools(paths),
        first_tool=MOVE,
        step=drawing.step,
        grips=grips,
        grip_radius=drawing.grip_radius,
        range=reach,
        lines=[*paths.values()],
    )


def _ground(width: int, height: int, size: float) -> list[Shape]:
    every = 5 if width <= 50 else 10
    shapes: list[Shape] = [Box(0, 0, width, height, radius=size / 6, opacity=0.6)]
    for x in range(0, width + 1, every):
        shapes += [Line(((x, 0), (x, height)), "paper", size / 24)]
        shapes += [Text(x, -0.7 * size, str(x), size / 3, "muted")]
    for y in range(0, height + 1, every):
        shapes += [Line(((0, y), (width, y)), "paper", size / 24)]
        shapes += [Text(-0.75 * size, y, str(y), size / 3, "muted")]
    return shapes


def _map_tools(paths: dict[str, list[Point]]) -> list[Tool]:
    def icon(*shapes: Shape) -> Scene:
        return Scene(tuple(fitted(shapes, 4, 4, _ICON - 8)), _ICON, _ICON)

    def lettered(text: str) -> Scene:
        return icon(*sprites.SPRITES["start"], Text(0.5, 0.5, text, 0.55, "paper", bold=True))

    arms = [
        Line(points, "text", 0.08)
        for points in (((0.1, 0.5), (0.9, 0.5)), ((0.5, 0.1), (0.5, 0.9)))
    ]
    moving = "Drag a corner or a slot. Drag a straight stretch to bend it."
    tools = [
        Tool(MOVE, "Move", moving, icon(*arms, Disc(0.5, 0.5, 0.18, "text"))),
        Tool(SLOT, "Slot", "Click to add a tower slot.", icon(*sprites.SPRITES["slot"]), True),
    ]
    for letter, corners in paths.items():
        hint = f"Click to lead path {letter} on to a new corner."
        tools.append(Tool(letter, f"Path {letter}", hint, lettered(letter), end=corners[-1]))
    # It has its letter already, so that the next clicks lead the new path on.
    for letter in [letter for letter in PATH_NAMES if letter not in paths][:1]:
        hint = "Drag its first stretch, or click to lead it in from the nearest edge."
        tools.append(Tool(letter, "New path", hint, lettered("+")))
    erasing = "Click a slot or a corner to remove it, or a stretch to remove its path."
    return [*tools, Tool(ERASE, "Erase", erasing, icon(*sprites.SPRITES["killed"]))]


def _written(point: Point) -> str:
    return f"{point[0]:g}, {point[1]:g}"
