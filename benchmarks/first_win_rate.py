"""Prints the seconds from each named sheet's file to its first win rate, for `sheets.py`.

Another sheet is played first, so that imports and the loop that all sheets share are not counted.
"""

import sys
import time

import ashdeck
from ashdeck.core.locations import EXAMPLES

if __name__ == "__main__":
    ashdeck.simulate(ashdeck.load(EXAMPLES / "rules" / "kuhn-poker.json"), games=1000)
    for path in sys.argv[1:]:
        started = time.perf_counter()
        ashdeck.simulate(ashdeck.load(path), games=1000)
        print(time.perf_counter() - started)
