"""`make strain`: prints a table of checks, and exits 1 if any fails. Name sections to run those."""

import argparse
import logging
import os
import sys
import tempfile
import traceback
from collections.abc import Callable, Iterator
from functools import partial

from ashdeck.genres.warming import warm
from benchmarks.measures import Row
from benchmarks.strain import crowd, damage, ends, readers, saving

Section = Callable[[], Iterator[Row]]


def main() -> int:
    sections: dict[str, Section] = {
        "viewers": crowd.viewers,
        "sweep": crowd.huge_sweep,
        "ends": ends.sliders_at_both_ends,
        "kill": saving.killed_server,
        "read-only": saving.read_only,
        "damage": damage.damaged_files,
        "readers": readers.past_the_limits,
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strain", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SECTION", help=", ".join(sections))
    parser.add_argument("--seconds", type=int, help="How long the viewers stay: three minutes.")
    options = parser.parse_args()
    if unknown := set(options.names) - set(sections):
        parser.error(f"There is no section {min(unknown)}. Choose from: {', '.join(sections)}.")
    if options.seconds:
        sections["viewers"] = partial(crowd.viewers, options.seconds)
    # Streamlit warns at every run of a page without a browser.
    logging.disable(logging.WARNING)
    warm()
    print("| What | Measured | Target | Met |\n|---|---|---|---|")
    has_failed = False
    for name in options.names or sections:
        for row in rows_of(name, sections[name]):
            print(row.markdown(), flush=True)
            has_failed |= row.met is False
    return int(has_failed)


def rows_of(name: str, section: Section) -> Iterator[Row]:
    """A section gets an empty workspace. If it breaks off, that is a failed row."""
    # A page run without a browser makes itself `__main__`, which a spawned process would run again.
    program = sys.modules["__main__"]
    with tempfile.TemporaryDirectory() as workspace:
        os.environ["ASHDECK_WORKSPACE"] = workspace
        try:
            yield from section()
        except Exception as error:
            traceback.print_exc()
            yield Row(f"Section {name}", f"stopped by {type(error).__name__}", "finishes", False)
        finally:
            sys.modules["__main__"] = program


if __name__ == "__main__":
    raise SystemExit(main())
