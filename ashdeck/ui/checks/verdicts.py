"""Verdicts as an icon and a word, and lists of checks whose evidence wraps."""

from collections.abc import Iterable, Mapping, Sequence

import streamlit as st

from ashdeck.checks.check import Check
from ashdeck.ui.text import escape

_STYLES = {True: ("green", "check_circle"), False: ("red", "cancel"), None: ("gray", "remove")}


def badge(passed: bool | None, word: str) -> str:
    """Markdown."""
    colour, icon = _STYLES[passed]
    return f":{colour}-badge[:material/{icon}: {escape(word.capitalize())}]"


def wrapped_table(rows: Sequence[Mapping[str, str]]) -> None:
    """Cells are Markdown, so callers escape them. Unlike a grid, it never cuts a sentence short."""
    st.table(list(rows), border="horizontal", hide_index=True)


def check_list(checks: Iterable[Check], heading: str) -> None:
    wrapped_table(
        [
            {
                heading: escape(check.name),
                "Verdict": badge(check.passed, check.verdict),
                "Evidence": escape(check.explanation),
            }
            for check in checks
        ]
    )
