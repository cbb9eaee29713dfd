"""The files that came back, from paths, a folder or a zip. Nothing in them names another file."""

import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ashdeck.core.documents import read_file
from ashdeck.core.errors import InputError, shown
from ashdeck.replays.records import MAX_RECORD_BYTES
from ashdeck.replays.saved_games import is_saved_games

MAX_FILES = 1000
MAX_BYTES = 200_000_000
_HEAD = 256

File = tuple[str, bytes]
Paths = str | Path | Sequence[str | Path]


@dataclass(frozen=True)
class Parcel:
    name: str
    files: tuple[File, ...] = field(repr=False)

    @classmethod
    def of(cls, name: str, given: Iterable[File]) -> "Parcel":
        """A zip among them stands for the JSON files in it."""
        files: list[File] = []
        size = 0
        for outer in given:
            for file in _unzipped(*outer) if is_zip(outer[0]) else [outer]:
                files.append(file)
                if len(files) > MAX_FILES or (size := size + len(file[1])) > MAX_BYTES:
                    raise InputError(
                        f"Saved games are limited to {MAX_FILES:,} files and {MAX_BYTES / 1e6:g} "
                        "MB at once. Keep only each player's latest file."
                    )
        if not files:
            raise InputError(
                f"{shown(name, 200)} holds no .json file. Put the players' files in it."
            )
        return cls(name, tuple(files))

    @classmethod
    def at(cls, source: Paths) -> "Parcel":
        paths = _as_paths(source)
        files = (file for path in paths for file in _listed(path))
        name = paths[0].name if len(paths) == 1 else "Saved games"
        return cls.of(name or ".", ((f.name, read_file(f, max_bytes=MAX_BYTES)) for f in files))

    def zipped(self) -> bytes:
        """The same files always give the same bytes. Each has a folder, as names may repeat."""
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            for number, (name, data) in enumerate(self.files):
                member = f"{number}/{name if _is_wanted(name) else name.lstrip('.') + '.json'}"
                archive.writestr(zipfile.ZipInfo(member), data, zipfile.ZIP_DEFLATED)
        return content.getvalue()


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def holds_games(name: str, content: bytes) -> bool:
    """False for a table."""
    if is_zip(name) or b"{" not in content[:_HEAD]:
        return is_zip(name)
    return b'"record_version"' in content.replace(b"\0", b"") or is_saved_games(content)


def names_games(source: object) -> bool:
    """True for several paths, or for one that is no table."""
    if not isinstance(source, str | Path):
        return isinstance(source, list | tuple | Parcel)
    if not os.path.isfile(source):  # a pipe can be read only once
        return os.path.isdir(source)
    try:
        with open(source, "rb") as file:
            return holds_games(str(source), file.read(MAX_RECORD_BYTES))
    except OSError:  # whoever reads it says what is wrong
        return False


def _as_paths(source: Paths) -> list[Path]:
    paths = [source] if isinstance(source, str | Path) else list(source)
    if not paths or not all(isinstance(path, str | Path) for path in paths):
        raise InputError(f"The saved games are {shown(source)}. Give one path or more.")
    return [Path(path) for path in paths]


def _is_wanted(name: str) -> bool:
    return name.lower().endswith(".json") and not name.startswith(".")


def _listed(path: Path) -> list[Path]:
    if not os.path.isdir(path):
        return [path]
    return sorted(file for file in path.glob("*") if _is_wanted(file.name) and file.is_file())


def _unzipped(name: str, content: bytes) -> Iterator[File]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.infolist():
                if _is_wanted(own := member.filename.replace("\\", "/").rpartition("/")[2]):
                    with archive.open(member) as file:
                        yield own, file.read(MAX_RECORD_BYTES + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise InputError(
            f"{shown(name, 200)} is a damaged or locked zip. Unpack it, and give the files in it."
        ) from None
