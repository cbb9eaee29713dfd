"""The checklist, which runs on a click."""

import streamlit as st

from ashdeck.checks.check import NOT_CHECKED, Check
from ashdeck.checks.checklist import read_checklist, run_checklist
from ashdeck.core.headings import headed
from ashdeck.ui import cards, text
from ashdeck.ui.checks.verdicts import check_list
from ashdeck.ui.running import running
from ashdeck.ui.text import escape

_RESULT = "checks.checklist"


def show_checklist() -> None:
    row = st.container(horizontal=True, vertical_alignment="center")
    if row.button("Run the checklist", icon=":material/play_arrow:", type="primary", key="run"):
        bar = st.empty()
        with running(is_even=False) as runner:
            st.session_state[_RESULT] = run_checklist(
                starting=lambda done, total, claim: bar.progress(done / total, escape(claim)),
                runner=runner,
            )
        bar.empty()
    if (result := st.session_state.get(_RESULT)) is None:
        text.caption("The first run is slow: it compiles every game with bounds checking.", row)
        words = {True: "not run yet", False: NOT_CHECKED}
        waiting = (Check(i.claim, None, i.evidence, words[bool(i.check)]) for i in read_checklist())
        check_list(waiting, "Claim")
        return
    row.markdown(f"**{escape(result)}**")
    check_list(result.items, "Claim")
    cards.table_download(headed(result.to_frame()), key="list", name="Checklist")
