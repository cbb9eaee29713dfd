"""Imports a match-3 board from a file, or from cells pasted out of a spreadsheet."""

from typing import Any

import streamlit as st

from ashdeck.charts.canvases import board_scene
from ashdeck.charts.scene import scene_svg
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.genres.match3.codes import LEGEND
from ashdeck.genres.match3.layout import codes_of
from ashdeck.genres.typed_layouts import LAYOUT
from ashdeck.tables.pages import read_pages
from ashdeck.ui import fields, session, text
from ashdeck.ui.content import changes
from ashdeck.ui.content.faults import show_problems
from ashdeck.ui.content.whole_file import FILE, finish, offer_whole_file
from ashdeck.ui.guarded import action_button
from ashdeck.ui.table_upload import KeptFile, file_upload, forget
from ashdeck.workspace.content.importing import Imported, import_table
from ashdeck.workspace.content.sheet_names import table_held

_PASTED = "content:pasted"
_LONGEST_PASTE = 20_000


def layout_importer(game: Game) -> None:
    upload, paste = st.columns(2)
    with upload:
        kept = file_upload("A file with the board as a grid of codes", key=FILE)
    pasted: KeptFile | None = None if kept else st.session_state.get(_PASTED)
    paste.text_area(
        "Or paste its cells",
        placeholder="X . . X\n. J J .\n. C C .",
        max_chars=_LONGEST_PASTE,
        **fields.told("content:paste", pasted.content.decode() if pasted else "", _take_pasted),
    )
    if kept:
        offer_whole_file(game, kept)
    if source := kept or pasted:
        _preview(game, source)
    text.caption(f"Leave a cell empty for any gem, or use {LEGEND}. Codes combine, as in J2 L red.")


def _take_pasted(typed: str) -> None:
    forget(FILE)
    st.session_state[_PASTED] = (
        KeptFile("a pasted board", typed.encode()) if typed.strip() else None
    )


def _preview(game: Game, source: KeptFile) -> None:
    options: dict[str, Any] = session.kept("content:board", source, dict)

    def run(**more: Any) -> Imported:
        return import_table(session.game(), LAYOUT, source.content, **options, **more)

    def apply(**more: Any) -> None:
        finish(run(**more), source.name)
        st.session_state.pop(_PASTED, None)

    def bound(option: str) -> dict[str, Any]:
        def store(value: str | None) -> None:
            options[option] = (value or "").strip() or None

        told = fields.told(f"content:board:{option}", options.get(option), store)
        return told | {"placeholder": "Automatic"}

    if (other := table_held(game, source.content)) is not None:
        st.button(
            text.escape(f"This looks like a file of {other}: import it there"),
            icon=":material/lightbulb:",
            key="other-table",
            on_click=session.put,
            args=(changes.TABLE, other),
        )
    outcome, (picture, reading) = st.container(gap="xsmall"), st.columns([3, 2])
    try:
        if len(sheets := [*read_pages(source.content)]) > 1:
            reading.selectbox("Sheet", sheets, index=None, **bound("sheet"))
        reading.text_input("The board's cells, such as B2:J10", None, max_chars=20, **bound("area"))
        imported = run()
        shown = run(skip_faulty=True) if imported.faulty_cells else imported
    except InputError as error:
        return text.error(error, outcome)
    with outcome:
        with st.container(horizontal=True, vertical_alignment="center"):
            can_apply = imported.after is not None
            action_button(
                "Import the board", apply, type="primary", key="import", disabled=not can_apply
            )
            if imported.faulty_cells:
                action_button(
                    "Import with those cells empty", lambda: apply(skip_faulty=True), key="skip-all"
                )
            st.markdown(text.escape(imported.summary))
        show_problems(imported, key="content:import")
        for warning in imported.warnings:
            text.warning(warning)
    text.notes(imported.notes, reading)
    if shown.after:
        scene = board_scene(codes_of(shown.after.spec))
        picture.image(
            scene_svg(scene, dark=st.context.theme.type == "dark"), alt="The imported board"
        )
    return None
