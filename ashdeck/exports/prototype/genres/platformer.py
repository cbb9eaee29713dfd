"""The platformer's prototype. Its level is drawn here, whole, and the page moves a camera."""

from ashdeck.core.game import Game
from ashdeck.core.scene import Box, Shape
from ashdeck.exports.prototype.genres.parts import genre_part
from ashdeck.exports.prototype.part import Part
from ashdeck.genres.platformer import sprites
from ashdeck.genres.platformer.genre import GENRE
from ashdeck.genres.platformer.info import CELL

_CELL_SIDE = 24
_SCALE = _CELL_SIDE / CELL
_BEYOND = 100 * CELL
"""Past the edge of any screen."""


def part_of(game: Game) -> Part:
    values = GENRE.pack(game.spec)
    # A fall ends at the floor, which is drawn as water. No run goes further than it reaches.
    reach = max(values.frame_limit * values.run_speed, values.right.max()) + _BEYOND
    water = (-CELL, -int(values.floor) - CELL // 4, int(reach), _BEYOND)
    x, y, width, depth = (side * _SCALE for side in water)
    level: list[Shape] = [Box(x, y, width, depth, "sky", radius=0, opacity=0.4)]
    for index in range(values.platforms_rows + 1):
        left, right, top = (int(each[index]) for each in (values.left, values.right, values.top))
        left -= CELL if index == 0 else 0
        height = top - int(values.floor) + _BEYOND
        level += sprites.pillar(*(side * _SCALE for side in (left, -top, right - left, height)))
    return genre_part(
        game,
        hint="Tap or press Space to jump. Reach the flag.",
        data={"scale": _SCALE, "cell": _CELL_SIDE},
        sprites={
            "level": [*level, *sprites.flag(right * _SCALE, -top * _SCALE)],
            "runner": sprites.runner(0, 0, is_hurt=False),
            "hurt-runner": sprites.runner(0, 0, is_hurt=True),
            "glow": sprites.glow(0, 0, 1),
        },
    )
