"""A decision on the page, whatever its source."""

from dataclasses import replace
from typing import Any

import streamlit as st

from ashdeck.charts.ladder import ladder_chart
from ashdeck.charts.plots import plot_chart
from ashdeck.core.findings import Findings
from ashdeck.studies.decisions.contrasts import Contrast, Judged
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.decision_findings import hypothesis_lines
from ashdeck.ui import cards, fields, text
from ashdeck.ui.compare import states
from ashdeck.ui.pins import MakeCommand
from ashdeck.ui.text import escape

_READING = {
    "arms": "An arm is a version or level. Its true rate is likely on its line.",
    "gap": "A line clear of 0 is a real change. Beyond Δ, it also matters.",
}
_NUMBER_READING = {
    "arms": "Each true value is likely on its line.",
    "gap": "A line clear of 0 is a real change.",
}
_PROJECTION = "A projection from the measured rates, rounded to whole counts at each size."
_UNEVEN = (
    "If the split was meant to be uneven, enter it in the sidebar. If players chose their arm, as "
    "with levels, this check does not apply."
)


def show_decision(decision: Decision, *, footer: str, command: MakeCommand | None = None) -> Any:
    """Draw the result. Returns a container for whatever else the source has to show."""
    score = decision.score_change.measure if decision.score_change else None
    if decision.fallback:
        score, decision = decision.fallback.measure, decision.fallback
    if decision.reading:
        st.caption(f":material/table_view: Read: {escape(decision.reading)}")
    answer = st.container()
    about: dict[str, Any] = {"footer": footer, "command": command}
    for warning in decision.warnings:
        text.warning(f"{warning} {_UNEVEN}" if warning == decision.alarm else warning)
    if score:
        label = escape(f"Make {score.name} the measure")
        st.button(
            label,
            key="by-score",
            icon=":material/straighten:",
            on_click=states.judge_by,
            args=(score,),
        )
    findings, contrast = decision.findings(), next(iter(decision.contrasts), None)
    if len(decision.contrasts) > 1:
        arms = [found.b for found in decision.contrasts]
        chosen = decision.contrast(fields.choice("Look at", "compare.arm", arms, width=300))
        findings, contrast = decision.findings(chosen.b), chosen
    cards.figures(findings.figures)
    if contrast:
        _beside_the_charts(findings, contrast, decision, **about)
    else:
        _chart(findings, "arms", **about)
    _answer(findings, contrast, area=answer, **about)
    text.notes(findings.notes)
    if isinstance(contrast, Contrast):
        _ladder_and_hypothesis(contrast, decision.warnings, **about)
    extras = st.container()
    cards.table(findings.table, key="arms", name="Arms")
    text.method(findings.method)
    return extras


def _answer(findings: Findings, contrast: Judged | None, *, footer: str, **pin: Any) -> None:
    """The sentence. Its pin also keeps the rules' verdicts."""
    rules = contrast.rules if contrast else ()
    verdicts = [f"{v.rule.title()} rule: {v.outcome}. {v.sentence}" for v in rules]
    findings = replace(findings, notes=(*verdicts, *findings.notes))

    def summary() -> None:
        chart, icon = plot_chart(findings.plots[-1]), ":material/image:"
        cards.summary_button("Summary", findings, chart, key="compare", footer=footer, icon=icon)

    cards.verdict(findings, key="comparison", footer=footer, action=summary, **pin)


def _beside_the_charts(
    findings: Findings, contrast: Judged, decision: Decision, **about: Any
) -> None:
    """The arms' intervals beside the verdict, then the difference beside the other rule."""
    left, right = st.columns(2)
    with left:
        _chart(findings, "arms", **about)
    states.verdict_card(contrast, decision, right)
    below = st.columns(2 if contrast.claim.delta else 1)
    with below[0]:
        _chart(findings, "gap", **about)
    if len(contrast.rules) > 1:
        states.width_card(contrast.rules[1], contrast.disagreement, below[1])
    elif contrast.claim.delta:
        _hypothesis(contrast, below[1])


def _chart(findings: Findings, key: str, **about: Any) -> None:
    plot, has_rates = findings.plots[key == "gap"], findings.plots[0].x.format == "percent"
    card = cards.ChartCard(plot.title, key=key)
    card.draw(chart := plot_chart(plot))
    text.caption(_READING[key] if has_rates else _NUMBER_READING[key], card.card)
    card.offer_downloads(chart, subtitle=findings.sentence, findings=findings, **about)


def _ladder_and_hypothesis(contrast: Contrast, warnings: tuple[str, ...], **about: Any) -> None:
    left, right = st.columns([2, 1])
    with left:
        how = contrast.looks.sentence if contrast.looks else _PROJECTION
        how = f"{contrast.b} against {contrast.a}. {how}"
        chart, told = ladder_chart(contrast), Findings(sentence=how, warnings=warnings)
        cards.chart_card(chart, key="ladder", subtitle=how, help=how, findings=told, **about)
    _hypothesis(contrast, right)


def _hypothesis(contrast: Judged, area: Any) -> None:
    lines = [f"**{name}:** {escape(told)}" for name, told in hypothesis_lines(contrast).items()]
    area.card("The hypothesis", key="hypothesis").markdown("  \n".join(lines))
