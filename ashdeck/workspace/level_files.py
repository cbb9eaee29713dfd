"""A campaign's files of levels and of players in the workspace, and in a link."""

import base64
import os
import zlib
from typing import Any, Literal

from ashdeck.core import documents
from ashdeck.core.documents import Document, parse_versioned
from ashdeck.core.errors import InputError, shown
from ashdeck.studies.campaigns.level_file import MAX_BYTES, LevelFile
from ashdeck.workspace.store import document_path, open_document, save_document

FOLDER, LINK_KEY = "levels", "campaign.file"
_PLAYERS = "players"
_VERSION = 1
_MOST_PACKED = documents.MAX_BYTES - 10_000
_LONGEST_IN_A_LINK = 1500


class _StoredLevels(Document):
    levels_version: int
    name: str
    content: str
    """The file's bytes, through zlib and then base64."""


_Option = Literal["sheet", "header_row", "first_row", "decimal", "delimiter", "encoding"]


class _StoredPlayers(Document):
    players_version: int
    name: str
    content: str
    options: dict[_Option, str | int | None]


def check_size(file: LevelFile) -> None:
    if len(_packed(file.data)) > _MOST_PACKED:
        raise InputError(
            f"{shown(file.name)} is too large to keep with a game: compressed, the limit is "
            f"{0.75 * documents.MAX_BYTES / 1e6:g} MB. Take out pictures and spare sheets, or use "
            "ashdeck campaign."
        )


def save_levels(file: LevelFile) -> str:
    check_size(file)
    stored = _StoredLevels(levels_version=_VERSION, name=file.name, content=_packed(file.data))
    return save_document(FOLDER, stored.model_dump())


def open_levels(name: str) -> LevelFile:
    document = open_document(FOLDER, name)
    stored = parse_versioned(_StoredLevels, document, "levels_version", _VERSION)
    return LevelFile(stored.name, _unpacked(stored.content))


def save_players(name: str, content: bytes, options: dict[str, Any]) -> str | None:
    """The hash for a link, or None if it is too large. `options` are those of `read_table`."""
    if len(content) > MAX_BYTES or len(packed := _packed(content)) > _MOST_PACKED:
        return None
    stored = {"players_version": _VERSION, "name": name, "content": packed, "options": options}
    return save_document(_PLAYERS, stored)


def open_players(saved: str) -> tuple[str, bytes, dict[str, Any]]:
    if not os.path.isfile(document_path(_PLAYERS, saved)):
        raise InputError("Its players' results were saved on another machine. Upload their file.")
    document = open_document(_PLAYERS, saved)
    stored = parse_versioned(_StoredPlayers, document, "players_version", _VERSION)
    return stored.name, _unpacked(stored.content), stored.model_dump()["options"]


def link_text(file: LevelFile) -> str | None:
    """For a machine whose workspace lacks the game. None if it would make the link too long."""
    if len(file.data) > 100 * _LONGEST_IN_A_LINK:
        return None
    text = f"{_packed(file.data)}.{file.name}"
    return text if len(text) <= _LONGEST_IN_A_LINK else None


def from_link_text(text: str) -> LevelFile:
    content, _, name = text.partition(".")
    return LevelFile(name[:200] or "levels.csv", _unpacked(content))


def _packed(data: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


def _unpacked(text: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(text), MAX_BYTES + 1)
        if unpacker.eof:
            return data
    except (ValueError, zlib.error):
        pass
    raise InputError("The levels are damaged. Copy the whole link, or open their file again.")
