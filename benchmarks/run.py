"""`make bench`: prints the table of docs/performance.md. Name sections to run only those."""

import argparse
import platform

from ashdeck.engine.runner import CORES
from benchmarks import (
    against,
    balancing,
    dashboard,
    error_rates,
    exact,
    kernels,
    levels_match3,
    levels_towers,
    scaling,
    search,
    sheets,
    wasm,
)

SECTIONS = {
    "peers": kernels.peers,
    "genres": kernels.genres,
    "idle": against.idle,
    "boards": levels_match3.boards,
    "towers": levels_towers.towers,
    "wasm": wasm.beside_native,
    "exports": wasm.exporting,
    "rules": sheets.beside_peers,
    "compiling": sheets.compiling,
    "search": search.beside_open_spiel,
    "exact": exact.solving,
    "strength": search.beside_own_bots,
    "patches": balancing.three_numbers,
    "balancing": balancing.beside_optuna,
    "errors": error_rates.error_rates,
    "studies": scaling.studies,
    "tables": scaling.tables,
    "campaign": scaling.campaign,
    "start": dashboard.start_up,
    "genres-page": dashboard.genres_page,
    "sliders": dashboard.sliders,
}
_BY_NAME = ("strength", "errors", "balancing")
"""Each takes many minutes."""


def main(names: list[str], commit: str | None = None) -> None:
    if unknown := set(names) - set(SECTIONS):
        raise SystemExit(f"There is no section {min(unknown)}. Choose from: {', '.join(SECTIONS)}.")
    print(f"{platform.machine()}, {CORES} cores, Python {platform.python_version()}\n")
    print("| What | Measured | Target | Met |\n|---|---|---|---|")
    for name in names or [name for name in SECTIONS if name not in _BY_NAME]:
        for row in SECTIONS[name]():
            print(row.markdown(), flush=True)
    for row in against.against(commit) if commit else ():
        print(row.markdown(), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="SECTION")
    parser.add_argument("--against", metavar="COMMIT", help="also time every game beside this one")
    options = parser.parse_args()
    main(options.names, options.against)
