"""When a curve or a map goes by the score, since its win rate is stuck."""

from collections.abc import Sequence

from ashdeck.core.game import Game
from ashdeck.engine.tallies import Counts
from ashdeck.studies.measures.fallback import is_stuck, score_measure
from ashdeck.studies.tuning.points import AnyPoint, extremes, is_moved


def is_flat(counts: Counts, points: Sequence[AnyPoint], threshold: float | None) -> bool:
    """True if these win rates are stuck, and no value moves them clearly or over the threshold."""
    if not is_stuck(counts) or is_moved(points):
        return False
    least, most = extremes(points)
    return threshold is None or not least.estimate < threshold <= most.estimate


def stuck_notes(game: Game, counts: Counts) -> tuple[str, ...]:
    """For an answer that stays with a win rate that is stuck."""
    if not is_stuck(counts) or not (score := score_measure(game)):
        return ()
    side = "won" if 2 * counts.wins > counts.games else "not won"
    return (
        f"Nearly every game played is {side}. The score tells those apart: measure {score.name}, "
        f"in the sidebar or with --metric {score.text}.",
    )
