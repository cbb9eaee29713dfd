"""Search is too slow to judge every row, so a quick bot picks the few that are worth its time."""

from dataclasses import replace

from ashdeck.bots.thinking_machine import ThinkingMachine
from ashdeck.core.game import Game
from ashdeck.core.lineup import PLAYOUTS, seat_path
from ashdeck.studies.cards.copies import Copies
from ashdeck.studies.cards.experiment import Experiment
from ashdeck.studies.cards.worth import Ranking, Shortlist
from ashdeck.studies.measures.fallback import score_measure
from ashdeck.studies.tuning.skill_axes import is_playouts
from ashdeck.studies.variants import Standing

USUAL_ROWS, USUAL_GAMES = 3, 150
_STEPS = 5 * 10**10
"""In all the playouts of a usual shortlist: about a minute on two cores."""


def quick_players(game: Game) -> list[Game]:
    """The game as each of its own bots plays it, in every seat."""
    alike = {seat_path(seat): "" for seat in range(1, game.info.seats)}
    return [game.with_bot(bot).with_values(alike) for bot in game.bots]


def shortlist(experiment: Experiment, metric: str | None, top: int) -> Shortlist:
    """The rows that do most for the game's best own bot, on the experiment's seeds."""
    rest = experiment.seeds, experiment.confidence, experiment.runner
    scout = max(
        quick_players(experiment.copies.game),
        key=lambda game: Standing.of(game, None, *rest).measured.estimate,
    )
    copies, standing = Copies.of(scout, experiment.copies.table), Standing.of(scout, metric, *rest)
    scores = filter(None, [score_measure(scout) if standing.measure.is_win_rate else None])
    gifts = [(name,) for name in copies.names]
    played, _ = replace(experiment, copies=copies).played(gifts, *scores)
    best = Ranking.of(copies, standing, *played).rows[:top]
    return Shortlist(tuple(row.name for row in best), scout.bot, len(gifts))


def affordable_playouts(game: Game) -> dict[str, int]:
    """The playouts to lower, so that a usual shortlist is soon judged."""
    if not isinstance(game.simulator, ThinkingMachine):
        return {}
    decisions, steps = game.simulator.effort(game.spec)
    a_playout = (USUAL_ROWS + 1) * USUAL_GAMES * max(decisions * steps / 2, 1)
    step = int(PLAYOUTS.step or 1)
    most = max(int(_STEPS / a_playout) // step, 1) * step
    paths = (path for path in game.bot_paths() if is_playouts(game, path))
    return {path: most for path in paths if game.value(path) > most}
