"""The pins that a designer would start with, for any kind of game."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ashdeck.charts.chart import Chart
from ashdeck.charts.curves import curve_chart
from ashdeck.charts.outcomes import endings_chart, spread_chart
from ashdeck.charts.phase_map import phase_chart
from ashdeck.charts.plots import plot_chart
from ashdeck.core.findings import Findings
from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.exports.images import footer
from ashdeck.exports.pinning import pin_of
from ashdeck.sheets.faults import RuleError
from ashdeck.studies.balance.sensitivity import SENSITIVITY
from ashdeck.studies.tuning import headlines
from ashdeck.studies.tuning.axis import Axis
from ashdeck.studies.tuning.curves import curves
from ashdeck.studies.tuning.phase_map import default_cell_games, phase_map
from ashdeck.studies.tuning.simulation import Simulation, change_from_preset, simulate
from ashdeck.studies.tuning.sweep_study import SWEEP
from ashdeck.workspace.commands import Command, of_answer, of_curves, of_study, of_win_rate
from ashdeck.workspace.pins import Pin

_MAP_POINTS = 11


@dataclass(frozen=True)
class StandardReport:
    title: str
    pins: tuple[Pin, ...]
    counts: Counts
    """The games of every study but the change from the preset, to report those that failed."""

    @property
    def notes(self) -> list[str]:
        """What the pins note: the values that the game does not allow, above all."""
        return list(dict.fromkeys(note for pin in self.pins for note in pin.notes))

    @property
    def sentences(self) -> list[str]:
        return list(dict.fromkeys(pin.sentence for pin in self.pins))

    def to_document(self) -> dict[str, Any]:
        commands = dict.fromkeys(line for pin in self.pins for line in pin.commands)
        return {"findings": self.sentences, "commands": list(commands)}


def standard_report(
    game: Game,
    *,
    games: int | Seeds | None = None,
    baseline: Game | None = None,
    runner: Runner | None = None,
) -> StandardReport:
    """The win rate and the main curve and, unless the game is slow, a map and what matters most.

    `games` is the size of every sample. By default, each study has the size that its page has.
    """
    sample = simulate(game, games=games, runner=runner)
    pins, counts = _win_rate(sample, baseline, runner), sample.counts
    studies: list[Any] = [partial(_curve, baseline=baseline)] if game.paths() else []
    if game.paths() and not game.simulator.slow:
        studies += [_map, _sensitivity] if len(game.paths()) > 1 else [_sensitivity]
    for study in studies:
        pin, played = study(game, games, runner)
        pins.append(pin)
        counts += played
    return StandardReport(f"{game.info.title}: balance report", tuple(pins), counts)


def _win_rate(sample: Simulation, baseline: Game | None, runner: Runner | None) -> list[Pin]:
    game, seeds = sample.game, sample.seeds
    notes = []
    try:
        change = change_from_preset(game, baseline=baseline, games=seeds, runner=runner)
    except RuleError as error:  # the tuned game has just been played, so this is the other's
        start = "baseline" if baseline else "preset"
        change, notes = None, [f"Left out the change from the {start}. {error}"]
    findings = replace(sample.findings(), notes=tuple(notes))
    if change:
        moved = headlines.change(change, from_baseline=bool(baseline))
        findings = replace(findings, figures=(*findings.figures, moved))
    charts = [endings_chart(sample), *(spread_chart(sample, n) for n in sample.telling_metrics)]
    source, lines = footer(game, seeds.count), of_win_rate(game, seeds, baseline)
    return [_pin(chart, findings, source, lines) for chart in charts]


def _curve(
    game: Game, games: int | Seeds | None, runner: Runner | None, *, baseline: Game | None
) -> tuple[Pin, Counts]:
    axis, seeds = Axis.of(game, None), Seeds.of(games, SWEEP.page_default("games", game))
    found = curves(
        game,
        axis.path,
        games=seeds,
        all_bots=not game.simulator.slow,
        baseline=baseline,
        runner=runner,
    )
    tuned = found.tuned
    findings = replace(tuned.findings(), notes=found.notes)
    source = footer(game, seeds.count, each="a point")
    return _pin(curve_chart(found), findings, source, of_curves(found, axis)), tuned.counts


def _map(game: Game, games: int | Seeds | None, runner: Runner | None) -> tuple[Pin, Counts]:
    paths = list(dict.fromkeys([*game.info.axes, *game.paths()]))[:2]
    x, y = (Axis.through_value(game, path, points=_MAP_POINTS) for path in paths)
    grid = phase_map(game, x, y, games=Seeds.of(games, default_cell_games(game)), runner=runner)
    line = of_study(SWEEP, game, axis=[x, y], games=grid.seeds)
    return _pin(phase_chart(grid), grid.findings(), footer(game, grid.coverage), line), grid.counts


def _sensitivity(
    game: Game, games: int | Seeds | None, runner: Runner | None
) -> tuple[Pin, Counts]:
    seeds = Seeds.of(games, SENSITIVITY.page_default("games", game))
    answer = SENSITIVITY.ask(game, games=seeds, runner=runner)
    findings = replace(answer.result.findings(), figures=())
    chart = plot_chart(findings.plots[0]) if findings.plots else None
    source = footer(game, seeds.count, each="a nudge")
    title = chart.title if chart else "What matters most"
    pin = pin_of(title, findings, chart=chart, source=source, command=of_answer(answer))
    return pin, answer.result.counts


def _pin(chart: Chart, findings: Findings, source: str, lines: Command) -> Pin:
    return pin_of(chart.title, findings, chart=chart, source=source, command=lines)
