"""Draws the level from the side: platforms, the path so far, and the rest of the present arc."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Box, Disc, Line, Scene, Shape, Text, gauge
from ashdeck.core.spec import Spec
from ashdeck.genres.platformer import sprites
from ashdeck.genres.platformer.info import CELL, INFO
from ashdeck.genres.platformer.kernel import State, Values, shake_offset
from ashdeck.genres.platformer.trace import presses_so_far, trace

_LEFT, _RIGHT, _TOP, _BOTTOM = 20, 620, 62, 296
_HEADROOM = 34
_WIDEST_VIEW = 40 * CELL
_LETTER_WIDTH = 6.5


@dataclass(frozen=True)
class _Camera:
    """The stretch of the level that is shown. Heights are stretched to fill the picture."""

    start: float
    length: float
    floor: float
    height: float

    def across(self, x: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * min(max((x - self.start) / self.length, 0), 1)

    def up(self, y: float) -> float:
        return _BOTTOM - (_BOTTOM - _TOP - _HEADROOM) * (y - self.floor) / self.height

    def sees(self, x: float) -> bool:
        return self.start <= x <= self.start + self.length


def draw(state: State, values: Values, spec: Spec) -> Scene:
    goal, presses = values.platforms_rows, presses_so_far(state)
    camera, rows = _camera(state, values), trace(values, presses)
    seconds = state.frame / spec.params["frameRate"]
    shapes: list[Shape] = [
        *gauge(20, 14, 180, label="Platforms", value=int(state.furthest), full=int(goal),
               colour="green"),
        Text(320, 22, _status(state), size=16, bold=True),
        Text(320, 42, f"{seconds:.2f} s · {state.jumps} of {state.presses} presses answered",
             size=12, colour="muted"),
        *gauge(440, 14, 180, label="Frame", value=int(state.frame), full=int(values.frame_limit),
               colour="blue"),
        Box(_LEFT, _TOP, _RIGHT - _LEFT, _BOTTOM - _TOP, fill="sky", opacity=0.12, radius=0),
    ]  # fmt: skip
    for index, name in enumerate(["runway", *spec.names("platforms")]):
        shapes += _platform(camera, values, index, name)
    shapes += _path(camera, rows[: state.frame + 1], dashed=False)
    if not state.grounded:
        ahead = rows[state.frame :]
        landing = ahead.grounded.argmax() or len(ahead)
        shapes += _path(camera, ahead[: landing + 1], dashed=True)
    shapes += [
        Disc(camera.across(row.x), camera.up(row.y), 3.5, fill="orange", stroke="paper")
        for row in rows[presses[-200:]]
        if camera.sees(row.x)
    ]
    return Scene((*shapes, *_runner(camera, state, values), *_legend(state, values)))


def _camera(state: State, values: Values) -> _Camera:
    level = max(values.right[values.platforms_rows], state.x) + 2 * CELL
    length = min(level, _WIDEST_VIEW)
    start = min(max(state.x + CELL - length / 2, 0), level - length) - CELL
    height = values.top[: values.platforms_rows + 1].max() + values.apex - values.floor
    # A shake never moves the runner out of a small level's picture.
    start += max(-CELL / 2, min(shake_offset(state, values), CELL / 2))
    return _Camera(float(start), float(length), float(values.floor), float(height))


def _status(state: State) -> str:
    if state.result:
        return INFO.ending(Result(state.result))
    if state.knock:
        return "Knocked back"
    if state.grounded:
        return "Running"
    return "Coyote time" if state.coyote else "Rising" if state.rise > 0 else "Falling"


def _platform(camera: _Camera, values: Values, index: int, name: str) -> list[Shape]:
    left, right = camera.across(values.left[index]), camera.across(values.right[index])
    if right <= left:
        return []
    top, middle = camera.up(values.top[index]), (left + right) / 2
    gaps = values.left[1:] - values.right[:-1]
    spare = gaps[max(index - 1, 0) : index + 1].min() / camera.length * (_RIGHT - _LEFT)
    room = max(1, int((right - left + min(spare, 2 * _LEFT)) / _LETTER_WIDTH))
    shapes: list[Shape] = [
        *sprites.pillar(left, top, right - left, _BOTTOM - top),
        Text(middle, _BOTTOM + 12, name if len(name) <= room else f"{name[: room - 1]}…",
             size=11, colour="muted"),
    ]  # fmt: skip
    if index == values.platforms_rows and camera.sees(values.right[index]):
        shapes += sprites.flag(right, top)
    return shapes


def _path(camera: _Camera, rows: Any, *, dashed: bool) -> list[Shape]:
    places = zip(rows.x.tolist(), rows.y.tolist(), strict=True)
    return [
        Line(
            tuple((camera.across(x), camera.up(y)) for x, y in stretch),
            stroke="muted" if dashed else "blue",
            dashed=dashed,
        )
        for is_seen, stretch in groupby(places, lambda place: camera.sees(place[0]))
        if is_seen
    ]


def _runner(camera: _Camera, state: State, values: Values) -> list[Shape]:
    x, y = camera.across(state.x), camera.up(state.y)
    glow = sprites.glow(x, y, float(state.shake / max(values.shake_frames, 1)))
    is_hurt = bool(state.knock) or state.result == Result.LOSS
    return [*(glow if state.shake else []), *sprites.runner(x, y, is_hurt=is_hurt)]


def _legend(state: State, values: Values) -> list[Shape]:
    windows = (
        f"Coyote {state.coyote} of {values.coyote_frames} · "
        f"Buffer {state.buffer} of {values.buffer_frames}"
    )
    return [
        Disc(25, 340, 3.5, fill="orange"),
        Text(35, 340, "Press", size=12, anchor="start", colour="muted"),
        Line(((85, 340), (105, 340)), stroke="blue"),
        Text(111, 340, "Path", size=12, anchor="start", colour="muted"),
        Line(((155, 340), (177, 340)), dashed=True),
        Text(183, 340, "Rest of the arc", size=12, anchor="start", colour="muted"),
        Text(620, 340, windows, size=12, anchor="end"),
    ]
