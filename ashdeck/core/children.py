"""Starts processes that end with ashdeck, however it ends."""

import contextlib
import functools
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ashdeck.core import reaper

_REAPER_LOCK = threading.Lock()


def start_child(command: Sequence[str], **options: Any) -> subprocess.Popen[bytes]:
    """For foreign code, which is kept from the terminal. `end_child` must follow."""
    return _watched(subprocess.Popen(command, **options, **_apart(start_new_session=True)))


def end_child(process: subprocess.Popen[bytes]) -> None:
    reaper.end_process_tree(process.pid)
    process.kill()
    process.wait()
    _tell_reaper(f"-{process.pid}")


@contextlib.contextmanager
def running_module(
    name: str, *arguments: str, environment: Mapping[str, str] = os.environ, **options: Any
) -> Iterator[subprocess.Popen[bytes]]:
    """A module of ours, with piped streams, in a process that lasts no longer than the block."""
    command = [sys.executable, "-P", "-m", name, *arguments]
    options = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE) | options
    options["env"] = {**environment, "PYTHONPATH": os.pathsep.join(sys.path)}
    # Not a session of its own: Linux may share CPU time by session, and `nice` would do nothing.
    with _watched(subprocess.Popen(command, **options, **_apart(process_group=0))) as process:
        try:
            yield process
        finally:
            if process.poll() is None:
                end_child(process)
            else:  # its id may soon be another's
                _tell_reaper(f"-{process.pid}")


def _watched(process: subprocess.Popen[bytes]) -> subprocess.Popen[bytes]:
    _tell_reaper(f"+{process.pid}")
    return process


def _apart(**on_posix: Any) -> dict[str, Any]:
    """Keeps Ctrl+C from a process, and lets it be ended together with its children."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    return on_posix


def _tell_reaper(line: str) -> None:
    with _REAPER_LOCK, contextlib.suppress(OSError):
        pipe = _reaper().stdin
        assert pipe
        pipe.write(f"{line}\n".encode())


@functools.cache
def _reaper() -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-I", "-S", reaper.__file__],
        bufsize=0,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        **_apart(start_new_session=True),
    )
