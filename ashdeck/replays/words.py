"""A game's state, and what differs between two tunings, in the designer's words and units."""

from ashdeck.core.game import Game


def change_texts(a: Game, b: Game) -> list[str]:
    return [str(change) for change in b.changes(since=a)]
