"""`ashdeck prototype`: a tuned game as one HTML file to play offline."""

from pathlib import Path
from typing import Annotated

import typer

from ashdeck.cli import options as shared
from ashdeck.cli.output import print_json, waiting, warn
from ashdeck.core.errors import InputError
from ashdeck.core.files import write_file

_BUILDING = "Building the game for a browser. The first time takes a while."


def prototype(
    game: shared.GameArgument,
    output: Annotated[Path, shared.output_file("The HTML file to write.")] = Path("prototype.html"),
    levels: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A campaign's table: send its levels.")
    ] = None,
    level: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this level. Can be repeated.")
    ] = None,
    *,
    tuning: shared.Tuning,
    json: shared.JsonOption = False,
) -> None:
    """Write a genre or a rule sheet as one HTML file, to play offline on a phone."""
    from ashdeck.core.bot_values import who_plays
    from ashdeck.exports.prototype.sending import game_file, levels_file, size_notice
    from ashdeck.exports.prototype.sheet.opponents import opponents_notice
    from ashdeck.studies.campaigns.levels import read_levels

    loaded = tuning.load(game)
    shared.check_output(output, loaded)
    if levels is None and level:
        raise InputError("--level names a row of a campaign's table. Give that as --levels FILE.")
    if levels is None:
        with waiting(_BUILDING):
            content = game_file(loaded)
    elif output.resolve() == levels.resolve():
        raise InputError(f"--output is {output}, the table of levels. Name an .html file.")
    else:
        warn((campaign := read_levels(loaded, levels)).warnings)
        with waiting(_BUILDING):
            content = levels_file(campaign, level or ())
    opponents = opponents_notice(loaded)
    warn(filter(None, [size_notice(content)]))
    if not (opponents or loaded.lineup.is_plain):
        warn([f"A person plays the prototype, so it leaves out the bot: {who_plays(loaded)}."])
    write_file(output, content)
    if json:
        about = {"opponents": opponents} if opponents else {}
        print_json({"output": output, "game": loaded.info.name, "bytes": len(content)} | about)
    else:
        print(f"Wrote {output}. Open it in any browser: it needs no connection.")
        if opponents:
            print(opponents)
