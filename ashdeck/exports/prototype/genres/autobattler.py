"""The auto-battler's prototype."""

from ashdeck.core.game import Game
from ashdeck.core.wording import counted
from ashdeck.exports.prototype.genres.parts import genre_part
from ashdeck.exports.prototype.part import Part
from ashdeck.genres.autobattler.layout import STARS
from ashdeck.genres.autobattler.scene import TRAIT_COLOURS


def part_of(game: Game) -> Part:
    spec = game.spec
    return genre_part(
        game,
        hint=f"Build up power, and survive {counted(spec.params['rounds'], 'round')}.",
        data={
            "units": list(spec.names("units")),
            "traits": list(spec.names("traits")),
            "stars": STARS,
            "colours": TRAIT_COLOURS,
        },
    )
