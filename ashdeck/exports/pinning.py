"""Turns a chart or a verdict into a pin, and a pin back into its chart."""

import functools
import json
import platform
from dataclasses import replace
from datetime import UTC, datetime
from importlib import metadata
from pathlib import Path

from pandas import DataFrame

import ashdeck
from ashdeck.charts.chart import Chart
from ashdeck.core.bot_values import who_plays
from ashdeck.core.changes import Change
from ashdeck.core.findings import Findings
from ashdeck.core.game import Game
from ashdeck.core.round_numbers import for_json
from ashdeck.workspace.catalog import is_plugin
from ashdeck.workspace.commands import Command
from ashdeck.workspace.pins import Drawing, Grid, Pin, Subject

MAX_TABLE_ROWS = 200


def pin_of(
    title: str,
    findings: Findings,
    *,
    chart: Chart | None = None,
    source: str = "",
    command: Command | None = None,
    link: str | None = None,
) -> Pin:
    """A pin without a chart is a verdict, and keeps the findings' table instead."""
    command, table = command or Command(()), None if chart else findings.table
    if table is not None and len(table) > MAX_TABLE_ROWS:
        cut = f"The table shows the first {MAX_TABLE_ROWS} of its {len(table):,} rows."
        findings, table = replace(findings, notes=(*findings.notes, cut)), table[:MAX_TABLE_ROWS]
    return Pin(
        pinned=datetime.now(UTC),
        title=title,
        sentence=findings.sentence,
        figures=findings.figures,
        warnings=findings.warnings,
        notes=findings.notes,
        source=source,
        subjects=tuple(_subject(label, game) for label, game in command.subjects.items()),
        versions=_versions(),
        commands=command.lines,
        files=dict(command.files),
        link=None if command.lines else link,
        table=None if table is None else _grid(table),
        drawing=Drawing(spec=chart.spec, data=_grid(chart.data)) if chart else None,
    )


def chart_of(pin: Pin) -> Chart | None:
    if pin.drawing is None:
        return None
    data = frame_of(pin.drawing.data)
    return Chart(pin.title, pin.drawing.spec, data, data)


def frame_of(grid: Grid) -> DataFrame:
    return DataFrame(grid.data, columns=grid.columns)


def _grid(frame: DataFrame) -> Grid:
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    text = json.dumps(
        cells, default=lambda cell: cell.item() if hasattr(cell, "item") else str(cell)
    )
    return Grid(columns=[*map(str, frame)], data=json.loads(text, parse_constant=lambda _: None))


def _subject(label: str, game: Game) -> Subject:
    return Subject(
        label=label,
        title=game.info.title,
        version=game.info.version,
        preset=game.preset,
        bot=who_plays(game),
        changes=tuple(
            Change(c.path, for_json(c.before), for_json(c.after)) for c in game.changes()
        ),
        plugin=Path(game.source).name if is_plugin(game) else None,
    )


@functools.cache
def _versions() -> dict[str, str]:
    own = {"ashdeck": ashdeck.__version__, "Python": platform.python_version()}
    return own | {name: metadata.version(name) for name in ("numba", "numpy", "scipy")}
