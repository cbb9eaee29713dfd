"""Saved files in a folder for each thing that they belong to. A file's name is GROUP/HASH."""

import re
from typing import Any

from ashdeck.core.documents import MAX_BYTES, to_json
from ashdeck.core.errors import InputError, shown
from ashdeck.workspace.store import open_document, save_document

_NAME = re.compile(r"(_\w{0,40})/(\w+)")


def shelve(kind: str, group: str, document: dict[str, Any]) -> str:
    """Save a document in its group, and return its name."""
    if len(to_json(document).encode(errors="backslashreplace")) > MAX_BYTES:
        raise InputError(
            f"This is too large to save: the limit is {MAX_BYTES / 1e6:g} MB. Trim it."
        )
    # The underscore keeps a group called CON or NUL a legal folder on Windows.
    folder = "_" + re.sub(r"\W+", "_", group.lower())[:40]
    return f"{folder}/{save_document(f'{kind}/{folder}', document)}"


def unshelve(kind: str, name: str) -> dict[str, Any]:
    if not (parts := _NAME.fullmatch(name)):
        raise InputError(f"{shown(name)} is not the name of a saved file. Copy the whole link.")
    return open_document(f"{kind}/{parts[1]}", parts[2])
