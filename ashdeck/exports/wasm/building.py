"""Puts together the module that one use of a game needs. A second request comes from the disk."""

import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ashdeck.exports.wasm.binary import Module, module_of
from ashdeck.exports.wasm.parts import Part, batch_part, genre_part, search_part
from ashdeck.exports.wasm.target import linked, makers
from ashdeck.genres.genre import Genre
from ashdeck.machine.linking import play_text
from ashdeck.machine.object_cache import cached_object
from ashdeck.machine.sources import source_hash
from ashdeck.sheets.compiler.codegen import source_of
from ashdeck.sheets.simulator import RuleSimulator

_STEPPING = "reset", "reset_memory", "step", "legal", "result", "seat", "measure", "choose"
_GAME_CALLS = "declare i64 @game_result(ptr, ptr)\ndeclare i64 @game_reset(ptr, ptr, i64)\n"
_FORM = Path(__file__).read_bytes()
_LOCK = threading.Lock()


def module_for(simulator: Genre | RuleSimulator, *, is_batch: bool, thinks: bool) -> Module:
    """A batch module exports `seeds`, `play` and a genre's `derive`. Any other exports the
    kernel's functions and a genre's extras. One that thinks adds `think` and `play_lineup`.
    """
    names = ["seeds", "play"] if is_batch else [f"game_{name}" for name in _STEPPING]
    parts = [batch_part()] if is_batch else []
    if thinks:
        names += ["think", "play_lineup"]
        parts.append(search_part())
    if isinstance(simulator, Genre):
        names += ["derive"] if is_batch and simulator.derivation else []
        names += [] if is_batch else [f"extra_{name}" for name in simulator.extras]
        parts.append(genre_part(simulator))
        recipe = ""
    else:
        recipe = f"{simulator.book.program.key} {source_hash(Path(source_of.__code__.co_filename))}"

    def make() -> bytes:
        with ThreadPoolExecutor() as pool:  # each part is compiled by a process of its own
            bitcode = list(pool.map(Part.bitcode, parts))
        exports = {name: name.removeprefix("game_") for name in names}
        texts = _texts(simulator, is_batch, thinks)
        return linked([*texts, *bitcode], exports, is_sheet=bool(recipe))

    about = makers(), _FORM, names, [part.recipe for part in parts]
    with _LOCK:
        return module_of(cached_object(f"{about} {recipe}", make))


def _texts(simulator: Genre | RuleSimulator, is_batch: bool, thinks: bool) -> list[str]:
    if isinstance(simulator, Genre):
        return [_GAME_CALLS + play_text(stops_at_fault=False)] if is_batch else []
    source = source_of(simulator.book.program, traced=not is_batch, stepped=thinks)
    return list(source.with_play() if is_batch else source.units)
