"""Shows plain text. Streamlit reads nearly every string as Markdown, so all of it is escaped."""

import re
from collections.abc import Iterable
from typing import Any

import streamlit as st

_PUNCTUATION = re.compile(r"([!-/:-@\[-`{-~])")
# These act on the text after its backslashes are gone: links, emoji, icons, arrows and dashes.
_SUBSTITUTED = re.compile(r":(?=\S)|ww(?=w\.)|@|-(?=[->])|<(?=[-=])|[>~](?==)", re.IGNORECASE)
_WORD_JOINER = "\u2060"


def escape(plain: object) -> str:
    """Markdown that shows as exactly this text. Use it on every label that holds users' words."""
    broken_up = _SUBSTITUTED.sub(lambda found: found[0] + _WORD_JOINER, str(plain))
    return _PUNCTUATION.sub(r"\\\1", broken_up).replace("\n", "  \n")


def answer(sentence: object, area: Any = st) -> None:
    """The sentence that a page leads with."""
    area.subheader(escape(sentence), anchor=False)


def caption(plain: object, area: Any = st) -> None:
    area.caption(escape(plain))


def error(message: object, area: Any = st) -> None:
    area.error(escape(message), icon=":material/error:")


def warning(message: object, area: Any = st) -> None:
    area.warning(escape(message), icon=":material/warning:")


def notes(messages: Iterable[object], area: Any = st) -> None:
    for message in messages:
        area.caption(f":material/info: {escape(message)}")


def method(plain: str) -> None:
    with st.expander("How this is worked out", icon=":material/functions:"):
        st.markdown(escape(plain))
