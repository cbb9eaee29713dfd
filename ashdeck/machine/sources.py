"""Names what compiled code was made from, so that a disk cache cannot go stale."""

import functools
import hashlib
import importlib.util
import re
from pathlib import Path

from ashdeck.core.locations import PACKAGE

_IMPORT = re.compile(rb"^[ \t]*(?:from|import) ashdeck((?:\.\w+)+)", re.MULTILINE)


@functools.cache
def numba_release() -> str:
    """Read from its file, since to import numba takes longer than most commands."""
    found = importlib.util.find_spec("numba")
    assert found
    assert found.origin
    return hashlib.blake2b(Path(found.origin).with_name("_version.py").read_bytes()).hexdigest()


def source_hash(*module_files: Path) -> str:
    """A hash of modules, and of every module of this package that they import at any depth."""
    seen, waiting = set(), list(module_files)
    while waiting:
        file = waiting.pop()
        if file not in seen:
            seen.add(file)
            waiting += _scanned(file)[1]
    hashes = sorted(_scanned(file)[0] for file in seen)
    return hashlib.blake2b(b"".join(hashes), digest_size=10).hexdigest()


@functools.cache
def _scanned(file: Path) -> tuple[bytes, list[Path]]:
    source = file.read_bytes()
    imported: list[Path] = []
    for dotted in _IMPORT.findall(source):
        target = PACKAGE.joinpath(*dotted.decode().split("."))
        imported += target.glob("*.py") if target.is_dir() else [target.with_suffix(".py")]
    return hashlib.blake2b(source).digest(), [path for path in imported if path.is_file()]
