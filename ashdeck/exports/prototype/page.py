"""A tuned game as one HTML file that refers to nothing outside itself."""

import functools
from collections.abc import Iterable
from dataclasses import replace
from importlib import resources
from typing import Any

import jinja2

import ashdeck
from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.outcomes import MAX_SEED
from ashdeck.core.params import Choice, Param
from ashdeck.replays.records import MAX_RECORD_STEPS, RECORD_VERSION

EXPORTABLE = ("deckbuilder", "merge")
"""The games that have a JavaScript kernel."""
_EXPLAINED_COLUMNS = ("block", "poison", "vulnerable", "weak", "strength")


def prototype_html(game: Game) -> str:
    """The text of a page on which `game` can be played offline, as it is tuned."""
    game = game.with_spec(replace(game.spec, bot_values=game.origin.bot_values))  # a person plays
    setup = setup_of(game)
    views = "widgets.js", f"{game.info.name}_view.js", "app.js"
    return _template().render(
        title=game.info.title,
        summary=game.info.summary,
        glossary=_glossary(game),
        preset=game.preset,
        changes=game.changes(),
        version=ashdeck.__version__,
        setup=setup,
        style=asset("style.css"),
        script=kernel_script(game.info.name, *views),
    )


def setup_of(game: Game) -> dict[str, Any]:
    """All that the JavaScript is told about a game."""
    info = game.info
    if info.name not in EXPORTABLE:
        raise InputError(
            f"{info.title} has no offline prototype. Choose {' or '.join(EXPORTABLE)}, "
            "or a spec of one of them."
        )
    return {
        "spec": game.to_document(),
        "defaults": {
            "params": _defaults(info.params),
            "rows": {table.name: _defaults(table.columns) for table in info.tables},
        },
        "endings": {result.name.lower(): words for result, words in info.endings.items()},
        "recordVersion": RECORD_VERSION,
        "maxSeed": MAX_SEED,
        "maxSteps": MAX_RECORD_STEPS,
    }


def kernel_script(name: str, *more_assets: str) -> str:
    """A game's kernel, followed by the scripts that use it."""
    files = "match.js", f"{name}_kernel.js", *more_assets
    return "\n".join(['"use strict";', *map(asset, files)])


@functools.cache
def asset(name: str) -> str:
    return resources.files(__package__).joinpath("assets", name).read_text(encoding="utf-8")


@functools.cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=jinja2.StrictUndefined
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment.from_string(asset("page.html"))


def _defaults(declared: Iterable[Param | Choice]) -> dict[str, Any]:
    return {item.name: item.default for item in declared if item.default is not None}


def _glossary(game: Game) -> dict[str, str]:
    """What a playtester needs to know about the effects that this game's cards have."""
    columns = game.schema("cards").numbers if game.spec.rows("cards") else {}
    used = {name for card in game.spec.rows("cards") for name in card}
    return {columns[name].label: columns[name].help for name in _EXPLAINED_COLUMNS if name in used}
