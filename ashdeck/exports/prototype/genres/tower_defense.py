"""The tower defense prototype. Every spec is played by the full kernel, which can be watched."""

from typing import Any

from ashdeck.core.game import Game
from ashdeck.core.spec import Spec
from ashdeck.core.wording import counted, number
from ashdeck.exports.prototype.genres.parts import genre_part
from ashdeck.exports.prototype.part import Part
from ashdeck.genres.drawing import fitted
from ashdeck.genres.tower_defense import sprites
from ashdeck.genres.tower_defense.info import ENEMIES
from ashdeck.genres.tower_defense.limits import CELL, SECOND
from ashdeck.genres.tower_defense.maps import paths_of, slot_names, slot_points
from ashdeck.genres.tower_defense.rosters import FullRow, full_rows, leavings, rosters, tower_levels
from ashdeck.genres.tower_defense.words import enemy_traits, tower_traits

_SIDE = 40
"""A sprite's, in the picture's units."""


def part_of(game: Game) -> Part:
    spec = game.spec
    size = sprites.sprite_size(spec)
    scale = _SIDE / size
    towers = [
        {
            "name": name,
            "colour": sprites.tower_colour(kind),
            "levels": [_level(kind, n, row, scale) for n, row in enumerate(levels, 1)],
        }
        for kind, (name, levels) in enumerate(tower_levels(spec).items())
    ]
    enemies = _enemies(spec)
    pictured: list[Any] = [*enemies, *(level for tower in towers for level in tower["levels"])]
    used = {"slot", "slowed", "burning", *(name for each in pictured for name in each["sprites"])}
    return genre_part(
        game,
        hint=f"Build towers by the path, and survive {counted(spec.params['waveCount'], 'wave')}.",
        data={
            "side": _SIDE,
            "scale": scale / CELL,
            "second": SECOND,
            "bounds": [length * scale for length in sprites.bounds(spec)],
            "slots": [
                {"name": name, "x": x * scale, "y": y * scale}
                for name, (x, y) in zip(slot_names(spec), slot_points(spec), strict=True)
            ],
            "towers": towers,
            "enemies": enemies,
            "waves": _waves(spec),
        },
        sprites={
            "roads": fitted(sprites.roads(paths_of(spec), size), 0, 0, scale),
            **{name: sprites.centred([name], 0, 0, _SIDE) for name in sorted(used)},
        },
        helpers=["map.js"],
    )


def _level(kind: int, level: int, row: FullRow, scale: float) -> dict[str, Any]:
    splash = ["splash"] if row["splash"] else []
    hit, cells = f"{row['damage']:,} per {number(row['reload'] / SECOND)} s", row["range"] / 10
    return {
        "sprites": sprites.tower_layers(kind, level, row),
        "range": cells * scale,
        "words": ", ".join([hit, f"range {number(cells)}", *splash, *tower_traits(row)]),
    }


def _enemies(spec: Spec) -> list[dict[str, Any]]:
    left = leavings(spec)
    return [
        {
            "name": row["name"],
            "sprites": sprites.enemy_layers(kind, row),
            "traits": ([f"armor {row['armor']:,}"] if row["armor"] else [])
            + enemy_traits(row, left[row["name"]]),
        }
        for kind, row in enumerate(full_rows(spec, ENEMIES))
    ]


def _waves(spec: Spec) -> list[dict[str, Any]]:
    """What a player may know: of a drawn wave, the kinds but not how many of each."""
    names = spec.names("enemies")
    return [
        {
            "size": wave.size,
            "kinds": [names.index(name) for name in wave.kinds],
            "counts": None if wave.drawn else [int(n) for n in wave.counts().values()],
        }
        for wave in rosters(spec)
    ]
