"""Draws the map between waves: the towers and their reach, and where the latest wave fell."""

from collections import Counter
from math import pi, sin

from ashdeck.core.captions import shortened
from ashdeck.core.scene import Box, Colour, Disc, Line, Scene, Shape, Text, gauge
from ashdeck.core.spec import Spec
from ashdeck.core.wording import counted
from ashdeck.genres.tower_defense.derived import drawn_in, full_rows, spawn_pool
from ashdeck.genres.tower_defense.info import WAVES
from ashdeck.genres.tower_defense.layout import State, Values
from ashdeck.machine.driver import LOSS, WIN

_LEFT, _RIGHT, _ROAD = 40, 572, 186
_TOWER_COLOURS: tuple[Colour, ...] = ("blue", "orange", "purple", "green", "sky", "yellow")
_LEAKS_DRAWN = 12
_LINE_LETTERS = 44


def draw(state: State, values: Values, spec: Spec) -> Scene:
    shapes: list[Shape] = [
        *gauge(
            20, 12, 180, label="Lives", value=state.lives, full=values.start_lives, colour="green"
        ),
        Text(320, 28, _heading(state, values), size=16, bold=True),
        Text(620, 28, f"{state.gold:,} gold", size=16, anchor="end", bold=True),
        Box(10, 56, 620, 260, radius=10, opacity=0.6),
        Line(_along(0, 1), stroke="brown", width=22),
        Line(_along(0, 1), stroke="paper", width=17),
        Disc(*_point(0), 13, fill="brown"),
        Text(_LEFT - 4, _ROAD + 26, "Start", size=11, colour="muted"),
    ]
    for side in -1, 1:
        shapes += _slots(state, values, spec, side)
    shapes += _fallen(state, values) + _base(state) + _reports(state, values, spec)
    return Scene(tuple(shapes), height=390)


def _heading(state: State, values: Values) -> str:
    if state.result == WIN:
        return f"Held {counted(int(state.wave), 'wave')}"
    if state.result == LOSS:
        return f"Lost in wave {state.wave} of {values.wave_count}"
    return f"Before wave {state.wave + 1} of {values.wave_count}"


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
    below: list[Shape] = []
    above: list[Shape] = []
    for n, (slot, x) in enumerate(zip(slots, xs, strict=True)):
        kind, level = state.tower_kind[slot], state.tower_level[slot]
        place = shortened(spec.names("slots")[slot], letters)
        if not level:
            above += [
                Box(x - 14, y - 14, 28, 28, fill=None, stroke="muted", radius=7),
                Text(x, y + side * 27, place, size=11, colour="muted"),
            ]
            continue
        colour = _TOWER_COLOURS[kind % len(_TOWER_COLOURS)]
        start, end = values.reach_from[slot, kind], values.reach_to[slot, kind]
        if start <= end:
            reach = _along(start / values.path_end, end / values.path_end, side * (16 + n % 2 * 5))
            below += [
                Line((reach[0], (x, y), reach[-1]), stroke=colour, width=1, dashed=True),
                Line(reach, stroke=colour, width=3),
            ]
        tower = shortened(spec.names("towers")[kind], letters)
        above += [
            Box(x - 16, y - 16, 32, 32, fill=colour, radius=8),
            Disc(x, y, 10, fill="paper"),
            Text(x, y, str(level), size=13, bold=True),
            Text(x, y + side * 36 - 7, tower, size=12, bold=True),
            Text(x, y + side * 36 + 7, place, size=11, colour="muted"),
        ]
    return below + above


def _fallen(state: State, values: Values) -> list[Shape]:
    shapes: list[Shape] = []
    for enemy in range(state.wave_size):
        if state.enemy_hp[enemy] == 0:
            x, y = _point(state.enemy_fell[enemy] / values.path_end, (enemy % 3 - 1) * 3)
            shapes += _cross(x, y)
    return shapes


def _cross(x: float, y: float) -> list[Shape]:
    return [Line(((x - 4, y - rise), (x + 4, y + rise)), stroke="text") for rise in (-4, 4)]


def _base(state: State) -> list[Shape]:
    """A castle, with the enemies that got in standing below it."""
    colour: Colour = "green" if state.lives else "red"
    leaked = int((state.enemy_hp[: state.wave_size] > 0).sum())
    return [
        Box(_RIGHT, _ROAD - 18, 44, 38, fill=colour, radius=2),
        *(Box(_RIGHT + 17 * n, _ROAD - 26, 10, 10, fill=colour, radius=1) for n in range(3)),
        Box(_RIGHT + 15, _ROAD - 2, 14, 22, fill="paper", radius=5),
        *(
            Disc(_RIGHT + 5 + n % 4 * 11, _ROAD + 28 + n // 4 * 11, 4.5, fill="red")
            for n in range(min(leaked, _LEAKS_DRAWN))
        ),
    ]


def _reports(state: State, values: Values, spec: Spec) -> list[Shape]:
    shapes: list[Shape] = []
    if state.wave:
        names = spec.names("enemies")
        fates = [(names[state.enemy_kind[n]], state.enemy_hp[n]) for n in range(state.wave_size)]
        killed = _tally([name for name, hp in fates if not hp])
        leaked = _tally([name for name, hp in fates if hp])
        shapes += [
            Text(20, 334, f"Wave {state.wave}", size=13, anchor="start", bold=True),
            *_cross(25, 354),
            _line(36, 354, f"Killed {killed}"),
            Disc(25, 373, 4.5, fill="red"),
            _line(36, 373, f"Leaked {leaked}"),
        ]
    if not state.result:
        wave = full_rows(spec, WAVES)[state.wave % values.waves_rows]
        kinds = ", ".join(enemy["name"] for enemy in drawn_in(wave, spawn_pool(spec)))
        size = counted(wave["count"], "enemy", "enemies")
        extra = f", each with {state.wave * values.wave_hp_step:,} extra HP" if state.wave else ""
        shapes += [
            Text(345, 334, f"Next: wave {state.wave + 1}", size=13, anchor="start", bold=True),
            _line(345, 354, size + extra),
            _line(345, 373, f"{wave['leader']}, then {kinds}" if wave["leader"] else kinds),
        ]
    return shapes


def _tally(names: list[str]) -> str:
    kinds = ", ".join(f"{count} {name}" for name, count in Counter(names).most_common())
    return f"{len(names)}: {kinds}" if names else "none"


def _line(x: float, y: float, text: str) -> Text:
    return Text(x, y, shortened(text, _LINE_LETTERS), size=12, anchor="start", colour="muted")
