"""Sheets, campaigns and players' files of any size."""

import json
import random
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from ashdeck import Game, InputError, Target, Targets, load, simulate
from ashdeck.core.locations import workspace_folder
from ashdeck.replays.specs import from_document
from ashdeck.studies.campaigns.level_file import LevelFile
from tests.saved_games import file_of, saved

Document = dict[str, Any]
END = {"trigger": "turn", "effect": "win"}


def sheet(**parts: Any) -> Document:
    least = {"params": {"size": 1}, "state": {"gold": 0}, "rules": [END]}
    return {"spec_version": 2, "game": "rules", "id": "strain", **least, **parts}


def game_of(document: Document) -> Game:
    return from_document(document, source="upload")


def turn(effect: str, condition: str = "") -> Document:
    return {"trigger": "turn", "condition": condition, "effect": effect}


def names(count: int, stem: str = "n") -> list[str]:
    return [f"{stem}{number}" for number in range(count)]


def rows(count: int, /, **cells: Any) -> list[Document]:
    return [{"name": name, **cells} for name in names(count)]


def duel(classes: int) -> Game:
    """Two seats roll dice of their class's size."""
    players = [{"name": name, "sides": 6 + n % 9} for n, name in enumerate(names(classes))]
    rules = [
        {"trigger": "action:throw", "effect": "player.gold += roll(player.sides)"},
        {"trigger": "action:throw", "condition": "player.gold >= 30", "effect": "win player"},
        {"trigger": "action:throw", "effect": "player = other"},
    ]
    parts = {"state": {"player.gold": 0}, "tables": {"players": players}, "rules": rules}
    return game_of(sheet(players=2, **parts))


def deck(cards: int) -> Game:
    kinds = [
        {"name": name, "cost": 1 + n % 2, "damage": 5 + n % 7, "block": n % 4, "count": 1}
        for n, name in enumerate(names(cards))
    ]
    return load("deckbuilder").with_tables({"cards": kinds})


def targets(count: int) -> Targets:
    """All can be met at once, and none is as the deckbuilder stands."""
    return Targets(tuple(Target(0.3 - n / 1000, 0.7, name=f"t{n}") for n in range(count)))


def csv(heading: str, lines: Iterable[Iterable[object]]) -> bytes:
    return "\n".join([heading, *(",".join(map(str, line)) for line in lines)]).encode()


def levels(count: int) -> LevelFile:
    """For match-3. Up to 10,000 of them differ."""
    lines = ((f"L{n}", 18 + n % 5, 1500 + n * 337 % 2003, "60%") for n in range(count))
    return LevelFile("levels.csv", csv("level,moveCount,targetScore,target", lines))


def attempts(count: int, *, levels: int) -> bytes:
    """A log in which players do worse where `levels` asks for more."""
    dice = random.Random(1)
    played = ((n // levels, n % levels) for n in range(count))
    lines = (
        (f"p{who}", f"L{n}", 1, int(dice.random() > 0.1 + n * 337 % 2003 / 2500))
        for who, n in played
    )
    return csv("player,level,attempts,passes", lines)


def saved_games(player: str, games: int, *tunings: Document, **changed: Any) -> bytes:
    """One real game, told `games` times. Each of `tunings` is a spec for them to take in turn."""
    one = saved(load("deckbuilder"), 1, **changed)
    specs = [{"spec": json.dumps(spec)} for spec in tunings] or [one["tuning"]]
    told = (one | {"id": f"g{n}", "tuning": specs[n % len(specs)]} for n in range(games))
    return file_of(player, *told)


def file_with(name: str, content: bytes) -> Path:
    """In the workspace, which is thrown away."""
    path = Path(tempfile.mkdtemp(dir=workspace_folder()), name)
    path.write_bytes(content)
    return path


def playing(game: Game) -> Callable[[], None]:
    def play() -> None:
        if failures := simulate(game, games=1000).counts.failures:
            raise InputError(failures[0].message)

    return play
