"""`ashdeck games`: what can be played, and what can be set."""

from typing import Annotated

import typer

from ashdeck.cli.options import JsonOption, PresetOption
from ashdeck.cli.output import print_json, print_table


def games(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="List this game's parameters and bots.")
    ] = None,
    preset: PresetOption = None,
    json: JsonOption = False,
) -> None:
    """List the built-in games, or one game's parameters, bots and presets."""
    if game is None:
        _list_games(json)
    else:
        _describe(game, preset, json)


def _list_games(json: bool) -> None:
    from ashdeck.genres.presets import presets
    from ashdeck.genres.registry import GENRES, genre

    listed = [(genre(name).info, [preset.name for preset in presets(name)]) for name in GENRES]
    if json:
        entries = [
            {"name": info.name, "title": info.title, "bots": list(info.bots), "presets": names}
            for info, names in listed
        ]
        print_json({"games": entries})
        return
    rows = [(info.name, ", ".join(names), info.summary) for info, names in listed]
    print_table(["Game", "Presets", "What it is"], rows)
    print("\nRun `ashdeck games GAME` for its parameters and bots.")


def _describe(source: str, preset: str | None, json: bool) -> None:
    from ashdeck.workspace.catalog import presets_of
    from ashdeck.workspace.loading import load

    game = load(source, preset=preset)
    params = [game.param(path) for path in game.paths()]
    rows = [
        (p.name, game.value(p.name), p.to_shown(p.low), p.to_shown(p.high), p.label, p.help)
        for p in params
    ]
    presets = {preset.name: preset.help for preset in presets_of(game)}
    if json:
        keys = "path", "value", "low", "high", "label", "help"
        paths = [dict(zip(keys, row, strict=True)) for row in rows]
        print_json({"name": game.info.name, "paths": paths, "bots": game.bots, "presets": presets})
        return
    print(f"{game.info.title}: {game.info.summary}\n")
    print_table(["Path", "Value", "Lowest", "Highest", "Name", "Meaning"], rows)
    for heading, described in ("Bot", game.bots), ("Preset", presets):
        print()
        print_table([heading, "What it is"], described.items())
