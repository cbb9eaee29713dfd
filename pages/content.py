"""Content: edit a game's tables, or import your own."""

from typing import Any

import streamlit as st

from ashdeck.core.findings import Figure
from ashdeck.core.game import Game
from ashdeck.core.headings import headed
from ashdeck.core.wording import number
from ashdeck.exports.content_tables import table_csv, tables_xlsx
from ashdeck.genres.typed_layouts import is_layout
from ashdeck.studies.tuning import headlines
from ashdeck.studies.tuning.simulation import failure_notice, simulate
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.content import changes
from ashdeck.ui.content.board_painter import board_painter
from ashdeck.ui.content.editor import table_editor
from ashdeck.ui.content.importer import table_importer
from ashdeck.ui.content.layout_importer import layout_importer
from ashdeck.ui.content.map_painter import map_painter
from ashdeck.ui.guarded import action_button
from ashdeck.ui.my_games.versions import version_list
from ashdeck.ui.running import running
from ashdeck.ui.sidebar import game_sidebar
from ashdeck.ui.slot import Slot
from ashdeck.workspace.content.map_strokes import has_map
from ashdeck.workspace.content.open_columns import sheet_book
from ashdeck.workspace.content.rows import table_changes

VIEWS = {"edit": "Edit", "import": "Import", "changes": "Changes", "saved": "Versions"}


def go_to_tune(label: str, **button: Any) -> None:
    if st.button(label, icon=":material/tune:", key="tune", **button):
        st.switch_page("pages/tune.py")


def without_tables(game: Game) -> None:
    text.answer(f"{game.info.title} has no tables: its sliders are all of its content.")
    text.caption("Choose another game in the sidebar, tune this one, or write rules of your own.")
    with st.container(horizontal=True):
        go_to_tune("Tune this game", type="primary")
        if st.button("Write a rule sheet", icon=":material/rule:"):
            st.switch_page("pages/rules.py")


def export_menu(game: Game, table: str) -> None:
    stem = cards.file_stem(game.spec.id)
    with st.popover("Export", icon=":material/download:"):
        name = f"{stem}-{cards.file_stem(table)}.csv"
        cards.download("This table (CSV)", lambda: table_csv(game, table), name, type="tertiary")
        name = f"{stem}.xlsx"
        cards.download("All tables (xlsx)", lambda: tables_xlsx(game), name, type="tertiary")


def choosers(game: Game) -> tuple[str, str]:
    """The table and the view."""
    hidden: dict[str, Any] = {"label_visibility": "collapsed"}
    labels = {schema.name: schema.label for schema in game.info.tables}
    is_map = has_map(game) and session.setting(changes.VIEW) == "map"
    table = fields.choice("Table", changes.TABLE, labels, width=190, disabled=is_map, **hidden)
    views = {"edit": "Edit", "map": "Map", **VIEWS} if has_map(game) else VIEWS
    return table, fields.choice("View", changes.VIEW, views, inline=True, **hidden)


def is_painted(game: Game, table: str, view: str) -> bool:
    return view == "map" or (view == "edit" and is_layout(game, table))


def with_painter(game: Game) -> None:
    """Nothing above the picture may change its height, or it would move between two strokes."""
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        text.answer(
            "Draw the paths, and place the slots."
            if has_map(game)
            else "Paint the board, and set its goals."
        )
        go_to_tune("Go to Tune")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        table = choosers(game)[0]
        export_menu(game, "paths" if has_map(game) and table != "spots" else table)
    slot = Slot(map_painter(game) if has_map(game) else board_painter(game))
    with running() as runner:
        sample = simulate(game, runner=runner)
    cards.figure(sample.figure, slot)
    if notice := failure_notice(sample.counts):
        text.warning(notice)


def with_tables(game: Game) -> None:
    drafts, differences = session.desk().work.drafts, table_changes(game)
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        if drafts:
            text.answer(f"Your edit of {', '.join(drafts)} is not applied yet. Settle it below.")
        elif differences:
            text.answer(f"The tables differ from the preset: {differences}.")
        else:
            owner = "sheet" if sheet_book(game) else "preset"
            text.answer(f"The tables are the {owner}'s. Type in a cell, or import your own.")
        go_to_tune("Go to Tune", type="primary" if differences and not drafts else "secondary")
    tiles = st.container()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        table, view = choosers(game)
        export_menu(game, table)
    schema = game.schema(table)
    slots = [] if view == "import" else [Slot(column) for column in tiles.columns(3)]

    if view == "edit":
        table_editor(game, schema, drafts.get(table))
        notes = *changes.latest_notes(), *session.desk().work.import_notes
        text.notes(notes, st.container(gap="xxsmall"))
    elif view == "import" and is_layout(game, table):
        layout_importer(game)
    elif view == "import":
        table_importer(game, schema)
    elif view == "saved":
        version_list(session.desk())
    elif differences:
        cards.table(headed(differences.to_frame()), key="changes", name="Changes from the preset")
        action_button(
            "Reset the tables to the preset",
            changes.reset_tables,
            icon=":material/restart_alt:",
            key="reset-tables",
        )
    else:
        text.caption("Nothing differs from the preset. Edit a cell, or import a file.")

    if slots:
        baseline = session.own_baseline()
        with running() as runner:
            sample = simulate(game, runner=runner)
            moved, _ = headlines.played_change(game, baseline, runner=runner)
        if moved.value == headlines.UNMOVED:
            moved = Figure(moved.label, moved.value, "Edit a cell to compare")
        limits = f"{schema.min_rows} to {schema.max_rows:,} are allowed"
        rows = Figure(f"Rows of {table}", number(len(game.spec.rows(table))), limits)
        figures = sample.figure, moved, rows
        for slot, figure in zip(slots, figures, strict=True):
            cards.figure(figure, slot)
        if notice := failure_notice(sample.counts):
            text.warning(notice)


def show() -> None:
    if not (game := session.game()).info.tables:
        return without_tables(game_sidebar())
    with fields.unseen():
        is_painting = is_painted(game, *choosers(game))
    if not is_painting:
        return with_tables(game_sidebar())
    page, below = st.container(), st.container()
    game = game_sidebar(area=below, warns=False)
    with page:
        return with_painter(game)


show()
