"""Shows a sheet's step: the table as a picture, and what happened in nested words."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from ashdeck.charts.scene import scene_svg
from ashdeck.core.scene import Scene
from ashdeck.core.wording import counted
from ashdeck.sheets.story import Told
from ashdeck.ui import text
from ashdeck.ui.text import escape

_MOST_LINES, _DEEPEST = 300, 7
_LINES_WITHOUT_SCROLLING, _SCROLLED_HEIGHT = 18, 520


def show_picture(scene: Scene, step: int, area: Any = st) -> None:
    svg = scene_svg(scene, dark=st.context.theme.type == "dark")
    area.image(svg, width="stretch", alt=f"The game at step {step}")


def show_story(
    story: Sequence[Told], *, step: int, key: str = "page", is_partial: bool = False
) -> None:
    with st.card("What happened", height="stretch"):
        if is_partial:
            text.caption("As your seat saw it. Rows and events could give secrets away.")
        if not story:
            text.caption("Nothing changed." if step else "The state took its starting values.")
            return
        is_long = len(story) > _LINES_WITHOUT_SCROLLING
        height: Any = _SCROLLED_HEIGHT if is_long else "content"
        with st.container(height=height, border=False, key=f"story-{key}"):
            st.markdown("\n".join(map(_line, story[:_MOST_LINES])))
        st.html(
            "<style>[class*=st-key-story-] li {font-size: 0.875rem; margin: 0 0 0 1.1em;"
            " padding-left: 0; overflow-wrap: anywhere}</style>"
        )
        if len(story) > _MOST_LINES:
            text.caption(f"And {counted(len(story) - _MOST_LINES, 'more line')}.")


def _line(told: Told) -> str:
    words = escape(" ".join(told.words.split()))
    if told.lead:
        words = f"**{escape(' '.join(told.lead.split()))}**" + (f" :gray[{words}]" if words else "")
    return f"{'  ' * min(told.depth, _DEEPEST)}- {words}"
