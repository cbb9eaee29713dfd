"""An editable grid of numbered rows, which can be added, deleted and moved.

Streamlit's editor holds its edits as differences from the data it was given, and starts afresh,
losing its cursor, when that data changes. So the data stays put while the viewer types, and is
renewed only when the rows change by some other hand, or their numbers do. For the same reason an
added row cannot be given its number, nor a column a new width, until then.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st
from pandas import DataFrame, Series

from ashdeck.core.captions import text_width
from ashdeck.ui import session
from ashdeck.ui.text import escape

ROW_HINT = (
    "Tick a row and press Delete to remove it. To move a row, change its number: 2.5 goes between "
    "2 and 3."
)
HINT = f"Click under the last row to add one. {ROW_HINT}"
_NUMBER = "number"
_AS_TYPED = "%g"  # the format "plain" shows 105 as 104.99999999999999
_UNSCROLLED_ROWS = 9
_HEADER_HEIGHT, _ROW_HEIGHT = 38, 30
SPARE_ROWS = 30
_SPARE_ROWS_IN_VIEW, _FEWEST_ROWS_IN_VIEW = 2, 6
_LETTER_WIDTH, _CELL_PADDING, _WIDEST = 6, 24, 900
_TITLE_LETTERS = 30

Cells = list[list[Any]]


@dataclass(frozen=True)
class GridColumn:
    label: str
    numeric: bool = False
    options: tuple[str, ...] | None = None
    default: Any = None
    help: str = ""
    width: int | None = None
    """In pixels, and more if the column's text needs it."""
    widest: int | None = None
    pinned: bool = False
    is_on_the_right: bool = False
    """For numbers that are held as text."""


@dataclass
class _Editor:
    generation: int
    layout: object
    base: Cells
    given: Cells | None
    """The caller's rows that the editor stands for. None where they are yet to be seen."""


def editable_grid(
    cells: Cells,
    columns: Sequence[GridColumn],
    *,
    key: str,
    name: str,
    on_edit: Callable[[Cells], object],
    spare_rows: bool = False,
) -> None:
    """`on_edit` is a callback that gets all the rows, with None for an empty cell.

    With `spare_rows`, it is a spreadsheet of text: empty numbered rows follow, which `on_edit` gets
    too, and it is redrawn whenever `cells` differ from what it shows.
    """
    layout = tuple(columns)
    editor: _Editor = st.session_state.get(f"{key}:editor") or _Editor(0, None, [], None)
    is_mounted = f"{key}:{editor.generation}" in st.session_state
    if not is_mounted or editor.layout != layout or editor.given not in (None, cells):
        spare: Cells = [[None] * len(columns)] * (SPARE_ROWS if spare_rows else 0)
        editor = _Editor(editor.generation + 1, layout, cells + spare, cells)
    editor.given = cells
    st.session_state[f"{key}:editor"], widget_key = editor, f"{key}:{editor.generation}"

    def take_edits() -> None:
        edits = st.session_state[widget_key]
        rows, renumbered = edited_cells(editor.base, edits, len(columns))
        editor.given = _as_text(rows) if spare_rows else None
        if renumbered:
            editor.layout = None
        session.guarded(on_edit, rows)

    data = {_NUMBER: Series(range(1, len(editor.base) + 1), dtype=float)}
    config = {
        _NUMBER: st.column_config.NumberColumn("Row", width=64, format=_AS_TYPED, pinned=True)
    }
    for index, column in enumerate(columns):
        values = [row[index] for row in editor.base]
        data[str(index)] = Series(values, dtype=float if column.numeric else "string")
        if spare_rows and index == 0:  # a long title would push the other columns out of sight
            values = [
                row[0] if any(row[1:]) else (row[0] or "")[:_TITLE_LETTERS] for row in editor.base
            ]
        config[str(index)] = _config(column, values)
    in_view = len(editor.base)
    if spare_rows:
        in_view = max(in_view - SPARE_ROWS + _SPARE_ROWS_IN_VIEW, _FEWEST_ROWS_IN_VIEW)
    height = _HEADER_HEIGHT + _ROW_HEIGHT * min(in_view, _UNSCROLLED_ROWS + 1)
    st.data_editor(
        DataFrame(data),
        key=widget_key,
        on_change=take_edits,
        column_config=config,
        num_rows="dynamic",
        hide_index=True,
        placeholder="",
        row_height=_ROW_HEIGHT,
        height="content" if len(editor.base) <= _UNSCROLLED_ROWS else height,
        alt=name,
    )


def edited_cells(base: Cells, edits: Mapping[str, Any], width: int) -> tuple[Cells, bool]:
    """The rows after an editor's edits, and whether the numbers that it shows are out of date."""
    rows = [
        {_NUMBER: position + 1} | {str(i): cell for i, cell in enumerate(row)}
        for position, row in enumerate(base)
    ]
    for position, changed in edits["edited_rows"].items():
        rows[int(position)] |= changed
    rows = [row for position, row in enumerate(rows) if position not in edits["deleted_rows"]]
    rows += edits["added_rows"]
    places: list[Any] = [row.get(_NUMBER) for row in rows]
    renumbered = any(n not in (None, place) for place, n in enumerate(places, 1))

    def order(position: int) -> tuple[float, float]:
        """A row given another's number takes its place."""
        was = position + 1
        now = was if places[position] is None else places[position]
        return now, now - was

    ordered = [rows[position] for position in sorted(range(len(rows)), key=order)]
    return [[row.get(str(i)) for i in range(width)] for row in ordered], renumbered


def _as_text(rows: Cells) -> Cells:
    texts = [[(cell or "").strip() for cell in row] for row in rows]
    while texts and not any(texts[-1]):
        texts.pop()
    return texts


def _width(least: int, most: int, values: Sequence[Any]) -> int:
    """The editor wraps text only in very tall rows, so a column grows to its longest text."""
    letters = max((text_width(str(value or "")) for value in values), default=0)
    return max(least, min(_CELL_PADDING + _LETTER_WIDTH * letters, most))


def _config(column: GridColumn, values: Sequence[Any]) -> Any:
    shared: dict[str, Any] = {
        "help": escape(column.help) or None,
        "default": column.default,
        "width": column.width and _width(column.width, column.widest or _WIDEST, values),
        "pinned": column.pinned,
    }
    if column.options is not None:
        return st.column_config.SelectboxColumn(column.label, options=column.options, **shared)
    if column.numeric:
        # With limits or a step, the editor would change a wrong value without a word.
        return st.column_config.NumberColumn(column.label, format=_AS_TYPED, **shared)
    shared["alignment"] = "right" if column.is_on_the_right else None
    return st.column_config.TextColumn(column.label, **shared)
