"""Counts that the designer types in."""

from functools import partial
from typing import Any

import streamlit as st

from ashdeck.studies.decisions.ab import AB
from ashdeck.studies.decisions.counts import EXAMPLES, compare_counts, compare_paired_counts
from ashdeck.ui import fields, session
from ashdeck.ui.compare.claim import claim_fields, reset_claim
from ashdeck.ui.compare.verdicts import show_decision
from ashdeck.workspace.commands import of_study

_MAX_COUNT = 10**12
_PAIRED = "compare.paired"
_PAIRS = {
    "both": ("Won in both", 40),
    "a_only": ("Won in A alone", 5),
    "b_only": ("Won in B alone", 20),
    "neither": ("Won in neither", 35),
}


def show(controls: Any) -> None:
    claim = claim_fields(controls)
    with st.sidebar:
        st.subheader("Your counts", anchor=False)
        inputs = st.container()
        help_text = "For when every seed, or every player, met both A and B."
        is_paired = fields.toggle("Same seeds or players in both", _PAIRED, help=help_text)
        metric = fields.line("What is measured", "compare.metric", default="win rate", max_chars=60)
        st.caption("Or try an example that gives:")
        with st.container(horizontal=True, gap="xsmall"):
            for verdict in EXAMPLES:
                st.button(verdict.title(), key=f"example-{verdict}", on_click=_use, args=(verdict,))
    line = partial(of_study, AB, **claim)
    claim["metric"] = metric.strip() or "rate"
    with inputs:
        pairs: dict[str, Any] = {key: _count(*_PAIRS[key], key) for key in _PAIRS if is_paired}
        arms = [_arm(*arm) for arm in zip("ab", EXAMPLES["pass"], strict=True) if not is_paired]
    if is_paired:
        decision = compare_paired_counts(**pairs, **claim)
        typed = [f"{_PAIRS[key][0]}: {count:,}" for key, count in pairs.items()]
        line = partial(line, paired=",".join(map(str, pairs.values())))
    else:
        decision = compare_counts(*arms, **claim)
        typed = [f"{wins:,} of {games:,}" for wins, games in arms]
        line = partial(line, counts=tuple(f"{wins}/{games}" for wins, games in arms))
    show_decision(decision, footer=" · ".join(["Typed counts", *typed]), command=line)


def _count(label: str, default: int, key: str, low: int = 0, **widget: Any) -> int:
    return fields.whole(
        label, f"compare.{key}", default=default, low=low, high=_MAX_COUNT, **widget
    )


def _arm(letter: str, default: tuple[int, int]) -> tuple[int, int]:
    # At this width Streamlit drops the step buttons, which would hide a long number.
    with st.container(horizontal=True):
        wins = _count(f"Wins in {letter.upper()}", default[0], f"wins_{letter}", width=110)
        games = _count(f"Games in {letter.upper()}", default[1], f"games_{letter}", 1, width=110)
    return wins, games


def _use(verdict: str) -> None:
    reset_claim()
    session.put(_PAIRED, None)
    for letter, (wins, games) in zip("ab", EXAMPLES[verdict], strict=True):
        session.put(f"compare.wins_{letter}", wins)
        session.put(f"compare.games_{letter}", games)
