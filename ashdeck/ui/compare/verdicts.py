"""A decision on the page, whatever its source."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from ashdeck.charts.ladder import ladder_chart
from ashdeck.charts.plots import plot_chart
from ashdeck.core.findings import Findings
from ashdeck.core.wording import number
from ashdeck.stats.verdicts import Verdict
from ashdeck.studies.decisions.contrasts import Contrast, Judged
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.decision_findings import hypothesis_lines
from ashdeck.studies.decisions.score_decision import ScoreDecision
from ashdeck.studies.measures.measure import Measure
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.compare.claim import AMOUNT, DELTA, amount_key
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
_NUMBER_READING = {
    "arms": "Each true value is likely on its line.",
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
            label, key="by-score", icon=":material/straighten:", on_click=_judge_by, args=(score,)
        )
    _offer_smaller_delta(decision)
    contrast: Judged | None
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


def _offer_smaller_delta(decision: Decision) -> None:
    if not (advice := decision.small_change_advice):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        st.info(escape(advice), icon=":material/lightbulb:")
        if not isinstance(decision, ScoreDecision):
            for size in [n for n in _SMALLER_DELTAS if n / 100 < decision.hypothesis.delta][:3]:
                args = DELTA, size
                st.button(f"Δ = {size}", key=f"delta-{size}", on_click=session.put, args=args)
            return
        least = min(abs(c.gap.estimate) for c in decision.contrasts if c.is_real_but_small)
        amount = float(f"{least / 2:.1g}")
        lower = partial(_set_amount, decision.measure, amount)
        st.button(f"Δ = {number(amount)}", key="delta-less", on_click=lower)


def _judge_by(measure: Measure) -> None:
    session.put(session.MEASURE, measure.text)


def _set_amount(measure: Measure | None, amount: float) -> None:
    session.put(amount_key(measure.metric) if measure else AMOUNT, f"{amount:g}")
    if measure:  # it may only have stood in for a stuck win rate
        _judge_by(measure)


def _charts(findings: Findings, **about: Any) -> None:
    plots = findings.plots
    has_rates = plots[0].x.format == "percent"
    for column, plot, key in zip(st.columns(len(plots)), plots, ("arms", "gap"), strict=False):
        with column:
            card = cards.ChartCard(plot.title, key=key)
            card.draw(chart := plot_chart(plot))
            text.caption(_READING[key] if has_rates else _NUMBER_READING[key], card.card)
            card.offer_downloads(chart, subtitle=findings.sentence, findings=findings, **about)


def _verdicts(contrast: Judged) -> None:
    left, right = st.columns(2)
    for column, verdict in zip((left, right), contrast.rules, strict=False):
        _verdict(column, verdict)
    if why := contrast.disagreement:
        st.info(escape(why), title="Why the rules disagree", icon=":material/help:")
    if len(contrast.rules) == 1 and contrast.claim.delta:
        _hypothesis(contrast, right)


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
    _hypothesis(contrast, right)


def _hypothesis(contrast: Judged, area: Any) -> None:
    lines = [f"**{name}:** {escape(told)}" for name, told in hypothesis_lines(contrast).items()]
    area.card("The hypothesis", key="hypothesis").markdown("  \n".join(lines))
