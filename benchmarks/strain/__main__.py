"""`make strain`: prints a table of checks, and exits 1 if any fails. Name sections to run those."""

import argparse
import threading
from concurrent.futures import ThreadPoolExecutor

from ashdeck.genres.warming import warm, warm_search
from benchmarks.strain.sections import SECTIONS, passes


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.strain", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--seconds", type=int, help="How long the viewers stay on Tune: 40.")
    options = parser.parse_args()
    if unknown := set(options.names) - set(SECTIONS):
        parser.error(f"There is no section {min(unknown)}. Choose from: {', '.join(SECTIONS)}.")
    # Otherwise a first compile would count as the time that some input took to be refused.
    warm()
    warm_search()
    print("| What | Measured | Target | Met |\n|---|---|---|---|", flush=True)
    # A browser's sections mostly wait, so the others, which go by CPU time, run beside them.
    names = options.names or list(SECTIONS)
    lanes = [[name for name in names if SECTIONS[name].has_browser is has] for has in (True, False)]
    stop = threading.Event()

    def failures(lane: list[str]) -> int:
        return sum(not passes(name, options.seconds) for name in lane if not stop.is_set())

    with ThreadPoolExecutor(len(lanes)) as threads:
        try:
            return int(sum(threads.map(failures, lanes)) > 0)
        finally:
            stop.set()


if __name__ == "__main__":
    raise SystemExit(main())
