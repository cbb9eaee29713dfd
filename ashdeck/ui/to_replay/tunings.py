"""Which tunings Replay plays, and why this game is on show. None of it changes the sidebar."""

import zlib
from typing import Any
from urllib.parse import parse_qsl

import streamlit as st

from ashdeck.core.bot_values import who_plays
from ashdeck.core.captions import clipped
from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.wording import listed
from ashdeck.replays.words import change_texts
from ashdeck.studies.tuning.skill_axes import starting_point
from ashdeck.ui import session, text
from ashdeck.workspace.comparisons import variant_text
from ashdeck.workspace.links import open_link
from ashdeck.workspace.my_games.tuning import is_same_game

AGAINST_KEY, REASON_KEY = "replay.against", "replay.why"
BASELINE, SIDEBAR = "baseline", "sidebar"
_LISTED_CHANGES, _REASON_LETTERS = 6, 400


def choose(b: Game, a: Game | None) -> None:
    """Have Replay play B, beside A if there is one."""
    tuned = session.game()
    variant = None if _is_alike(b, tuned) else variant_text(b)
    against = a and (SIDEBAR if variant and _is_alike(a, tuned) else variant_text(a))
    session.put(session.VARIANT, variant)
    session.put(AGAINST_KEY, against)


def chosen(tuned: Game) -> tuple[Game | None, Game]:
    """A, if two are shown side by side, and B."""
    variant = _opened(session.VARIANT, "The variant", tuned)
    against = session.setting(AGAINST_KEY)
    if against == SIDEBAR and variant is None:
        session.put(AGAINST_KEY, None)
        return None, tuned
    if against not in (BASELINE, SIDEBAR):
        return _opened(AGAINST_KEY, "Variant A", tuned), variant or tuned
    a = tuned if against == SIDEBAR else baseline()
    is_own = against == BASELINE and session.own_baseline()  # which another machine lacks
    session.show_in_link(AGAINST_KEY, variant_text(a) if is_own else against)
    return a, variant or tuned


def baseline() -> Game:
    return starting_point(session.game(), session.baseline())


def baseline_name() -> str:
    return "the baseline" if session.own_baseline() else "the preset"


def name_of(game: Game, *, is_a: bool) -> str:
    """To go inside a sentence."""
    if is_a and session.setting(AGAINST_KEY) != SIDEBAR and _is_alike(game, baseline()):
        return baseline_name()
    return "your tuning" if _is_alike(game, session.game()) else "a variant"


def what_changes(a: Game, b: Game) -> str:
    changes = change_texts(a, b)
    if a.lineup != b.lineup:
        changes.insert(0, f"played by {who_plays(a)} → {who_plays(b)}")
    if not changes and a.cache_key != b.cache_key:
        return "the rules"
    return listed(changes, most=_LISTED_CHANGES) or "nothing changes"


def show_variant_notice(game: Game) -> None:
    if session.setting(session.VARIANT) is None:
        return
    with st.container(horizontal=True, vertical_alignment="center", border=True, wrap=False):
        told = f"This is a variant: {what_changes(session.game(), game)}."
        st.markdown(text.escape(f"{told} Your tuning is as you left it."), width="stretch")
        st.button("Show my tuning", key="replay-mine", on_click=choose, args=(session.game(), None))


def give_reason(reason: str, seed: int, b: Game, a: Game | None) -> None:
    session.put(REASON_KEY, f"{_seal(seed, b, a)}.{reason}")


def show_reason(seed: int, b: Game, a: Game | None, area: Any) -> None:
    """Only while it is true: another seed or a moved slider makes it another game."""
    seal, _, reason = (stored := session.setting(REASON_KEY) or "").partition(".")
    if reason and seal == _seal(seed, b, a):
        session.show_in_link(REASON_KEY, stored)
        told = text.escape(clipped(reason, _REASON_LETTERS))
        area.info(told, icon=":material/search:")


def _seal(seed: int, b: Game, a: Game | None) -> str:
    return f"{zlib.crc32(f'{seed} {b.fingerprint} {a and a.fingerprint}'.encode()):08x}"


def _is_alike(game: Game, other: Game) -> bool:
    return game.cache_key == other.cache_key


def _opened(key: str, name: str, tuned: Game) -> Game | None:
    if (stored := session.setting(key)) is None:
        return None
    try:
        if not (fields := dict(parse_qsl(stored))):
            raise InputError(f"{key} is {shown(stored)}, which is no tuning. Copy the link again.")
        opened = session.kept(f"kept:{key}", stored, lambda: open_link(fields))
        if opened.ignored:
            raise InputError(opened.ignored[0])
        if opened.game.source != tuned.source and not is_same_game(opened.game, tuned):
            raise InputError(f"It is {opened.game.info.title}, and B is {tuned.info.title}.")
    except InputError as error:
        session.reject(key, f"{name} cannot be shown. {error}")
        return None
    session.show_in_link(key, stored)
    return opened.game
