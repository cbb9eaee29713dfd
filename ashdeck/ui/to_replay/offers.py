"""How any page leads to Replay: a click on a bar or a row, a menu, or a button.

A click only notes what was asked for. The next run finds the game before the page plays anything.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from ashdeck.charts.chart import Chart
from ashdeck.core.errors import AshdeckError
from ashdeck.core.findings import ReplayLink
from ashdeck.core.game import Game
from ashdeck.core.such_games import SuchGame
from ashdeck.replays.finding import find_game
from ashdeck.ui import session, text
from ashdeck.ui.guarded import action_menu
from ashdeck.ui.running import running
from ashdeck.ui.to_replay import tunings
from ashdeck.ui.to_replay.position import show_game

PageGame = Callable[[], Game] | None
"""Gives the game behind a page, if that is not the sidebar's. It is called only on a click."""
_ASKED, _CLICKED, _ROW = "replay:asked", "clicked", "order"
_MENU, _WIDEST_MENU = "Watch a game in Replay", 460


def ask_for(wish: SuchGame | ReplayLink, game: PageGame = None) -> None:
    """A callback."""
    st.session_state[_ASKED] = wish, game


def open_asked_game() -> None:
    wish, game = st.session_state.pop(_ASKED, (None, None))
    if isinstance(wish, ReplayLink):
        show_game(wish.seed, wish.actions, wish.step)
        tunings.choose(session.game(), None)
        tunings.give_reason(wish.label, wish.seed, session.game(), None)
        for setting, value in wish.settings.items():
            session.put(setting, value)
    elif wish is None or not _find(wish, game):
        return
    st.switch_page("pages/replay.py")


def _find(such: SuchGame, game: PageGame) -> bool:
    try:
        with st.spinner("Finding that game"), running("Finding that game", is_asked=True) as runner:
            found = find_game(such, (game or session.game)(), runner=runner)
        tunings.choose(found.game, found.against)
    except AshdeckError as error:
        text.warning(error)
        return False
    show_game(found.seed, step=found.step)
    tunings.give_reason(found.reason, found.seed, found.game, found.against)
    return True


def offer_links(links: Sequence[SuchGame | ReplayLink], *, key: str) -> None:
    if not links:
        return
    with st.card("Watch it in Replay"):
        for index, link in enumerate(links):
            st.button(
                text.escape(link.label),
                key=f"{key}-replay-{index}",
                icon=":material/play_circle:",
                type="tertiary",
                on_click=ask_for,
                args=(link,),
            )


def offer_menu(games: Sequence[SuchGame], how: str, *, key: str, game: PageGame = None) -> None:
    """`how` names the other way to the same games, such as "click a bar"."""
    titles: dict[str, str] = {}
    for index, such in enumerate(games):
        titles.setdefault(such.label, str(index))
    if not titles:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        action_menu(
            _MENU,
            {index: label for label, index in titles.items()},
            lambda index: ask_for(games[int(index)], game),
            key=f"watch-{key}",
            placeholder="Watch a game",
            label_visibility="collapsed",
            width=min(_WIDEST_MENU, 90 + 7 * max(12, *map(len, titles))),
        )
        if how and any(such.row is not None for such in games):
            st.caption(f"or {how}", width="content")


def clickable(chart: Chart, *, key: str, game: PageGame = None) -> tuple[Chart, dict[str, Any]]:
    """The chart with its clicks, which pins and pictures do without, and its widget's options."""
    name, (first, *others) = f"click-{key}", chart.spec["layer"]
    click = {"type": "point", "fields": [_ROW], "toggle": False, "clear": False}
    spec = chart.spec | {
        "layer": [first | {"name": "bars"}, *others],
        "params": [{"name": _CLICKED, "select": click, "views": ["bars"]}],
    }
    data = chart.data if _ROW in chart.data else chart.data.assign(order=range(len(chart.data)))

    def on_select() -> None:
        points = st.session_state[name]["selection"].get(_CLICKED) or ()
        _ask_for_row(chart.games, [point.get(_ROW) for point in points], game)

    return replace(chart, spec=spec, data=data), {"key": name, "on_select": on_select}


def selectable(games: Sequence[SuchGame], *, key: str, game: PageGame = None) -> dict[str, Any]:
    """The options of a grid whose rows lead to games."""
    name = f"rows-{key}"

    def on_select() -> None:
        _ask_for_row(games, st.session_state[name]["selection"]["rows"], game)

    return {"key": name, "on_select": on_select, "selection_mode": "single-row"} if games else {}


def _ask_for_row(games: Sequence[SuchGame], rows: Sequence[Any], game: PageGame) -> None:
    if such := next((one for one in games if one.row is not None and one.row in rows), None):
        ask_for(such, game)
    elif any(row is not None for row in rows):
        st.toast("No game of the sample is behind that one.", icon=":material/info:")
