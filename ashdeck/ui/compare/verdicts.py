"""A decision on the page, whatever its source."""

from dataclasses import replace
from typing import Any

import streamlit as st

from ashdeck.charts.ladder import ladder_chart
from ashdeck.charts.plots import plot_chart
from ashdeck.core.findings import Findings
from ashdeck.stats.verdicts import Verdict
from ashdeck.studies.decisions.contrasts import Contrast
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.decision_findings import hypothesis_lines
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.compare.claim import DELTA
from ashdeck.ui.pins import MakeCommand
from ashdeck.ui.text import escape

_BADGES: dict[str, dict[str, Any]] = {
    "pass": {"icon": ":material/check_circle:", "color": "green"},
    "fail": {"icon": ":material/cancel:", "color": "orange"},
    "insufficient": {"icon": ":material/hourglass_top:", "color": "blue"},
}
_ROLES = {"interval": "the verdict", "width": "a rough check"}
_RULES = {
    "interval": "Asks whether luck alone could explain the difference. Go by this one.",
    "width": "A quick check by hand: it waits for narrow margins, then compares the gap with Δ.",
}
_READING = {
    "arms": "An arm is a version or level. Its true rate is likely on its line.",
    "gap": "A line clear of 0 is a real change. Beyond Δ, it also matters.",
}
_SCORE_READING = {
    "arms": "Each variant's true mean is likely on its line.",
    "gap": "A line clear of 0 is a real change.",
}
_PROJECTION = "A projection from the measured rates, rounded to whole counts at each size."
_UNEVEN = (
    "If the split was meant to be uneven, enter it in the sidebar. If players chose their arm, as "
    "with levels, this check does not apply."
)
_SMALLER_DELTAS = (5, 2, 1, 0.5, 0.1)


def show_decision(decision: Decision, *, footer: str, command: MakeCommand | None = None) -> Any:
    """Draw the result. Returns a container for whatever else the source has to show."""
    if decision.reading:
        st.caption(f":material/table_view: Read: {escape(decision.reading)}")
    answer = st.container()
    about: dict[str, Any] = {"footer": footer, "command": command}
    for warning in decision.warnings:
        text.warning(f"{warning} {_UNEVEN}" if warning == decision.alarm else warning)
    _offer_smaller_delta(decision)
    contrast: Contrast | None
    if len(decision.contrasts) > 1:
        _charts(decision.findings(), **about)
        arms = [found.b for found in decision.contrasts]
        contrast = decision.contrast(fields.choice("Look at", "compare.arm", arms, width=300))
        findings = decision.findings(contrast.b)
        cards.figures(findings.figures)
    else:
        findings, contrast = decision.findings(), next(iter(decision.contrasts), None)
        cards.figures(findings.figures)
        _charts(findings, **about)
    _answer(findings, contrast, area=answer, **about)
    if contrast:
        _verdicts(contrast)
    text.notes(findings.notes)
    if contrast:
        _ladder_and_hypothesis(contrast, decision.warnings, **about)
    extras = st.container()
    cards.table(findings.table, key="arms", name="Arms")
    text.method(findings.method)
    return extras


def _answer(findings: Findings, contrast: Contrast | None, *, footer: str, **pin: Any) -> None:
    """The sentence. Its pin also keeps the rules' verdicts."""
    rules = (contrast.result.interval_rule, contrast.result.width_rule) if contrast else ()
    verdicts = [f"{v.rule.title()} rule: {v.outcome}. {v.sentence}" for v in rules]
    findings = replace(findings, notes=(*verdicts, *findings.notes))

    def summary() -> None:
        chart, icon = plot_chart(findings.plots[-1]), ":material/image:"
        cards.summary_button("Summary", findings, chart, key="compare", footer=footer, icon=icon)

    cards.verdict(findings, key="comparison", footer=footer, action=summary, **pin)


def _offer_smaller_delta(decision: Decision) -> None:
    if not (advice := decision.small_change_advice):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.info(escape(advice), icon=":material/lightbulb:")
        for size in [n for n in _SMALLER_DELTAS if n / 100 < decision.hypothesis.delta][:3]:
            st.button(f"Δ = {size}", key=f"delta-{size}", on_click=session.put, args=(DELTA, size))


def _charts(findings: Findings, **about: Any) -> None:
    plots = findings.plots
    has_rates = plots[0].x.format == "percent"
    for column, plot, key in zip(st.columns(len(plots)), plots, ("arms", "gap"), strict=False):
        with column:
            card = cards.ChartCard(plot.title, key=key)
            card.draw(chart := plot_chart(plot))
            text.caption(_READING[key] if has_rates else _SCORE_READING[key], card.card)
            card.offer_downloads(chart, subtitle=findings.sentence, findings=findings, **about)


def _verdicts(contrast: Contrast) -> None:
    result, (left, right) = contrast.result, st.columns(2)
    _verdict(left, result.interval_rule)
    _verdict(right, result.width_rule)
    if result.disagreement:
        st.info(escape(result.disagreement), title="Why the rules disagree", icon=":material/help:")


def _verdict(area: Any, verdict: Verdict) -> None:
    rule = verdict.rule
    card = area.card(f"{rule.title()} rule: {_ROLES[rule]}", key=f"rule-{rule}", help=_RULES[rule])
    card.header_extras.badge(verdict.outcome.title(), **_BADGES[verdict.outcome])
    card.markdown(escape(verdict.sentence))


def _ladder_and_hypothesis(contrast: Contrast, warnings: tuple[str, ...], **about: Any) -> None:
    left, right = st.columns([2, 1])
    with left:
        how = contrast.looks.sentence if contrast.looks else _PROJECTION
        how = f"{contrast.b} against {contrast.a}. {how}"
        chart, told = ladder_chart(contrast), Findings(sentence=how, warnings=warnings)
        cards.chart_card(chart, key="ladder", subtitle=how, help=how, findings=told, **about)
    lines = [f"**{name}:** {escape(told)}" for name, told in hypothesis_lines(contrast).items()]
    right.card("The hypothesis", key="hypothesis").markdown("  \n".join(lines))
