"""What can be played and what can be set, as plain values."""

from typing import Any

from ashdeck.core.game import Game
from ashdeck.genres.presets import presets
from ashdeck.genres.registry import genre
from ashdeck.workspace.catalog import presets_of


def builtin_entry(name: str) -> dict[str, Any]:
    info, names = genre(name).info, [preset.name for preset in presets(name)]
    return {"name": name, "title": info.title, "bots": list(info.bots), "presets": names}


def description(game: Game) -> dict[str, Any]:
    paths = [
        {"path": p.name, "value": game.value(p.name), "low": p.to_shown(p.low)}
        | {"high": p.to_shown(p.high), "label": p.label, "help": p.help}
        for p in map(game.param, game.paths())
    ]
    helps = {preset.name: preset.help for preset in presets_of(game)}
    return {"name": game.info.name, "paths": paths, "bots": game.bots, "presets": helps}
