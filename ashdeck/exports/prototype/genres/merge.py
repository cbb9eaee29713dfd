"""The merge game's prototype."""

from ashdeck.core.game import Game
from ashdeck.exports.prototype.genres.parts import genre_part
from ashdeck.exports.prototype.part import Part
from ashdeck.genres.merge.scene import item

_RADIUS = 22


def part_of(game: Game) -> Part:
    top = game.simulator.state_spans(game.spec)["board"].high
    return genre_part(
        game,
        hint="Merge for gold before your steps run out.",
        data={"side": 2 * _RADIUS + 4},
        sprites={f"tier-{tier}": item(0, 0, _RADIUS, tier) for tier in range(1, top + 1)},
    )
