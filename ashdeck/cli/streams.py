"""Standard output and error, which may be a file, a full disk or a pipe that nobody reads."""

import contextlib
import errno
import io
import os
import sys
from collections.abc import Iterator
from typing import Any, TextIO

from ashdeck.core.errors import InputError

_READER_LEFT = (errno.EPIPE, errno.EINVAL)  # Windows reports a closed pipe as EINVAL


@contextlib.contextmanager
def guarded_streams() -> Iterator[None]:
    """Redirected text is UTF-8, and a result that could not be written is an error."""
    output, errors = _Guarded(sys.stdout, holds_results=True), _Guarded(sys.stderr)
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(errors):
        yield


class _Guarded:
    """Falls silent once its reader has left, so that a check still ends with its own status."""

    def __init__(self, stream: TextIO | None, *, holds_results: bool = False) -> None:
        if holds_results and isinstance(raw := getattr(stream, "buffer", None), io.FileIO):
            # Unbuffered (PYTHONUNBUFFERED), Python overlooks a write that only partly fits.
            whole = io.BufferedWriter(io.FileIO(raw.fileno(), "w", closefd=False))
            stream = io.TextIOWrapper(whole, getattr(stream, "encoding", None), line_buffering=True)
        self._stream = stream or io.StringIO()
        self._holds_results = holds_results
        if isinstance(stream, io.TextIOWrapper):
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            self._stream.write(text)
        except OSError as error:
            self._give_up(error)
        return len(text)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        # Python flushes the real stream as it exits, and would fail on what is left in it.
        with contextlib.suppress(OSError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), self._stream.fileno())
        self._stream = io.StringIO()
        if self._holds_results and error.errno not in _READER_LEFT:
            raise InputError(
                f"Cannot write to standard output: {error.strerror}. What it holds is incomplete. "
                "Make room on the disk, or send it elsewhere."
            ) from None
