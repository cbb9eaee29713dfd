"""What each stroke of the painter does to a tower defense map."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, dist

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.spec import Spec
from ashdeck.genres.tower_defense.limits import MAP_CELLS, PATH_NAMES
from ashdeck.genres.tower_defense.maps import Point, slot_points
from ashdeck.genres.typed_tables import free_name
from ashdeck.workspace.content.edited import Edited
from ashdeck.workspace.content.editing import edit_tables
from ashdeck.workspace.content.rows import NAME, table_rows

MOVE, SLOT, ERASE = "move", "slot", "erase"
"""The other tools are the paths' letters."""
Named = dict[str, Point]
_LEAST_ROOM, _SPARE = (25, 15), 2


def has_map(game: Game) -> bool:
    return game.info.name == "tower-defense"


@dataclass
class Drawing:
    """A map in cells."""

    paths: dict[str, Named]
    """By letter, the corners in walking order."""
    slots: Named

    @classmethod
    def of(cls, game: Game) -> "Drawing":
        """What a game's map lacks is taken from its straight path, and the slots beside that."""
        drawing, straight = cls({}, {}), _straight(game.spec)
        for row in table_rows(game, "paths"):
            drawing.paths.setdefault(row["path"], {})[row[NAME]] = row["x"], row["y"]
        drawing.slots = {row[NAME]: (row["x"], row["y"]) for row in table_rows(game, "spots")}
        return cls(drawing.paths or straight.paths, drawing.slots or straight.slots)

    @classmethod
    def blank(cls) -> "Drawing":
        """The least that can be played."""
        return cls({"A": {"A1": (0, 7), "A2": (10, 7)}}, {"s1": (5, 5)})

    @property
    def lines(self) -> dict[str, list[Point]]:
        return {letter: [*self.paths[letter].values()] for letter in sorted(self.paths)}

    @property
    def room(self) -> tuple[int, int]:
        """The width and height to show. It grows by fives, as the map nears its edge."""
        points = [point for named in self._parts for point in named.values()]
        width, height = (
            min(max(5 * ceil((max(p[axis] for p in points) + _SPARE) / 5), least), MAP_CELLS)
            for axis, least in enumerate(_LEAST_ROOM)
        )
        return width, height

    @property
    def sprite_size(self) -> float:
        return max(self.room[0], 1.7 * self.room[1]) / 19

    @property
    def grip_radius(self) -> float:
        return self.sprite_size / 2

    @property
    def step(self) -> float:
        return 0.5 if self.sprite_size < 2.5 else 1

    @property
    def _parts(self) -> list[Named]:
        return [*(self.paths[letter] for letter in sorted(self.paths)), self.slots]

    def stroke(self, tool: str, start: Point, end: Point) -> None:
        """Paths that share a corner or a stretch move as one, unless by one path's own tool."""
        held, legs = self._grips_at(start), [*self._legs_at(start)]
        own = [(part, name) for part, name in held if part is self.paths.get(tool)]
        is_slot = any(part is self.slots for part, _ in held)
        if tool == ERASE:
            self._erase(held, legs)
        elif start != end and (moved := held if tool in (MOVE, SLOT) else own):
            for part, name in moved:
                part[name] = end
        elif tool == SLOT and not is_slot:
            self.slots[free_name("spots", {}, self.slots)] = end
        elif start != end and (bent := [leg for leg in legs if tool in (MOVE, leg[0])]):
            for letter, place in dict(bent).items():
                self._add_corner(letter, place, end)
        elif tool in PATH_NAMES and not own:
            self._lead_on(tool, self._joined(start), self._joined(end))

    def _lead_on(self, letter: str, start: Point, end: Point) -> None:
        if letter not in self.paths:
            self.paths[letter] = {}
            self._add_corner(letter, 0, self._entry(end) if start == end else start)
        self._add_corner(letter, len(self.paths[letter]), end)

    def _grips_at(self, point: Point) -> list[tuple[Named, str]]:
        """The nearest slot or corner within reach, with the corners that lie on that one."""
        every = [(part, name) for part in self._parts for name in part]
        part, name = min(every, key=lambda each: dist(each[0][each[1]], point))
        if dist(part[name], point) > self.grip_radius:
            return []
        if part is self.slots:
            return [(part, name)]
        return [(p, n) for p, n in every if p is not self.slots and p[n] == part[name]]

    def _joined(self, point: Point) -> Point:
        corners = [part[name] for part, name in self._grips_at(point) if part is not self.slots]
        return corners[0] if corners else point

    def _legs_at(self, point: Point) -> Iterator[tuple[str, int]]:
        """Each stretch under the point, as its path and the place of the corner that ends it."""
        for letter, corners in self.lines.items():
            for at, (a, b) in enumerate(pairwise(corners), 1):
                dx, dy = b[0] - a[0], b[1] - a[1]
                along = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1)
                share = min(max(along, 0), 1)
                if dist(point, (a[0] + share * dx, a[1] + share * dy)) <= self.grip_radius:
                    yield letter, at

    def _entry(self, point: Point) -> Point:
        (x, y), (width, height) = point, self.room
        edges = [edge for edge in ((0, y), (x, 0), (width, y), (x, height)) if edge != point]
        return min(edges, key=lambda edge: dist(edge, point))

    def _add_corner(self, letter: str, place: int, point: Point) -> None:
        taken = {name for corners in self.paths.values() for name in corners}
        corners = [*self.paths[letter].items()]
        corners.insert(place, (free_name("paths", {"path": letter}, taken), point))
        self.paths[letter] = dict(corners)

    def _erase(self, held: list[tuple[Named, str]], legs: list[tuple[str, int]]) -> None:
        for part, name in held:
            del part[name]
        if legs and not held:
            del self.paths[legs[-1][0]]
        self.paths = {letter: corners for letter, corners in self.paths.items() if len(corners) > 1}
        if not (self.paths and self.slots):
            what = "slot" if self.paths else "path"
            raise InputError(
                f"A map needs a {what}, and this is its last. Move it, or add another first."
            )

    def applied_to(self, game: Game) -> Edited:
        """Groups whose path is gone take the others in turn."""
        tables: dict[str, list[dict[str, object]]] = {
            "paths": [
                {NAME: name, "path": letter, "x": x, "y": y}
                for letter, corners in self.paths.items()
                for name, (x, y) in corners.items()
            ],
            "spots": [{NAME: name, "x": x, "y": y} for name, (x, y) in self.slots.items()],
        }
        return edit_tables(game, tables | _groups_on(game, [*self.paths]))


def with_stroke(game: Game, tool: str, points: Sequence[Point]) -> Edited | None:
    """None if the stroke does nothing."""
    drawing = Drawing.of(game)
    drawing.stroke(tool, points[0], points[-1])
    return None if drawing == Drawing.of(game) else drawing.applied_to(game)


def without_map(game: Game) -> Edited:
    """Back to a straight path. A game without slots beside one gets the map's, evenly spread."""
    names = game.spec.names("spots")
    spread = [
        {NAME: name, "position": 100 * n // (len(names) + 1)} for n, name in enumerate(names, 1)
    ]
    slots = {} if game.spec.rows("slots") else {"slots": spread}
    return edit_tables(game, {"paths": [], "spots": [], **slots, **_groups_on(game, [])})


def _groups_on(game: Game, letters: list[str]) -> dict[str, list[dict[str, object]]]:
    groups = table_rows(game, "groups")
    moved = [row if row["path"] in letters else row | {"path": None} for row in groups]
    return {} if moved == groups else {"groups": moved}


def _straight(spec: Spec) -> Drawing:
    """Shrunk, if it is longer than a map can be."""
    plain = Spec(id=spec.id, params=spec.params, tables={"slots": spec.rows("slots")})
    length, points = spec.params["pathLength"], slot_points(plain)
    share = min(1, MAP_CELLS / length)
    middle = min(max([7, *(ceil(-y) for _, y in points)]), MAP_CELLS // 2)
    slots = [(round(x * share, 1), min(max(round(middle + y, 1), 0), MAP_CELLS)) for x, y in points]
    path: Named = {"A1": (0, middle), "A2": (round(length * share, 1), middle)}
    return Drawing({"A": path}, dict(zip(plain.names("slots"), slots, strict=True)))
