"""Leads from a sheet's run-time error to the step where it happened, on whatever page it shows."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from ashdeck.sheets.faults import FaultWords, RuleError
from ashdeck.sheets.walkthrough import Walkthrough, walk_to
from ashdeck.ui import text
from ashdeck.ui.story import show_picture, show_story

_STEP, _ASKED = "fault:step", "fault:asked"


def show_error(error: Exception, area: Any = st, *, key: str) -> None:
    text.error(error, box := area.container())
    offer_its_step(error, box, key=key)


def offer_its_step(problem: object, area: Any = st, *, key: str, label: str = "") -> None:
    """A button, if the problem is a run-time error or a note about one."""
    error = problem.error if isinstance(problem, FaultWords) else problem
    if isinstance(error, RuleError) and error.tuning:
        area.button(
            text.escape(label or "Show the step where it happened"),
            key=f"fault-{key}",
            icon=":material/troubleshoot:",
            on_click=st.session_state.__setitem__,
            args=(_ASKED, error),
        )


def show_notes(notes: Sequence[str], area: Any = st, *, key: str) -> None:
    """As `text.notes`, with a button under each that tells of a run-time error."""
    for number, note in enumerate(notes):
        text.notes([note], area)
        offer_its_step(note, area, key=f"{key}-{number}")


def open_asked_step() -> None:
    """Over the page, since the values that failed may be a study's own."""
    if error := st.session_state.pop(_ASKED, None):
        walk = walk_to(error)
        st.session_state[_STEP] = walk.last
        _show_walk(walk, error)


def show_step(walk: Walkthrough, step: int, *, key: str = "page") -> None:
    sight = walk.at(step)
    title = walk.title(step, sight) + (f". {walk}" if step == walk.last else "")
    table, story = st.columns([3, 2])
    with table, st.card(text.escape(title), height="stretch"):
        show_picture(sight.scene, step)
    with story:
        show_story(sight.story, step=step, key=key)


@st.dialog("Where it went wrong", width="large")
def _show_walk(walk: Walkthrough, error: RuleError) -> None:
    text.error(error)
    if walk.error is None:
        text.caption(f"The error comes after step {walk.last:,}, which is the last one kept.")
    step = st.session_state[_STEP]
    with st.container(horizontal=True, gap="xsmall"):
        for label, icon, target in (
            ("The start", "first_page", 0),
            ("Back", "chevron_left", max(step - 1, 0)),
            ("Next step", "chevron_right", min(step + 1, walk.last)),
            ("The error", "last_page", walk.last),
        ):
            st.button(
                label,
                icon=f":material/{icon}:",
                key=f"fault-{icon}",
                disabled=target == step,
                on_click=st.session_state.__setitem__,
                args=(_STEP, target),
            )
    show_step(walk, step, key="dialog")
