"""The exact solver: the wait for an answer, or for a refusal."""

import time
from collections.abc import Iterator

import ashdeck
from benchmarks.measures import Row

_MOST_SECONDS = 30


def solving() -> Iterator[Row]:
    ashdeck.exact(ashdeck.load("boss-fight"))  # so that the solver itself is compiled
    for name in "tic-tac-toe", "shut-the-box", "blackjack", "pig-duel", "connect-four":
        game, started = ashdeck.load(name), time.perf_counter()
        try:
            found = f"{ashdeck.exact(game).states:,} states"
        except ashdeck.InputError:
            found = "refused"
        seconds = time.perf_counter() - started
        what, measured = f"Best play of `{name}`", f"{seconds:.1f} s, {found}"
        if name == "pig-duel":
            yield Row(what, measured, f"{_MOST_SECONDS} s", seconds <= _MOST_SECONDS)
        else:
            yield Row(what, measured)
