"""Adding a round to the journal, from any page."""

from typing import Any

import streamlit as st

from ashdeck.core.captions import clipped
from ashdeck.core.errors import AshdeckError
from ashdeck.core.game import Game
from ashdeck.ui import session
from ashdeck.ui.faults import show_error
from ashdeck.ui.running import running
from ashdeck.ui.text import escape
from ashdeck.workspace.journal import read_journal, save_round
from ashdeck.workspace.rounds import MAX_NOTE

ROUND_A, ROUND_B = "journal.a", "journal.b"
_WISH, _SAVES = "journal:wish", "journal:saves"


def note_form() -> None:
    """The note stays in its box until its round is in the journal."""
    box = f"note:{st.session_state.get(_SAVES, 0)}"
    with (
        st.form("round", border=False),
        st.container(horizontal=True, vertical_alignment="bottom", wrap=False),
    ):
        hint = "What you changed, and why"
        st.text_input("Note", key=box, placeholder=hint, max_chars=MAX_NOTE)
        st.form_submit_button(
            "Add to journal",
            key="save-round",
            type="primary",
            on_click=lambda: ask_to_save(st.session_state.get(box, "")),
        )


def ask_to_save(note: str = "") -> None:
    """A callback. The wish outlasts the run, which a second click would cut short."""
    st.session_state[_WISH] = [(session.game(), note)]


def ask_to_save_change(before: Game, note: str) -> None:
    """The tab's game, after `before` unless that is the latest round, so that the change shows."""
    latest = [entry.round.fingerprint for entry in read_journal(before).entries[-1:]]
    first = [] if latest == [before.fingerprint] else [(before, "Before the patch")]
    st.session_state[_WISH] = [*first, (session.game(), clipped(note, MAX_NOTE))]


def save_if_asked(slot: Any) -> None:
    """A workspace that cannot be written to leaves a message, and the page goes on."""
    if not st.session_state.get(_WISH):
        return
    try:
        while wishes := st.session_state[_WISH]:
            game, note = wishes[0]
            with running("Saving", slot, is_asked=True) as runner:
                entry = save_round(game, note, runner=runner)
            wishes.pop(0)
    except AshdeckError as error:
        del st.session_state[_WISH]
        show_error(error, slot, key="journal")
        return
    del st.session_state[_WISH]
    st.session_state[_SAVES] = st.session_state.get(_SAVES, 0) + bool(note)
    session.put(ROUND_A, None)
    session.put(ROUND_B, None)
    found = entry.round.measured
    of = "of" if found.measure.is_share else f"as the {found.measure.name} of"
    told = f"In the journal as round {entry.number}: {found.text} {of} {found.games:,} games."
    st.toast(escape(told), icon=":material/history:")
