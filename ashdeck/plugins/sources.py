"""The files that make up a plug-in: how it is started, its version, and its copy for a cluster."""

import functools
import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from ashdeck.core.errors import AshdeckError
from ashdeck.core.files import Unwritable, write_file

START_SECONDS = 30.0
MAX_PARCEL_BYTES = 20_000_000
_HOST = Path(__file__).with_name("host.py")
_COARSEST_CLOCK_SECONDS = 2
_FOLDERS: list[object] = []


def digests_of(paths: Iterable[Path]) -> dict[Path, str]:
    """Each file's content hash, or "" if it cannot be read. An unchanged file costs one `stat`."""
    digests = {}
    for path in paths:
        try:
            stat = os.stat(path)
            # A second edit within one tick of the file system's clock would leave the same stamp.
            is_settled = abs(time.time() - stat.st_mtime) > _COARSEST_CLOCK_SECONDS
            read = _digest if is_settled else _digest.__wrapped__
            digests[path] = read(path, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size)
        except (OSError, ValueError):
            digests[path] = ""
    return digests


@functools.lru_cache(maxsize=1 << 14)
def _digest(path: Path, *stamp: int) -> str:
    if not path.is_file():
        return ""
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True, eq=False)
class PluginSource:
    """A plug-in's files as they were when it was loaded."""

    path: Path
    """The Python file, or the program's manifest."""
    command: tuple[str, ...] = ()
    """Empty for a Python file."""
    start_timeout: float = START_SECONDS
    digests: Mapping[Path, str] = field(default_factory=dict)
    is_copy: bool = False
    """True if a plug-in in another folder has the same files, as far as they are known."""

    @functools.cached_property
    def version(self) -> str:
        """The same for the same files, wherever they are kept."""
        files = sorted((path.name, digest) for path, digest in self.digests.items())
        if len({name for name, _ in files}) < len(files):
            files = sorted((self.place_of(path), digest) for path, digest in self.digests.items())
        return hashlib.sha256(ascii([files, self.is_copy and str(self.path)]).encode()).hexdigest()[
            :20
        ]

    @functools.cached_property
    def root(self) -> Path:
        """The deepest folder that holds all the files on the plug-in's drive."""
        folders = [path.parent for path in self.digests if path.anchor == self.path.anchor]
        return Path(os.path.commonpath([self.path.parent, *folders]))

    @property
    def is_python(self) -> bool:
        return not self.command or any(word.endswith(".py") for word in self.command)

    def place_of(self, path: Path) -> str:
        return (path.relative_to(self.root) if path.is_relative_to(self.root) else path).as_posix()

    def with_files(self, paths: Iterable[Path]) -> "PluginSource":
        found = digests_of(Path(os.path.normpath(path)) for path in paths)
        return replace(self, digests={**found, **self.digests})

    def edited_file(self) -> Path | None:
        now = digests_of(self.digests)
        return next((path for path, digest in self.digests.items() if now[path] != digest), None)

    def refuse_if_edited(self) -> None:
        """New code must never play under the old version's name."""
        if path := self.edited_file():
            raise AshdeckError(
                f"{path.name} has changed, or is missing, since {self.path.name} was loaded. "
                "Load the game again."
            )

    def command_line(self) -> list[str]:
        if not self.command:
            return [sys.executable, "-P", str(_HOST), str(self.path)]
        program, *arguments = self.command
        if program == "python":
            return [sys.executable, *arguments]
        beside = self.path.parent / program
        return [str(beside) if beside.is_file() else shutil.which(program) or program, *arguments]


@dataclass(frozen=True)
class Parcel:
    """A source as it travels to another machine. It holds no `Path`, which may be foreign there."""

    version: str
    root: str
    entry: str
    command: tuple[str, ...]
    start_timeout: float
    digests: Mapping[str, str]
    files: Mapping[str, tuple[bytes, bool]] | None = field(repr=False)
    """Each file's content, and whether it may be run. None if they are too large to send."""

    @classmethod
    def of(cls, source: PluginSource, *, extra: Iterable[Path] = ()) -> "Parcel":
        whole = source.with_files(extra)
        paths = [
            p for p, digest in whole.digests.items() if digest and p.is_relative_to(whole.root)
        ]
        files = None
        source.refuse_if_edited()
        if sum(path.stat().st_size for path in paths) <= MAX_PARCEL_BYTES:
            files = {whole.place_of(p): (p.read_bytes(), os.access(p, os.X_OK)) for p in paths}
        digests = {whole.place_of(path): whole.digests[path] for path in paths}
        entry = whole.place_of(whole.path)
        return cls(
            whole.version,
            str(whole.root),
            entry,
            whole.command,
            whole.start_timeout,
            digests,
            files,
        )

    def unpack(self) -> PluginSource:
        root = Path(self.root) if self.files is None else Path(_scratch().name, self.version)
        digests = {root / name: digest for name, digest in self.digests.items()}
        for path, found in digests_of(digests).items():
            if found == digests[path]:
                continue
            if self.files is None:
                raise AshdeckError(
                    f"The files of {self.entry} exceed the {MAX_PARCEL_BYTES / 1e6:g} MB that are "
                    f"sent to a cluster, and a worker has no identical {path}. Copy them there."
                )
            _write(path, *self.files[path.relative_to(root).as_posix()])
        return PluginSource(root / self.entry, self.command, self.start_timeout, digests)


@functools.cache
def _scratch() -> tempfile.TemporaryDirectory[str]:
    folder = tempfile.TemporaryDirectory(prefix="ashdeck-", ignore_cleanup_errors=True)
    _FOLDERS.append(folder)  # two threads may each make one, and both must last
    return folder


def _write(path: Path, content: bytes, is_executable: bool) -> None:
    """Whole or not at all, since a worker's threads unpack side by side."""
    try:
        write_file(path, content, make_folders=True, mode=0o700 if is_executable else 0o600)
    except Unwritable as error:
        raise AshdeckError(
            f"A cluster worker cannot write {path}: {error.reason}. "
            "Start it with TMPDIR set to a folder that it can write to."
        ) from None
