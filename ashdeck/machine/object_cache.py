"""Keeps compiled units on disk, by the hash of all that went into them."""

import contextlib
import hashlib
import os
from collections.abc import Callable
from pathlib import Path

from ashdeck.core.errors import InputError
from ashdeck.core.files import write_file
from ashdeck.core.locations import cache_folder

_KEPT_FILES = 2_000
_SUM_BYTES = 16


def cached_object(recipe: str, make: Callable[[], bytes], folder: str = "sheets") -> bytes:
    """A damaged or unwritable file is a miss."""
    if (code := stored_object(recipe, folder)) is not None:
        return code
    code, (key, path) = make(), _place(recipe, folder)
    with contextlib.suppress(OSError, InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, _checksum(key, code) + code)
        _drop_oldest(path.parent)
    return code


def stored_object(recipe: str, folder: str) -> bytes | None:
    key, path = _place(recipe, folder)
    with contextlib.suppress(OSError):
        stored = path.read_bytes()
        if stored[:_SUM_BYTES] == _checksum(key, code := stored[_SUM_BYTES:]):
            with contextlib.suppress(OSError):
                path.touch()
            return code
    return None


def _place(recipe: str, folder: str) -> tuple[bytes, Path]:
    key = hashlib.blake2b(recipe.encode(), digest_size=20).digest()
    return key, cache_folder() / folder / f"{key.hex()}.o"


def _checksum(key: bytes, code: bytes) -> bytes:
    return hashlib.blake2b(code, key=key, digest_size=_SUM_BYTES).digest()


def _drop_oldest(folder: Path) -> None:
    if len(os.listdir(folder)) > _KEPT_FILES:
        by_age = sorted(folder.iterdir(), key=lambda file: file.stat().st_mtime)
        for file in by_age[: len(by_age) // 2]:
            file.unlink(missing_ok=True)
