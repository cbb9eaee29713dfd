"""`ashdeck games`: what can be played, and what can be set."""

from typing import Annotated, Any

import typer

from ashdeck.cli.options import JsonOption, PresetOption
from ashdeck.cli.output import in_full, print_json, print_table
from ashdeck.core.round_numbers import LARGEST


def games(
    game: Annotated[
        str | None, typer.Argument(metavar="GAME", help="List this game's parameters and bots.")
    ] = None,
    preset: PresetOption = None,
    json: JsonOption = False,
) -> None:
    """List the built-in games, or one game's parameters, bots and presets."""
    from ashdeck.genres.registry import GENRES, genre
    from ashdeck.workspace.listing import builtin_entry, description
    from ashdeck.workspace.loading import load

    if game is None:
        entries = [builtin_entry(name) for name in GENRES]
        if json:
            print_json({"games": entries})
            return
        rows = [
            (e["name"], ", ".join(e["presets"]), genre(e["name"]).info.summary) for e in entries
        ]
        print_table(["Game", "Presets", "What it is"], rows)
        print("\nRun `ashdeck games GAME` for its parameters and bots.")
        return
    loaded = load(game, preset=preset)
    found = description(loaded)
    if json:
        print_json(found)
        return
    print(f"{loaded.info.title}: {loaded.info.summary}\n")
    headings = ["Path", "Value", "Lowest", "Highest", "Name", "Meaning"]
    paths = found["paths"] + found["bot_paths"]
    print_table(headings, [(p["path"], *_numbers(p), p["label"], p["help"]) for p in paths])
    for heading, told in ("Bot", loaded.all_bots), ("Preset", found["presets"]):
        print()
        print_table([heading, "What it is"], told.items())


def _numbers(path: dict[str, Any]) -> list[str]:
    """Its value and its limits. A sheet's decimal has none, and nor has a name."""
    if "options" in path:
        return [path["value"], "", ""]
    ends = ["" if abs(path[end]) == LARGEST else in_full(path[end]) for end in ("low", "high")]
    return [in_full(path["value"]), *ends]
