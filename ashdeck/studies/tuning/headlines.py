"""The large numbers of the Tune and Phase map pages."""

from dataclasses import replace

from ashdeck.core.findings import Figure
from ashdeck.core.game import Game
from ashdeck.core.wording import percent, points, round_percent
from ashdeck.engine.runner import Runner
from ashdeck.sheets.faults import RuleError
from ashdeck.stats.differences import Difference
from ashdeck.studies.tuning.phase_map import PhaseMap
from ashdeck.studies.tuning.simulation import Simulation, change_from_preset, win_rate_figure


def change(difference: Difference | None, *, from_baseline: bool = False) -> Figure:
    label = f"Change from the {'baseline' if from_baseline else 'preset'}"
    if difference is None:
        return Figure(label, "None", "Move a slider to compare")
    interval = f"{points(difference.low)} to {points(difference.high)}"
    chance = ", may be chance" if difference.low <= 0 <= difference.high else ""
    return Figure(label, f"{points(difference.estimate)} points", interval + chance)


def played_change(
    game: Game, baseline: Game | None, *, games: int | None = None, runner: Runner | None = None
) -> tuple[Figure, bool]:
    """The change from the baseline or the preset, and whether there is one to tell."""
    try:
        difference = change_from_preset(game, baseline=baseline, games=games, runner=runner)
    except RuleError:  # the tuned game has been played already, so this is the other's
        label = change(None, from_baseline=bool(baseline)).label
        return Figure(label, "Unknown", "its games stop with an error"), False
    return change(difference, from_baseline=bool(baseline)), difference is not None


def of_map(sample: Simulation, grid: PhaseMap) -> list[Figure]:
    level = round_percent(grid.threshold)
    return [
        replace(win_rate_figure(sample.win_rate), label="Win rate where you are"),
        Figure(
            f"Cells at {level} or more", percent(grid.share_above, 0), "the blue side of the line"
        ),
        Figure("Cells in transition", percent(grid.share_in_transition, 0), "win rate 10% to 90%"),
    ]
