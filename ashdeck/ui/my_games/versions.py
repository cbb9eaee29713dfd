"""A game's versions, newest first: to go back to one, or to measure against it."""

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.ui import fields, session, text
from ashdeck.ui.guarded import action_button
from ashdeck.ui.text import escape
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.history import Version

_A_PAGE = 12


def version_list(desk: Desk) -> None:
    if not desk.history:
        text.caption("No versions yet. Each change that you make is kept here, for good.")
        return
    rows = st.container(gap="xxsmall", key="moving-rows")
    ids = fields.page_of(desk.history.ids()[::-1], _A_PAGE, key=f"versions:{desk.history.id}")
    with rows:
        for version_id in ids:
            try:
                _row(desk, desk.history.read(version_id))
            except InputError as error:
                text.warning(error)


def measure_against(version_id: str | None) -> None:
    session.desk().measure_against(version_id)
    session.put("compare.a", None)


def _row(desk: Desk, version: Version) -> None:
    baseline, is_shown = desk.work.baseline, version == desk.version
    is_baseline = baseline is not None and baseline.name == f"version {version.number}"
    marks = " :blue-badge[Open now]" if is_shown else ""
    marks += " :violet-badge[Baseline]" if is_baseline else ""
    with st.container(horizontal=True, vertical_alignment="center", gap="small", wrap=False):
        st.markdown(f"**{version.number}**", width=36)
        st.markdown(escape(version.summary) + marks, width="stretch")
        st.caption(escape(version.time), width="content")
        action_button(
            "Use as baseline",
            measure_against,
            version.id,
            key=f"baseline-{version.number}-{version.id}",
            type="tertiary",
            disabled=is_baseline or not version.work.sheet_runs,
        )
        action_button(
            "Restore",
            desk.restore,
            version.id,
            key=f"restore-{version.number}-{version.id}",
            type="tertiary",
            disabled=is_shown and desk.is_following,
        )
