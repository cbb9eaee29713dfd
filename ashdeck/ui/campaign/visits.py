"""A level on Tune: it gets a desk of its own, so that the designer's tuning stays as it is."""

import contextlib
from dataclasses import dataclass, replace

import streamlit as st

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game, typed_value
from ashdeck.ui import session, text
from ashdeck.ui.guarded import action_button
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.history import History
from ashdeck.workspace.my_games.tuning import is_same_game
from ashdeck.workspace.my_games.work import MAX_NAME, BaselineTuning, Work

_VISIT, _PAGE, _LINKED = "campaign:visit", "campaign:page", "campaign.visit"


@dataclass(frozen=True)
class _Visit:
    home: Desk
    settings: dict[str, str]
    desk: Desk
    level: str
    start: Game


def open_on_tune(level: str, game: Game) -> None:
    """A callback."""
    home = session.desk()
    desk = Desk(_work_on(home, level, game))
    st.session_state[_VISIT] = _Visit(home, session.look_aside(desk), desk, level, game)
    st.session_state[_PAGE] = "pages/tune.py"


def _work_on(home: Desk, level: str, game: Game) -> Work:
    name, baseline = f"{home.name}, {level}"[-MAX_NAME:], BaselineTuning(game, f"level {level}")
    return replace(home.work, game=game, levels=None, drafts={}, baseline=baseline, name=name)


def _resume(linked: str) -> None:
    """After a reload. Where the campaign is not to be found, the link is only a tuning."""
    from ashdeck.studies.campaigns.levels import read_levels

    game_id, _, level = linked.partition(".")
    desk, history = session.desk(), History(game_id)
    held = (one for one in session.open_desks() if one.history == history)
    home = next(held, None) or Desk.open(history)
    if not (home.work.game and home.work.levels and desk.work.game) or desk.work.levels:
        return
    levels = read_levels(home.work.game, home.work.levels)
    start = dict(zip((one.name for one in levels.levels), levels.games, strict=True)).get(level)
    if start and is_same_game(start, desk.work.game):
        if not desk.history:
            desk.work = replace(_work_on(home, level, start), game=desk.work.game)
        st.session_state[_VISIT] = _Visit(home, {}, desk, level, start)


def _visit() -> _Visit | None:
    visit = st.session_state.get(_VISIT)
    return visit if visit and visit.desk is session.desk() else None


def come_home() -> None:
    """The Campaign page is about the campaign, whichever way the viewer came back."""
    if visit := _visit():
        session.look_aside(visit.home, visit.settings)
        session.restart()


def show_visit() -> None:
    """Above every page."""
    if page := st.session_state.pop(_PAGE, None):
        st.switch_page(page)
    if linked := session.setting(_LINKED):
        session.put(_LINKED, None)
        if not _visit():
            with contextlib.suppress(InputError):
                _resume(linked)
    if not (visit := _visit()):
        return
    if visit.home.history:
        session.show_in_link(_LINKED, f"{visit.home.history.id}.{visit.level}")
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        told = f"This is level “{visit.level}” of {visit.home.name}, which is as you left it."
        st.markdown(text.escape(told), width="stretch")
        if session.game().changes(since=visit.start):
            action_button("Save to the level", _save, type="primary", key="visit-save")
        action_button("Back to the campaign", _leave, key="visit-back")


def _leave() -> None:
    st.session_state[_PAGE] = "pages/campaign.py"


def _save() -> None:
    from ashdeck.studies.campaigns.editing import with_values
    from ashdeck.studies.campaigns.levels import read_levels

    if not (visit := _visit()):  # a second click
        return
    tuned, work = session.game(), visit.home.work
    assert work.game
    assert work.levels
    changes = tuned.changes(since=visit.start)
    numbers = {*tuned.paths(), *tuned.bot_paths()}
    others = [str(c) for c in changes if c.path not in numbers or c.before is None]
    if others or tuned.source != visit.start.source:
        what = shown(others[0]) if others else "a change of the rules"
        raise InputError(f"A level's row holds only numbers, and so not {what}. Undo that first.")
    levels = read_levels(work.game, work.levels)
    row = next(level.row for level in levels.levels if level.name == visit.level)
    file = with_values(levels, {(row, c.path): typed_value(tuned, c.path) for c in changes})
    visit.home.change(replace(work, levels=file), "From Tune")
    if visit.desk.history:
        visit.desk.history.remove()
    session.look_aside(visit.home, visit.settings)
    _leave()
