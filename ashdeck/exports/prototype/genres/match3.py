"""The match-3 prototype. Plain boards are played by the level kernel too."""

from ashdeck.core.game import Game
from ashdeck.exports.prototype.genres.parts import genre_part
from ashdeck.exports.prototype.part import Part
from ashdeck.genres.match3 import codes, sprites
from ashdeck.genres.match3.levels import buffers, reading

_SIDE = 40
_LEGEND = {
    "jelly 1": "Jelly: match on it",
    "crate 1": "Crate: match beside it",
    "lock": "Lock: match its gem",
    "spreader": "Spreads unless one is cleared",
    "item": "Item: bring it to the bottom",
    "wrapped": "Four or more make a special",
}


def part_of(game: Game) -> Part:
    params = game.spec.params
    goal = "Meet the goals" if game.spec.rows("goals") else f"Score {params['targetScore']:,}"
    return genre_part(
        game,
        hint=f"Line up three or more. {goal} to win.",
        data={
            "side": _SIDE,
            "sets": _constants(buffers),
            "codes": _constants(codes),
            "pieceSets": list(reading.PIECES.items()),
            "pieceSprites": sprites.PIECE_SPRITES,
            "colours": codes.COLOURS,
            "goals": [
                {"label": codes.goal_label(kind), "sprites": sprites.GOAL_SPRITES[kind]}
                for kind in codes.GOAL_KINDS
            ],
            "legend": list(_LEGEND.items()),
        },
        helpers=["board.js"],
        sprites={
            name: sprites.placed(name, -_SIDE / 2, -_SIDE / 2, _SIDE) for name in sprites.SPRITES
        },
    )


def _constants(module: object) -> dict[str, int]:
    """Its small whole numbers, so that the scripts call them by the same names."""
    named = vars(module).items()
    return {name: n for name, n in named if name.isupper() and type(n) is int and n < 1000}
