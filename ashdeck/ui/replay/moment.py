"""Shows one step of a replay: the scene, the action, the invariants and the state."""

from typing import Any

import streamlit as st

from ashdeck.core.captions import clipped
from ashdeck.core.outcomes import Result
from ashdeck.core.wording import counted
from ashdeck.replays.moments import Moment
from ashdeck.replays.replay import Replay
from ashdeck.replays.words import invariant_text
from ashdeck.ui import text
from ashdeck.ui.story import show_picture
from ashdeck.ui.text import escape

_DESCRIPTION_LETTERS = 140


def show_scene(played: Replay, moment: Moment, area: Any = st) -> None:
    """A game without a picture shows its state instead."""
    if moment.scene is None:
        show_state(played, moment, area)
        return
    show_picture(moment.scene, moment.step, area)


def show_action(played: Replay, moment: Moment, area: Any = st) -> None:
    # A sheet's story tells the rule, so the move's name is enough.
    told = moment.action if moment.story and played.game.info.seats == 1 else moment.description
    words = escape(clipped(told or "Start", _DESCRIPTION_LETTERS))
    line = f"**Step {moment.step:,} of {played.last_step:,}** · {words}"
    if moment.result:
        colour, icon = ("green", "emoji_events") if moment.result is Result.WIN else ("red", "flag")
        outcome = "Stopped by an error" if moment.result is Result.ERROR else played.outcome
        info = played.game.info
        if moment.result is not Result.ERROR and (info.seats > 1 or info.has_only_score):
            colour, icon = "gray", "flag"
        line += f" :{colour}-badge[:material/{icon}: {escape(outcome)}]"
    area.markdown(line)


def show_invariants(played: Replay, moment: Moment) -> None:
    broken = [name for name, holds in moment.invariants.items() if not holds]
    total = counted(len(moment.invariants), "invariant")
    if broken:
        text.error(
            f"Broken at this step: {' '.join(invariant_text(played.game, n) for n in broken)}"
        )
    if not moment.invariants:
        text.caption("This spec lists no invariants.")
        return
    label = f"{len(broken)} of {total} broken" if broken else f"{total}: all hold"
    icon = ":material/error:" if broken else ":material/check_circle:"
    with st.popover(label, icon=icon, width="stretch"):
        st.markdown(
            "  \n".join(
                (":green[:material/check: Holds]" if holds else ":red[:material/close: Broken]")
                + f" · {escape(invariant_text(played.game, name))}"
                for name, holds in moment.invariants.items()
            )
        )


def show_changes(played: Replay, moment: Moment) -> None:
    before, words, lines = moment.before or {}, played.words, []
    for name in words.listed(moment.changed):
        was, now = map(escape, words.change(name, before[name], moment.state[name]))
        value = f"{was} → **{now}**" if was else now
        lines.append(f":gray[{escape(words.term(name).label)}] {value}")
    with st.card("What changed", height="stretch"):
        if lines:
            st.markdown("  \n".join(lines))
        else:
            start = "Nothing yet. Press play under the picture, or take one step at a time."
            text.caption("Nothing." if moment.step else start)


def show_state(played: Replay, moment: Moment, area: Any = st) -> None:
    """A plain table, which wraps long piles where a grid would cut them."""
    frame = played.words.state_table(moment).map(escape)
    area.table(frame, hide_index=True, border="horizontal")
