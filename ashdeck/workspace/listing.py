"""What can be played and what can be set, as plain values."""

from typing import Any

from ashdeck.core.game import Game, typed_value
from ashdeck.core.lineup import AIM, MISTAKES, PLAYOUTS, SAME, bot_options
from ashdeck.core.params import Choice
from ashdeck.genres.presets import presets
from ashdeck.genres.registry import genre
from ashdeck.workspace.catalog import presets_of


def builtin_entry(name: str) -> dict[str, Any]:
    info, names = genre(name).info, [preset.name for preset in presets(name)]
    return {"name": name, "title": info.title, "bots": list(info.bots), "presets": names}


def description(game: Game) -> dict[str, Any]:
    """What ashdeck brings has keys of its own, so a script that plays each bot stays quick."""
    return {
        "name": game.info.name,
        "paths": [_number(game, path) for path in game.paths()],
        "bots": game.bots,
        "presets": {preset.name: preset.help for preset in presets_of(game)},
        "ready_made_bots": {b: told for b, told in game.all_bots.items() if b not in game.bots},
        "bot_paths": _bot_paths(game) if game.bot_paths() else [],
    }


def _number(game: Game, path: str) -> dict[str, Any]:
    param = game.param(path)
    ends = {"low": param.to_shown(param.low), "high": param.to_shown(param.high)}
    told = {"label": param.label, "help": param.help}
    return {"path": path, "value": game.value(path), **ends, **told}


def _bot_paths(game: Game) -> list[dict[str, Any]]:
    found = [_number(game, option.name) for option in (PLAYOUTS, MISTAKES)]
    for path, option in bot_options(game.info.seats).items():
        is_moot = option is AIM and (game.info.has_only_score or not game.info.score)
        if isinstance(option, Choice) and not is_moot:
            told = option.help or f"It may have its own {path}.playouts and {path}.mistakes."
            names = [*option.options] or [SAME, *game.all_bots]
            found.append(
                {"path": path, "value": typed_value(game, path), "options": names}
                | {"label": option.label, "help": told}
            )
    return found
