"""The six things that outside scripts may rely on, as config/contract.json freezes them."""

import importlib
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from ashdeck.checks.check import REINSTALL, Check
from ashdeck.core.digest import DIGEST_KEYS
from ashdeck.core.documents import Document, parse_versioned, read_json
from ashdeck.core.errors import AshdeckError
from ashdeck.core.game import Game
from ashdeck.core.locations import CONFIG
from ashdeck.genres.genre import SPEC_VERSION
from ashdeck.genres.presets import builtin
from ashdeck.genres.registry import GENRES
from ashdeck.machine.rng import minstd

MANIFEST = CONFIG / "contract.json"


class EntryPoint(Document):
    """A function that turns a spec into a game. "$path" and "$document" stand for the spec."""

    call: str
    arguments: dict[str, Any]


class Control(Document):
    """A change to the contract's game that every check which reads the spec must notice."""

    path: str
    value: int


class Contract(Document):
    contract_version: int
    game: str
    negative_control: Control
    spec_version: int
    digest_keys: list[str]
    rng: dict[str, Any]
    params: list[str]
    digest: str
    entry_points: dict[str, EntryPoint]

    def controlled(self, game: Game) -> Game:
        return game.with_values({self.negative_control.path: self.negative_control.value})


def read_contract(path: Path = MANIFEST) -> Contract:
    return parse_versioned(Contract, read_json(path), "contract_version", 1)


def check_contract(contract: Contract | None = None) -> tuple[Check, ...]:
    contract = contract or read_contract()
    game = builtin(contract.game)
    items = _spec_version, _digest_keys, _rng, _params, _digest, _entry_points
    return tuple(replace(item(contract, game), remedy=REINSTALL) for item in items)


def _differences(promised: Any, found: dict[str, Any]) -> list[str]:
    return [
        f"{place} is {value}, but the contract says {promised}."
        for place, value in found.items()
        if value != promised
    ]


def _played(game: Game) -> str:
    return game.with_bot(game.strategy_bot).digest()


def _spec_version(contract: Contract, game: Game) -> Check:
    found = {"The version that ashdeck writes": SPEC_VERSION}
    for entry in GENRES.values():
        document = read_json(CONFIG / entry.spec_file)
        found[f"spec_version in {entry.spec_file}"] = document.get("spec_version", 0)
    evidence = f"All {len(GENRES)} built-in specs have version {SPEC_VERSION}, as ashdeck writes."
    return Check.of("Spec version", _differences(contract.spec_version, found), evidence)


def _digest_keys(contract: Contract, game: Game) -> Check:
    played = game.simulator.digest(game.spec, game.strategy_bot, game.spec.seed)
    found = {"The declared list": list(DIGEST_KEYS), "A played game's list": sorted(played)}
    evidence = f"A played game has the {len(played)} keys {', '.join(sorted(played))}."
    return Check.of("Digest keys", _differences(contract.digest_keys, found), evidence)


def _rng(contract: Contract, game: Game) -> Check:
    faults = _differences(contract.rng, {"The spec's rng": game.to_document()["rng"]})
    multiplier, modulus = contract.rng["multiplier"], contract.rng["modulus"]
    for value in 1, modulus // 2, modulus - 1:
        drawn = {f"The generator's draw after {value}": int(minstd(value))}
        faults += _differences(value * multiplier % modulus, drawn)
    evidence = f"The spec says, and the generator does, x × {multiplier} mod {modulus}."
    return Check.of("Random number constants", faults, evidence)


def _params(contract: Contract, game: Game) -> Check:
    required = sorted(param.name for param in game.info.params if param.default is None)
    found = {"The spec's list": sorted(game.spec.params), "The required list": required}
    evidence = f"{game.info.title} has, and requires, these {len(required)}: {', '.join(required)}."
    return Check.of("Parameters", _differences(contract.params, found), evidence)


def _digest(contract: Contract, game: Game) -> Check:
    digest = _played(game)
    evidence = f"Seed {game.spec.seed} gives the frozen digest, all {len(digest)} characters of it."
    return Check.of(
        "Baseline digest", _differences(contract.digest, {"The digest": digest}), evidence
    )


def _entry_points(contract: Contract, game: Game) -> Check:
    """Each must play the spec as frozen, and must play a changed spec as changed."""
    changed, faults = contract.controlled(game), []
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, "changed.json")
        copy.write_text(changed.to_json(), encoding="utf-8")
        specs = {CONFIG / GENRES[contract.game].spec_file: contract.digest, copy: _played(changed)}
        for name, entry in contract.entry_points.items():
            for path, expected in specs.items():
                if (digest := _digest_through(entry, path)) != expected:
                    faults.append(f"{name} ({entry.call}) gave {digest} for {path.name}.")
    evidence = (
        f"Each gave the frozen digest, and followed a change of {contract.negative_control.path}: "
        f"{', '.join(contract.entry_points)}."
    )
    return Check.of("Entry points", faults, evidence)


def _digest_through(entry: EntryPoint, path: Path) -> str:
    spec = {"$path": str(path), "$document": read_json(path)}
    arguments = {
        name: spec.get(value, value) if isinstance(value, str) else value
        for name, value in entry.arguments.items()
    }
    module, _, function = entry.call.partition(":")
    try:
        opened: Callable[..., Game] = getattr(importlib.import_module(module), function)
        return _played(opened(**arguments))
    except (ImportError, AttributeError, TypeError, AshdeckError) as error:
        return f"the error “{error}”"
