"""What Tune's first tile should show, by the library."""

from ashdeck.core.findings import Figure
from ashdeck.core.game import Game
from ashdeck.studies.measures.fallback import is_stuck, score_measure
from ashdeck.studies.tuning.simulation import simulate


def right_figures(game: Game, games: int) -> list[Figure]:
    """The win rate. If that is stuck, it may be so along the whole curve, and the score leads."""
    sample, score = simulate(game, games=games), score_measure(game)
    if not (score and is_stuck(sample.counts)):
        return [sample.figure]
    return [sample.figure, simulate(game, games=games, metric=score.text).figure]
