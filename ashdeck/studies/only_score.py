"""A game that is neither won nor lost is told by a mean, in place of a win rate."""

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo

_SET_THE_SCORE = "In the about sheet, set score to the variable that counts."


def require_wins_or_score(game: Game) -> None:
    """To rank by a stand-in would take a longer game for a better one."""
    if game.info.has_only_score and not game.info.score:
        raise InputError(
            f"{game.info.title} is neither won nor lost, and names no score, so nothing says "
            f"which bot does better. {_SET_THE_SCORE}"
        )


def leading_metric(info: GameInfo) -> str | None:
    """What takes the win rate's place: the score, or else the length. None if the game is won."""
    if not info.has_only_score:
        return None
    if name := info.score or info.length:
        return name
    raise InputError(f"{info.title} is neither won nor lost, and names no score. {_SET_THE_SCORE}")


def stand_in_notice(info: GameInfo) -> str | None:
    if not info.has_only_score or info.score:
        return None
    return f"This game names no score, so its length is shown. {_SET_THE_SCORE}"
