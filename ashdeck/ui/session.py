"""One tab's state: the game on its desk and the pages' settings, mirrored in the address.

Each run writes the address. A new session reads it, and so do Back and Forward.
"""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from ashdeck.core.errors import AshdeckError, InputError
from ashdeck.core.game import Game
from ashdeck.ui import text
from ashdeck.workspace import catalog
from ashdeck.workspace.my_games import tuning
from ashdeck.workspace.my_games.addresses import address_of, follow
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.history import History
from ashdeck.workspace.my_games.migration import migrate
from ashdeck.workspace.my_games.work import Work

Value = TypeVar("Value")
FIRST_GAME = "deckbuilder"
MEASURE, VARIANT = "metric", "replay.variant"
_IN_EVERY_LINK = ("pins", MEASURE)
# What is asked of a result is the designer's own standard, whichever game is on the desk.
_KEPT_ACROSS_GAMES = ("threshold", "compare.", "plan.", "journal.limit", "pins", "welcome")
_ABOUT_ONE_GAME = ("compare.a", "compare.b", "compare.games", "plan.games", "plan.pilot")
_LISTED_NOTICES, _OPEN_DESKS = 5, 30


class CannotRunYet(AshdeckError):
    """The page needs a game to play, and the tab's sheet has never run."""


@dataclass
class _Viewer:
    desks: list[Desk]
    """The games that this tab has had open, the current one last."""
    settings: dict[str, str] = field(default_factory=dict)
    """What the viewer chose, or a link said. Defaults are left out, so they follow the game."""
    linked: set[str] = field(default_factory=set)
    """The settings that came from a link, and that no widget has yet accepted."""
    is_arriving: bool = False
    """From following a link until its page has been drawn."""
    as_in_links: set[str] = field(default_factory=set)
    """The settings whose default is a link's, because a link left them out."""
    shown: dict[str, str] = field(default_factory=dict)
    """Every setting of the current page, defaults included."""
    notices: list[str] = field(default_factory=list)
    notice_area: Any = None
    told: list[str] = field(default_factory=list)
    """The notices of this run."""

    @property
    def game(self) -> Game:
        desk = self.desks[-1]
        if desk.work.game is None:
            raise CannotRunYet(f"{desk.name} cannot be played until its rules run.")
        return desk.work.game


def _viewer() -> _Viewer:
    if "viewer" not in st.session_state:
        st.session_state.viewer = _Viewer([Desk(Work(catalog.open_game(FIRST_GAME)))])
    return st.session_state.viewer


def desk() -> Desk:
    return _viewer().desks[-1]


def open_desks() -> list[Desk]:
    return _viewer().desks


def game() -> Game:
    """The tab's game, as tuned."""
    return _viewer().game


def baseline() -> Game:
    game()
    return tuning.baseline_of(desk().work)


def own_baseline() -> Game | None:
    """None while the game is measured against its preset."""
    return baseline() if desk().work.baseline else None


def change(work: Work, cause: str = "") -> None:
    """Make `work` the next version of the tab's game."""
    # With Back, the browser also sends what its widgets last showed, which is no change.
    if not _is_back_or_forward() and work != desk().work:
        desk().change(work, cause)
        put("compare.b", None)
        put(VARIANT, None)


def set_game(tuned: Game, cause: str = "") -> None:
    """The next version if it is a tuning of the tab's game, and otherwise a game of its own."""
    work = desk().work
    if work.game and tuning.is_same_game(tuned, work.game):
        change(tuning.with_game(work, tuned), cause)
    else:
        use_desk(Desk.start(Work(tuned)))


def use_desk(chosen: Desk) -> None:
    """Go on with another game. One that came as a link is kept first, so that it can be found."""
    if not desk().work.is_stock:
        guarded(desk().keep)
    _put_on_top(chosen)


def look_aside(chosen: Desk, settings: dict[str, str] | None = None) -> dict[str, str]:
    """Go to a desk, and save nothing of the one that is left. Returns the settings that it had."""
    left = dict(_viewer().settings)
    _put_on_top(chosen)
    _viewer().settings = (settings or {}) | _viewer().settings
    return left


def switch_game(game_id: str) -> None:
    """To a genre or a file, as this tab left it."""
    left = [d for d in open_desks() if started_from(d) == game_id and not d.work.is_removed]
    use_desk(left[-1] if left else Desk(Work(catalog.open_game(game_id))))


def open_my_game(history: History) -> None:
    held = next((one for one in open_desks() if one.history == history), None)
    if held and not held.unsaved:
        held.look_at()
    use_desk(held or Desk.open(history))


def started_from(one: Desk) -> str | None:
    return catalog.id_of(one.work.game) if one.work.game else None


def setting(key: str) -> str | None:
    return _viewer().settings.get(key)


def is_linked(key: str) -> bool:
    """True if the setting has just come from a link, or from Back."""
    return key in _viewer().linked


def opening(key: str, on_page: Value, *, in_links: Value) -> Value:
    """A setting's default, where a page opens on another than a link that leaves it out means."""
    viewer = _viewer()
    if viewer.is_arriving:
        viewer.as_in_links.add(key)
    return in_links if key in viewer.as_in_links else on_page


def has_settings(prefix: str) -> bool:
    return any(key.startswith(prefix) for key in _viewer().settings)


def put(key: str, value: object) -> None:
    """Store a setting as text, or forget it with None. Use it in callbacks and before a switch."""
    viewer = _viewer()
    viewer.linked.discard(key)
    if value is None:
        viewer.settings.pop(key, None)
    else:
        viewer.settings[key] = str(value)


def show_in_link(key: str, value: object) -> None:
    """Spell a setting out in this page's link. The widgets in `fields` do so themselves."""
    _viewer().shown[key] = str(value)
    _viewer().linked.discard(key)


def reject(key: str, reason: str) -> None:
    """Forget a setting that does not fit, and say so if a link supplied it."""
    viewer = _viewer()
    if key in viewer.linked:
        viewer.told.append(f"Part of this link was ignored. {reason}")
        text.warning(viewer.told[-1], viewer.notice_area)
    viewer.linked.discard(key)
    viewer.settings.pop(key, None)


def opened(key: str, parse: Callable[[str], Value]) -> Value | None:
    """What a setting stands for, if it is set and `parse` does not reject it with an InputError."""
    try:
        return parse(stored) if (stored := setting(key)) else None
    except InputError as error:
        reject(key, str(error))
        return None


def kept(name: str, key: object, make: Callable[[], Value]) -> Value:
    """What `make` last gave for this viewer. It is made again only when `key` changes."""
    if name not in st.session_state or st.session_state[name][0] != key:
        st.session_state[name] = key, make()
    return st.session_state[name][1]


def notify(message: object) -> None:
    """Show a message at the top of the next run: how a callback reports bad input."""
    _viewer().notices.append(str(message))


def guarded(action: Any, *args: Any) -> None:
    """A callback that turns an error into a notice, and leaves the state as it was."""
    try:
        action(*args)
    except AshdeckError as error:
        notify(error)


def begin_run() -> None:
    is_new = "viewer" not in st.session_state
    if is_new:
        with contextlib.suppress(AshdeckError):  # My games says why, and tries again
            migrate()
    viewer, address = _viewer(), st.query_params.to_dict()
    if address and (is_new or _is_back_or_forward()):
        _follow(address)
    else:
        guarded(_catch_up)
    viewer.shown = {}


def show_notices(area: Any) -> None:
    viewer = _viewer()
    viewer.notice_area = area
    for message in viewer.notices[:_LISTED_NOTICES]:
        text.error(message, area)
    for message in [*dict.fromkeys(desk().notices)][:_LISTED_NOTICES]:
        text.warning(message, area)
    viewer.told = [*viewer.notices, *desk().notices]
    viewer.notices.clear()
    desk().notices.clear()


def restart() -> None:
    """Run the page again at once, with the notices that nobody has had time to read."""
    _viewer().notices += _viewer().told
    st.rerun()


def notice_area() -> Any:
    """The top of the page."""
    return _viewer().notice_area


def end_run(*, is_last: bool = False) -> None:
    """Write the link. Call it early, too, before anything slow."""
    viewer = _viewer()
    viewer.is_arriving &= not is_last
    everywhere = {key: viewer.settings[key] for key in _IN_EVERY_LINK if key in viewer.settings}
    try:
        address = address_of(desk()) | viewer.shown | everywhere
    except AshdeckError as error:
        text.warning(f"The link does not hold your latest edits. {error}", viewer.notice_area)
        return
    current = st.query_params.to_dict()
    if not is_last:  # the page has yet to read these, and Back would return to a link without them
        address = {key: current[key] for key in current if key in viewer.linked} | address
    if address != current:
        st.query_params.from_dict(address)


def _is_back_or_forward() -> bool:
    return getattr(get_script_run_ctx(), "is_history_navigation", False)


def _put_on_top(chosen: Desk) -> None:
    viewer = _viewer()
    if chosen is not desk():
        others = [
            one
            for one in viewer.desks
            if one is not chosen and (one.history is None or one.history != chosen.history)
        ]
        viewer.desks = [*others, chosen][-_OPEN_DESKS:]
        viewer.settings = {
            key: value
            for key, value in viewer.settings.items()
            if key.startswith(_KEPT_ACROSS_GAMES) and key not in _ABOUT_ONE_GAME
        }
        viewer.as_in_links = {k for k in viewer.as_in_links if k.startswith(_KEPT_ACROSS_GAMES)}


def _follow(address: dict[str, str]) -> None:
    viewer = _viewer()
    try:
        followed = follow(address, viewer.desks)
    except AshdeckError as error:
        notify(f"This link could not be opened, so your values are unchanged. {error}")
        return
    if not (followed.desk.history or desk().history) and followed.desk.work == desk().work:
        followed = replace(followed, desk=desk())
    _put_on_top(followed.desk)
    # Going back to an address without a setting of this page takes that setting away.
    kept = {key: value for key, value in viewer.settings.items() if key not in viewer.shown}
    viewer.settings = kept | followed.view
    viewer.linked, viewer.is_arriving = set(followed.view), True
    for reason in followed.ignored:
        notify(f"Part of this link was ignored. {reason}")


def _catch_up() -> None:
    """With other tabs, and with the game's own file."""
    if version := desk().catch_up():
        st.toast(text.escape(f"From another tab: {version.summary}"), icon=":material/tab:")
    desk().work, problems = tuning.following_its_file(desk().work)
    for problem in problems:
        notify(problem)
