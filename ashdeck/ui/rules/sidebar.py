"""Where a sheet comes from and goes to, and a reminder of the syntax."""

from functools import partial

import streamlit as st

from ashdeck.exports.rule_workbook import rule_workbook
from ashdeck.sheets.conversion import Conversion
from ashdeck.sheets.examples import example, titles_by_kind
from ashdeck.sheets.language.operators import Form, forms_by_group
from ashdeck.sheets.limits import MAX_WORKBOOK_BYTES
from ashdeck.sheets.workbook.sheet import RuleSheet
from ashdeck.ui import cards, session, text
from ashdeck.ui.guarded import action_button, action_menu, upload_box
from ashdeck.ui.my_games.chooser import game_chooser
from ashdeck.ui.rules import draft
from ashdeck.workspace.rule_drafts import empty_sheet

_EMPTY = "empty"
_FIRST_GAME = """\
A dice race has `square` under state, starting at 0, and three `turn` rules: \
`square += roll(6)`; if `square >= 20`, `win`; if `turn = 6`, `lose`."""


def sheet_sidebar() -> None:
    titles = {_EMPTY: "An empty sheet"} | titles_by_kind()
    with st.sidebar:
        game_chooser()
        action_menu(
            "Start another game from",
            titles,
            lambda name: draft.start(empty_sheet() if name == _EMPTY else example(name).sheet()),
            placeholder="An example, or an empty sheet",
            key="rules:start",
        )
        with st.expander("Upload a workbook or spec", icon=":material/upload:"):
            upload_box(
                "A rule sheet",
                draft.take_upload,
                key="rules:upload",
                max_bytes=MAX_WORKBOOK_BYTES,
                type=["xlsx", "json"],
                label_visibility="collapsed",
            )
        _syntax_reminder()


def _syntax_reminder() -> None:
    st.markdown("**Syntax**")
    with st.container(gap="xxsmall"):
        with st.expander("A first game", expanded=True):
            st.markdown(_FIRST_GAME)
        for group, forms in forms_by_group().items():
            with st.expander(group):
                st.markdown("\n\n".join(map(_reminder, forms)))


def _reminder(form: Form) -> str:
    usage = f"**{text.escape(form.usage)}**  \n"
    example = "" if form.example == form.usage else f"  \n`{form.example}`"
    return f"{usage}{form.meaning}.{example}"


def without_a_sheet() -> None:
    """In place of the editor, for a game of the designer's that is a genre or a plug-in."""
    desk = session.desk()
    text.answer(f"The rules of {desk.name} are code, so they are not edited here.")
    text.caption("Tune its numbers and edit its tables, or write another game as a rule sheet.")
    with st.container(horizontal=True):
        if st.button("Go to Tune", icon=":material/tune:", key="tune", type="primary"):
            st.switch_page("pages/tune.py")
        action_button(
            "Write a game, from an example",
            lambda: draft.start(example(draft.FIRST_EXAMPLE).sheet()),
            icon=":material/rule:",
            key="from-example",
        )


def export_menu(sheet: RuleSheet, conversion: Conversion | None) -> None:
    stem = cards.file_stem(conversion.game.spec.id if conversion else sheet.name)
    with st.popover("Export", icon=":material/download:"), st.container(gap=None):
        workbook = partial(rule_workbook, sheet)
        cards.download("This sheet (xlsx)", workbook, f"{stem}.xlsx", type="tertiary")
        if conversion:
            cards.download("Its spec (JSON)", conversion.to_json, f"{stem}.json", type="tertiary")
        empty = partial(rule_workbook, empty_sheet())
        cards.download("An empty workbook (xlsx)", empty, "my-game.xlsx", type="tertiary")
