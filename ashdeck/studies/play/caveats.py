"""What must be said beside any result that search played."""

from ashdeck.core.game import Game
from ashdeck.core.lineup import SEARCH

NO_PROOF = "Search plays well, but it is no proof that nothing stronger exists."
NO_BLUFF = "It does not bluff well, which matters where hands are hidden."


def is_searching(game: Game) -> bool:
    """True if ashdeck's search plays a seat, and not a bot of the game's own by that name."""
    return SEARCH in game.lineup.ready_made


def search_caveat(game: Game) -> str:
    """The line for this game, whichever bot plays it now."""
    return f"{NO_PROOF} {NO_BLUFF}" if game.info.seats > 1 else NO_PROOF
