"""Makes the example campaign's players, who are simulated: python -m scripts.simulated_players

Each is the skilled bot with more or fewer mistakes. Every level is also a little easier or harder
for them than for any bot, as real levels are, and after each failure a player may quit.
"""

import csv
import datetime
import math
import random

import ashdeck
from ashdeck.core.locations import EXAMPLES
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.campaigns.levels import read_levels
from ashdeck.studies.campaigns.playing import play_levels

LEVELS = EXAMPLES / "campaigns" / "match3.csv"
LOG = LEVELS.with_name("match3-simulated-players.csv")
LIVE_LEVELS, PLAYERS, QUIT_CHANCE = 24, 200, 0.03
MISTAKES = {0.0: 0.3, 0.2: 0.4, 0.4: 0.3}
"""For each share of random moves, the share of the players who make that many."""
QUIRK = 0.15
"""The standard deviation of a level's own effect, in log-odds."""
FIRST_DAY, DAYS, ATTEMPTS_A_DAY = datetime.date(2026, 3, 2), 14, 12


def main() -> None:
    source, luck = read_levels(ashdeck.load("match3"), LEVELS), random.Random(1)
    games = source.games[:LIVE_LEVELS]
    quirks = [luck.gauss(0, QUIRK) for _ in games]
    chances = {}
    for share in MISTAKES:
        careless = [game.with_values({"bot.mistakes": share}) for game in games]
        played = play_levels(careless, Seeds.sample(1000, stream=77))  # seeds that no study uses
        odds = [(one.counts.wins + 1) / (one.counts.games - one.counts.wins + 1) for one in played]
        chances[share] = [1 / (1 + math.exp(-q) / o) for o, q in zip(odds, quirks, strict=True)]
    with LOG.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["player", "date", "level", "attempts", "passes"])
        for player in range(1, PLAYERS + 1):
            (share,) = luck.choices(list(MISTAKES), list(MISTAKES.values()))
            for (day, place), counts in _career(chances[share], luck).items():
                date = FIRST_DAY + datetime.timedelta(day)
                writer.writerow([f"p{player}", date, source.levels[place].name, *counts])


def _career(chances: list[float], luck: random.Random) -> dict[tuple[int, int], list[int]]:
    """One player's attempts and passes, by day and level."""
    rows: dict[tuple[int, int], list[int]] = {}
    place, first = 0, luck.randrange(DAYS // 2) * ATTEMPTS_A_DAY
    for attempt in range(first, DAYS * ATTEMPTS_A_DAY):
        counts = rows.setdefault((attempt // ATTEMPTS_A_DAY, place), [0, 0])
        has_passed = luck.random() < chances[place]
        counts[0] += 1
        counts[1] += has_passed
        place += has_passed
        if place == len(chances) or (not has_passed and luck.random() < QUIT_CHANCE):
            break
    return rows


if __name__ == "__main__":
    main()
