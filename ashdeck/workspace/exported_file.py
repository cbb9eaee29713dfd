"""The form of an exported game's file, which My games writes, and `load` reads too."""

from typing import Any

from pydantic import Field

from ashdeck.core.documents import Document, parse_json, parse_versioned
from ashdeck.core.errors import InputError

MAX_FILE_BYTES, MAX_VERSIONS = 50_000_000, 10_000
FILE_VERSION = 2
_MAX_VALUES = 5_000_000


class ExportedFile(Document):
    game_file_version: int
    spec: dict[str, Any] | None
    """The latest version, as a spec file holds it."""
    bot: str | None
    versions: list[dict[str, Any]] = Field(min_length=1, max_length=MAX_VERSIONS)
    parts: dict[str, dict[str, Any]]
    """The tables, sheets and specs that the versions name, by their place in a workspace."""


def read_exported(content: bytes, name: str) -> ExportedFile:
    document = parse_json(content, name, max_bytes=MAX_FILE_BYTES, max_values=_MAX_VALUES)
    if "game_file_version" not in document:
        raise InputError(f"{name} is not an exported game. Use Export on My games to make one.")
    return parse_versioned(ExportedFile, document, "game_file_version", FILE_VERSION)
