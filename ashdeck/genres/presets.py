"""The base spec and the presets of each built-in genre, from config/."""

import functools
from dataclasses import dataclass, replace
from typing import Any

from ashdeck.core.documents import check_version, read_json
from ashdeck.core.errors import unknown_name
from ashdeck.core.game import BASE_PRESET, Game
from ashdeck.core.locations import CONFIG
from ashdeck.genres.registry import GENRES
from ashdeck.genres.spec_file import checked_strategy, game_from_spec_file


@dataclass(frozen=True)
class Preset:
    name: str
    title: str
    help: str


def presets(game: str) -> list[Preset]:
    listed = _preset_file(game)["presets"]
    return [Preset(BASE_PRESET, "Base spec", "The game as its name loads it.")] + [
        Preset(name, entry["title"], entry["help"]) for name, entry in listed.items()
    ]


def opening_preset(game: str) -> str:
    """The preset that the dashboard opens on: one that is neither a walkover nor hopeless."""
    return _preset_file(game)["opens_on"]


@functools.cache
def builtin(game: str, preset: str = BASE_PRESET) -> Game:
    listed = _preset_file(game)["presets"]
    if preset == BASE_PRESET:
        return game_from_spec_file(read_json(CONFIG / GENRES[game].spec_file), source=game)
    if preset not in listed:
        raise unknown_name(f"{game} preset", preset, [BASE_PRESET, *listed])
    base, entry = builtin(game), listed[preset]
    spec = replace(
        base.spec,
        id=f"{game}-{preset}",
        params={**base.spec.params, **entry.get("params", {})},
        tables={**base.spec.tables, **entry.get("rules", {})},
        strategy=checked_strategy(entry["strategy"]) if "strategy" in entry else base.spec.strategy,
    )
    return Game.create(base.simulator, spec, source=game, preset=preset)


@functools.cache
def _preset_file(game: str) -> dict[str, Any]:
    if game not in GENRES:
        raise unknown_name("game", game, GENRES)
    document = read_json(CONFIG / "presets" / f"{game}.json")
    check_version(document, "presets_version", 1)
    return document
