"""What a curve shows beyond its boundary: how much skill buys, and how many games are drawn."""

from collections.abc import Sequence

from ashdeck.core.game import Game
from ashdeck.core.wording import percent
from ashdeck.studies.measure_names import measure_title
from ashdeck.studies.tuning.points import Point
from ashdeck.studies.tuning.skill_axes import skill_words


def are_apart(first: Point, last: Point) -> bool:
    return first.high < last.low or last.high < first.low


def skill_sentence(game: Game, path: str, first: Point, last: Point) -> str:
    """It claims a rise or a fall only where the two ends' intervals are apart."""
    measure = measure_title(game.info)
    start, end = (
        f"{percent(point.rate, 0)} with {skill_words(game, path, point.value)}"
        for point in (first, last)
    )
    if are_apart(first, last):
        return f"{measure} {'rises' if last.rate > first.rate else 'falls'} from {start} to {end}."
    return f"{measure} is {start} and {end}: no clear difference."


def draws_sentence(shares: Sequence[float]) -> str:
    ends = dict.fromkeys(percent(share, 0) for share in (min(shares), max(shares)))
    return f"Draws are {' to '.join(ends)} of games."
