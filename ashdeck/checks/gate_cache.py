"""Keeps gates that were already measured, so that a page opens at once. `verify` never uses it."""

import contextlib
import hashlib
import inspect
import threading
from pathlib import Path

from cachetools import LRUCache, cached
from pydantic import TypeAdapter

from ashdeck.checks.gate import Gate, run_gate
from ashdeck.core.files import Unwritable, write_file
from ashdeck.core.game import Game
from ashdeck.core.locations import cache_folder
from ashdeck.engine.runner import Runner
from ashdeck.genres.registry import GENRES
from ashdeck.machine.sources import source_hash


def _identity(game: Game, **_: object) -> str:
    return f"{game.info.name} {game.info.version} {game.to_json()}"


@cached(LRUCache(64), key=_identity, lock=threading.Lock())
def cached_gate(game: Game, *, runner: Runner | None = None) -> Gate:
    """A built-in preset's gate is also kept on disk, under a hash of all the code behind it."""
    if game.source not in GENRES or game.spec != game.origin:
        return run_gate(game, runner=runner)
    sources = [Path(inspect.getfile(type(game.simulator))), Path(__file__)]
    content = " ".join([_identity(game), *map(source_hash, sources)]).encode()
    path = cache_folder() / "gates" / f"{hashlib.blake2b(content, digest_size=16).hexdigest()}.json"
    adapter = TypeAdapter(Gate)
    with contextlib.suppress(OSError, ValueError):  # a missing or damaged file is a miss
        return adapter.validate_json(path.read_bytes())
    gate = run_gate(game, runner=runner)
    with contextlib.suppress(Unwritable):
        write_file(path, adapter.dump_json(gate), make_folders=True)
    return gate
