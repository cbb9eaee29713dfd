"""A prototype as a file to send: of a game, or of a campaign's levels."""

from collections.abc import Sequence

from ashdeck.core.errors import InputError, unknown_name
from ashdeck.core.game import Game
from ashdeck.exports.prototype.page import levels_html, prototype_html
from ashdeck.studies.campaigns.levels import Levels, level_key

MAX_LEVELS = 200
_USUAL_BYTES = 300_000


def game_file(game: Game) -> bytes:
    return prototype_html(game).encode(errors="backslashreplace")


def levels_file(levels: Levels, names: Sequence[str] = ()) -> bytes:
    """The named levels, or else all, in the campaign's order."""
    games = {level.name: game for level, game in zip(levels.levels, levels.games, strict=True)}
    known, wanted = set(map(level_key, games)), set(map(level_key, names))
    for name in names:
        if level_key(name) not in known:
            raise unknown_name("level", name, games)
    chosen = {name: game for name, game in games.items() if not names or level_key(name) in wanted}
    if len(chosen) > MAX_LEVELS:
        raise InputError(
            f"There are {len(chosen):,} levels, and a prototype holds {MAX_LEVELS}. Name fewer."
        )
    return levels_html(chosen).encode(errors="backslashreplace")


def size_notice(content: bytes) -> str | None:
    if len(content) <= _USUAL_BYTES:
        return None
    return (
        f"This file is {len(content) / 1000:,.0f} kB, where a prototype is usually under "
        f"{_USUAL_BYTES // 1000} kB. It works, but is slower to send and to open. Its size follows "
        "the number of rules, rows and levels."
    )
