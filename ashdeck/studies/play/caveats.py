"""What must be said beside any result that search played."""

from ashdeck.core.game import Game
from ashdeck.studies.tuning.skill_axes import is_searching

NO_PROOF = "Search plays well, but it is no proof that nothing stronger exists."
NO_BLUFF = "It does not bluff well, which matters where hands are hidden."


def search_caveat(game: Game) -> str:
    """The line for this game, whichever bot plays it now."""
    from ashdeck.sheets.simulator import rulebook_of  # most commands need no sheet

    book = rulebook_of(game)
    has_hands = book and any(pile.seen == "owner" for pile in book.program.piles)
    return f"{NO_PROOF} {NO_BLUFF}" if has_hands and game.info.seats > 1 else NO_PROOF


def caveats_of(*games: Game) -> tuple[str, ...]:
    """That line, once, if search plays any of these."""
    return tuple(dict.fromkeys(search_caveat(game) for game in games if is_searching(game)))
