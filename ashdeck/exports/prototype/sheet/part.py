"""What a rule sheet brings to the prototype's shell."""

from ashdeck.core.game import Game
from ashdeck.exports.prototype.part import Part
from ashdeck.exports.prototype.sheet.looks import glossary_of, looks_of
from ashdeck.exports.prototype.sheet.opponents import lineups_of, opponents_notice
from ashdeck.exports.prototype.sheet.reading import blank_position, reading_of
from ashdeck.exports.wasm.sending import stepped_machine

_RULES = "numbers.js", "position.js", "happenings.js", "story.js", "game.js"
_VIEW = "choosing.js", "tiles.js", "view.js", "view.css"


def part_of(game: Game) -> Part:
    position, lineups = blank_position(game), lineups_of(game)
    opponents = {"Opponents": notice} if (notice := opponents_notice(game)) else {}
    return Part(
        machine=stepped_machine(game, thinks=not all(each["isPlain"] for each in lineups)),
        rules=tuple(f"sheet/{name}" for name in _RULES),
        view=tuple(f"sheet/{name}" for name in _VIEW),
        data={"sheet": reading_of(position), "looks": looks_of(game, position), "lineups": lineups},
        hint=position.book.about.get("summary", ""),
        glossary=glossary_of(game, position.book) | opponents,
        seats=game.info.seats,
    )
