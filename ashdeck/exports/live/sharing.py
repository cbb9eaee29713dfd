"""How a reader's values go back to the designer: as a dashboard link, or as a command."""

from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.shell import quoted, shell_line
from ashdeck.core.wording import number
from ashdeck.exports.live.question import Question
from ashdeck.workspace.catalog import adopt
from ashdeck.workspace.commands import Start
from ashdeck.workspace.links import link_fields, open_link

USUAL_ADDRESS = "http://localhost:8501/"


def link_of(question: Question, address: str) -> dict[str, Any] | None:
    """All but the sliders and the axis. None if no link can name the game."""
    if not (fields := _fields(question.game)):
        return None
    measure, level = question.measure, question.threshold
    fields |= {"games": str(question.seeds.count), "grid": str(int(question.method == "grid"))}
    if question.metric:
        fields["metric"] = measure.text
    if level is not None and measure.is_share:
        fields["threshold"] = number(round(100 * level, 4))
    elif level is not None:
        fields[f"level.{measure.text}"] = repr(level)
    return {"address": address, "fields": fields}


def _fields(game: Game) -> dict[str, str] | None:
    """A file that the dashboard does not offer is kept in the workspace, as an upload would be."""
    for named in lambda: game, lambda: adopt(game.to_document()).with_bot(game.bot):
        try:
            fields = link_fields(named())
            if open_link(fields).game.fingerprint == game.fingerprint:
                return fields
        except InputError:
            continue
    return None


def command_of(question: Question) -> dict[str, Any]:
    """The line without the sliders, and the two sides of the word that sets each of them."""
    game, start, seeds = question.game, Start.of(question.game), question.seeds
    words = ["ashdeck", "simulate", start.name, "--bot", game.bot]
    words += ["--preset", start.preset] if start.preset else []
    words += ["--metric", question.measure.text] if question.metric else []
    last = seeds.first + seeds.count - 1
    words += ["-n", str(seeds.count)] if seeds.stream else ["--seeds", f"{seeds.first}:{last}"]
    for setting in start.values:
        words += ["--set", setting] if setting.rpartition("=")[0] not in question.paths else []
    sides = [quoted(f"{path}=0").rsplit("0", 1) for path in question.paths]
    return {"line": shell_line(words), "sides": sides, "files": dict(start.files)}
