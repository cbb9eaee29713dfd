"""A study's table, which wraps to fit a window 1024 px wide unless it is a long one to sort."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from pandas import DataFrame, Series

from ashdeck.core.such_games import SuchGame
from ashdeck.core.wording import number
from ashdeck.ui.text import escape
from ashdeck.ui.to_replay import offers

_WIDEST_GRID, _TICK_BOX = 110, 6
"""The characters in a row beyond which a grid would cut text off, and what its tick box takes."""
_LONGEST_WRAPPED, _LONGEST_UNSORTED = 250, 30


def show_table(
    table: DataFrame,
    name: str,
    games: Sequence[SuchGame],
    *,
    key: str,
    game: offers.PageGame = None,
) -> bool:
    """A grid sorts and scrolls, but only a plain table wraps long text. True for a grid."""
    words = table.astype(object).where(table.notna(), "").map(_written)
    width = sum(max([len(str(column)), *map(len, words[column])]) + 3 for column in words)
    width += _TICK_BOX if games else 0
    has_numbers = any(dtype.kind in "iuf" for dtype in table.dtypes)
    longest = _LONGEST_UNSORTED if has_numbers else _LONGEST_WRAPPED
    if width > _WIDEST_GRID and len(table) <= longest:
        st.table(words.map(escape).rename(columns=escape), hide_index=True, alt=name)
        return False
    formats = {str(column): _column(table[column]) for column in table}
    rows = offers.selectable(games, key=key, game=game)
    st.dataframe(table, hide_index=True, alt=name, placeholder="", column_config=formats, **rows)
    return True


def _written(value: object) -> str:
    return number(value) if isinstance(value, float) else str(value)


def _column(values: Series) -> Any:
    """Thousands are separated, and numbers written as text line up with the rest.

    Never None, which would hide the column.
    """
    if values.dtype.kind in "iuf":
        is_large = values.abs().max() >= 1000
        return st.column_config.NumberColumn(format="localized" if is_large else None)
    is_numeric = values.astype(str).str.match(r"[-+−±]?\d").all()
    return st.column_config.Column(alignment="right" if is_numeric else None)
