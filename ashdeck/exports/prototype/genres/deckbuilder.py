"""The deckbuilder's prototype."""

from ashdeck.core.game import Game
from ashdeck.exports.prototype.genres.parts import genre_part
from ashdeck.exports.prototype.part import Part
from ashdeck.genres.deckbuilder.content import cards_of, enemies_of

_EXPLAINED_COLUMNS = ("block", "poison", "vulnerable", "weak", "strength")


def part_of(game: Game) -> Part:
    spec, columns = game.spec, game.schema("cards").numbers
    enemies = [
        {"name": enemy.name, "moves": [move.name for move in enemy.moves]}
        for enemy in enemies_of(spec)
    ]
    used = {name for row in (*spec.rows("cards"), *spec.rows("intents")) for name in row}
    explained = [columns[name] for name in _EXPLAINED_COLUMNS if name in used]
    return genre_part(
        game,
        hint="Play cards to bring the enemy to 0 HP.",
        data={"cards": cards_of(spec), "enemies": enemies},
        glossary={column.label: column.help for column in explained},
    )
