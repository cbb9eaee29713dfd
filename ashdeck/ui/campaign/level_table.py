"""The table of levels: opening one, typing in it, and saving it."""

from dataclasses import replace
from pathlib import Path

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.locations import EXAMPLES
from ashdeck.core.wording import listed
from ashdeck.studies.campaigns import editing
from ashdeck.studies.campaigns.level_file import MAX_BYTES, LevelFile
from ashdeck.studies.campaigns.levels import read_levels
from ashdeck.studies.tuning.axis import amount_paths
from ashdeck.tables.reader import SUFFIXES
from ashdeck.ui import cards, session, text
from ashdeck.ui.grid import HINT, GridColumn, editable_grid
from ashdeck.ui.guarded import action_button, action_menu, upload_box
from ashdeck.workspace import catalog
from ashdeck.workspace.level_files import check_size
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.work import Work

EXAMPLE = EXAMPLES / "campaigns" / "match3.csv"
_FORM = (
    "A row for each level: its name under level, a column for each value that it sets, and a "
    "target pass rate if you have one. A blank cell keeps the sidebar's value. In a workbook, a "
    "sheet named after one of the game's tables, with a level column, gives each level its "
    "own rows."
)


def keep(file: LevelFile | None, cause: str = "") -> None:
    """Make these the levels of the tab's game."""
    if file:
        check_size(file)
    session.change(replace(session.desk().work, levels=file), cause)


def invite(game: Game) -> None:
    """In place of the curve, for a game without levels."""
    text.answer("How hard is each of your levels, and what would bring it to your target?")
    text.caption(_FORM)
    with st.container(horizontal=True):
        action_button(
            "Open the example: 30 match-3 levels",
            lambda: _open_example(EXAMPLE),
            type="primary",
            icon=":material/stairs:",
            key="campaign-example",
        )
        action_button(
            "Open 20 levels with boards and goals",
            lambda: _open_example(EXAMPLE.with_name("match3-levels.xlsx")),
            icon=":material/grid_on:",
            key="campaign-boards",
        )
        action_button(
            text.escape(f"Type levels for {game.info.title}"),
            lambda: keep(editing.typed_file(game)),
            icon=":material/edit:",
            key="campaign-type",
        )
    _upload("Or open your table of levels")


def _open_example(path: Path) -> None:
    work = Work(catalog.open_game("match3"), levels=LevelFile.at(path))
    session.use_desk(Desk.start(work, "Started from the example campaign"))


def _upload(label: str) -> None:
    def take(content: bytes, name: str) -> None:
        file = LevelFile(name, content)
        read_levels(session.game(), file)  # a file with no level to play changes nothing
        keep(file, f"From {name}")

    upload_box(label, take, key="campaign-upload", max_bytes=MAX_BYTES, type=SUFFIXES)


def show_editor(game: Game, file: LevelFile) -> None:
    table = file.table
    columns = [
        GridColumn(name, is_on_the_right=kind in ("whole", "number"))
        for name, kind in table.kinds.items()
    ]
    editable_grid(
        session.kept("campaign:grid", file, lambda: editing.grid_of(file)),
        columns,
        key=f"campaign-levels-{session.desk().merges}",
        name="Levels",
        on_edit=lambda rows: keep(editing.with_grid(_current(file), rows)),
    )
    text.caption(f"A blank cell keeps the sidebar's value. {HINT}")
    if others := [str(other.sheet) for other in file.tables[1:]]:
        text.caption(
            f"To change a level's own content, in {listed(others, most=5)}, open the level from "
            "the chart, change it on Content, and save it to the level."
        )
    spare = {p: game.param(p).caption for p in amount_paths(game) if p not in table.columns}
    with st.container(horizontal=True, vertical_alignment="center"):
        action_menu(
            "Add a column",
            spare,
            lambda path: keep(editing.with_column(_current(file), path, game.value(path))),
            key="campaign-column",
            placeholder="Add a column",
            label_visibility="collapsed",
            width=260,
        )
        save_button("Save the levels", file, key="campaign-save", type="tertiary")
        remove_button()
    _upload("Open another table of levels")


def _current(drawn: LevelFile) -> LevelFile:
    return session.desk().work.levels or drawn


def save_button(label: str, file: LevelFile, **widget: object) -> None:
    cards.download(label, lambda: file.data, file.name, icon=":material/download:", **widget)


def remove_button() -> None:
    action_button(
        "Remove the levels", keep, None, icon=":material/delete:", type="tertiary", key="campaign-x"
    )
