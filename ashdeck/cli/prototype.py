"""`ashdeck prototype`: a tuned game as one HTML file to play offline."""

from pathlib import Path
from typing import Annotated

from ashdeck.cli import options as shared
from ashdeck.cli.output import print_json, warn
from ashdeck.core.files import write_file


def prototype(
    game: shared.GameArgument,
    output: Annotated[Path, shared.output_file("The HTML file to write.")] = Path("prototype.html"),
    *,
    tuning: shared.Tuning,
    json: shared.JsonOption = False,
) -> None:
    """Write a genre or a rule sheet as one HTML file, to play offline on a phone."""
    from ashdeck.core.bot_values import who_plays
    from ashdeck.exports.prototype.page import prototype_html

    loaded = tuning.load(game)
    shared.check_output(output, loaded)
    content = prototype_html(loaded).encode(errors="backslashreplace")
    if not loaded.lineup.is_plain:
        warn([f"A person plays the prototype, so it leaves out the bot: {who_plays(loaded)}."])
    write_file(output, content)
    if json:
        print_json({"output": output, "game": loaded.info.name, "bytes": len(content)})
    else:
        print(f"Wrote {output}. Open it in any browser: it needs no connection.")
