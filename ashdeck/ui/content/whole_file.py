"""Imports every table that an uploaded file holds, in one step."""

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.ui import session, text
from ashdeck.ui.content import changes
from ashdeck.ui.content.faults import choose_heirs, show_problems
from ashdeck.ui.content.mending import forget_mends
from ashdeck.ui.guarded import action_button
from ashdeck.ui.table_upload import KeptFile, forget
from ashdeck.workspace.content.edited import Edited
from ashdeck.workspace.content.importing import import_tables
from ashdeck.workspace.content.sheet_names import matching_sheets

FILE = "content:file"


def sheets_in(game: Game, kept: KeptFile) -> dict[str, str]:
    def find() -> dict[str, str]:
        try:
            return matching_sheets(game, kept.content)
        except InputError:  # the box says why, or reads it with the viewer's options
            return {}

    return session.kept("content:sheets", (game, kept), find)


def offer_whole_file(game: Game, kept: KeptFile) -> None:
    if len(tables := sheets_in(game, kept)) < 2:
        return None
    with st.container(border=True, gap="xsmall"):
        try:
            edited = session.kept(
                "content:whole", (game, kept), lambda: import_tables(game, kept.content)
            )
        except InputError as error:
            return text.error(error)
        head, heirs = st.container(horizontal=True, vertical_alignment="center"), None
        if edited.orphans:
            heirs = choose_heirs(edited.orphans, key="content:whole")
            edited = import_tables(game, kept.content, redirect=heirs)
        with head:
            action_button(
                text.escape(f"Import all of {', '.join(tables)} as they are"),
                lambda: finish(
                    import_tables(session.game(), kept.content, redirect=heirs), kept.name
                ),
                key="import-all",
                type="primary",
                disabled=edited.after is None,
            )
            st.markdown(text.escape(edited.summary))
        show_problems(edited, key="content:whole")
        for warning in edited.warnings:
            text.warning(warning)
        if edited.notes:
            text.notes(edited.notes, st.expander("How it is read"))
    text.caption("Or import one table of it:")
    return None


def finish(edited: Edited, name: str) -> None:
    changes.commit_import(edited, file=name or "a file")
    forget(FILE)
    forget_mends()
    session.put(changes.VIEW, "edit")
