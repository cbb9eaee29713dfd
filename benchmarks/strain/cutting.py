"""Has the system kill a process in the middle of a write. As a program, it is such a server."""

import itertools
import os
import resource
import runpy
import signal
import sys
from pathlib import Path
from typing import Any

KILLED = -signal.SIGXFSZ
WRITTEN_BYTES = 20


def die_in_write(folder: Path, number: int) -> None:
    """Of the files opened for writing under `folder`, this one gets its first bytes and no more.

    The limit on a file's size does it, so no handler and no `finally` runs, as with `kill -9`.
    """
    opened = itertools.count(1)

    def watch(event: str, arguments: tuple[Any, ...]) -> None:
        is_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if is_write and str(arguments[0]).startswith(str(folder)) and next(opened) == number:
            resource.setrlimit(resource.RLIMIT_FSIZE, (WRITTEN_BYTES, WRITTEN_BYTES))

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    sys.addaudithook(watch)


if __name__ == "__main__":
    die_in_write(Path(sys.argv.pop(1)), int(sys.argv.pop(1)))
    runpy.run_module("streamlit", run_name="__main__")
