"""The part of a prototype that every genre builds in the same way."""

from collections.abc import Iterable, Mapping
from typing import Any

from ashdeck.charts.scene import themed_shapes
from ashdeck.core.game import Game
from ashdeck.core.scene import Shape
from ashdeck.exports.prototype.part import Part
from ashdeck.exports.wasm.sending import stepped_machine


def genre_part(
    game: Game,
    *,
    hint: str,
    data: Mapping[str, Any],
    sprites: Mapping[str, Iterable[Shape]] | None = None,
    helpers: Iterable[str] = (),
    glossary: Mapping[str, str] | None = None,
) -> Part:
    """Its scripts are in the assets' folder of its name. Its mechanics are the usual glossary."""
    simulator, name = game.simulator, game.info.name.replace("-", "_")
    symbols = (
        f'<g id="{key.replace(" ", "-")}">{themed_shapes(shapes)}</g>'
        for key, shapes in (sprites or {}).items()
    )
    shared = {
        "actions": list(simulator.actions(game.spec)),
        "fields": list(simulator.state_spans(game.spec)),
        "sprites": f"<defs>{''.join(symbols)}</defs>",
    }
    return Part(
        machine=stepped_machine(game),
        rules=(f"{name}/reading.js", "genre_game.js"),
        view=tuple(f"{name}/{file}" for file in (*helpers, "view.js", "view.css")),
        data=shared | dict(data),
        hint=hint,
        glossary=glossary or {mechanic.name: mechanic.help for mechanic in game.info.mechanics},
    )
