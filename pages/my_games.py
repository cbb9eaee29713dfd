"""My games: every game of the designer's own, and every version of the open one."""

import streamlit as st

from ashdeck.core.errors import AshdeckError
from ashdeck.core.wording import counted
from ashdeck.ui import session, text
from ashdeck.ui.guarded import action_button
from ashdeck.ui.my_games import shelf
from ashdeck.ui.my_games.chooser import game_chooser
from ashdeck.ui.my_games.versions import measure_against, version_list
from ashdeck.workspace.my_games.migration import migrate

desk = session.desk()
with st.sidebar:
    game_chooser()
    shelf.ways_to_start()

if desk.work.is_removed:
    text.answer(f"{desk.name} is removed. Undo puts it back, with all its versions.")
elif desk.unsaved:
    text.answer(f"The latest changes to {desk.name} are only in this tab, and not saved.")
elif desk.history:
    text.answer(f"{desk.name} has {counted(len(desk.history.ids()), 'version')}, all kept.")
else:
    text.answer(f"{desk.name} becomes a game of yours once you change it or name it.")
shelf.game_actions(desk)

with st.card("Versions", key="versions"):
    with st.container(horizontal=True, vertical_alignment="center"):
        baseline = desk.work.baseline
        against = baseline.name if baseline else "the preset"
        st.caption(text.escape(f"Tune and Compare measure against {against}."), width="stretch")
        if baseline:
            action_button(
                "Measure against the preset",
                measure_against,
                None,
                key="no-baseline",
                type="tertiary",
            )
    version_list(desk)

try:
    left = migrate()
except AshdeckError as error:
    left = {}
    text.warning(error)
shelf.game_list(desk)
if left:
    with st.expander(f"{counted(len(left), 'older file')} could not be added to a game"):
        text.notes(f"{name}: {reason}" for name, reason in left.items())
