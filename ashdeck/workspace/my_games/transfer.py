"""A game with its whole history as one file, and back. The file holds data and never code."""

import contextlib
import re
from collections.abc import Iterator
from typing import Any

from ashdeck.core.errors import InputError, prefixed, shown
from ashdeck.genres.registry import GENRES
from ashdeck.workspace import catalog
from ashdeck.workspace.exported_file import (
    FILE_VERSION,
    MAX_FILE_BYTES,
    MAX_VERSIONS,
    read_exported,
)
from ashdeck.workspace.links import open_link
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.history import WRITING, History, Version, all_games, free_name
from ashdeck.workspace.my_games.work import StoredWork, tuning_of
from ashdeck.workspace.store import json_bytes, open_document, save_document

SUFFIX = ".ashdeck"
_PART = re.compile(
    r"(edits|uploads|levels|(?:rule-sheets|content-drafts)/_\w{0,40})/([0-9a-f]{20})"
)
_SHORTER = "Copy the game, and export the copy: it starts a history of its own."


def exported(desk: Desk) -> bytes:
    """Up to the version on show. A damaged version is left out, as it is in the workspace."""
    desk.keep()
    assert desk.history
    assert desk.version
    versions, parts = [], dict[str, Any]()
    for version_id in desk.history.ids():
        if version_id <= desk.version.id:
            with contextlib.suppress(InputError):
                version = _portable(desk.history.read(version_id))
                needed = [name for name in _parts_of(version.work) if name not in parts]
                parts |= {name: open_document(*name.rsplit("/", 1)) for name in needed}
                versions.append(version.model_dump(mode="json"))
    if desk.unsaved or not versions or versions[-1]["id"] != desk.version.id:
        raise InputError(f"{desk.name} is not saved whole. Save its spec from the sidebar instead.")
    game = desk.work.game if desk.work.sheet_runs else None
    document = {
        "game_file_version": FILE_VERSION,
        "spec": game and game.to_document(),
        "bot": game and game.bot,
        "versions": versions,
        "parts": parts,
    }
    content = json_bytes(document)
    if len(content) > MAX_FILE_BYTES or len(versions) > MAX_VERSIONS:
        limit = f"{MAX_FILE_BYTES / 1e6:g} MB or {MAX_VERSIONS:,} versions"
        raise InputError(f"With its history, {desk.name} is over the limit of {limit}. {_SHORTER}")
    return content


def imported(content: bytes, name: str) -> Desk:
    """A game of its own, unless this very game is in the workspace already."""
    file = read_exported(content, name)
    with prefixed(f"{name} cannot be opened."):
        versions = sorted(map(Version.from_document, file.versions), key=lambda v: v.id)
        for place in {part for version in versions for part in _parts_of(version.work)}:
            _keep_part(place, file.parts)
        _check_plug_in(versions[-1].work)
        versions[-1].work.open()
    with WRITING:
        for history, latest in all_games():
            if latest == versions[-1] and not latest.work.removed:
                return Desk.open(history)
        history, last = History.new(), versions[-1]
        renamed = {"name": free_name(last.work.name), "removed": False}
        history.create(
            version.model_copy(update={"work": version.work.model_copy(update=renamed)})
            if version.work.name == last.work.name
            else version
            for version in versions
        )
    return Desk.open(history)


def _parts_of(work: StoredWork) -> Iterator[str]:
    for tuning in filter(None, (work.tuning, work.baseline)):
        if "saved" in tuning:
            yield f"edits/{tuning['saved']}"
        if tuning.get("game", "").startswith(catalog.SAVED):
            yield f"uploads/{tuning['game'].removeprefix(catalog.SAVED)}"
    if work.levels:
        yield f"levels/{work.levels}"
    if work.sheet:
        yield f"rule-sheets/{work.sheet}"
    yield from (f"content-drafts/{name}" for name in work.drafts.values())


def _keep_part(place: str, parts: dict[str, dict[str, Any]]) -> None:
    found = _PART.fullmatch(place)
    if not found or place not in parts or save_document(found[1], parts[place]) != found[2]:
        raise InputError(f"Its part {shown(place)} is missing or was edited. Export it again.")


def _portable(version: Version) -> Version:
    """A sheet or spec that is a file on this machine travels inside. A plug-in never does."""

    def inside(tuning: dict[str, str] | None) -> dict[str, str] | None:
        if not tuning or not tuning.get("game", "").startswith(catalog.FILE):
            return tuning
        game = open_link(tuning).game
        if (document := game.reset().to_document()).get("game") == "plugin":
            return tuning
        start = catalog.adopt(document)
        start = start.reset() if start.source in GENRES else start
        return tuning_of(start.with_spec(game.spec).with_bot(game.bot))

    work = version.work
    moved: dict[str, Any] = {"tuning": inside(work.tuning), "baseline": inside(work.baseline)}
    portable = moved["tuning"]
    if portable != work.tuning and portable["game"] in GENRES and not work.baseline:
        file = (work.tuning or {})["game"]  # elsewhere, it would start from the genre's preset
        name = f"{file.removeprefix(catalog.FILE)} as written"
        moved |= {"baseline": inside({"game": file}), "baseline_name": name}
    return version.model_copy(update={"work": work.model_copy(update=moved)})


def _check_plug_in(work: StoredWork) -> None:
    game_id = (work.tuning or {}).get("game", "")
    if game_id.startswith(catalog.FILE) and game_id not in catalog.offered_games():
        plug_in = shown(game_id.removeprefix(catalog.FILE))
        raise InputError(
            f"It holds values for the plug-in {plug_in}, and a game's file never brings code. Get "
            f"the plug-in, start with ashdeck dashboard {plug_in}, and open the file again."
        )
