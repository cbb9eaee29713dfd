"""Saved rows that are not valid yet, and the table edits that release 0.1 saved."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ashdeck.core.documents import Document, parse_versioned
from ashdeck.core.errors import prefixed
from ashdeck.core.game import Game
from ashdeck.core.spec import Row
from ashdeck.genres.spec_file import checked_strategy
from ashdeck.workspace.catalog import open_game
from ashdeck.workspace.store import open_in_group, save_in_group

_VERSION = 1
_EDITS, _DRAFTS = "content", "content-drafts"


class _Edit(Document):
    content_version: int
    game: str
    preset: str
    title: str
    note: str
    strategy: Any
    params: dict[str, Any]
    tables: dict[str, list[dict[str, Any]]]


class _RowsDraft(Document):
    draft_version: int
    rows: list[dict[str, str | float | None]]


def restore_edit(name: str) -> Game:
    edit = parse_versioned(_Edit, open_in_group(_EDITS, name), "content_version", _VERSION)
    with prefixed(f"The edit {_EDITS}/{name}.json no longer fits its game."):
        game = open_game(edit.game, edit.preset)
        strategy = edit.strategy and checked_strategy(edit.strategy)
        tables = {table: tuple(rows) for table, rows in edit.tables.items()}
        spec = replace(game.spec, params=edit.params, tables=tables, strategy=strategy)
        return game.with_spec(spec)


def save_draft(table: str, rows: Iterable[Row]) -> str:
    return save_in_group(_DRAFTS, table, {"draft_version": _VERSION, "rows": list(rows)})


def open_draft(name: str) -> list[dict[str, Any]]:
    return parse_versioned(_RowsDraft, open_in_group(_DRAFTS, name), "draft_version", _VERSION).rows
