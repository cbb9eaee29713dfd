"""The top of the sidebar: which game is open, and the one Undo for all that changes it."""

import contextlib
from itertools import islice
from typing import Any

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.ui import session, text
from ashdeck.ui.fields import held_choice
from ashdeck.ui.guarded import action_button
from ashdeck.ui.text import escape
from ashdeck.workspace import catalog
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.history import History, all_games

_MY, _UNSAVED = "my:", "unsaved:"
_LISTED_GAMES = 30


def game_chooser() -> None:
    desk = session.desk()
    offered, game = _offered(desk), desk.work.game
    st.selectbox(
        "Game",
        on_change=session.guarded,
        args=(_choose, offered),
        help=escape(game.info.summary) if game else None,
        **held_choice("game", _option(desk), offered),
    )
    _undo_bar(desk)


def standing_notices(area: Any) -> None:
    """What the viewer must know for as long as it holds."""
    desk = session.desk()
    if desk.unsaved and not desk.notices:
        text.warning("Your latest changes are not saved. The next change tries again.", area)
    if not desk.history or not desk.version:
        return
    if desk.work.is_removed:
        told = f"{desk.name} was removed. You can put it back on My games."
        area.info(escape(told), icon=":material/delete:")
    elif not desk.is_following:
        with area.container(horizontal=True, vertical_alignment="center", border=True):
            then = "starts a copy" if desk.would_copy else "goes on from here"
            told = (
                f"This is version {desk.version.number} of {desk.name}, and there are later ones."
            )
            st.markdown(f":material/history: {escape(told)} A change {then}.", width="stretch")
            action_button("Go to the latest", desk.look_at, key="latest")


def _option(desk: Desk) -> str:
    if desk.history:
        return _MY + desk.history.id
    return (desk.work.is_stock and session.started_from(desk)) or f"{_UNSAVED}{id(desk)}"


def _offered(desk: Desk) -> dict[str, str]:
    """The designer's games first. One that this tab made from a genre takes the genre's place."""
    mine: dict[str, str] = {}
    with contextlib.suppress(InputError):  # the built-in games need no workspace
        kept = ((history, v.work) for history, v in all_games() if not v.work.removed)
        mine = {_MY + history.id: work.name for history, work in islice(kept, _LISTED_GAMES)}
    desks = [one for one in session.open_desks() if one is desk or not one.work.is_removed]
    taken = {session.started_from(one) for one in desks if one.began_as}
    starts = {key: title for key, title in catalog.offered_games().items() if key not in taken}
    for one in desks:
        if _option(one).startswith(_UNSAVED):
            mine[_option(one)] = f"{one.name}, not saved"
    offered = dict(sorted(mine.items(), key=lambda item: item[1].casefold())) | starts
    offered.setdefault(_option(desk), desk.name)
    titles: dict[str, str] = {}
    for key, title in reversed(offered.items()):  # the browser tells options apart by title alone
        while title in titles.values():
            title += " (yours)"
        titles[key] = title
    return dict(reversed(titles.items()))


def _choose(offered: dict[str, str]) -> None:
    chosen = st.session_state.game
    unsaved = [one for one in session.open_desks() if _option(one) == chosen and not one.history]
    if chosen not in offered:
        return  # a title from before a change of name
    if chosen.startswith(_MY):
        session.open_my_game(History(chosen.removeprefix(_MY)))
    elif unsaved:
        session.use_desk(unsaved[-1])
    else:
        session.switch_game(chosen)


def _undo_bar(desk: Desk) -> None:
    version = None if desk.unsaved else desk.version
    undo: tuple[Any, Any, bool] = desk.undo, version and version.undo, desk.can_undo
    before = session.open_desks()[-2:-1]
    if version and version.number == 1 and desk.began_as and desk.is_following and before:
        undo = session.use_desk, before[0], True  # a game that was just started
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        # Each names its version, since a quick second click also brings the sliders' old values.
        for label, step, to, is_possible in (
            ("Undo", *undo),
            ("Redo", desk.redo, version and version.redo, bool(version and version.redo)),
        ):
            action_button(
                label,
                step,
                to,
                icon=f":material/{label.lower()}:",
                key=label.lower(),
                type="tertiary",
                disabled=not is_possible,
            )
        st.space("stretch")
        status = f"Saved, version {version.number}" if version else "Not saved"
        st.caption(
            "Unchanged" if desk.work.is_stock and not desk.history else status,
            width="content",
            help=escape(version.summary) if version else "Your first change saves it in My games.",
        )
