"""Naming, copying, exporting and removing the open game, and the list of all games."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from ashdeck.core.errors import AshdeckError
from ashdeck.core.wording import counted
from ashdeck.ui import cards, fields, session, text
from ashdeck.ui.guarded import action_button, action_menu, upload_box
from ashdeck.ui.text import escape
from ashdeck.workspace import catalog
from ashdeck.workspace.exported_file import MAX_FILE_BYTES
from ashdeck.workspace.my_games import transfer
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.history import History, Version, all_games
from ashdeck.workspace.my_games.work import MAX_NAME, Work

_A_PAGE = 10
_NAME, _NEW, _FILE = "game-name", "new-game", "game-file"


def game_actions(desk: Desk) -> None:
    is_kept = desk.history is not None and not desk.work.is_removed
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input(
            "Name",
            max_chars=MAX_NAME,
            placeholder=desk.work.usual_name,
            on_change=session.guarded,
            args=(lambda: desk.rename(st.session_state[_NAME]),),
            **fields.held(_NAME, desk.work.name),
        )
        # Keyed by the game, so that a double click cannot reach the game that opens next.
        own = desk.history and desk.history.id
        for label, icon, action in ("Copy", "content_copy", _copy), ("Remove", "delete", _remove):
            action_button(
                label,
                action,
                desk,
                icon=f":material/{icon}:",
                key=f"{label.lower()}-game-{own}",
                disabled=not is_kept,
            )
        _export(desk, disabled=not is_kept)


def ways_to_start() -> None:
    action_menu(
        "New game",
        catalog.offered_games(),
        lambda game_id: session.use_desk(Desk.start(Work(catalog.open_game(game_id)))),
        key=_NEW,
        placeholder="From a genre",
        help="To write a game of your own, go to Rules.",
    )
    upload_box("Open an exported game", _open_file, key=_FILE, max_bytes=MAX_FILE_BYTES)


def game_list(desk: Desk) -> None:
    games = list(all_games())
    kept = [(history, latest) for history, latest in games if not latest.work.removed]
    removed = [(history, latest) for history, latest in games if latest.work.removed]
    if kept:
        with st.card(f"{counted(len(kept), 'game')} in this workspace", key="games"):
            _rows(kept, "Open", session.open_my_game, desk)
    if removed:
        with st.card("Removed games", key="removed-games"):
            _rows(removed, "Put back", _put_back, desk)


def _rows(
    games: list[tuple[History, Version]], label: str, action: Callable[..., object], desk: Desk
) -> None:
    rows = st.container(gap="xxsmall", key=f"moving-rows-{label[0]}")
    for history, latest in fields.page_of(games, _A_PAGE, key=f"games:{label}"):
        with rows.container(horizontal=True, vertical_alignment="center", wrap=False):
            is_open = history == desk.history and not latest.work.removed
            mark = " :blue-badge[Open now]" if is_open else ""
            st.markdown(f"**{escape(latest.work.name)}**{mark}", width="stretch")
            about = f"{latest.work.title} · {counted(latest.number, 'version')} · {latest.time}"
            st.caption(escape(about), width="content")
            action_button(
                label,
                action,
                history,
                key=f"{cards.file_stem(label)}-{history.id}",
                type="tertiary",
                disabled=is_open,
            )
            if not latest.work.removed:
                action_button(
                    "Remove",
                    history.remove,
                    key=f"remove-{history.id}",
                    type="tertiary",
                    disabled=is_open,
                )


def _export(desk: Desk, *, disabled: bool) -> None:
    """Made while the menu is open, so that a game which is too large can say so."""
    menu = st.popover(
        "Export", icon=":material/download:", key="export", disabled=disabled, on_change="rerun"
    )
    if menu.open and not disabled:
        with menu:
            text.caption(
                "One file with the rules, tables, tuning, targets and every version, and no code. "
                "It opens on My games, and in any command."
            )
            name = cards.file_stem(desk.name) + transfer.SUFFIX
            try:
                cards.download(escape(f"Save {name}"), transfer.exported(desk), name, key="file")
            except AshdeckError as error:
                text.error(error)


def _open_file(content: bytes, name: str) -> None:
    session.use_desk(transfer.imported(content, name))


def _copy(desk: Desk) -> None:
    session.use_desk(desk.copy())


def _remove(desk: Desk) -> None:
    assert desk.history
    desk.history.remove()
    desk.look_at()


def _put_back(history: History) -> None:
    session.open_my_game(history)
    session.change(replace(session.desk().work, is_removed=False))
