"""Changes to the game's tables, each of which becomes a version."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.ui import session
from ashdeck.workspace.content.rows import table_changes
from ashdeck.workspace.my_games.work import BaselineTuning

VIEW, TABLE = "content.view", "content.table"


def commit(game: Game, *, settles: Iterable[str] = (), notes: Iterable[str] = ()) -> None:
    """`settles` names the tables whose unfinished edits end with this one."""
    work = session.desk().work
    session.change(replace(work, game=game, drafts=_drafts_but(settles)))
    st.session_state["content:notes"] = tuple(notes)


def commit_import(game: Game, *, file: str, notes: Iterable[str] = ()) -> None:
    """What is imported is the designer's starting point, so it becomes the baseline."""
    work, baseline = session.desk().work, BaselineTuning(game, f"the import of {file}")
    tables = [changed.table for changed in table_changes(game, since=work.game).items]
    told = tuple(f"When {file} was imported: {note}" for note in notes)
    work = replace(work, game=game, drafts=_drafts_but(tables), baseline=baseline)
    session.change(replace(work, import_notes=told))


def latest_notes() -> tuple[str, ...]:
    """What the latest change did besides the obvious. They are shown once."""
    return st.session_state.pop("content:notes", ())


def reset_tables() -> None:
    game, written = session.game(), session.game().origin
    try:
        game = game.with_spec(replace(game.spec, tables=written.tables, strategy=written.strategy))
    except InputError:  # the preset's tables need the preset's values
        game = game.reset()
    work = replace(session.desk().work, game=game, drafts={}, baseline=None, import_notes=())
    session.change(work, "Tables reset")


def keep_draft(table: str, rows: list[dict[str, Any]]) -> None:
    work = session.desk().work
    session.change(replace(work, drafts={**work.drafts, table: rows}))


def drop_draft(table: str) -> None:
    session.change(replace(session.desk().work, drafts=_drafts_but([table])))


def _drafts_but(tables: Iterable[str]) -> dict[str, list[dict[str, Any]]]:
    dropped = set(tables)
    return {t: rows for t, rows in session.desk().work.drafts.items() if t not in dropped}
