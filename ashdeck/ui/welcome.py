"""What a newcomer sees above the first curve: what ashdeck is for, and three ways on."""

from typing import Any

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.params import Param
from ashdeck.genres.registry import GENRES
from ashdeck.ui import fields, session

_KEY = "welcome"
_PURPOSE = (
    "**Move a slider in the sidebar.** Bots play the game again, and show where it gets too easy "
    "or too hard."
)
_OWN_GAME = (
    ("rules", "Write its rules as a sheet, or open a workbook", "rule"),
    ("content", "Put my cards, units or boards into a genre", "table"),
    ("campaign", "Check the difficulty of my levels", "stairs"),
    ("my_games", "Open a game that I saved", "folder"),
)


def is_shown(game: Game) -> bool:
    """Above a built-in game, until it is closed. A link opens without it, unless it says so."""
    usual = session.opening(_KEY, 1, in_links=0)
    is_open = fields.current(_KEY, usual, Param(_KEY, _KEY, 0, 1).to_stored)
    return bool(is_open) and game.source in GENRES


def show(game: Game, area: Any) -> None:
    row = area.container(horizontal=True, vertical_alignment="center", gap="xsmall", key=_KEY)
    row.markdown(_PURPOSE, width="stretch")
    with row.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content"):
        # A new key closes the menu once a genre is chosen.
        with st.popover("Try a genre", key=f"genres:{game.source}"), st.container(gap="xxsmall"):
            for name, entry in GENRES.items():
                st.button(
                    entry.title,
                    key=f"genre-{name}",
                    type="tertiary",
                    disabled=name == game.source,
                    on_click=session.guarded,
                    args=(session.switch_game, name),
                )
        with st.popover("Bring my game"), st.container(gap="xxsmall"):
            for page, label, icon in _OWN_GAME:
                if st.button(label, f"bring-{page}", icon=f":material/{icon}:", type="tertiary"):
                    st.switch_page(f"pages/{page}.py")
        if st.button("Judge a playtest", key="to-playtest"):
            session.put("compare.source", "playtest")
            st.switch_page("pages/compare.py")
        st.button("Hide", "hide-welcome", type="tertiary", on_click=session.put, args=(_KEY, 0))
