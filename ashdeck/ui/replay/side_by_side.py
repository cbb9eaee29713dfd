"""Two tunings on one seed, opened at their first difference."""

from urllib.parse import parse_qsl

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.wording import counted, listed
from ashdeck.replays.divergence import first_difference
from ashdeck.ui import cards, session, text
from ashdeck.ui.replay import moment as shown
from ashdeck.ui.replay.position import (
    ACTIONS_KEY,
    AGAINST_KEY,
    STEP_KEY,
    current_step,
    scrubber,
    seed_chooser,
    show_game,
)
from ashdeck.ui.replay.thinking import played_by
from ashdeck.ui.running import prepare
from ashdeck.ui.slot import Slot
from ashdeck.ui.text import escape
from ashdeck.workspace.links import open_link

_LISTED_CHANGES = 6


def other_tuning(game: Game) -> Game | None:
    """Variant A, if the Compare page or a link has named one."""
    if (stored := session.setting(AGAINST_KEY)) is None:
        st.session_state["replay:pair"] = None
        return None
    try:
        opened = session.kept(
            "replay:kept:against", stored, lambda: open_link(dict(parse_qsl(stored)))
        )
        if opened.ignored:
            raise InputError(opened.ignored[0])
        if opened.game.source != game.source:
            raise InputError(f"It is {opened.game.info.title}, and B is {game.info.title}.")
    except InputError as error:
        session.reject(AGAINST_KEY, f"Variant A cannot be shown. {error}")
        return None
    session.show_in_link(AGAINST_KEY, stored)
    return opened.game


def show_both(a: Game, b: Game) -> None:
    prepare(a)
    sentence, changes = Slot(st.container()), Slot(st.container())
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
    with controls:
        seed = seed_chooser(b, None)
    _forget_the_last_position((session.setting(AGAINST_KEY), seed))
    parted = session.kept(
        "replay:kept:pair",
        (a.fingerprint, a.spec, b.fingerprint, b.spec, seed),
        lambda: played_by([a, b], lambda: first_difference(a, b, seed=seed)),
    )
    text.answer(parted, sentence)
    text.caption(_changes(a, b), changes)
    with controls:
        jumps = {"First difference": parted.step, "First different action": parted.action_step}
        for label, target in jumps.items():
            st.button(label, disabled=target is None, on_click=session.put, args=(STEP_KEY, target))
        st.space("stretch")
        st.button("Back to one game", icon=":material/close:", on_click=_leave, args=(seed,))

    step = current_step(parted.steps, default=parted.step or 0)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False):
        scrubber(step, parted.steps, seed=seed)
    sides = zip("AB", st.columns(2), (parted.a, parted.b), parted.at(step), strict=True)
    for name, column, played, moment in sides:
        with column.container(border=True, gap="xsmall", height="stretch"):
            st.markdown(f"**{name}** · {escape(played.outcome)}, {counted(played.steps, 'step')}")
            shown.show_scene(moment)
            shown.show_action(played, moment)
            shown.show_invariants(played, moment)
            if played.problem:
                text.warning(f"The replay stops early. {played.problem}")
    differences = parted.to_frame(step)
    if differences.empty:
        text.caption("At this step, the two states are the same.")
    else:
        cards.table(differences, key="replay-differences", name=f"Differences at step {step}")


def _forget_the_last_position(pair: tuple[str | None, int]) -> None:
    """A newly opened pair starts at its first difference, unless a link has named the step."""
    if st.session_state.get("replay:pair", pair) != pair:
        session.put(STEP_KEY, None)
    st.session_state["replay:pair"] = pair
    if session.setting(ACTIONS_KEY) is not None:
        session.put(ACTIONS_KEY, None)


def _leave(seed: int) -> None:
    session.put(AGAINST_KEY, None)
    show_game(seed)


def _changes(a: Game, b: Game) -> str:
    changes = [f"bot {a.bot} → {b.bot}"] if a.bot != b.bot else []
    changes += map(str, b.changes(since=a))
    told = listed(changes, most=_LISTED_CHANGES) or "nothing changes"
    return f"B is the tuning in the sidebar. From A to B: {told}."
