"""The grid's chosen cell in full, to read and edit as in a spreadsheet's formula bar."""

from collections.abc import Callable, Sequence
from pathlib import Path

import streamlit as st

from ashdeck.sheets.workbook.layout import Rows
from ashdeck.ui import session

_PARTS = {kind: Path(__file__).with_suffix(f".{kind}").read_text("utf-8") for kind in ("css", "js")}
_HTML = """
<div class="formula-bar">
  <input aria-label="Cell" placeholder="Cell" spellcheck="false" maxlength="7">
  <textarea aria-label="Formula bar" rows="1" spellcheck="false"></textarea>
</div>
"""


def formula_bar(
    rows: Rows,
    *,
    size: Sequence[int],
    grid: str,
    key: str,
    on_edit: Callable[[str, str], object],
) -> None:
    """`size` is the grid's rows and columns, and `grid` the key of the container that it is in.

    `on_edit` is a callback that gets a cell's address and its text. Choosing a cell runs nothing.
    """

    def take_edit() -> None:
        for address, typed in (st.session_state[key].get("edits") or {}).items():
            session.guarded(on_edit, str(address), str(typed))

    # Declared at each run, since a declaration belongs to one server and this module may not.
    bar = st.components.v2.component(
        "formula_bar", html=_HTML, css=_PARTS["css"], js=_PARTS["js"], isolate_styles=False
    )
    bar(key=key, data={"rows": rows, "size": size, "grid": grid}, on_edits_change=take_edit)
