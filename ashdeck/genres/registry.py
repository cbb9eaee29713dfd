"""The built-in genres. Each is imported when it is first asked for."""

import functools
import importlib
from typing import NamedTuple

from ashdeck.core.errors import unknown_name
from ashdeck.genres.genre import Genre


class GenreEntry(NamedTuple):
    title: str
    package: str
    spec_file: str


GENRES = {
    "deckbuilder": GenreEntry("Deckbuilder", "deckbuilder", "play_spec.json"),
    "tower-defense": GenreEntry("Tower defense", "tower_defense", "tower-defense.json"),
    "match3": GenreEntry("Match-3", "match3", "match3.json"),
    "platformer": GenreEntry("Platformer", "platformer", "platformer.json"),
    "autobattler": GenreEntry("Auto-battler", "autobattler", "autobattler.json"),
    "idle": GenreEntry("Idle", "idle", "idle.json"),
    "merge": GenreEntry("Merge", "merge", "merge.json"),
}


@functools.cache
def genre(name: str) -> Genre:
    if name not in GENRES:
        raise unknown_name("game", name, GENRES)
    return importlib.import_module(f"ashdeck.genres.{GENRES[name].package}.genre").GENRE
