"""Keeps gates that were already measured, so that a page opens at once. `verify` never uses it."""

import contextlib
import hashlib
import inspect
import threading
from pathlib import Path

from cachetools import LRUCache
from pydantic import TypeAdapter

from ashdeck.checks.gate import Gate, run_gate
from ashdeck.core.files import Unwritable, write_file
from ashdeck.core.game import Game
from ashdeck.core.locations import cache_folder
from ashdeck.engine.runner import Runner
from ashdeck.genres.registry import GENRES
from ashdeck.machine.jit import source_hash

_GATES: LRUCache[str, Gate] = LRUCache(64)
_LOCK = threading.Lock()


def cached_gate(game: Game, *, runner: Runner | None = None) -> Gate:
    """A built-in preset's gate is also kept on disk, under a hash of all the code behind it."""
    identity = f"{game.info.name} {game.info.version} {game.to_json()}"
    with _LOCK:
        gate = _GATES.get(identity)
    if gate is None:
        is_preset = game.source in GENRES and game.spec == game.origin
        gate = _from_disk(game, identity, runner) if is_preset else run_gate(game, runner=runner)
        with _LOCK:
            _GATES[identity] = gate
    return gate


def _from_disk(game: Game, identity: str, runner: Runner | None) -> Gate:
    sources = [Path(inspect.getfile(type(game.simulator))), Path(__file__)]
    content = " ".join([identity, *map(source_hash, sources)]).encode()
    path = cache_folder() / "gates" / f"{hashlib.blake2b(content, digest_size=16).hexdigest()}.json"
    adapter = TypeAdapter(Gate)
    with contextlib.suppress(OSError, ValueError):  # a missing or damaged file is a miss
        return adapter.validate_json(path.read_bytes())
    gate = run_gate(game, runner=runner)
    with contextlib.suppress(Unwritable):
        write_file(path, adapter.dump_json(gate), make_folders=True)
    return gate
