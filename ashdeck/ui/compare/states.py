"""The three states of a verdict, each with what it means, and the one that holds."""

from functools import partial
from typing import Any

import streamlit as st

from ashdeck.core.wording import number
from ashdeck.stats.verdicts import CHANGES, OUTCOMES, Outcome, Verdict
from ashdeck.studies.decisions.contrasts import Judged
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.score_decision import ScoreDecision
from ashdeck.studies.measures.measure import Measure
from ashdeck.ui import session, text
from ashdeck.ui.compare.claim import AMOUNT, DELTA, amount_key
from ashdeck.ui.text import escape

_BADGES: dict[str, dict[str, Any]] = {
    "pass": {"icon": ":material/check_circle:", "color": "green"},
    "fail": {"icon": ":material/do_not_disturb_on:", "color": "orange"},
    "insufficient": {"icon": ":material/hourglass_top:", "color": "blue"},
}
_INTERVAL_HELP = (
    "This is the interval rule: it asks whether luck alone could explain the difference, and "
    "whether the difference may be as large as Δ. It does not say whether a change is good."
)
_WIDTH_HELP = "A quick check by hand: it waits for narrow margins, then compares the gap with Δ."
_WIDTH_MEANINGS = {
    "pass": "the gap reaches Δ",
    "fail": "the gap is short of Δ",
    "insufficient": "margins too wide",
}
_SMALLER_DELTAS = (10, 5, 2, 1, 0.5, 0.1)


def meanings(contrast: Judged) -> dict[Outcome, str]:
    """The state that holds is told as it holds here, and the others in general."""
    claim, gap = contrast.claim, contrast.gap
    sought, found = CHANGES[claim.direction], "rise" if gap.estimate > 0 else "fall"
    told: dict[Outcome, str] = {
        "pass": f"a real {sought}, which may reach Δ" if claim.delta else f"a real {sought}",
        "fail": f"no {sought} as large as Δ" if claim.delta else f"no {sought}",
        "insufficient": "too early to tell",
    }
    if contrast.is_opposite:
        told["fail"] = f"a real {found}, not a {sought}"
    elif contrast.is_real_but_small:
        told["fail"] = f"a real {found}, but smaller than Δ"
    elif contrast.verdict.outcome == "pass" and claim.delta:
        is_beyond = gap.low >= claim.delta or gap.high <= -claim.delta
        told["pass"] = f"a real {found}, {'of Δ or more' if is_beyond else 'which may reach Δ'}"
    return told


def verdict_card(contrast: Judged, decision: Decision, area: Any) -> None:
    title = "The verdict" + (f" on {contrast.b}" if len(decision.contrasts) > 1 else "")
    title += f", at Δ = {contrast.claim.delta_text}" if contrast.claim.delta else ""
    with area.card(escape(title), key="rule-interval", help=_INTERVAL_HELP):
        with st.container(gap="xxsmall", key="states"):
            told = meanings(contrast)
            for outcome in OUTCOMES:
                label = f"{outcome.title()}: {told[outcome]}"
                if outcome == contrast.verdict.outcome:
                    st.badge(label, **_BADGES[outcome])
                else:
                    st.caption(f":material/remove: {label}")
        st.markdown(escape(contrast.verdict.sentence))
        if contrast.is_real_but_small:
            _offer_smaller_delta(contrast, decision)


def width_card(verdict: Verdict, disagreement: str | None, area: Any) -> None:
    with area.card("Width rule: a rough check", key="rule-width", help=_WIDTH_HELP):
        label = f"{verdict.outcome.title()}: {_WIDTH_MEANINGS[verdict.outcome]}"
        st.badge(label, **_BADGES[verdict.outcome])
        st.markdown(escape(verdict.sentence))
        if disagreement:
            text.notes([f"The two rules disagree: go by the verdict above. {disagreement}"])


def judge_by(measure: Measure) -> None:
    session.put(session.MEASURE, measure.text)


def _offer_smaller_delta(contrast: Judged, decision: Decision) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("If less matters to you:", width="content")
        if not isinstance(decision, ScoreDecision):
            # Only those that would change the verdict.
            largest = 100 * max(-contrast.gap.low, contrast.gap.high)
            for size in [n for n in _SMALLER_DELTAS if n <= largest][:2]:
                args = DELTA, size
                st.button(f"Δ = {size}", key=f"delta-{size}", on_click=session.put, args=args)
            return
        amount = float(f"{abs(contrast.gap.estimate) / 2:.1g}")
        lower = partial(_set_amount, decision.measure, amount)
        st.button(f"Δ = {number(amount)}", key="delta-less", on_click=lower)


def _set_amount(measure: Measure | None, amount: float) -> None:
    session.put(amount_key(measure.metric) if measure else AMOUNT, f"{amount:g}")
    if measure:  # it may only have stood in for a stuck win rate
        judge_by(measure)
