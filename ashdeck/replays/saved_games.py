"""The file in which a prototype saves all of one player's games."""

import json
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from ashdeck.core.documents import Document, parse_json, parse_versioned
from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.core.wording import counted
from ashdeck.replays.records import Record, RecordStep
from ashdeck.replays.sequences import parse_sequence

GAMES_VERSION = 1
MAX_FILE_BYTES = 20_000_000
MAX_FILE_GAMES = 2000

_Id = Annotated[str, Field(min_length=1, max_length=64)]
_Words = Annotated[str, Field(max_length=1000)]
_Count = Annotated[int, Field(ge=0, strict=True)]


class _Tuning(Document):
    spec: str
    level: _Words | None = None


class _Game(Document):
    id: _Id
    tuning: _Count
    seed: Annotated[_Count, Field(ge=1, le=MAX_SEED)]
    actions: str
    digest: str
    undos: _Count = 0
    started: _Words = ""
    seat: _Count = 0
    opponents: _Words = ""
    left: bool = False


class _GamesFile(Document):
    games_version: int
    player: _Id
    name: _Words = ""
    tunings: list[_Tuning] = Field(max_length=MAX_FILE_GAMES, fail_fast=True)
    games: list[_Game] = Field(max_length=MAX_FILE_GAMES, fail_fast=True)


@dataclass(frozen=True, kw_only=True)
class SavedGame:
    """One game as its file tells it, which nothing has confirmed yet."""

    place: str
    """Its file, and its number there."""
    spec: str
    """As JSON text."""
    seed: int
    sequence: str
    digest: str
    id: str = ""
    player: str = ""
    """The browser that it was played in. A single record names none."""
    name: str = ""
    level: str = ""
    seat: int = 0
    opponents: str = ""
    left: bool = False
    """True if the player went on to another game, even one in which they never moved."""
    undos: int = 0
    started: str = ""

    @property
    def title(self) -> str:
        """To tell it from the others in its file."""
        level = f"Level {self.level}, seed" if self.level else "Seed"
        undos = f", with {counted(self.undos, 'Undo')}" if self.undos else ""
        return f"{level} {self.seed}{undos}"

    def actions(self) -> tuple[str, ...]:
        return parse_sequence(self.sequence)

    def to_record(self) -> Record:
        """With no states: the digest stands for them."""
        spec, actions = parse_json(self.spec, "Its spec"), self.actions()
        return Record(
            entries=tuple(RecordStep(n, name, {}) for n, name in enumerate((None, *actions))),
            seed=self.seed,
            game=str(spec.get("game")),
            spec=spec,
            digest=parse_json(self.digest, "Its digest"),
        )


def tuning_entry(game: Game, level: str | None = None) -> dict[str, Any]:
    """The spec is text, since JavaScript would write 1.0 as 1, and round a long number."""
    spec = json.dumps(game.to_document(), separators=(",", ":"))
    return _Tuning(spec=spec, level=level).model_dump()


def is_saved_games(content: bytes) -> bool:
    return b'"games_version"' in content.replace(b"\0", b"")


def read_saved_games(content: bytes, name: str) -> list[SavedGame]:
    document = parse_json(content, name, max_bytes=MAX_FILE_BYTES)
    try:
        file = parse_versioned(_GamesFile, document, "games_version", GAMES_VERSION)
        return [_saved(file, number, name) for number in range(len(file.games))]
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _saved(file: _GamesFile, number: int, name: str) -> SavedGame:
    game = file.games[number]
    if game.tuning >= len(file.tunings):
        raise InputError(
            f"games.row {number + 1}.tuning is {shown(game.tuning)}, which the file lacks. "
            "Ask the player to save it again."
        )
    tuning = file.tunings[game.tuning]
    return SavedGame(
        place=f"Game {number + 1} of {name}",
        spec=tuning.spec,
        level=tuning.level or "",
        sequence=game.actions,
        player=file.player,
        name=" ".join(file.name.split()),
        **game.model_dump(exclude={"tuning", "actions"}),
    )
