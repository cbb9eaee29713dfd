"""Turns the spec in a record, or in any other upload, into a game."""

from dataclasses import replace
from typing import Any

from ashdeck.core.bot_section import BOT_VERSION, section_paths
from ashdeck.core.documents import check_version
from ashdeck.core.game import Game
from ashdeck.genres.genre import SPEC_VERSION
from ashdeck.genres.spec_file import game_from_spec_file


def from_document(document: dict[str, Any], *, source: str) -> Game:
    """The game that a parsed spec describes. It runs no code, so it is safe for uploads."""
    kind = document.get("game")
    if kind == "rules":
        from ashdeck.sheets.loading import game_from_rule_document

        return game_from_rule_document(document, source=source)
    if is_about_a_plugin(document):
        from ashdeck.plugins.documents import refusal

        raise refusal(document)
    return _of_genre(document, source)


def _of_genre(document: dict[str, Any], source: str) -> Game:
    """The versions of a genre's spec differ only in the key `bot`."""
    plain = {key: value for key, value in document.items() if key != "bot"}
    if "spec_version" in document:
        check_version(document, "spec_version", BOT_VERSION)
        plain["spec_version"] = SPEC_VERSION
    game = game_from_spec_file(plain, source=source)
    if values := section_paths(document.get("bot", {}), game.info.seats):
        game = game.with_values(values)
    return replace(game, origin=game.spec)


def is_about_a_plugin(document: dict[str, Any]) -> bool:
    """A program's manifest or a plug-in's tuned values, even if `game` is misspelt."""
    has_their_keys = "command" in document or "plugin" in document
    return has_their_keys or document.get("game") in ("program", "plugin")
