"""Writes files whole or not at all, and says beforehand whether one can be written."""

import contextlib
import errno
import os
import stat
import time
from collections.abc import Iterator
from pathlib import Path

from ashdeck.core.errors import InputError, shown

_OPEN_STREAMS = ("/dev/std", "/dev/fd/")
# Windows cannot replace a file while anything reads it, such as a virus scanner or another tab.
_RETRY_SECONDS = (0.01, 0.05, 0.2, 0.5) if os.name == "nt" else ()
_REMEDIES = {
    errno.ENOSPC: "Make room on the disk, or choose another path.",
    errno.EACCES: "Close it if another program has it open, or choose another path.",
}


class Unwritable(InputError):
    """A file was not written, and whatever was at its path is as it was."""

    reason = ""
    """The system's own words, for a caller that has a better remedy to offer."""


def write_file(
    path: str | Path,
    content: bytes,
    *,
    new: bool = False,
    make_folders: bool = False,
    mode: int | None = None,
) -> None:
    """A reader, or a restart after a kill, sees the old file or the new one and never a part.

    With `new`, an existing file is an error. A replaced file keeps its permissions unless `mode`
    is given, and a link to it stays a link. Every failure is an `Unwritable`.
    """
    with as_unwritable(path):
        if make_folders:
            Path(path).parent.mkdir(parents=True, exist_ok=True)
        if not new and _is_stream(path):
            Path(path).write_bytes(content)
            return
        target = Path(path if new else os.path.realpath(path))
        old_mode = _mode_if_replaceable(target)
        with _scratch_beside(target) as scratch:
            with open(scratch, "xb") as file:
                if permissions := mode or old_mode:
                    with contextlib.suppress(OSError):  # a FAT disk or a share may have none
                        os.chmod(scratch, permissions)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            (_create if new else _replace)(scratch, target)


def check_writable(path: str | Path) -> None:
    """Raise now what `write_file` would raise for this path later. It changes nothing."""
    with as_unwritable(path):
        if _is_stream(path):
            return
        target = Path(os.path.realpath(path))
        if _mode_if_replaceable(target) is not None:
            os.close(os.open(target, os.O_WRONLY))  # Excel locks the files that it has open
        with _scratch_beside(target) as scratch:
            scratch.touch(exist_ok=False)


@contextlib.contextmanager
def as_unwritable(path: str | Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        reason = str(getattr(error, "strerror", None) or error)
        remedy = _REMEDIES.get(getattr(error, "errno", 0), "Choose another path.")
        failure = Unwritable(f"Cannot write {shown(str(path), 200)}: {reason}. {remedy}")
        failure.reason = reason
        raise failure from None


def _is_stream(path: str | Path) -> bool:
    """A pipe or a device has nothing to lose, and must not be replaced by a file."""
    is_special = os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))
    return is_special or os.fspath(path).startswith(_OPEN_STREAMS)


def _mode_if_replaceable(target: Path) -> int | None:
    """None if there is no file yet."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if stat.S_ISDIR(mode):
        raise OSError(errno.EISDIR, "It is a folder")
    if not os.access(target, os.W_OK):  # renaming would get past the protection
        raise OSError(errno.EPERM, "It is read-only")
    return stat.S_IMODE(mode)


@contextlib.contextmanager
def _scratch_beside(target: Path) -> Iterator[Path]:
    scratch = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        yield scratch
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()


def _replace(scratch: Path, target: Path) -> None:
    for seconds in _RETRY_SECONDS:
        with contextlib.suppress(PermissionError):
            return os.replace(scratch, target)
        time.sleep(seconds)
    return os.replace(scratch, target)


def _create(scratch: Path, target: Path) -> None:
    """Of two writers of one new name, one fails."""
    try:
        os.link(scratch, target)
    except OSError:  # the name is taken, or the disk has no hard links
        if os.path.lexists(target):
            raise FileExistsError(errno.EEXIST, "It already exists") from None
        os.rename(scratch, target)
