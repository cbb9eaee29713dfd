"""The parts of a module that are written in Python, as optimised bitcode that is kept on disk."""

import inspect
import os
import pickle
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from ashdeck.core.children import running_module
from ashdeck.core.errors import AshdeckError, shown
from ashdeck.exports.wasm.target import makers, retargeted
from ashdeck.genres.genre import Genre
from ashdeck.machine.object_cache import cached_object
from ashdeck.machine.sources import source_hash


class Part(NamedTuple):
    lister: str
    """MODULE.FUNCTION of this package, which lists its entries. To import it would load numba."""
    given: tuple[Any, ...]
    recipe: str
    """Names all that goes into it."""

    def bitcode(self) -> bytes:
        return cached_object(self.recipe, lambda: retargeted(_compiled(self)))


def batch_part() -> Part:
    return _part("game_entries.batch_entries")


def search_part() -> Part:
    return _part("search_entries.search_entries")


def genre_part(genre: Genre) -> Part:
    functions = list(genre.kernel.functions.values())
    functions += [genre.derivation] if genre.derivation else []
    functions += [extra.function for extra in genre.extras.values()]
    part = _part("game_entries.genre_entries", *functions)
    about = part.recipe, genre.hidden_piles, list(genre.extras), genre.dtypes
    return part._replace(given=(genre,), recipe=repr(about))


def _part(lister: str, *functions: Any) -> Part:
    files = [Path(__file__).with_name(lister).with_suffix(".py")]
    files += [Path(inspect.unwrap(function).__code__.co_filename) for function in functions]
    names = [lister, *(function.__name__ for function in functions)]
    return Part(lister, (), f"{makers()} {source_hash(*files)} {names}")


def _compiled(part: Part) -> bytes:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        environment = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
        # A cache of its own, or it would load optimised code.
        environment |= {"NUMBA_OPT": "0", "ASHDECK_CACHE": folder}
        written = Path(folder, "part.bc")
        command = f"{__package__}.compiling", f"{__package__}.{part.lister}", str(written)
        with running_module(*command, environment=environment) as process:
            _, errors = process.communicate(pickle.dumps(part.given))
        if process.returncode:
            reason = shown(errors.decode(errors="replace").strip()[-1500:], 1600)
            raise AshdeckError(f"The game could not be compiled for a browser: {reason}")
        return written.read_bytes()
