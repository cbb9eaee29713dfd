"""One of the game's tables in a grid."""

from typing import Any

import streamlit as st

from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Param, TableSchema
from ashdeck.core.round_numbers import written
from ashdeck.core.wording import number
from ashdeck.genres.typed_tables import has_levels, names_itself
from ashdeck.ui import session, text
from ashdeck.ui.content import changes
from ashdeck.ui.content.faults import choose_heirs, show_problems
from ashdeck.ui.grid import HINT, Cells, GridColumn, editable_grid
from ashdeck.ui.guarded import action_button
from ashdeck.ui.sidebar import set_values
from ashdeck.workspace.content.edited import Edited
from ashdeck.workspace.content.editing import edit_table
from ashdeck.workspace.content.open_columns import FreeText, WholeSoFar, open_schema
from ashdeck.workspace.content.rows import column_names, table_rows


def table_editor(game: Game, schema: TableSchema, draft: list[dict[str, Any]] | None) -> None:
    table, names = schema.name, column_names(schema)
    columns = open_schema(game, table).columns
    decimals = [name for name, column in schema.numbers.items() if column.is_real]
    rows = table_rows(game, table) if draft is None else draft

    def on_edit(cells: Cells) -> None:
        typed = [dict(zip(names, row, strict=True)) for row in cells]
        edited = edit_table(session.game(), table, typed)
        if edited.after:
            _apply(table, edited)
        else:
            changes.keep_draft(table, typed)

    editable_grid(
        [[_as_typed(row.get(n)) if n in decimals else row.get(n) for n in names] for row in rows],
        [GridColumn("name", pinned=True), *(_column(game, c) for c in columns)],
        key=f"content:grid:{game.source}:{table}:{session.desk().merges}",
        name=schema.label,
        on_edit=on_edit,
    )
    if draft is not None:
        _settle(game, table, draft)
    unnamed = " A row needs no name." if names_itself(game, table) else ""
    text.caption(f"{schema.help} {HINT}{unnamed}")
    if table == "groups" and has_levels(game):
        _offer_all_waves(game)


def _offer_all_waves(game: Game) -> None:
    last = max((group["wave"] for group in game.spec.rows("groups")), default=0)
    if last > (played := game.stored("waveCount")):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"The groups run to wave {last}, but waveCount is {played}.")
            st.button(
                f"Play all {last}",
                key="all-waves",
                on_click=set_values,
                args=({"waveCount": last},),
            )


def _settle(game: Game, table: str, draft: list[dict[str, Any]]) -> None:
    edited = edit_table(game, table, draft)
    if edited.orphans:
        heirs = choose_heirs(edited.orphans, key="content:edit")
        edited = edit_table(game, table, draft, redirect=heirs)
    show_problems(edited, key="content:edit")
    with st.container(horizontal=True):
        if edited.after:
            action_button("Apply", _apply, table, edited, type="primary", key="apply")
        action_button("Drop this edit", changes.drop_draft, table, key="drop-edit")


def _apply(table: str, edited: Edited) -> None:
    changes.commit(edited, settles=[table])


def _as_typed(value: object) -> str | None:
    if not isinstance(value, float):
        return None if value is None else str(value)
    return written(value).removesuffix(".0")


def _column(game: Game, column: Param | Choice) -> GridColumn:
    meaning = f"{column.label}. {column.help}"
    if isinstance(column, FreeText):
        return GridColumn(column.name, help=meaning)
    if isinstance(column, Choice):
        options = game.spec.names(column.table) if column.table else column.options
        nothing = ("",) if column.default == "" else ()
        default = column.default or None
        return GridColumn(column.name, options=(*nothing, *options), default=default, help=meaning)
    if column.is_real:  # the grid's numbers can be neither 0.6% nor beyond 2^53
        return GridColumn(column.name, help=meaning, is_on_the_right=True)
    low, high = (number(column.to_shown(end)) for end in (column.low, column.high))
    has_unit = column.unit and column.unit.lower() != column.name.lower()
    return GridColumn(
        f"{column.name} ({column.unit})" if has_unit else column.name,
        numeric=True,
        default=None if column.default is None else column.to_shown(column.default),
        help=meaning if isinstance(column, WholeSoFar) else f"{meaning} From {low} to {high}.",
    )
