"""Every version of every game: a folder a game, and a file a version that is never rewritten."""

import contextlib
import re
import secrets
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

from pydantic import AwareDatetime, Field

from ashdeck.core.documents import Document, parse_json, parse_versioned, read_file
from ashdeck.core.errors import InputError, shown
from ashdeck.core.locations import workspace_folder
from ashdeck.core.wording import local_time
from ashdeck.workspace.my_games.work import MAX_NAME, StoredWork
from ashdeck.workspace.store import json_bytes, listed, newest, write_atomically, write_folder

FOLDER = "my-games"
FORMAT_VERSION = 2
MAX_SUMMARY = 500
WRITING = threading.RLock()
"""Held from reading a game's latest version to adding the next, so that tabs take turns."""

_GAME_ID = "[0-9a-f]" * 10
# The count gives the order. The rest keeps apart two servers, or two copies of a synced folder.
_VERSION_ID = "[0-9]" * 6 + "-" + "[0-9a-f]" * 6
VersionId = Annotated[str, Field(pattern=f"^{_VERSION_ID}$")]


class Version(Document):
    my_game_version: int = FORMAT_VERSION
    id: VersionId
    saved: AwareDatetime
    summary: str = Field(max_length=MAX_SUMMARY)
    """What changed since the version before."""
    undo: VersionId | None = None
    redo: VersionId | None = None
    """The versions that Undo and Redo lead to from here."""
    work: StoredWork

    @property
    def number(self) -> int:
        return number_of(self.id)

    @property
    def time(self) -> str:
        return local_time(self.saved)

    @classmethod
    def from_document(cls, document: dict[str, Any]) -> "Version":
        return parse_versioned(cls, document, "my_game_version", FORMAT_VERSION)


def number_of(version_id: str) -> int:
    return int(version_id.partition("-")[0])


@dataclass(frozen=True)
class History:
    id: str

    def __post_init__(self) -> None:
        if not re.fullmatch(_GAME_ID, self.id):
            raise InputError(f"{shown(self.id)} is not the id of a game. Copy the whole link.")

    @classmethod
    def new(cls) -> "History":
        return cls(secrets.token_hex(5))

    @property
    def folder(self) -> Path:
        return workspace_folder() / FOLDER / self.id

    def ids(self) -> list[str]:
        """Oldest first."""
        return [path.stem for path in listed(self.folder, f"{_VERSION_ID}.json")]

    def read(self, version_id: str) -> Version:
        if not re.fullmatch(_VERSION_ID, version_id):
            raise InputError(f"{shown(version_id)} is not a version's id. Copy the whole link.")
        name = f"{FOLDER}/{self.id}/{version_id}.json"
        try:
            document = parse_json(read_file(workspace_folder() / name), "It")
            return Version.from_document(document | {"id": version_id})
        except InputError as error:
            raise InputError(
                f"Version {number_of(version_id)} cannot be opened: the workspace file {name} is "
                f"missing or damaged. {error} Restore it from a backup, or open another version."
            ) from None

    def latest(self) -> Version | None:
        """The latest that can be read."""
        for version_id in reversed(self.ids()):
            with contextlib.suppress(InputError):  # the list of versions names a damaged one
                return self.read(version_id)
        return None

    def add(
        self,
        work: StoredWork,
        summary: str,
        *,
        undo: str | None = None,
        redo: str | None = None,
        saved: datetime | None = None,
    ) -> Version:
        with WRITING:
            count = max(map(number_of, self.ids()), default=0) + 1
            version = Version(
                id=f"{count:06}-{secrets.token_hex(3)}",
                saved=saved or datetime.now(UTC),
                summary=summary if len(summary) <= MAX_SUMMARY else f"{summary[:490]}…",
                undo=undo,
                redo=redo,
                work=work,
            )
            self.write(version)
        return version

    def remove(self) -> None:
        """Take the game off the list, even if it cannot be opened."""
        with WRITING:
            if (latest := self.latest()) and not latest.work.removed:
                self.add(
                    latest.work.model_copy(update={"removed": True}), "Removed", undo=latest.id
                )

    def write(self, version: Version) -> None:
        name, content = _file_of(version)
        write_atomically(self.folder / name, content)

    def create(self, versions: Iterable[Version]) -> None:
        """A new game with a past, of which a kill must not leave a part."""
        write_folder(self.folder, map(_file_of, versions))


def _file_of(version: Version) -> tuple[str, bytes]:
    return f"{version.id}.json", json_bytes(version.model_dump(mode="json"))


def all_games() -> Iterator[tuple[History, Version]]:
    """Each game with its latest version, removed ones too, the most recently changed first."""
    for _, folder in newest(workspace_folder() / FOLDER, _GAME_ID):
        history = History(folder.name)
        if latest := history.latest():
            yield history, latest


def free_name(wanted: str, *, but: History | None = None) -> str:
    """`wanted`, with a number after it if another game has that name."""
    taken = {latest.work.name.casefold() for history, latest in all_games() if history != but}
    numbered = (f"{wanted[: MAX_NAME - 6]} {count}" for count in range(2, len(taken) + 3))
    return next(name for name in (wanted[:MAX_NAME], *numbered) if name.casefold() not in taken)
