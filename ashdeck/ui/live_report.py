"""The way to the Live report page, from Tune and from Report."""

from typing import Any

import streamlit as st


def offer(label: str, area: Any = st) -> None:
    about = "One file to send, in which the reader moves the sliders."
    if area.button(label, icon=":material/touch_app:", type="tertiary", key="to-live", help=about):
        st.switch_page("pages/live.py")
