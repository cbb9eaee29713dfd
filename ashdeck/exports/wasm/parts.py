"""The parts of a module that are written in Python, as optimised bitcode that is kept on disk."""

import inspect
import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import fields
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ashdeck.core.errors import AshdeckError, shown
from ashdeck.exports.wasm.compiling import Entries
from ashdeck.exports.wasm.game_entries import genre_entries
from ashdeck.exports.wasm.target import makers, retargeted
from ashdeck.genres.genre import Genre
from ashdeck.machine.object_cache import cached_object
from ashdeck.machine.sources import source_hash


class Part(NamedTuple):
    list_entries: Callable[[], Entries]
    recipe: str
    """Names all that goes into it."""

    def bitcode(self) -> bytes:
        return cached_object(self.recipe, lambda: retargeted(_compiled(self.list_entries)))


def shared_part(list_entries: Callable[[], Entries]) -> Part:
    return Part(list_entries, _recipe(list_entries))


def genre_part(genre: Genre) -> Part:
    functions = [getattr(genre.kernel, field.name) for field in fields(genre.kernel)]
    functions += [genre.derivation] if genre.derivation else []
    functions += [extra.function for extra in genre.extras.values()]
    about = _recipe(genre_entries, *functions), genre.hidden_piles, list(genre.extras), genre.dtypes
    return Part(partial(genre_entries, genre), repr(about))


def _recipe(*functions: Any) -> str:
    files = [Path(inspect.unwrap(function).__code__.co_filename) for function in functions]
    return f"{makers()} {source_hash(*files)} {[function.__name__ for function in functions]}"


def _compiled(list_entries: Callable[[], Entries]) -> bytes:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        environment = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
        # A cache of its own, or it would load optimised code.
        environment |= {"NUMBA_OPT": "0", "ASHDECK_CACHE": folder}
        environment["PYTHONPATH"] = os.pathsep.join(sys.path)
        written, given = Path(folder, "part.bc"), pickle.dumps(list_entries)
        command = [sys.executable, "-P", "-m", f"{__package__}.compiling", str(written)]
        done = subprocess.run(command, input=given, env=environment, capture_output=True)
        if done.returncode:
            reason = shown(done.stderr.decode(errors="replace").strip()[-1500:], 1600)
            raise AshdeckError(f"The game could not be compiled for a browser: {reason}")
        return written.read_bytes()
