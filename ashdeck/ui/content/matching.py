"""The card on which the viewer says which column of a file fills which of the game's."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from ashdeck.core.captions import clipped
from ashdeck.core.game import Game
from ashdeck.core.params import Choice, Param, TableSchema
from ashdeck.tables.table import Table
from ashdeck.ui import fields, text
from ashdeck.workspace.content.mapping import (
    Source,
    displaced,
    guess_mapping,
    offered_filters,
    offered_sources,
)
from ashdeck.workspace.content.rows import NAME

_ALWAYS_SHOWN = 5
_WIDTHS = [3, 5, 2, 5, 2]


def match_columns(
    game: Game, schema: TableSchema, file: Table, *, merge: bool
) -> Callable[[], dict[str, Source | None]]:
    """Gives a function for the latest choices.

    They are kept beside the widgets, so that they outlast a look at another page.
    """
    guessed = guess_mapping(game, schema.name, file, merge=merge)
    identity = game.source, schema.name, file.name, file.columns, tuple(guessed.items())
    kept = st.session_state.setdefault("content:mappings", {})
    chosen, guesses = kept.setdefault(identity, (dict(guessed), dict(guessed)))

    def choose(name: str, **changed: Any) -> None:
        chosen[name] = replace(chosen.get(name, Source(None)), **changed)
        guesses.pop(name, None)
        if "column" in changed and name != NAME:
            for other in displaced(schema, file, guesses, chosen[name]):
                del guesses[other]
                chosen[other] = Source(None)

    def latest() -> dict[str, Source | None]:
        filled = {n: s for n, s in chosen.items() if s.column or s.otherwise is not None}
        return {column.name: filled.get(column.name) for column in columns}

    columns = [Choice(NAME, "Name"), *schema.columns]
    sources = {_example(file, source): source for source in offered_sources(file)}
    filters = {f"{name} is {kind}": (name, kind) for name, kind in offered_filters(file)}
    with st.card("Match the columns"), st.container(gap="xsmall"):
        headings = "Fill", "From", "Times", "Only in rows where", "If empty"
        for area, heading in zip(st.columns(_WIDTHS, gap="xsmall"), headings, strict=True):
            area.caption(heading)
        rest = [c for c in columns[_ALWAYS_SHOWN + 2 :] if c.default is not None]
        listed, show_all = st.container(gap="xsmall"), False
        if rest:
            show_all = fields.toggle(f"Show all {len(columns)} columns", "content.all")
        with listed:
            for column in columns:
                if show_all or column not in rest or column.name in chosen:
                    _match(column, chosen.get(column.name, Source(None)), choose, sources, filters)
    return latest


def _match(
    column: Param | Choice,
    source: Source,
    choose: Callable[..., None],
    sources: dict[str, Source],
    filters: dict[str, tuple[str, str]],
) -> None:
    name, plain = column.name, Source(source.column, part=source.part)

    def bound(field: str, value: Any, change: Any) -> dict[str, Any]:
        told = fields.told(
            f"content:{field}:{name}", value, lambda new: choose(name, **change(new))
        )
        return told | {"label_visibility": "collapsed"}

    def origin(label: str | None) -> dict[str, Any]:
        picked = sources.get(label or "", Source(None))
        return {"column": picked.column, "part": picked.part}

    label, pick, scale, where, otherwise = st.columns(
        _WIDTHS, gap="xsmall", vertical_alignment="center"
    )
    title = text.escape(column.label)
    label.markdown(title, help=text.escape(column.help) or None)
    pick.selectbox(
        f"{title} from",
        list(sources),
        index=None,
        placeholder="Not in the file",
        **bound("from", next((k for k, s in sources.items() if s == plain), None), origin),
    )
    if name == NAME:
        return
    if source.column and filters:
        held = next((k for k, pair in filters.items() if pair == source.where), None)
        where.selectbox(
            f"{title} only where",
            list(filters),
            index=None,
            placeholder="Every row",
            **bound("where", held, lambda picked: {"where": filters.get(picked)}),
        )
    if source.column and isinstance(column, Param):
        rescale = bound("scale", float(source.scale), lambda typed: {"scale": typed or 1})
        scale.number_input(f"{title} times", step=1.0, format="%g", **rescale)
    default = column.default
    if isinstance(column, Param) and column.default is not None:
        default = column.to_shown(column.default)  # type: ignore[assignment]
    otherwise.text_input(
        f"{title} if empty",
        placeholder="" if default is None else str(default),
        **bound("empty", source.otherwise or "", lambda typed: {"otherwise": typed or None}),
    )


def _example(file: Table, source: Source) -> str:
    """A source with the first cell that it would read, which tells more than a heading does."""
    cells = file.column(source.column or "").distinct[0][:2].to_pylist()
    first = next(filter(None, cells), "")
    return f"{source}  ({clipped(first, 14)})" if first else str(source)
