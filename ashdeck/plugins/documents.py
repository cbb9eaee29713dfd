"""The two JSON files about plug-ins: a program's manifest, and a plug-in's tuned values."""

from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from ashdeck.core.documents import Document, parse_versioned
from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo
from ashdeck.core.shell import file_word, quoted
from ashdeck.core.spec import Spec
from ashdeck.core.validation import MAX_NAME_LENGTH
from ashdeck.plugins.sources import START_SECONDS

SPEC_VERSION = 1
PROGRAM, TUNING = "program", "plugin"


class Manifest(Document):
    spec_version: int
    game: Literal["program"]
    command: list[str] = Field(min_length=1)
    files: list[str] = []
    start_timeout: float = Field(START_SECONDS, gt=0, le=3600)


class TuningFile(Document):
    spec_version: int
    game: Literal["plugin"]
    plugin: str
    id: str | None = Field(None, min_length=1, max_length=MAX_NAME_LENGTH)
    seed: Any = 1
    strategy: str | None = None
    params: dict[str, Any] = {}


def is_manifest(document: dict[str, Any]) -> bool:
    return document.get("game") == PROGRAM or "command" in document


def read_manifest(document: dict[str, Any]) -> Manifest:
    return parse_versioned(Manifest, document, "spec_version", SPEC_VERSION)


def read_tuning(document: dict[str, Any]) -> TuningFile:
    tuning = parse_versioned(TuningFile, document, "spec_version", SPEC_VERSION)
    if not tuning.plugin.strip(".") or {"/", "\\", ":", "\0"} & set(tuning.plugin):
        raise InputError(
            f"plugin is {shown(tuning.plugin)}. Give a file's name alone, such as risk.py, "
            "and keep the two files in one folder."
        )
    return tuning


def tuning_document(info: GameInfo, spec: Spec) -> dict[str, Any]:
    """Values are in the designer's units, so that they outlast a change of precision."""
    document = {"spec_version": SPEC_VERSION, "game": TUNING, "plugin": info.name, "id": spec.id}
    strategy = {"strategy": spec.strategy} if isinstance(spec.strategy, str) else {}
    params = {param.name: param.to_shown(spec.params[param.name]) for param in info.params}
    return document | {"seed": spec.seed, **strategy, "params": params}


def tuned(game: Game, tuning: TuningFile) -> Game:
    """The plug-in with these values, and its defaults for those that the file leaves out."""
    spec = replace(
        game.origin, id=tuning.id or game.origin.id, seed=tuning.seed, strategy=tuning.strategy
    )
    values = {name: v + 0 if isinstance(v, bool) else v for name, v in tuning.params.items()}
    return game.with_spec(spec).with_values(values)


def refusal(document: dict[str, Any]) -> InputError:
    """Why an upload cannot stand for a plug-in."""
    if is_manifest(document):
        return InputError(
            "This file names a program to run, which an upload or a link may never do. "
            "Start the dashboard with it instead: ashdeck dashboard FILE."
        )
    name = read_tuning(document).plugin
    return InputError(
        f"These are values for the plug-in {shown(name)}, and an upload never loads code. Start "
        f"with ashdeck dashboard {quoted(file_word(name[:255]))}, choose that game, and then open "
        "the values again."
    )
