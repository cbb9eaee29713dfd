"""Two tunings on one seed, opened at their first difference."""

from functools import partial
from typing import Any

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.such_games import Differs, SuchGame
from ashdeck.core.wording import counted
from ashdeck.replays.divergence import Divergence, first_difference
from ashdeck.replays.picks import usual_sample
from ashdeck.studies.measure_names import capitalised
from ashdeck.ui import cards, session, text
from ashdeck.ui.bot_readying import prepare_bots
from ashdeck.ui.replay import moment as shown
from ashdeck.ui.replay import playback
from ashdeck.ui.replay.thinking import played_by
from ashdeck.ui.running import prepare
from ashdeck.ui.slot import Slot
from ashdeck.ui.story import show_story
from ashdeck.ui.text import escape
from ashdeck.ui.to_replay import offers, tunings
from ashdeck.ui.to_replay.position import (
    ACTIONS_KEY,
    STEP_KEY,
    current_step,
    scrubber,
    seed_chooser,
    show_game,
)

_PAIR = "replay:pair"


def offer_the_baseline(game: Game, seed: int) -> None:
    def show() -> None:
        show_game(seed)
        is_variant = session.setting(session.VARIANT) is not None
        session.put(tunings.AGAINST_KEY, tunings.SIDEBAR if is_variant else tunings.BASELINE)

    st.session_state[_PAIR] = None
    other = tunings.baseline_name() if game is session.game() else "your tuning"
    st.button(
        f"Beside {other}",
        key="replay-beside",
        icon=":material/compare:",
        help=f"This seed under both, side by side: {other} and the game on show.",
        on_click=show,
    )


def show_both(a: Game, b: Game) -> None:
    prepare(a)
    for game in a, b:
        prepare_bots(game)
    sentence, changes, reason = Slot(st.container()), Slot(st.container()), st.container()
    controls = st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall")
    with controls:
        seed = seed_chooser(b, None)
    _forget_the_last_position((a.cache_key, seed))
    parted = session.kept(
        "replay:kept:pair",
        (a.fingerprint, a.spec, b.fingerprint, b.spec, seed),
        lambda: played_by([a, b], lambda: first_difference(a, b, seed=seed)),
    )
    text.answer(parted, sentence)
    text.caption(what_is_compared(a, b), changes)
    tunings.show_reason(seed, b, a, reason)
    with controls:
        jumps = {"First difference": parted.step, "First different action": parted.action_step}
        for label, target in jumps.items():
            st.button(label, disabled=target is None, on_click=_go_to, args=(seed, target))
        offer_pair_controls(a, b, seed)

    step = current_step(parted.steps, default=parted.step or 0)
    if playback.is_playing(parted):
        playback.play(parted, partial(_stage, parted))
        return
    with (
        _stage(parted, step),
        st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False),
    ):
        playback.start_button(parted, step, seed=seed)
        scrubber(step, parted.steps, seed=seed)
    differences = parted.differences(step)
    if differences.empty:
        text.caption("At this step, the two states are the same.")
    else:
        cards.table(differences, key="replay-differences", name=f"Differences at step {step}")


def what_is_compared(a: Game, b: Game) -> str:
    first, second = tunings.name_of(a, is_a=True), tunings.name_of(b, is_a=False)
    told = f"A is {first}, and B is {second}."
    if a.cache_key == b.cache_key:
        return f"{told} They are the same so far: move a slider in the sidebar to change B."
    kept = "" if b is session.game() else " The sidebar is as you left it."
    return f"{told} From A to B: {tunings.what_changes(a, b)}.{kept}"


def offer_pair_controls(a: Game, b: Game, seed: int) -> None:
    such = SuchGame("", Differs(), usual_sample(b), vary=lambda _: b, against=lambda _: a)
    st.button(
        "Find a different ending",
        key="replay-differs",
        disabled=a.cache_key == b.cache_key,
        help="Plays the sample under both, up to the first seed that ends differently.",
        on_click=offers.ask_for,
        args=(such,),
    )
    st.space("stretch")
    st.button("Back to one game", icon=":material/close:", on_click=_leave, args=(seed,))


def _stage(parted: Divergence, step: int) -> Any:
    """Draw one step of both, and return the area above them."""
    above = st.container(gap="xsmall")
    st.markdown(_mark(parted, step))
    sides = zip("AB", st.columns(2), (parted.a, parted.b), parted.at(step), strict=True)
    for letter, column, played, moment in sides:
        name = capitalised(tunings.name_of(played.game, is_a=letter == "A"))
        with column.container(border=True, gap="xsmall", height="stretch"):
            ending = f"{escape(played.outcome)}, {counted(played.steps, 'step')}"
            st.markdown(f"**{letter}** · {name} · {ending}")
            shown.show_action(played, moment)
            shown.show_scene(played, moment)
            if moment.invariants:
                shown.show_invariants(played, moment)
            if moment.story:
                show_story(moment.story, step=moment.step, key=letter)
            if played.problem:
                text.warning(f"The replay stops early. {played.problem}")
    return above


def _mark(parted: Divergence, step: int) -> str:
    if parted.step is None:
        return ":gray-badge[:material/equal: The same from start to end]"
    if step < parted.step:
        return f":gray-badge[:material/equal: The same so far] They part at step {parted.step:,}."
    if step == parted.step:
        return (
            f":orange-badge[:material/call_split: First difference] In {escape(parted.in_words)}."
        )
    if step == parted.action_step:
        return ":orange-badge[:material/call_split: First different action]"
    since = f"step {parted.step:,}" if parted.step else "the start"
    return f":gray-badge[:material/call_split: Different since {since}]"


def _go_to(seed: int, step: int) -> None:
    playback.pause()
    show_game(seed, step=step)


def _forget_the_last_position(pair: tuple[bytes, int]) -> None:
    """A newly opened pair starts at its first difference, unless a link has named the step."""
    if st.session_state.get(_PAIR, pair) != pair and not session.is_linked(STEP_KEY):
        session.put(STEP_KEY, None)
    st.session_state[_PAIR] = pair
    if session.setting(ACTIONS_KEY) is not None:
        session.put(ACTIONS_KEY, None)


def _leave(seed: int) -> None:
    tunings.choose(session.game(), None)
    show_game(seed)
