"""Draws the game between waves: the towers and their reach, the latest wave, and the next."""

from collections import Counter
from typing import Any

from ashdeck.core.captions import shortened
from ashdeck.core.scene import Box, Disc, Scene, Shape, Text, gauge
from ashdeck.core.spec import Spec
from ashdeck.core.wording import counted
from ashdeck.genres.drawing import fitted
from ashdeck.genres.tower_defense import sprites
from ashdeck.genres.tower_defense.aftermath import fallen, fates
from ashdeck.genres.tower_defense.full.track import point_at
from ashdeck.genres.tower_defense.info import ENEMIES
from ashdeck.genres.tower_defense.layout import State, Values
from ashdeck.genres.tower_defense.limits import CELL
from ashdeck.genres.tower_defense.maps import is_mapped, paths_of, slot_names, slot_points
from ashdeck.genres.tower_defense.rosters import by_name, leavings, rosters, tower_levels
from ashdeck.genres.tower_defense.scene_strip import BOTTOM, draw_strip
from ashdeck.genres.tower_defense.words import amounts, enemy_traits, tower_traits
from ashdeck.machine.driver import LOSS, WIN

_WIDTH, _TOP, _MAP_HEIGHT, _ROW = 640, 56, 380, 20
_COLUMNS = 20, 330
_KINDS_LISTED = 5
_LINE_LETTERS = 50


def draw(state: State, values: Values, spec: Spec) -> Scene:
    shapes, y = (
        _map(state, values, spec) if is_mapped(spec) else (draw_strip(state, values, spec), BOTTOM)
    )
    shapes += [
        *gauge(
            20, 12, 180, label="Lives", value=state.lives, full=values.start_lives, colour="green"
        ),
        Text(320, 28, _heading(state, values), size=16, bold=True),
        Text(620, 28, f"{state.gold:,} gold", size=16, anchor="end", bold=True),
    ]
    key, rows = _tower_key(state, values, spec, y + 18)
    y += 18 + (_ROW + 8) * rows
    shapes += key + _latest_wave(state, values, spec, y) + _next_wave(state, spec, y)
    # As high for every wave, so that the page does not jump.
    kinds = min(_KINDS_LISTED, max(2, *(len(wave.kinds) for wave in rosters(spec))))
    return Scene(tuple(shapes), _WIDTH, y + _ROW * (kinds + 1))


def _heading(state: State, values: Values) -> str:
    if state.result == WIN:
        return f"Held {counted(int(state.wave), 'wave')}"
    if state.result == LOSS:
        return f"Lost in wave {state.wave} of {values.wave_count}"
    return f"Before wave {state.wave + 1} of {values.wave_count}"


def _map(state: State, values: Any, spec: Spec) -> tuple[list[Shape], float]:
    """The map to scale, and where it ends."""
    (left, top, width, height), size = sprites.bounds(spec), sprites.sprite_size(spec)
    scale = min((_WIDTH - 20) / width, _MAP_HEIGHT / height)
    shapes = sprites.backdrop(spec, "base" if state.lives else "fallen base")
    paths, levels = paths_of(spec).values(), list(tower_levels(spec).values())
    above: list[Shape] = []
    for slot, (name, (x, y)) in enumerate(zip(slot_names(spec), slot_points(spec), strict=True)):
        kind, level, layers = int(state.tower_kind[slot]), int(state.tower_level[slot]), ["slot"]
        if level:
            row = levels[kind][level - 1]
            layers, colour = sprites.tower_layers(kind, level, row), sprites.tower_colour(kind)
            shapes += sprites.reach(paths, (x, y), row["range"] / 10, colour, size)
        above += sprites.centred(layers, x, y, size)
        above.append(Text(x, y + 0.6 * size + 6 / scale, shortened(name, 10), 10 / scale, "muted"))
    kills = fallen(state, values)
    most = max((count for _, count in kills), default=1)
    for place, count in kills:
        x, y = point_at(values, place)
        side = size * (0.2 + 0.3 * (count / most) ** 0.5)
        shapes += sprites.centred(["killed"], x / CELL, y / CELL, side)
    placed = fitted(
        shapes + above, (_WIDTH - width * scale) / 2 - left * scale, _TOP - top * scale, scale
    )
    bottom = _TOP + height * scale
    # A scene cannot clip, so ranges that leave the map are painted over.
    margins = [Box(0, y, _WIDTH, tall, "paper", radius=0) for y, tall in ((0, _TOP), (bottom, 999))]
    return placed + margins, bottom


def _tower_key(state: State, values: Values, spec: Spec, top: float) -> tuple[list[Shape], int]:
    """Each kind at its highest level so far, and the rows that takes. A plain game needs none."""
    towers = list(tower_levels(spec).values())
    if not is_mapped(spec) and not any(tower_traits(row) for levels in towers for row in levels):
        return [], 0
    shapes: list[Shape] = []
    for kind, levels in enumerate(towers):
        level = int(state.tower_level[state.tower_kind == kind].max(initial=1))
        row, x, y = levels[level - 1], _COLUMNS[kind % 2], top + kind // 2 * (_ROW + 8)
        traits = [*(["splashes"] if row["splash"] else []), *tower_traits(row)]
        shapes += sprites.centred(sprites.tower_layers(kind, level, row), x + 9, y, 22)
        shapes.append(_line(x + 26, y, _with_traits(row["name"], traits)))
    return shapes, (len(towers) + 1) // 2


def _latest_wave(state: State, values: Values, spec: Spec, y: float) -> list[Shape]:
    if not state.wave:
        return []
    x, names = _COLUMNS[0], spec.names("enemies")
    killed, leaked = (Counter(dict(zip(names, n, strict=True))) for n in fates(state, values))
    return [
        Text(x, y, f"Wave {state.wave}", size=13, anchor="start", bold=True),
        *sprites.centred(["killed"], x + 5, y + _ROW, 11),
        _line(x + 16, y + _ROW, f"Killed {_tally(killed)}"),
        Disc(x + 5, y + 2 * _ROW, 4.5, fill="red"),
        _line(x + 16, y + 2 * _ROW, f"Leaked {_tally(leaked)}"),
    ]


def _next_wave(state: State, spec: Spec, y: float) -> list[Shape]:
    if state.result:
        return []
    wave, enemies, leaves = rosters(spec)[state.wave], by_name(spec, ENEMIES), leavings(spec)
    x, added, counts = _COLUMNS[1], int(state.wave) * spec.params["waveHpStep"], wave.counts()
    size = counted(wave.size, "enemy", "enemies") + (f", +{added:,} HP each" if added else "")
    shapes: list[Shape] = [
        Text(x, y, f"Next: wave {state.wave + 1}", size=13, anchor="start", bold=True),
        Text(620, y, size, size=12, anchor="end", colour="muted"),
    ]
    kinds = wave.kinds
    if len(kinds) > _KINDS_LISTED:  # those that need a special answer must not be left out
        kinds.sort(key=lambda name: not enemy_traits(enemies[name], leaves[name]))
    for n, name in enumerate(kinds[:_KINDS_LISTED], 1):
        if n == _KINDS_LISTED < len(kinds):
            return [*shapes, _line(x + 24, y + n * _ROW, f"{len(kinds) - n + 1} more kinds")]
        leads = ["leads"] if wave.drawn and wave.drawn["leader"] == name else []
        traits = leads + enemy_traits(enemies[name], leaves[name])
        layers = sprites.enemy_layers(list(enemies).index(name), enemies[name])
        title = name if wave.drawn else f"{int(counts[name]):,} {name}"
        shapes += sprites.centred(layers, x + 9, y + n * _ROW, 18)
        shapes.append(_line(x + 24, y + n * _ROW, _with_traits(title, traits)))
    return shapes


def _with_traits(name: str, traits: list[str]) -> str:
    return f"{shortened(name, 20)}: {', '.join(traits)}" if traits else name


def _tally(counts: Counter[str]) -> str:
    kinds = ", ".join(amounts(dict(counts.most_common())))
    return f"{counts.total():,}: {kinds}" if kinds else "none"


def _line(x: float, y: float, text: str) -> Text:
    return Text(x, y, shortened(text, _LINE_LETTERS), size=11.5, anchor="start", colour="muted")
