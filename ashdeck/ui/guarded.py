"""Widgets whose action may be refused: bad input leaves a notice, and changes nothing."""

from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from ashdeck.ui import session


def action_button(label: str, action: Callable[..., object], *args: Any, **widget: Any) -> None:
    st.button(label, on_click=session.guarded, args=(action, *args), **widget)


def action_menu(
    label: str, titles: Mapping[str, str], act: Callable[[str], object], *, key: str, **widget: Any
) -> None:
    """A select box that acts on the option picked, and is then empty again."""

    def on_change() -> None:
        picked, st.session_state[key] = st.session_state[key], None
        if picked is not None:
            session.guarded(act, picked)

    options: dict[str, Any] = {"index": None, "format_func": lambda name: titles.get(name, name)}
    st.selectbox(label, list(titles), key=key, on_change=on_change, **options, **widget)


def upload_box(
    label: str, take: Callable[[bytes, str], object], *, key: str, max_bytes: int, **widget: Any
) -> None:
    """`take` gets the content and the name of each file that is uploaded."""

    def on_change() -> None:
        if (upload := st.session_state[key]) is not None:
            session.guarded(take, upload.getvalue(), upload.name)

    megabytes = max_bytes // 10**6
    st.file_uploader(label, key=key, max_upload_size=megabytes, on_change=on_change, **widget)
