"""Keeps what is written about a game from replacing the game."""

import os
from pathlib import Path

from ashdeck.core.errors import InputError, shown
from ashdeck.core.files import check_writable
from ashdeck.core.game import Game
from ashdeck.core.locations import CONFIG
from ashdeck.genres.registry import GENRES
from ashdeck.plugins.loading import plugin_files
from ashdeck.plugins.program_files import CODE_SUFFIXES


def check_output(output: str | Path, game: Game | Path | None, *, name: str = "--output") -> None:
    """Refuse a path that cannot be written, or whose file the game, or the sheet, is made of."""
    path = Path(output)
    if fault := _fault(path, game):
        raise InputError(
            f"Cannot write the file: {name} is {shown(str(output), 200)}, which {fault}. "
            "Name another file."
        )
    check_writable(path)


def _fault(path: Path, game: Game | Path | None) -> str | None:
    if os.path.isdir(path):
        return "is a folder"
    if not os.path.isdir(path.parent):
        return "is in a folder that does not exist"
    if not os.path.isfile(path):
        return None
    if isinstance(game, Game) and game.source in GENRES:
        if path.resolve().is_relative_to(CONFIG):
            return "is one of the files of the built-in games"
    elif game is not None and _is_same(path, game if isinstance(game, Path) else game.source):
        return "is the game itself"
    if isinstance(game, Game) and any(_is_same(path, own) for own in plugin_files(game)):
        return f"is one of the files of {game.info.name}"
    # A plug-in may import a module that no game has needed so far.
    return "holds code" if path.suffix.lower() in CODE_SUFFIXES else None


def _is_same(path: Path, other: str | Path) -> bool:
    return os.path.isfile(other) and path.samefile(other)
