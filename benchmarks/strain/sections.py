"""Runs a section in its own process and workspace, so that no failure of one stops another."""

import logging
import multiprocessing
import os
import pkgutil
import signal
import sys
import tempfile
import time
from typing import NamedTuple

from benchmarks.measures import Row
from benchmarks.strain.faults import guarded

_MOST_SECONDS, _TIDYING_SECONDS = 480, 30
_FAILED = 3


class Section(NamedTuple):
    function: str
    has_browser: bool = False


SECTIONS = {
    "viewers": Section("crowd:viewers", has_browser=True),
    "mid-save": Section("mid_save:killed_while_saving", has_browser=True),
    "kill": Section("saving:killed_server", has_browser=True),
    "read-only": Section("saving:read_only", has_browser=True),
    "sweep": Section("crowd:huge_sweep", has_browser=True),
    "limits": Section("limits:past_each_limit"),
    "readers": Section("readers:past_the_limits"),
    "scale": Section("scale:ten_times"),
    "damage": Section("damage:damaged_files"),
    "ends": Section("ends:sliders_at_both_ends"),
}


def passes(name: str, seconds: int | None = None) -> bool:
    """Prints its rows. `seconds` is how long the viewers stay."""
    arguments = [seconds] if seconds and name == "viewers" else []
    started, fresh = time.monotonic(), multiprocessing.get_context("spawn")
    patience = _MOST_SECONDS + sum(arguments)
    with tempfile.TemporaryDirectory() as workspace:
        process = fresh.Process(target=_run, args=(name, arguments, workspace, patience))
        process.start()
        process.join(patience + _TIDYING_SECONDS)
        process.kill()
        process.join()
    if process.exitcode not in (0, _FAILED):
        ending = f"ended with code {process.exitcode}"
        print(Row(f"Section {name}", ending, "finishes", False).markdown(), flush=True)
    print(f"Section {name} took {time.monotonic() - started:.0f} s.", file=sys.stderr)
    return process.exitcode == 0


def _run(name: str, arguments: list[int], workspace: str, patience: int) -> None:
    os.environ["ASHDECK_WORKSPACE"] = workspace
    # Streamlit warns at every run of a page without a browser.
    logging.disable(logging.WARNING)
    # As by Ctrl-C, so that its servers are stopped on the way out.
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.alarm(patience)
    section, has_failed = pkgutil.resolve_name(f"{__package__}.{SECTIONS[name].function}"), False
    for row in guarded(f"Section {name}", section(*arguments)):
        print(row.markdown(), flush=True)
        has_failed |= row.met is False
    sys.exit(_FAILED * has_failed)
