"""What surrounds every page: navigation, the link, notices and errors."""

import contextlib
import functools
import gc
import importlib
import threading
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from ashdeck.core.errors import AshdeckError
from ashdeck.core.locations import BUNDLE, search_bundle_last

_HOME = "tune"
_FIRST_PAGE_SECONDS = 3
_ICON, _LOGO = (Path(__file__).with_name(name).read_text() for name in ("icon.svg", "logo.svg"))
_SCRIPT = "".join(Path(__file__).with_name(js).read_text() for js in ("browser.js", "downloads.js"))
_STYLE = Path(__file__).with_name("shell.css").read_text()
_IMPORTING = threading.Lock()


@contextlib.asynccontextmanager
async def lifespan(app: Any) -> AsyncIterator[None]:
    search_bundle_last()
    threading.Thread(target=_warm_up, daemon=True).start()
    yield


def show(pages: Mapping[str, Sequence[tuple[str, str, str, str]]]) -> None:
    """Run the current page. `pages` lists (script, title, icon, purpose) under each menu."""
    # Each call redraws the whole page, so the page is configured only on arrival. The icon comes
    # first: left to the navigation, it would be a Material one, fetched from the internet.
    arriving = st.session_state.get("configured", "") != st.context.url
    if arriving:
        st.set_page_config(page_icon=_ICON, layout="wide", initial_sidebar_state=310)
    menus = {menu: [_page(*entry[:3]) for entry in entries] for menu, entries in pages.items()}
    page = st.navigation(menus, position="top")
    st.logo(_LOGO, icon_image=_ICON)
    if arriving:
        st.set_page_config(page_title=f"{page.title} · ashdeck")
        st.session_state.configured = st.context.url
    with st.container(key="unseen"):
        style = _STYLE + "".join(_hint(entry) for entries in pages.values() for entry in entries)
        st.html(f"<style>{style}</style><script>{_SCRIPT}</script>", unsafe_allow_javascript=True)
    starting = st.empty()
    if not _import_once.cache_info().currsize:
        with starting.container():
            st.caption("Starting ashdeck…")
            _preload_widgets()
        _import_and_freeze()
        starting.empty()
    run_page(page.run)


def run_page(script: Callable[[], object]) -> None:
    from ashdeck.machine import uncompiled
    from ashdeck.ui import session
    from ashdeck.ui.campaign.visits import show_visit
    from ashdeck.ui.faults import open_asked_step, show_error
    from ashdeck.ui.my_games.chooser import standing_notices
    from ashdeck.ui.sidebar import send_to_rules
    from ashdeck.ui.to_replay.offers import open_asked_game

    session.begin_run()
    notices = st.container()
    standing_notices(notices)
    session.show_notices(notices)
    with notices:
        open_asked_step()
        open_asked_game()
        show_visit()
    try:
        with uncompiled.allowing(False):  # a page that allows it does so for this run alone
            script()
    except session.CannotRunYet as error:
        send_to_rules(error)
    except AshdeckError as error:
        show_error(error, key="page")
    st.session_state.has_finished_a_run = True
    session.end_run(is_last=True)


def _page(script: str, title: str, icon: str) -> Any:
    path = BUNDLE / "pages" / f"{script}.py"
    return st.Page(path, title=title, icon=f":material/{icon}:", default=script == _HOME)


def _hint(entry: tuple[str, str, str, str]) -> str:
    """Streamlit's menus hold only titles, so a style writes each page's purpose beside its own."""
    script, *_, purpose = entry
    end = "/" if script == _HOME else f"/{script}"
    return f'[data-testid=stTopNavDropdownLink][href$="{end}"]::after {{content: "{purpose}"}}'


def _preload_widgets() -> None:
    """Draw one of each unseen, so that the browser loads their code while the server imports."""
    st.html("<style>.st-key-preload {visibility: hidden}</style>")
    with st.container(key="preload"):
        line = {"mark": "line", "encoding": {"x": {"field": "x", "type": "quantitative"}}}
        st.vega_lite_chart(line)
        st.metric("preload", "")
        st.selectbox("preload", [])
        for widget in st.slider, st.number_input, st.toggle, st.button:
            widget("preload")


def _warm_up() -> None:
    _import_and_freeze()  # in the moments before the browser arrives
    from ashdeck.engine.compiling import wait_for_all
    from ashdeck.genres.warming import warm_in_background

    time.sleep(_FIRST_PAGE_SECONDS)
    importlib.import_module("scipy.special")  # which most pages need, though not the first
    gc.freeze()
    wait_for_all()  # the game that a page is waiting for goes first
    if warm_in_background():
        from ashdeck.studies.insight.genre_map import genre_distance

        genre_distance()  # loads every genre into this process, and readies the Genres page
        warm_in_background(search=True)


def _import_and_freeze() -> None:
    with _IMPORTING:  # two threads importing pandas at once can deadlock
        _import_once()


@functools.cache
def _import_once() -> None:
    # Libraries make many objects and no garbage. Walking them slows their import, and would
    # cost 130 ms in the collection that Streamlit runs after every script.
    gc.disable()
    try:
        import ashdeck.ui.cards
        import ashdeck.ui.sidebar
        import ashdeck.ui.tune  # noqa: F401

        gc.freeze()
    finally:
        gc.enable()
