"""Gathers the loose sheets, uploads and table edits of a 0.1 workspace into games.

It runs once, and leaves the old files as they are, so links to them go on working. What cannot be
opened, such as edits to a game whose file is not on offer, is named and tried again next time.
"""

import contextlib
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel

from ashdeck.core.documents import parse_json, parse_versioned, read_file
from ashdeck.core.errors import AshdeckError, InputError
from ashdeck.core.locations import workspace_folder
from ashdeck.workspace import catalog
from ashdeck.workspace.content.history import restore_edit
from ashdeck.workspace.my_games.describing import described, introduced
from ashdeck.workspace.my_games.history import FOLDER, WRITING, History, free_name
from ashdeck.workspace.my_games.work import StoredWork, Work
from ashdeck.workspace.store import json_bytes, listed, newest, write_atomically

_VERSION = 1
_OLD_FOLDERS = "rule-sheets", "content"


class _Leftovers(BaseModel):
    migration_version: int = _VERSION
    left: dict[str, str] = {}
    """Why each file could not be gathered, by its path in the workspace."""


@dataclass(frozen=True)
class _Found:
    saved: datetime
    work: Work
    is_upload: bool


def migrate() -> dict[str, str]:
    """Returns the files that are left over, each with the reason."""
    with WRITING:
        leftovers = _read_leftovers()
        if leftovers and not leftovers.left:
            return {}
        games: dict[str, list[_Found]] = {}
        left = {}
        for stamp, path in sorted(_old_files()):
            name = path.relative_to(workspace_folder()).as_posix()
            if leftovers is None or name in leftovers.left:
                try:
                    work = _opened(name)
                except AshdeckError as error:
                    left[name] = str(error)
                    continue
                found = _Found(datetime.fromtimestamp(stamp, UTC), work, name.startswith("uploads"))
                games.setdefault(work.title.casefold(), []).append(found)
        for title, versions in games.items():
            _gather(title, versions)
        if leftovers is None or leftovers.left != left:
            write_atomically(_leftovers_path(), json_bytes(_Leftovers(left=left).model_dump()))
        return left


def _old_files() -> Iterator[tuple[float, Path]]:
    yield from newest(workspace_folder() / "uploads", "*.json")
    for kind in _OLD_FOLDERS:
        for shelf in listed(workspace_folder() / kind, "_*"):
            yield from newest(shelf, "*.json")


def _opened(path: str) -> Work:
    kind, _, name = path.removesuffix(".json").partition("/")
    if kind == "uploads":
        return Work(catalog.open_game(catalog.SAVED + name))
    if kind == "content":
        return Work(restore_edit(name))
    from ashdeck.workspace.my_games.sheets import with_sheet
    from ashdeck.workspace.rule_drafts import open_sheet

    return with_sheet(Work(None), open_sheet(name))


def _gather(title: str, found: list[_Found]) -> None:
    # The id follows from the title, so a run that was cut short goes on where it stopped.
    history = History(hashlib.sha256(title.encode(errors="replace")).hexdigest()[:10])
    done = []
    for version_id in history.ids():
        with contextlib.suppress(InputError):
            done.append(history.read(version_id))
    name = done[-1].work.name if done else free_name(found[0].work.usual_name)
    sheets = {
        one.work.game.source: one.work.sheet for one in found if one.work.game and one.work.sheet
    }
    before, undo = None, done[-1].id if done else None
    for one in found:
        work, sheet = one.work, one.work.game and sheets.get(one.work.game.source)
        if one.is_upload and sheet:
            continue  # Go to Tune made it from a sheet, which is a version already
        work = replace(work, name=name, sheet=work.sheet or sheet or None)
        if work.game is None and before and before.game:
            from ashdeck.workspace.my_games.sheets import with_sheet

            assert work.sheet
            work = with_sheet(before, work.sheet)
        stored = StoredWork.of(work)
        if not any(version.work == stored for version in done):
            summary = described(before, work) if before else introduced(work)
            undo = history.add(stored, summary, undo=undo, saved=one.saved).id
        before = work


def _leftovers_path() -> Path:
    return workspace_folder() / FOLDER / "migration.json"


def _read_leftovers() -> _Leftovers | None:
    if not listed(_leftovers_path().parent, _leftovers_path().name):
        return None
    try:
        document = parse_json(read_file(_leftovers_path()), "migration.json")
        return parse_versioned(_Leftovers, document, "migration_version", _VERSION)
    except InputError:  # it is only written after a whole run
        return _Leftovers()
