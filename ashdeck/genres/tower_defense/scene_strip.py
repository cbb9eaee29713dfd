"""Draws a game without a map as one road, with its slots moved apart so that all can be read."""

from math import pi, sin

from ashdeck.core.captions import shortened
from ashdeck.core.scene import Box, Disc, Line, Shape, Text
from ashdeck.core.spec import Spec
from ashdeck.genres.tower_defense.aftermath import fallen, fates
from ashdeck.genres.tower_defense.layout import State, Values
from ashdeck.genres.tower_defense.maps import in_range, paths_of, slot_points
from ashdeck.genres.tower_defense.rosters import tower_levels
from ashdeck.genres.tower_defense.sprites import centred, roads, tower_colour, tower_layers

BOTTOM = 316
_LEFT, _RIGHT, _ROAD = 40, 594, 186
_TOWER = 38
_LEAKS_DRAWN = 12


def draw_strip(state: State, values: Values, spec: Spec) -> list[Shape]:
    shapes: list[Shape] = [
        Box(10, 56, 620, BOTTOM - 56, radius=10, opacity=0.6),
        *roads({"A": list(_along(0, 1))}, 36, "base" if state.lives else "fallen base"),
        Text(_LEFT - 4, _ROAD + 26, "Start", size=11, colour="muted"),
    ]
    for side in -1, 1:
        shapes += _slots(state, values, spec, side)
    for n, (place, _) in enumerate(fallen(state, values)):
        shapes += centred(["killed"], *_point(place / values.path_end, (n % 3 - 1) * 3), 11)
    leaked = range(min(sum(fates(state, values)[1]), _LEAKS_DRAWN))
    return shapes + [
        Disc(_RIGHT - 17 + n % 4 * 11, _ROAD + 28 + n // 4 * 11, 4.5, fill="red") for n in leaked
    ]


def _point(share: float, beside: float = 0) -> tuple[float, float]:
    """The bends are decoration: the kernel measures range as if the path were straight."""
    return _LEFT + share * (_RIGHT - _LEFT), _ROAD + 14 * sin(3 * pi * share) + beside


def _along(start: float, end: float, beside: float = 0) -> tuple[tuple[float, float], ...]:
    return tuple(_point(start + (end - start) * n / 48, beside) for n in range(49))


def _slots(state: State, values: Values, spec: Spec, side: int) -> list[Shape]:
    """Slots take turns above and below the path, moved sideways where they would overlap."""
    in_order = sorted(range(values.slots_rows), key=lambda slot: values.slot_place[slot])
    slots = in_order[side > 0 :: 2]
    pitch = min(110, 560 / max(len(slots), 1))
    xs = [_point(values.slot_place[slot] / values.path_end)[0] for slot in slots]
    for n in range(len(xs)):
        xs[n] = max(xs[n], xs[n - 1] + pitch if n else 14 + pitch / 2)
    for n in reversed(range(len(xs))):
        xs[n] = min(xs[n], xs[n + 1] - pitch if n + 1 < len(xs) else 626 - pitch / 2)
    y, letters = _ROAD + side * 72, int(pitch / 7.5)
    [path], points = paths_of(spec).values(), slot_points(spec)
    levels = list(tower_levels(spec).values())
    below: list[Shape] = []
    above: list[Shape] = []
    for n, (slot, x) in enumerate(zip(slots, xs, strict=True)):
        kind, level = state.tower_kind[slot], state.tower_level[slot]
        place = shortened(spec.names("slots")[slot], letters)
        if not level:
            above += [
                *centred(["slot"], x, y, _TOWER),
                Text(x, y + side * 27, place, size=11, colour="muted"),
            ]
            continue
        colour, row = tower_colour(kind), levels[kind][level - 1]
        for (start, _), (end, _) in in_range(path, points[slot], row["range"] / 10):
            reach = _along(start / path[-1][0], end / path[-1][0], side * (16 + n % 2 * 5))
            below += [
                Line((reach[0], (x, y), reach[-1]), stroke=colour, width=1, dashed=True),
                Line(reach, stroke=colour, width=3),
            ]
        tower = shortened(row["name"], letters)
        above += [
            *centred(tower_layers(kind, level, row), x, y, _TOWER),
            Text(x, y + side * 36 - 7, tower, size=12, bold=True),
            Text(x, y + side * 36 + 7, place, size=11, colour="muted"),
        ]
    return below + above
