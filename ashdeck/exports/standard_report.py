"""The pins that a designer would start with, for any kind of game."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ashdeck.charts.chart import Chart
from ashdeck.charts.curves import curve_chart
from ashdeck.charts.outcomes import outcome_rows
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
from ashdeck.sheets.simulator import rulebook_of
from ashdeck.studies.balance.sensitivity import SENSITIVITY
from ashdeck.studies.following import thinks
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.study import Answer
from ashdeck.studies.timeline.study import TIMELINE
from ashdeck.studies.tuning import headlines
from ashdeck.studies.tuning.axis import Axis, main_paths
from ashdeck.studies.tuning.curves import curves
from ashdeck.studies.tuning.simulation import Simulation, simulate
from ashdeck.studies.tuning.sizes import default_cell_games
from ashdeck.studies.tuning.sweep_study import SWEEP
from ashdeck.workspace.answer_commands import of_answer
from ashdeck.workspace.commands import Command, of_curves, of_win_rate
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
    metric: str | None = None,
    baseline: Game | None = None,
    runner: Runner | None = None,
) -> StandardReport:
    """The measure and its main curve and, unless the game is slow, a map and what matters most.

    `games` is the size of every sample. By default, each study has the size that its page has.
    """
    sample = simulate(game, games=games, metric=metric, runner=runner)
    pins, counts = _headline(sample, Measure.of(game, metric), baseline, runner), sample.counts
    for pin, played in _studies(game, games, metric, baseline, runner):
        pins.append(pin)
        counts += played
    pins += _timeline(game, games, runner)
    return StandardReport(f"{game.info.title}: balance report", tuple(pins), counts)


def _headline(
    sample: Simulation, measure: Measure, baseline: Game | None, runner: Runner | None
) -> list[Pin]:
    game, seeds = sample.game, sample.seeds
    notes = []
    try:
        moved = headlines.measured_change(
            game, baseline, games=seeds, metric=measure.text, runner=runner
        )
    except RuleError as error:  # the tuned game has just been played, so this is the other's
        start = "baseline" if baseline else "preset"
        moved, notes = None, [f"Left out the change from the {start}. {error}"]
    findings = replace(sample.findings(), notes=(*sample.notes, *notes))
    if moved:
        findings = replace(findings, figures=(*findings.figures, moved))
    charts = [chart for row in outcome_rows(sample) for chart in row]
    source, lines = footer(game, seeds.count), of_win_rate(game, seeds, baseline, measure)
    return [_pin(chart, findings, source, lines) for chart in charts]


def _timeline(game: Game, games: int | Seeds | None, runner: Runner | None) -> list[Pin]:
    """For a sheet that names a clock or tracks a variable."""
    book = rulebook_of(game)
    if not book or not ("clock" in book.about or any(v.is_tracked for v in book.variables)):
        return []
    answer = TIMELINE.ask(game, games=games, runner=runner)
    findings, source = answer.result.findings(), footer(game, answer.result.games)
    return [_pin(plot_chart(p), findings, source, of_answer(answer)) for p in findings.plots]


def _studies(
    game: Game,
    games: int | Seeds | None,
    metric: str | None,
    baseline: Game | None,
    runner: Runner | None,
) -> Iterator[tuple[Pin, Counts]]:
    """Each study that suits the game, with the games that it played."""
    if not (paths := main_paths(game)):
        return
    axis, seeds = Axis.of(game, None), Seeds.of(games, SWEEP.page_default("games", game))
    slow = game.is_slow or thinks(game)
    found = curves(
        game,
        axis.path,
        games=seeds,
        metric=metric,
        all_bots=not slow,
        baseline=baseline,
        runner=runner,
    )
    findings = replace(found.tuned.findings(), notes=found.notes)
    source = footer(game, seeds.count, each="a point")
    yield _pin(curve_chart(found), findings, source, of_curves(found, axis)), found.tuned.counts
    if slow:
        return

    if len(paths) > 1:
        axes = [Axis.through_value(game, path, points=_MAP_POINTS) for path in paths[:2]]
        seeds = Seeds.of(games, default_cell_games(game))
        answer: Answer[Any] = SWEEP.ask(game, axis=axes, metric=metric, games=seeds, runner=runner)
        grid, source = answer.result, footer(game, answer.result.coverage)
        yield _pin(phase_chart(grid), grid.findings(), source, of_answer(answer)), grid.counts

    seeds = Seeds.of(games, SENSITIVITY.page_default("games", game))
    answer = SENSITIVITY.ask(game, metric=metric, games=seeds, runner=runner)
    findings = replace(answer.result.findings(), figures=())
    chart = plot_chart(findings.plots[0]) if findings.plots else None
    source = footer(game, seeds.count, each="a nudge")
    yield _pin(chart, findings, source, of_answer(answer)), answer.result.counts


def _pin(chart: Chart | None, findings: Findings, source: str, lines: Command) -> Pin:
    title = chart.title if chart else "What matters most"
    return pin_of(title, findings, chart=chart, source=source, command=lines)
