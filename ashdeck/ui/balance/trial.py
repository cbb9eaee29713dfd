"""From an audit to a decision: change one number of one row, and judge it on Compare."""

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.wording import number
from ashdeck.studies.balance.removals import Audit
from ashdeck.ui import fields, session
from ashdeck.workspace.comparisons import variant_text

_HELP = "Compare then plays the game as it is now (A) against the game with this change (B)."


def offer_trial(found: Audit) -> None:
    game, table = found.game, found.table
    if not (columns := game.schema(table).numbers):
        return
    with (
        st.popover("Try a change", icon=":material/compare_arrows:", key="trial"),
        st.container(width=300),
    ):
        row = fields.choice("Of", "audit.row", [removal.name for removal in found.ranking])
        paths = {column: f"{table}.{row}.{column}" for column in columns}
        titles = {
            column: f"{columns[column].label}, now {number(game.value(path))}"
            for column, path in paths.items()
        }
        path = paths[fields.choice("Change", "audit.column", titles)]
        with st.form("trial-form", border=False):
            typed = st.text_input("To", key=f"trial:{path}", placeholder="Its new value")
            st.caption(_HELP)
            is_sent = st.form_submit_button("Compare", key="trial-compare", type="primary")
    if is_sent:
        session.guarded(_compare, game, path, typed)
        st.rerun()


def _compare(game: Game, path: str, typed: str) -> None:
    changed, before = game.with_values({path: typed}), variant_text(game)
    session.set_game(changed)
    session.put("compare.a", before)
    session.put("compare.source", "variants")
    st.switch_page("pages/compare.py")
