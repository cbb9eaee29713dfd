"""What a curve shows beyond its boundary: how much skill buys, and how many games are drawn."""

from collections.abc import Sequence

from ashdeck.core.game import Game
from ashdeck.core.wording import percent
from ashdeck.studies.tuning.points import AnyPoint, are_apart
from ashdeck.studies.tuning.skill_axes import skill_words


def skill_sentence(game: Game, path: str, title: str, first: AnyPoint, last: AnyPoint) -> str:
    """It claims a rise or a fall only where the two ends' intervals are apart."""
    start, end = (f"{at.text} with {skill_words(game, path, at.value)}" for at in (first, last))
    if are_apart(first, last):
        verb = "rises" if last.estimate > first.estimate else "falls"
        return f"{title} {verb} from {start} to {end}."
    return f"{title} is {start} and {end}: no clear difference."


def draws_sentence(shares: Sequence[float]) -> str:
    ends = dict.fromkeys(percent(share, 0) for share in (min(shares), max(shares)))
    return f"Draws are {' to '.join(ends)} of games."
