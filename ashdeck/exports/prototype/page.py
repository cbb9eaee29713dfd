"""A tuned game as one HTML file that refers to nothing outside itself."""

import hashlib
import importlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import ashdeck
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.outcomes import MAX_SEED, Result
from ashdeck.exports.embedding import asset_of, deflated, page_template
from ashdeck.exports.prototype.part import Part
from ashdeck.exports.wasm.sending import can_be_sent, machine_script
from ashdeck.genres.genre import Genre
from ashdeck.replays.records import MAX_RECORD_STEPS, RECORD_VERSION
from ashdeck.replays.saved_games import GAMES_VERSION, MAX_FILE_GAMES, tuning_entry
from ashdeck.replays.sequences import MAX_STEPS

_SHELL = ("input.js", "kept_games.js", "app.js")


def prototype_html(game: Game, *, level: str | None = None) -> str:
    """The text of a page on which `game` can be played offline, as it is tuned."""
    return _html([(level, game)])


def levels_html(levels: Mapping[str, Game]) -> str:
    """One page for several tunings of one game, by their names."""
    return _html(list(levels.items()))


def as_played(game: Game) -> Game:
    """A genre has one seat, the person's, so its bot is left out."""
    if not isinstance(game.simulator, Genre):
        return game
    game = game.with_spec(replace(game.spec, bot_values=game.origin.bot_values))
    return game.with_bot(game.info.default_bot)


def part_of(game: Game) -> Part:
    if not can_be_sent(game):
        raise InputError(
            f"{game.info.title} is a plug-in, whose code a browser cannot run, so it cannot be "
            "sent as a prototype. Write the game as a rule sheet, or choose a built-in genre."
        )
    genre = game.info.name.replace("-", "_")
    module = f"genres.{genre}" if isinstance(game.simulator, Genre) else "sheet.part"
    return importlib.import_module(f"{__package__}.{module}").part_of(game)


def setups_of(
    levels: Sequence[tuple[str | None, Game]], parts: Sequence[Part]
) -> list[dict[str, Any]]:
    """All that the scripts are told. `wholeSetups` undoes the sharing with the first level."""
    first, *rest = (_setup(*level, part) for level, part in zip(levels, parts, strict=True))
    for setup in rest:
        for section in ("machine", "data"):
            own, shared = setup[section], first[section]
            setup[section] = dict.fromkeys(shared) | own
            for key in own.keys() & shared.keys():
                if own[key] == shared[key]:
                    del setup[section][key]
    return [first, *rest]


def rules_script(part: Part, *more_assets: str) -> str:
    """What plays the game, followed by the scripts that use it."""
    files = "match.js", *part.rules, *more_assets
    return "\n".join(['"use strict";', machine_script(), *map(asset, files)])


def asset(name: str) -> str:
    return asset_of(__package__, name)


def _html(levels: Sequence[tuple[str | None, Game]]) -> str:
    levels = [(name, as_played(game)) for name, game in levels]
    parts = [part_of(game) for _, game in levels]
    info, part = levels[0][1].info, parts[0]
    styles = [name for name in part.view if name.endswith(".css")]
    scripts = [name for name in part.view if name not in styles]
    setups = json.dumps(setups_of(levels, parts), separators=(",", ":"))
    return page_template(__package__).render(
        title=info.title,
        summary=info.summary,
        version=ashdeck.__version__,
        # Packed, a designer's text is beyond the reach of the HTML parser too.
        setups=deflated(setups.encode()),
        style="\n".join(map(asset, ["style.css", *styles])),
        script=rules_script(part, "widgets.js", *scripts, *_SHELL),
    )


def _setup(level: str | None, game: Game, part: Part) -> dict[str, Any]:
    tuning = tuning_entry(game, level)
    return {
        "machine": dict(part.machine),
        "data": dict(part.data),
        "tuning": tuning,
        "key": hashlib.blake2b(
            ascii((tuning, game.info.version)).encode(), digest_size=8
        ).hexdigest(),
        "game": game.info.name,
        "id": game.spec.id,
        "seed": game.spec.seed,
        "seats": part.seats,
        "hint": part.hint,
        "glossary": list(part.glossary.items()),
        "about": ", ".join([f"Preset {game.preset}", *map(str, game.changes())]),
        "endings": {result.name.lower(): game.info.ending(result) for result in Result},
        "recordVersion": RECORD_VERSION,
        "gamesVersion": GAMES_VERSION,
        "maxSeed": MAX_SEED,
        "maxSteps": MAX_STEPS,
        "maxRecordSteps": MAX_RECORD_STEPS,
        "maxGames": MAX_FILE_GAMES,
    }
