"""The idle game's prototype."""

from ashdeck.core.game import Game
from ashdeck.exports.prototype.genres.parts import genre_part
from ashdeck.exports.prototype.part import Part
from ashdeck.genres.idle.milestones import milestones_of
from ashdeck.genres.idle.scene import compact


def part_of(game: Game) -> Part:
    milestones = milestones_of(game.spec)
    return genre_part(
        game,
        hint=f"Buy income, and earn {compact(milestones[-1].gold)} gold in time. "
        "You may pause to buy.",
        data={
            "generators": list(game.spec.names("generators")),
            "milestones": [milestone.name for milestone in milestones],
        },
    )
