"""The workspace's files. Each is written whole or not at all."""

import contextlib
import fnmatch
import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ashdeck.core.documents import MAX_BYTES, parse_json, read_file, to_json
from ashdeck.core.errors import InputError, shown
from ashdeck.core.files import Unwritable, as_unwritable, write_file
from ashdeck.core.locations import workspace_folder

_HASH_LENGTH = 20
_GROUPED_NAME = re.compile(r"(_\w{0,40})/(\w+)")


def json_bytes(document: dict[str, Any]) -> bytes:
    return to_json(document).encode(errors="backslashreplace")


def write_atomically(path: Path, content: bytes) -> None:
    """A reader, or a restart after a kill, sees the old file or the new one and never a part."""
    with _saving_in(path.parent):
        write_file(path, content, make_folders=True)


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """A new folder, which appears with all of its files or not at all."""
    scratch = folder.with_name(f".{folder.name}.tmp")
    try:
        with _saving_in(folder.parent):
            for name, content in files:
                write_file(scratch / name, content, make_folders=True)
            with as_unwritable(folder):
                scratch.rename(folder)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


@contextlib.contextmanager
def _saving_in(folder: Path) -> Iterator[None]:
    try:
        yield
    except Unwritable as error:
        raise InputError(
            f"Cannot save in the workspace {shown(str(folder), 200)}: {error.reason}. "
            "Set ASHDECK_WORKSPACE to a folder that you can write to."
        ) from None


def listed(folder: Path, pattern: str) -> list[Path]:
    """What matches in a folder, by name. One that is not made yet is empty."""
    try:
        return [folder / name for name in sorted(fnmatch.filter(os.listdir(folder), pattern))]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise InputError(
            f"Cannot read the workspace {shown(str(folder), 200)}: {error.strerror}. "
            "Set ASHDECK_WORKSPACE to a folder that you can read and write."
        ) from None


def newest(folder: Path, pattern: str) -> list[tuple[float, Path]]:
    """What matches in a folder, each with the time of its last change, the latest first."""
    stamped = []
    for path in listed(folder, pattern):
        with contextlib.suppress(OSError):  # somebody may be tidying the folder
            stamped.append((path.stat().st_mtime, path))
    return sorted(stamped, reverse=True)


def save_document(kind: str, document: dict[str, Any]) -> str:
    """Keep a document under its content hash, so that nobody can overwrite it. Returns the hash."""
    content = json_bytes(document)
    path = document_path(kind, _hash(content))
    with contextlib.suppress(InputError):  # a missing or damaged file is written anew
        if read_file(path, max_bytes=len(content)) == content:
            return path.stem
    write_atomically(path, content)
    return path.stem


def document_name(document: dict[str, Any]) -> str:
    """What `save_document` would return."""
    return _hash(json_bytes(document))


def open_document(kind: str, name: str) -> dict[str, Any]:
    path = document_path(kind, name)
    if not os.path.isfile(path) and not listed(path.parent, path.name):
        raise InputError(
            f"This workspace has no {kind}/{path.name}. It was saved on another machine: "
            "ask for the spec file, and upload that."
        )
    content = read_file(path)
    if _hash(content) != name:
        raise InputError(
            f"The workspace file {kind}/{path.name} is damaged or was edited. "
            "Restore it from a backup, or upload the spec again."
        )
    return parse_json(content, path.name)


def document_path(kind: str, name: str) -> Path:
    if not re.fullmatch(f"[0-9a-f]{{{_HASH_LENGTH}}}", name):
        raise InputError(f"{shown(name)} is not the name of a saved file. Copy the whole link.")
    return workspace_folder() / kind / f"{name}.json"


def _hash(content: bytes) -> str:
    # Git on Windows may rewrite line ends in a workspace that a team keeps under version control.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:_HASH_LENGTH]


def save_in_group(kind: str, group: str, document: dict[str, Any]) -> str:
    """Keep a document in a folder for the thing that it belongs to. Returns GROUP/HASH."""
    if len(json_bytes(document)) > MAX_BYTES:
        raise InputError(
            f"This is too large to save: the limit is {MAX_BYTES / 1e6:g} MB. Trim it."
        )
    # The underscore keeps a group called CON or NUL a legal folder on Windows.
    folder = "_" + re.sub(r"\W+", "_", group.lower())[:40]
    return f"{folder}/{save_document(f'{kind}/{folder}', document)}"


def open_in_group(kind: str, name: str) -> dict[str, Any]:
    if not (parts := _GROUPED_NAME.fullmatch(name)):
        raise InputError(f"{shown(name)} is not the name of a saved file. Copy the whole link.")
    return open_document(f"{kind}/{parts[1]}", parts[2])
