"""The large numbers of the Tune and Phase map pages."""

from dataclasses import replace

from ashdeck.core.findings import Figure
from ashdeck.core.game import Game
from ashdeck.core.wording import percent, points, round_percent
from ashdeck.engine.paired_summary import PairedSummary
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tasks import Task
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.stats.differences import Difference
from ashdeck.stats.means import Moments, paired_t
from ashdeck.studies.mean_scores import change_figure
from ashdeck.studies.only_score import leading_metric
from ashdeck.studies.tuning.phase_map import PhaseMap
from ashdeck.studies.tuning.simulation import Simulation, change_from_preset
from ashdeck.studies.tuning.skill_axes import starting_point
from ashdeck.studies.tuning.sweep import Sweep


def change(difference: Difference | None, *, from_baseline: bool = False) -> Figure:
    label = f"Change from the {'baseline' if from_baseline else 'preset'}"
    if difference is None:
        return Figure(label, "None", "Move a slider to compare")
    interval = f"{points(difference.low)} to {points(difference.high)}"
    chance = ", may be chance" if difference.low <= 0 <= difference.high else ""
    return Figure(label, f"{points(difference.estimate)} points", interval + chance)


def measured_change(
    game: Game, baseline: Game | None, *, games: int | Seeds | None, runner: Runner | None
) -> Figure | None:
    """The change in the win rate, or in the only score. None if there is nothing to compare."""
    start, unmoved = starting_point(game, baseline), change(None, from_baseline=bool(baseline))
    if start.fingerprint == game.fingerprint:
        return None
    if leading_metric(start.info) != leading_metric(game.info):
        return Figure(unmoved.label, "Unknown", "it is scored in another way")
    if metric := leading_metric(game.info):
        seeds = Seeds.of(games, game.default_games)
        [pairs] = (runner or Runner()).run([Task((start, game), seeds, PairedSummary)])
        gaps = pairs.differences.get(metric)
        if not gaps or not gaps.count:
            return Figure(unmoved.label, "Unknown", "no seed has a score in both")
        moments = Moments(gaps.count, gaps.total, gaps.total_of_squares)
        return change_figure(unmoved.label, paired_t(moments))
    difference = change_from_preset(game, baseline=baseline, games=games, runner=runner)
    return change(difference, from_baseline=bool(baseline))


def played_change(
    game: Game, baseline: Game | None, *, games: int | None = None, runner: Runner | None = None
) -> tuple[Figure, bool]:
    """The change from the baseline or the preset, and whether there is one to tell."""
    unmoved = change(None, from_baseline=bool(baseline))
    try:
        moved = measured_change(game, baseline, games=games, runner=runner)
    except RuleError:  # the tuned game has been played already, so this is the other's
        return Figure(unmoved.label, "Unknown", "its games stop with an error"), False
    if game.spec.bot_values:
        unmoved = replace(unmoved, detail="The same bots play both")
    return moved or unmoved, moved is not None


def of_curve(sample: Simulation, curve: Sweep) -> str:
    """A game of seats may have no number to tune but its turn limit, which is no headline."""
    return str(sample if sample.seats and curve.path == TURN_LIMIT else curve)


def of_map(sample: Simulation, grid: PhaseMap) -> list[Figure]:
    level = round_percent(grid.threshold)
    return [
        replace(sample.figure, label=f"{sample.figure.label} where you are"),
        Figure(
            f"Cells at {level} or more", percent(grid.share_above, 0), "the blue side of the line"
        ),
        Figure("Cells in transition", percent(grid.share_in_transition, 0), "win rate 10% to 90%"),
    ]
