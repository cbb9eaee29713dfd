"""The games that the dashboard offers, each under an id that is safe to take from a link.

An id is a built-in name, `file:NAME` for a file that the server's owner named, or `saved:HASH`
for an uploaded document. None is a path, so no link or upload can make the server run code.
"""

import contextlib
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from ashdeck.core.documents import read_file
from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.game import BASE_PRESET, Game
from ashdeck.core.locations import GAMES_VARIABLE, workspace_folder
from ashdeck.genres.presets import Preset, builtin, opening_preset, presets
from ashdeck.genres.registry import GENRES
from ashdeck.workspace.loading import GAME_SUFFIXES, from_document, load
from ashdeck.workspace.store import (
    document_name,
    document_path,
    listed,
    open_document,
    save_document,
)

FILE, SAVED = "file:", "saved:"
_SAVED_GAMES = "uploads"
_GAME_MARKS = {
    ".py": re.compile(rb"(?m)^(?:\xef\xbb\xbf)?(?:def play\b|play\s*=|from .* import .*\bplay\b)"),
    ".json": re.compile(rb'"(?:spec_version|game)"'),
}


def offered_games() -> dict[str, str]:
    """The id and title of each game to start from: the built-in ones, then local files."""
    offered = {name: entry.title for name, entry in GENRES.items()}
    return offered | {FILE + name: name for name in _local_files()}


def open_game(game_id: str, preset: str | None = None) -> Game:
    """A built-in game opens on its opening preset, unless another is named."""
    if game_id in GENRES:
        return builtin(game_id, preset or opening_preset(game_id))
    if game_id.startswith(SAVED):
        name = game_id.removeprefix(SAVED)
        source = str(document_path(_SAVED_GAMES, name))
        return from_document(open_document(_SAVED_GAMES, name), source=source)
    files = {FILE + name: path for name, path in _local_files().items()}
    if game_id not in files:
        raise unknown_name("game", game_id, [*GENRES, *files])
    return load(files[game_id])


def id_of(game: Game) -> str:
    if game.source in GENRES:
        return game.source
    path = Path(game.source)
    if path.parent == workspace_folder() / _SAVED_GAMES:
        return SAVED + path.stem
    return FILE + next((n for n, file in _local_files().items() if file == path), path.name)


def presets_of(game: Game) -> list[Preset]:
    if game.source in GENRES:
        return presets(game.source)
    return [Preset(BASE_PRESET, "As written", "The values in the game's own file.")]


def adopt(document: dict[str, Any], *, current: Game | None = None) -> Game:
    """An uploaded spec as a game that links can name.

    The spec of a built-in genre, or of the current game, becomes a tuning of it. Any other is kept
    in the workspace as a game of its own. A plug-in's values apply to the current game alone.
    """
    if current and (document.get("game"), document.get("plugin")) == ("plugin", current.info.name):
        from ashdeck.plugins.documents import read_tuning, tuned

        if is_plugin(current):
            return tuned(current, read_tuning(document))
    uploaded = from_document(document, source="upload")
    name = uploaded.info.name
    if name in GENRES:
        tunings = [builtin(name, preset.name) for preset in presets(name)]
        same = next((game for game in tunings if game.spec.id == uploaded.spec.id), tunings[0])
        return same.with_spec(uploaded.spec)
    if current and (current.info.name, current.info.version) == (name, uploaded.info.version):
        return current.with_spec(uploaded.spec)
    name = document_name(uploaded.to_document())
    game = replace(uploaded, source=str(document_path(_SAVED_GAMES, name)))
    with contextlib.suppress(InputError):  # it still plays, and saving its version tries again
        save_document(_SAVED_GAMES, game.to_document())
    return game


def keep(game: Game) -> None:
    """See that an adopted game's spec is in the workspace."""
    if id_of(game).startswith(SAVED) and not os.path.isfile(game.source):
        save_document(_SAVED_GAMES, game.reset().to_document())


def is_plugin(game: Game) -> bool:
    return game.to_document().get("game") == "plugin"


def is_local_file(game: Game) -> bool:
    return id_of(game).startswith(FILE)


def _local_files() -> dict[str, Path]:
    named = [Path(text) for text in os.environ.get(GAMES_VARIABLE, "").split(os.pathsep) if text]
    files: dict[str, Path] = {}
    for place in [*named, workspace_folder() / "games"]:
        with contextlib.suppress(InputError):  # a folder that cannot be read offers no game
            for path in listed(place, "*") if os.path.isdir(place) else [place]:
                is_game = path.suffix.lower() in GAME_SUFFIXES and os.path.isfile(path)
                if is_game and (path == place or not _is_support_file(path)):
                    files.setdefault(path.name, path)
    return files


def _is_support_file(path: Path) -> bool:
    """True for hidden files, and for the modules and data that lie beside a plug-in."""
    if path.name.startswith(("_", ".", "~")):
        return True
    if (mark := _GAME_MARKS.get(path.suffix.lower())) is None:
        return False
    try:
        return not mark.search(read_file(path).replace(b"\0", b""))
    except InputError:
        return True
