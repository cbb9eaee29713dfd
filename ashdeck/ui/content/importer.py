"""Imports a file into one of the game's tables: match the columns, preview, then apply."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.params import TableSchema
from ashdeck.core.wording import counted, listed
from ashdeck.genres.typed_tables import table_meant
from ashdeck.tables.table import Table
from ashdeck.ui import fields, session, text
from ashdeck.ui.content import changes
from ashdeck.ui.content.faults import choose_heirs, show_problems
from ashdeck.ui.content.matching import match_columns
from ashdeck.ui.content.mending import mend_cells, mends_of
from ashdeck.ui.content.whole_file import FILE, finish, offer_whole_file, sheets_in
from ashdeck.ui.guarded import action_button
from ashdeck.ui.table_upload import kept_file, table_upload
from ashdeck.workspace.content.edited import Edited
from ashdeck.workspace.content.importing import Imported, import_table
from ashdeck.workspace.content.mapping import guess_table

_MODES = {"replace": "Replace the table", "merge": "Merge by name"}


def table_importer(game: Game, schema: TableSchema) -> None:
    _prefer_own_sheet(game, schema.name)
    file = table_upload(f"A file of {text.escape(schema.label.lower())}", key=FILE)
    if file is None:
        text.caption(
            "Your columns can have any names: you match them next, and see the result before "
            "anything changes. For a file to fill in, use Export."
        )
        return
    if _turn_to_own_table(game, schema.name, file):
        st.rerun()
    if kept := kept_file(FILE):
        offer_whole_file(game, kept)
    if (likely := guess_table(game, file, among_equals=schema.name)) != schema.name:
        st.button(
            text.escape(f"This looks like a file of {likely}: import it there"),
            icon=":material/lightbulb:",
            key="other-table",
            on_click=session.put,
            args=(changes.TABLE, likely),
        )
    outcome, mending, matching = st.container(gap="xsmall"), st.container(), st.container()
    with st.card("Preview"):
        with st.container(horizontal=True, vertical_alignment="center"):
            mode = fields.choice(
                "How", "content.mode", _MODES, inline=True, label_visibility="collapsed"
            )
            rounded = fields.toggle("Round decimals to fit", "content.round")
        options: dict[str, Any] = {"merge": mode == "merge", "rounded": rounded}
        with matching:
            columns = match_columns(game, schema, file, merge=mode == "merge")
        mends = mends_of(file)

        def run(**more: Any) -> Imported:
            """A click runs it anew, since a box that was just left may have changed since."""
            more |= {"columns": columns(), "mend": mends.texts, "skip": mends.skipped}
            return import_table(game, schema.name, file, **options, **more)

        imported = run()
        if imported.orphans:
            options["redirect"] = choose_heirs(imported.orphans, key="content:import")
            imported = run()
        with outcome:
            _outcome(imported, file, run)
        with mending:
            mend_cells(imported, mends, lambda: run(skip_faulty=True))
        text.notes(imported.notes, st.container(gap="xxsmall"))
        st.dataframe(imported.preview(), hide_index=True, row_height=30, alt="The imported rows")
    with st.expander("The file as it was read", icon=":material/table_view:"):
        st.dataframe(file.to_frame().head(schema.max_rows), hide_index=True, alt="The file")


def _prefer_own_sheet(game: Game, table: str) -> None:
    """Turn to the sheet that holds the table, once for each table."""
    kept = kept_file(FILE)
    if not kept or st.session_state.get("content:turned") == (kept, table):
        return
    st.session_state["content:turned"] = kept, table
    own = sheets_in(game, kept).get(table)
    if own and not (kept.table and own == kept.table.sheet):
        kept.options["sheet"], kept.table, kept.problem = own, None, None


def _turn_to_own_table(game: Game, table: str, file: Table) -> bool:
    """Once for each file, from the waves or slots that a designer means to groups or spots."""
    kept, meant = kept_file(FILE), table_meant(game, table, file.columns)
    if meant in (table, None) or st.session_state.get("content:sent on") is kept:
        return False
    st.session_state["content:sent on"] = kept
    session.put(changes.TABLE, meant)
    return True


def _outcome(imported: Imported, file: Table, run: Callable[[], Edited]) -> None:
    """The button, what it would do, and whatever could make the viewer think again."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        action_button(
            f"Import {counted(len(file) - len(imported.skipped), 'row')}",
            lambda: finish(run(), file.name or ""),
            type="primary",
            key="import",
            disabled=imported.after is None,
        )
        advice = " Check the matches below first." if imported.after else ""
        st.markdown(text.escape(imported.summary + advice))
    if imported.faulty_cells:
        places = [f"{f.column} ({f.cell or f'row {f.row}'})" for f in imported.faulty_cells]
        text.error(
            f"Mend or skip these cells below: {listed(list(dict.fromkeys(places)), most=5)}."
        )
    else:
        show_problems(imported, key="content:import")
    for warning in imported.warnings:
        text.warning(warning)
