"""The large numbers of the Tune and Phase map pages."""

from dataclasses import replace
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.findings import Figure
from ashdeck.core.game import Game
from ashdeck.core.wording import number, percent, points
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tasks import Task
from ashdeck.sheets.faults import RuleError
from ashdeck.sheets.language.rulebook import TURN_LIMIT
from ashdeck.stats.differences import Difference
from ashdeck.stats.rates import interval_text, wilson
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.sampling import PairSampling
from ashdeck.studies.tuning.map_result import PhaseMap
from ashdeck.studies.tuning.points import MeanPoint, extremes
from ashdeck.studies.tuning.simulation import Simulation, change_from_preset, same_measure
from ashdeck.studies.tuning.skill_axes import starting_point
from ashdeck.studies.tuning.sweep_result import Sweep

UNMOVED = "None yet"


def change(difference: Difference | None, *, from_baseline: bool = False) -> Figure:
    label = f"Change from the {'baseline' if from_baseline else 'preset'}"
    if difference is None:
        return Figure(label, UNMOVED, "Move a slider to compare")
    interval = f"{points(difference.low)} to {points(difference.high)}"
    chance = ", may be chance" if difference.low <= 0 <= difference.high else ""
    return Figure(label, f"{points(difference.estimate)} points", interval + chance)


def measured_change(
    game: Game,
    baseline: Game | None,
    *,
    games: int | Seeds | None,
    metric: str | None = None,
    runner: Runner | None,
) -> Figure | None:
    """The change in the measure. None if there is nothing to compare."""
    start, unmoved = starting_point(game, baseline), change(None, from_baseline=bool(baseline))
    if start.fingerprint == game.fingerprint:
        return None
    measure = Measure.of(game, metric)
    try:
        is_alike = same_measure(start, measure).ending == measure.ending
    except InputError:
        is_alike = False
    if not is_alike:
        return Figure(unmoved.label, "Unknown", "it is scored in another way")
    if measure.is_win_rate:
        difference = change_from_preset(game, baseline=baseline, games=games, runner=runner)
        return change(difference, from_baseline=bool(baseline))
    tally: Any = PairSampling(measure)
    task = Task((start, game), Seeds.of(games, game.default_games), tally)
    [pairs] = (runner or Runner()).run([task])
    if not pairs.games:
        return Figure(unmoved.label, "Unknown", "no seed has a score in both")
    return pairs.change().figure(unmoved.label)


def played_change(
    game: Game,
    baseline: Game | None,
    *,
    games: int | None = None,
    metric: str | None = None,
    runner: Runner | None = None,
) -> tuple[Figure, bool]:
    """The change from the baseline or the preset, and whether there is one to tell."""
    unmoved = change(None, from_baseline=bool(baseline))
    try:
        moved = measured_change(game, baseline, games=games, metric=metric, runner=runner)
    except RuleError:  # the tuned game has been played already, so this is the other's
        return Figure(unmoved.label, "Unknown", "its games stop with an error"), False
    if game.spec.bot_values:
        unmoved = replace(unmoved, detail="The same bots play both")
    return moved or unmoved, moved is not None


def nearby(curve: Sweep) -> Figure | None:
    """The curve at the next value played: what a first move of its slider would give."""
    here = curve.game.value(curve.path)
    above = [point for point in curve.points if point.value > here]
    below = [point for point in curve.points if point.value < here]
    if not (found := above[:1] or below[-1:]):
        return None
    [point] = found
    label = f"If {curve.path} were {number(point.value)}"
    if isinstance(point, MeanPoint):
        return Figure(label, point.text, point.range_text)
    rate = wilson(point.wins, point.games, confidence=curve.confidence)
    return Figure(label, percent(rate.rate), interval_text(rate))


def of_curve(sample: Simulation, curve: Sweep) -> str:
    """A game of seats may have no number to tune but its turn limit, which is no headline."""
    return str(sample if sample.seats and curve.path == TURN_LIMIT else curve)


def of_map(sample: Simulation, grid: PhaseMap) -> list[Figure]:
    """`grid` is the map that is shown."""
    if grid.measure.is_share:
        share = "win rate" if grid.measure.is_win_rate else "share"
        inside = percent(grid.share_in_transition, 0)
        last = Figure("Cells in transition", inside, f"{share} 10% to 90%")
    else:
        least, most = extremes(grid.cells)
        last = Figure("Highest cell", most.text, f"the lowest is {least.text}")
    above = percent(grid.share_above, 0)
    return [
        replace(sample.figure, label=f"{sample.figure.label} where you are"),
        Figure(f"Cells at {grid.level} or more", above, "the blue side of the line"),
        last,
    ]
