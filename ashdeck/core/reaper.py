"""Ends the processes that ashdeck leaves behind, even if it is killed while they hang.

Run as a script, it reads "+PID" and "-PID" lines. Its input closes only when ashdeck is gone.
"""

import contextlib
import os
import sys


def end_process_tree(pid: int) -> None:
    """End a child, and whatever it started. On POSIX a child leads its own process group."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            import subprocess

            subprocess.run(["taskkill", "/F", "/T", "/PID", str(pid)], capture_output=True)
        else:
            os.killpg(pid, 9)


def _watch() -> None:
    living: set[int] = set()
    for line in sys.stdin:
        if line[0] == "+":
            living.add(int(line[1:]))
        else:
            living.discard(int(line[1:]))
    for pid in living:
        end_process_tree(pid)


if __name__ == "__main__":
    _watch()
