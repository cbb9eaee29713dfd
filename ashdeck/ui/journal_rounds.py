"""The journal's rounds: their table, their notes, and restoring or comparing them."""

from functools import partial

import streamlit as st
from pandas import DataFrame

from ashdeck.core.errors import AshdeckError
from ashdeck.core.game import Game
from ashdeck.exports.images import footer
from ashdeck.studies.decisions.compare import COMPARE
from ashdeck.studies.tuning.sizes import default_curve_games
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.compare.claim import OPENING_DELTA, reset_claim
from ashdeck.ui.guarded import action_button
from ashdeck.ui.journal import ROUND_A, ROUND_B
from ashdeck.ui.running import running
from ashdeck.ui.text import escape
from ashdeck.workspace.answer_commands import of_answer
from ashdeck.workspace.comparisons import variant_text
from ashdeck.workspace.journal import Journal, JournalEntry, rewrite_note
from ashdeck.workspace.rounds import MAX_NOTE

_OLD_NOTE = "journal:old-note"
_ROWS_IN_SIGHT = 10


def round_notice(game: Game) -> str:
    games, on_tune = game.default_games, default_curve_games(game)
    told = f"A round is the sidebar's tuning, played for {games:,} games."
    if games == on_tune:
        return told
    return f"{told} Tune starts with {on_tune:,}, so its result differs a little."


def rounds_table(rounds: DataFrame) -> None:
    """A static table, since a grid would cut long notes short."""
    with st.container(height=420 if len(rounds) > _ROWS_IN_SIGHT else "content", border=False):
        st.table(rounds.map(escape), hide_index=True, border="horizontal")
    cards.table_download(rounds, key="journal", name="journal")


def note_editor(journal: Journal) -> None:
    entries = {entry.number: entry for entry in reversed(journal.entries)}
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.popover("Edit a note", icon=":material/edit:", type="tertiary", key="edit-note"):
            number = st.selectbox("Round", entries, format_func=lambda n: f"Round {n}")
            entry = entries[number]
            box = f"new-note:{entry.path.stem}:{entry.round.note}"
            with st.form(f"note-of-{number}", border=False):
                st.text_area("Its note", entry.round.note, key=box, max_chars=MAX_NOTE, width=360)
                edit = lambda: _rewrite(entry, st.session_state[box])  # noqa: E731
                st.form_submit_button("Save the note", on_click=session.guarded, args=(edit,))
        old: JournalEntry | None = st.session_state.get(_OLD_NOTE)
        if old and old.path in (entry.path for entry in journal.entries):
            action_button(
                f"Put back the earlier note of round {old.number}",
                _put_back_note,
                old,
                icon=":material/undo:",
                type="tertiary",
                key="put-back-note",
            )


def _rewrite(entry: JournalEntry, note: str) -> None:
    if note.strip() != entry.round.note:
        rewrite_note(entry, note)
        st.session_state[_OLD_NOTE] = entry


def _put_back_note(old: JournalEntry) -> None:
    rewrite_note(old, old.round.note)
    st.session_state.pop(_OLD_NOTE, None)


def restore_or_compare(journal: Journal, game: Game) -> None:
    entries = {str(entry.number): entry for entry in journal.entries}
    titles, numbers = {name: str(entry) for name, entry in entries.items()}, list(entries)
    sides = (
        [("Round A", ROUND_A, numbers[-2]), ("Round B", ROUND_B, numbers[-1])]
        if numbers[1:]
        else []
    )
    with st.card("Restore or compare", key="rounds"):
        chosen = []
        for column, (label, key, default) in zip(
            st.columns(2), sides or [("Round", ROUND_B, numbers[0])], strict=False
        ):
            with column.container(horizontal=True, vertical_alignment="bottom", wrap=False):
                chosen.append(entries[fields.choice(label, key, titles, default=default)])
                action_button(
                    "Restore", _restore, chosen[-1], icon=":material/restore:", key=f"restore-{key}"
                )
        if not sides:
            text.caption("Save a second round to compare the two.")
            return
        try:
            _compare(chosen[0], chosen[1], game)
        except AshdeckError as error:
            text.error(f"These rounds cannot be played again. {error}")


def _restore(entry: JournalEntry) -> None:
    session.set_game(entry.round.restore(like=session.game()), f"Round {entry.number}")
    st.toast(f"Round {entry.number} is restored.", icon=":material/restore:")


def _compare(first: JournalEntry, second: JournalEntry, game: Game) -> None:
    if first is second:
        text.caption("Choose two different rounds to compare them.")
        return
    a, b = first.round.open(like=game), second.round.open(like=game)
    games = min(first.round.games, second.round.games)
    claim = {"delta": OPENING_DELTA} if second.round.measure.is_share else {}
    with running("Comparing") as runner:
        answer = COMPARE.ask(a, b, games=games, runner=runner, **claim)
    findings = answer.result.findings()
    changes = ", ".join(second.round.changes_since(first.round)) or "nothing"

    def open_compare() -> None:
        if st.button("Open in Compare", icon=":material/compare_arrows:", key="open-compare"):
            session.put("compare.a", variant_text(first.round.restore(like=game)))
            session.put("compare.b", variant_text(second.round.restore(like=game)))
            session.put("compare.source", "variants")
            session.put("compare.games", games)
            reset_claim(100 * OPENING_DELTA)
            st.switch_page("pages/compare.py")

    cards.verdict(
        findings,
        key="rounds",
        title=f"Round {first.number} (A) against round {second.number} (B)",
        footer=f"B: {footer(b, games, each='each')}",
        command=partial(of_answer, answer),
        action=open_compare,
    )
    cards.figures(findings.figures)
    text.caption(f"From A to B: {changes}")
    text.notes(findings.notes)
    for entry, played in (first, a), (second, b):
        if entry.round.version != played.info.version:
            text.warning(
                f"The game's code has changed since round {entry.number} was saved. This "
                "comparison plays its values on today's code; the table keeps the rate of then."
            )
