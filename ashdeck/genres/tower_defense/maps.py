"""A spec's paths and slots in cells. A game without a map has one straight path."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from ashdeck.core.spec import Spec
from ashdeck.genres.tower_defense.geometry import root, stretch_of
from ashdeck.genres.tower_defense.info import PATHS, SLOTS
from ashdeck.genres.tower_defense.limits import CELL, PATH_NAMES
from ashdeck.genres.tower_defense.rosters import full_rows

Point = tuple[float, float]


def drawn_paths(spec: Spec) -> dict[str, list[Point]]:
    """By letter, the corners of each path in the table, even of one that has too few."""
    paths: dict[str, list[Point]] = {letter: [] for letter in PATH_NAMES}
    for corner in full_rows(spec, PATHS):
        paths[corner["path"]].append((corner["x"] / 10, corner["y"] / 10))
    return {letter: corners for letter, corners in paths.items() if corners}


def is_mapped(spec: Spec) -> bool:
    """A map replaces `slots` once it has a path and a slot of its own."""
    if not spec.rows("paths") or (spec.rows("slots") and not spec.rows("spots")):
        return False
    return any(len(corners) > 1 for corners in drawn_paths(spec).values())


def slot_names(spec: Spec) -> list[str]:
    return spec.names("spots" if is_mapped(spec) else "slots")


def paths_of(spec: Spec) -> dict[str, list[Point]]:
    """The paths that enemies walk."""
    if not is_mapped(spec):
        return {PATH_NAMES[0]: [(0, 0), (spec.params["pathLength"], 0)]}
    return {letter: corners for letter, corners in drawn_paths(spec).items() if len(corners) > 1}


def slot_points(spec: Spec) -> list[Point]:
    """Beside a straight path, slots take turns above and below it, which changes no range."""
    if is_mapped(spec):
        return [(spot["x"] / 10, spot["y"] / 10) for spot in spec.rows("spots")]
    length = spec.params["pathLength"]
    return [
        (slot["position"] * length / 100, slot["offset"] / (10 if n % 2 else -10))
        for n, slot in enumerate(full_rows(spec, SLOTS))
    ]


def length_of(corners: Sequence[Point]) -> float:
    return sum(dist(a, b) for a, b in pairwise(corners))


def point_along(corners: Sequence[Point], distance: float) -> Point:
    for a, b in pairwise(corners):
        if 0 < (length := dist(a, b)) >= distance:
            return a[0] + (b[0] - a[0]) * distance / length, a[1] + (
                b[1] - a[1]
            ) * distance / length
        distance -= length
    return corners[-1]


def in_range(corners: Sequence[Point], centre: Point, radius: float) -> list[tuple[Point, Point]]:
    """The ends of each straight piece of a path within `radius`, as the kernel measures it."""
    pieces = []
    for a, b in pairwise(corners):
        dx, dy, x, y = (round((to[n] - a[n]) * CELL) for to in (b, centre) for n in (0, 1))
        if length := root(dx * dx + dy * dy):
            start, end = stretch_of(dx, dy, length, x, y, round(radius * CELL))
            if start <= end:
                pieces.append((point_along((a, b), start / CELL), point_along((a, b), end / CELL)))
    return pieces
