"""Turns a built-in name, a file or an uploaded document into a game."""

from collections.abc import Mapping
from pathlib import Path

from ashdeck.core.documents import read_file, read_json
from ashdeck.core.errors import InputError, nearest_name, unknown_name
from ashdeck.core.game import BASE_PRESET, Game
from ashdeck.genres.presets import builtin
from ashdeck.genres.registry import GENRES
from ashdeck.replays.specs import from_document, is_about_a_plugin
from ashdeck.workspace.exported_file import MAX_FILE_BYTES, read_exported

GAME_SUFFIXES = (".json", ".xlsx", ".py")


def load(
    source: str | Path,
    *,
    preset: str | None = None,
    bot: str | None = None,
    values: Mapping[str, object] | None = None,
) -> Game:
    """Load a game. Loading a plug-in runs its code.

    Args:
        source: The name of a built-in game or an example sheet, or the path of a spec, rule sheet,
            plug-in or exported game.
        preset: One of a built-in game's presets; by default, its base spec.
        bot: Who plays; by default, the game's own choice.
        values: Values to set, by path.

    >>> import ashdeck
    >>> ashdeck.load("deckbuilder", preset="boss", values={"energyMax": 2})
    <Game deckbuilder, preset boss, bot skilled, energyMax 3 → 2>
    """
    if isinstance(source, str) and source in GENRES:
        game = builtin(source, preset or BASE_PRESET)
    else:
        game = _from_file(Path(source))
        if preset not in (None, BASE_PRESET):
            raise InputError(f"The preset is {preset!r}, but a file has no presets. Leave it out.")
    game = game.with_values(values)
    return game.with_bot(bot) if bot else game


def _from_file(path: Path) -> Game:
    if not path.suffix and len(path.parts) < 2:
        return _example(str(path))
    if path.suffix.lower() == ".py":
        from ashdeck.plugins.loading import game_from_plugin

        return game_from_plugin(path)
    if path.suffix.lower() == ".xlsx":
        from ashdeck.sheets.limits import MAX_WORKBOOK_BYTES
        from ashdeck.sheets.loading import game_from_sheet
        from ashdeck.sheets.workbook.sheet import sheet_from_workbook

        content = read_file(path, max_bytes=MAX_WORKBOOK_BYTES)
        return game_from_sheet(sheet_from_workbook(content, name=path.name), source=str(path))
    if path.suffix.lower() == ".ashdeck":
        return _latest_exported(path)
    document = read_json(path)
    if is_about_a_plugin(document):
        from ashdeck.plugins.loading import game_from_local_document

        return game_from_local_document(document, path)
    return from_document(document, source=str(path))


def _example(name: str) -> Game:
    from ashdeck.sheets.examples import examples

    if name in (known := examples()):
        return known[name].game()
    names = [*GENRES, *known] if nearest_name(name, [*GENRES, *known]) else GENRES
    raise InputError(f"{unknown_name('game', name, names)} Or give the path of a file.")


def _latest_exported(path: Path) -> Game:
    """It touches no workspace."""
    file = read_exported(read_file(path, max_bytes=MAX_FILE_BYTES), path.name)
    if file.spec is None:
        raise InputError(
            f"The rules in {path.name} do not run yet. Open it on My games, and mend them."
        )
    game = from_document(file.spec, source=str(path))
    return game.with_bot(file.bot) if file.bot else game
