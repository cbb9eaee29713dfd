"""The main chart of any study's result, for notebooks."""

from textwrap import wrap
from typing import Any

import altair as alt

from ashdeck.charts.campaign import campaign_chart
from ashdeck.charts.chart import Chart
from ashdeck.charts.curves import curve_chart
from ashdeck.charts.outcomes import outcome_rows
from ashdeck.charts.phase_map import phase_chart
from ashdeck.charts.plots import plot_chart
from ashdeck.charts.theme import RED
from ashdeck.core.errors import InputError
from ashdeck.studies.campaigns.result import Campaign
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.tuning.map_result import PhaseMap
from ashdeck.studies.tuning.simulation import Simulation
from ashdeck.studies.tuning.sweep_result import Sweep


def chart(result: Any) -> alt.TopLevelMixin:
    """Draw a study's result as the dashboard does. Save it with `.save("name.png")`.

    Args:
        result: From a study that has a chart.

    >>> import ashdeck
    >>> result = ashdeck.simulate(ashdeck.load("deckbuilder"), games=100)
    >>> ashdeck.chart(result).to_dict()["title"]
    'How games end'
    """
    drawn = _drawn(result)
    title: Any = drawn.title
    if isinstance(result, Decision) and result.warnings:
        lines = [line for text in result.warnings for line in wrap(f"Warning: {text}", 115)]
        title = {"text": drawn.title, "subtitle": lines, "subtitleColor": RED}
    return alt.Chart.from_dict(drawn.to_dict() | {"title": title})


def _drawn(result: Any) -> Chart:
    if isinstance(result, Sweep):
        return curve_chart(result)
    if isinstance(result, Campaign):
        return campaign_chart(result)
    if isinstance(result, PhaseMap):
        return phase_chart(result)
    if isinstance(result, Simulation):
        return outcome_rows(result)[0][0]
    if hasattr(result, "findings") and (plots := result.findings().plots):
        return plot_chart(plots[0])
    raise InputError(f"A {type(result).__name__} has no chart. Use its to_frame() instead.")
