"""A level on Tune or Content: on a desk of its own, so the designer's tuning stays as it is."""

import contextlib
from dataclasses import dataclass, replace

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.wording import and_list
from ashdeck.genres.typed_layouts import has_layout
from ashdeck.genres.typed_tables import has_levels
from ashdeck.ui import session, text
from ashdeck.ui.guarded import action_button
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.history import History
from ashdeck.workspace.my_games.tuning import is_same_game
from ashdeck.workspace.my_games.work import MAX_NAME, BaselineTuning, Work

_VISIT, _PAGE, _LINKED = "campaign:visit", "campaign:page", "campaign.visit"
_NOTICES = "campaign:saved"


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


def open_to_paint(level: str, game: Game) -> None:
    """A callback."""
    open_on_tune(level, game)
    session.put("content.view", "edit" if has_layout(game) else "map")
    st.session_state[_PAGE] = "pages/content.py"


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
    text.notes(st.session_state.pop(_NOTICES, ()))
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
        is_changed = session.game().spec != visit.start.spec
        # Beside a painter it is always there, so that the first stroke does not move the picture.
        if is_changed or has_levels(visit.start):
            action_button(
                "Save to the level",
                _save,
                type="primary",
                key="visit-save",
                disabled=not is_changed,
            )
        action_button("Back to the campaign", _leave, key="visit-back")


def _leave() -> None:
    st.session_state[_PAGE] = "pages/campaign.py"


def _save() -> None:
    from ashdeck.exports.content_tables import levels_workbook
    from ashdeck.studies.campaigns.levels import read_levels
    from ashdeck.studies.campaigns.own_saving import tables_to_write, with_level_as
    from ashdeck.tables.rewriting import is_workbook
    from ashdeck.workspace.level_files import check_size

    if not (visit := _visit()):  # a second click
        return
    visit.home.catch_up()
    tuned, work, notices = session.game(), visit.home.work, []
    if not (work.game and (file := work.levels)):
        raise InputError(f"{visit.home.name} has no levels any more. Undo that there first.")
    if tuned.source != visit.start.source:
        raise InputError("A level cannot hold a change of the rules. Undo that first.")
    if (tables := tables_to_write(visit.start, tuned)) and not is_workbook(file.data):
        file = levels_workbook(read_levels(work.game, file))
        notices.append(
            f"The levels are now the workbook {file.name}, which has room for each "
            f"level's own {and_list(tables)}."
        )
    file = with_level_as(work.game, file, visit.level, tuned, since=visit.start)
    check_size(file)
    cause = f"{and_list(tables).capitalize()} of {visit.level}" if tables else "From Tune"
    visit.home.change(replace(work, levels=file), cause)
    st.session_state[_NOTICES] = notices
    if visit.desk.history:
        visit.desk.history.remove()
    session.look_aside(visit.home, visit.settings)
    _leave()
