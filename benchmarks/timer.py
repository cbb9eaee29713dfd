"""Times games for `against.py`, through the public API of whichever ashdeck is on the path.

Each line in is a JSON list of a game, its preset, a bot and a number of games. Each line out has
the CPU seconds that they took, and how many were won.
"""

import functools
import json
import sys
import time

import ashdeck

if __name__ == "__main__":
    load, runner = functools.cache(ashdeck.load), ashdeck.Runner(workers=1, cache=False)
    for line in sys.stdin:
        name, preset, bot, games = json.loads(line)
        game, seeds = load(name, preset=preset).with_bot(bot), ashdeck.Seeds.between(1, games)
        started = time.process_time()
        wins = ashdeck.simulate(game, games=seeds, runner=runner).win_rate.wins
        print(json.dumps([time.process_time() - started, wins]), flush=True)
