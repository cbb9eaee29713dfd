"""Where the win rate is stuck at 0% or 100% it tells nothing apart, but the score still can."""

from ashdeck.core.game import Game
from ashdeck.engine.tallies import Counts
from ashdeck.studies.measures.measure import Measure

STUCK_WITHIN = 0.01


def is_stuck(counts: Counts) -> bool:
    """True if at most one game in a hundred goes the other way."""
    return min(counts.wins, counts.games - counts.wins) <= STUCK_WITHIN * counts.games


def score_measure(game: Game) -> Measure | None:
    """What to fall back on. The margin comes first, since it tells lost games apart too."""
    metric = game.info.margin or game.info.score
    return Measure.of(game, metric) if metric and not game.info.has_only_score else None


def fallback_notice(counts: Counts, score: Measure) -> str:
    """The sentence that goes before an answer by the score."""
    side = "100%" if 2 * counts.wins > counts.games else "0%"
    nearly = "" if counts.wins in (0, counts.games) else "about "
    return f"The win rate is stuck at {nearly}{side}, so this goes by the score: {score.name}."
