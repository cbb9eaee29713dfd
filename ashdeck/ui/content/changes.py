"""Changes to the game's tables, each of which becomes a version."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import streamlit as st

from ashdeck.core.errors import InputError
from ashdeck.genres.typed_tables import followers_reset
from ashdeck.ui import session
from ashdeck.workspace.content.edited import Edited
from ashdeck.workspace.content.rows import table_changes
from ashdeck.workspace.my_games.work import BaselineTuning, Work

VIEW, TABLE = "content.view", "content.table"


def commit(edited: Edited, *, settles: Iterable[str] = ()) -> None:
    """`settles` names the tables whose unfinished edits end with this one."""
    session.change(replace(_work_after(edited), drafts=_drafts_but(settles)))
    written = ["That changed the rules, so it is written in the sheet. Undo takes it back."]
    notes = *(written if edited.reread else ()), *edited.warnings, *edited.notes
    st.session_state["content:notes"] = notes


def commit_import(edited: Edited, *, file: str) -> None:
    """What is imported is the designer's starting point, so it becomes the baseline."""
    work = _work_after(edited)
    assert work.game
    baseline = BaselineTuning(work.game, f"the import of {file}")
    tables = [changed.table for changed in table_changes(work.game, since=session.game()).items]
    told = tuple(f"When {file} was imported: {n}" for n in (*edited.warnings, *edited.notes))
    session.change(replace(work, drafts=_drafts_but(tables), baseline=baseline, import_notes=told))


def latest_notes() -> tuple[str, ...]:
    """What the latest change did besides the obvious. They are shown once."""
    return st.session_state.pop("content:notes", ())


def reset_tables() -> None:
    game, written = session.game(), session.game().origin
    try:
        spec = replace(game.spec, tables=written.tables, strategy=written.strategy)
        game = game.with_spec(replace(spec, params={**spec.params, **followers_reset(game)}))
    except InputError:  # the preset's tables need the preset's values
        game = game.reset()
    work = replace(session.desk().work, game=game, drafts={}, baseline=None, import_notes=())
    session.change(work, "Tables reset")


def keep_draft(table: str, rows: list[dict[str, Any]]) -> None:
    work = session.desk().work
    session.change(replace(work, drafts={**work.drafts, table: rows}))


def drop_draft(table: str) -> None:
    session.change(replace(session.desk().work, drafts=_drafts_but([table])))


def _work_after(edited: Edited) -> Work:
    work = session.desk().work
    if not edited.reread:
        return replace(work, game=edited.game)
    from ashdeck.ui.rules.draft import tell_of_leaving_file  # these load the compiler
    from ashdeck.workspace.my_games.sheets import with_reread_tables

    tell_of_leaving_file(work)
    return with_reread_tables(work, edited)


def _drafts_but(tables: Iterable[str]) -> dict[str, list[dict[str, Any]]]:
    dropped = set(tables)
    return {t: rows for t, rows in session.desk().work.drafts.items() if t not in dropped}
