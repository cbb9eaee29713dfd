"""A baseline: frozen gate reports, in a JSON file that diffs well."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import Field

from ashdeck.checks.gate import Gate, run_gate, with_chosen_strategy
from ashdeck.core.documents import Document, parse_json, parse_versioned, read_file, to_json
from ashdeck.core.errors import InputError, prefixed
from ashdeck.core.files import as_unwritable, write_file
from ashdeck.core.game import Game
from ashdeck.core.locations import DATA
from ashdeck.engine.runner import Runner

BASELINE_VERSION = 1
SHIPPED_BASELINE = DATA / "baseline.json"
MAX_BYTES = 10_000_000


class FrozenGate(Document):
    spec: dict[str, Any]
    digests: dict[str, str | None]
    """By the label of the case. None for a case that did not finish."""
    criteria: dict[str, str]

    @classmethod
    def of(cls, gate: Gate) -> "FrozenGate":
        return cls(
            spec=gate.spec,
            digests={case.label: case.digest for case in gate.cases},
            criteria={cell.name: cell.verdict for cell in gate.cells},
        )


class Baseline(Document):
    baseline_version: int = BASELINE_VERSION
    origin: str = "Measured by ashdeck freeze. After a change that you meant, freeze again."
    games: dict[str, FrozenGate] = Field(min_length=1)

    @classmethod
    def of(cls, gates: Sequence[Gate]) -> "Baseline":
        return cls(games={gate.name: FrozenGate.of(gate) for gate in gates})

    def to_json(self) -> str:
        return to_json(self.model_dump())


def freeze(*games: Game, runner: Runner | None = None) -> Baseline:
    """Measure the gate of each game now, to verify against later.

    Args:
        games: One or more games.
        runner: How the games are played.

    >>> import ashdeck
    >>> list(ashdeck.freeze(ashdeck.load("deckbuilder")).games)
    ['deckbuilder']
    """
    if not games:
        raise InputError("freeze has no game. Give it one, such as freeze(load('merge')).")
    return Baseline.of([run_gate(with_chosen_strategy(game), runner=runner) for game in games])


def write_baseline(baseline: Baseline, path: str | Path) -> None:
    """Save a baseline. It replaces an older one, but never a file of another kind.

    Args:
        baseline: From `freeze`.
        path: The JSON file to write.

    >>> import ashdeck
    >>> ashdeck.write_baseline(ashdeck.freeze(ashdeck.load("deckbuilder")), "frozen.json")
    >>> list(ashdeck.read_baseline("frozen.json").games)
    ['deckbuilder']
    """
    check_baseline_path(Path(path))
    write_file(path, baseline.to_json().encode(errors="backslashreplace"))


def check_baseline_path(path: Path) -> None:
    with as_unwritable(path):
        content = path.read_bytes() if path.is_file() else b""
    if content.strip() and b'"baseline_version"' not in content.replace(b"\0", b""):
        raise InputError(f"{path.name} exists, and is not a baseline. Choose another name.")


def read_baseline(path: str | Path | None = None) -> Baseline:
    """Read a baseline, to give to `verify`.

    Args:
        path: A file from `write_baseline`; by default, that of the built-in games.

    >>> import ashdeck
    >>> "merge" in ashdeck.read_baseline().games
    True
    """
    path = SHIPPED_BASELINE if path is None else path
    return parse_baseline(read_file(path, max_bytes=MAX_BYTES), Path(path).name)


def parse_baseline(content: bytes, name: str) -> Baseline:
    document = parse_json(content, name, max_bytes=MAX_BYTES)
    if "spec_version" in document:
        raise InputError(
            f"{name} is a spec, not a baseline. Make one with: ashdeck freeze GAME --output FILE."
        )
    with prefixed(f"{name}:"):
        return parse_versioned(Baseline, document, "baseline_version", BASELINE_VERSION)
