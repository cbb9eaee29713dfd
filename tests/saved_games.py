"""Writes the file that a prototype saves, from games that a bot played."""

import json
from itertools import count

import ashdeck
from ashdeck.replays.saved_games import tuning_entry
from ashdeck.replays.sequences import sequence_text

_CLOCK = count()


def saved(game, seed, *, steps=None, level=None, **changed):
    """One game, or its first `steps`. Each begins after the one before."""
    played = ashdeck.replay(game, seed=seed)
    if steps is not None:
        played = ashdeck.replay(game, seed=seed, actions=played.actions[:steps])
    number = next(_CLOCK)
    own = {"id": f"g{number}", "started": f"2026-01-01T00:00:00.{number:06}Z", "seed": seed}
    moves = {"actions": sequence_text(played.actions), "digest": played.digest}
    return own | moves | {"tuning": tuning_entry(game, level)} | changed


def file_of(player, *games, name=""):
    tunings = list({json.dumps(game["tuning"]): game["tuning"] for game in games}.values())
    rows = [game | {"tuning": tunings.index(game["tuning"])} for game in games]
    document = {"games_version": 1, "player": player, "name": name, "tunings": tunings}
    return json.dumps(document | {"games": rows}).encode()


def written(folder, *files):
    folder.mkdir(exist_ok=True)
    for number, content in enumerate(files):
        (folder / f"{number}-games.json").write_bytes(content)
    return folder
