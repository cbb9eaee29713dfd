"""Finds the files on which a program depends, since what it reads cannot be watched."""

import glob
import itertools
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ashdeck.core.errors import InputError, shown

MAX_FILES = 5000
_SCRIPTS = frozenset((".py", ".js", ".mjs", ".cjs", ".ts", ".lua", ".rb", ".gd", ".sh"))
_LIBRARIES = frozenset((".dll", ".so", ".dylib"))
CODE_SUFFIXES = _SCRIPTS | _LIBRARIES | {".cs", ".exe"}
_PROJECT_FILES = _SCRIPTS | _LIBRARIES | {".cs", ".tscn", ".tres", ".godot", ".assets"}
_GODOT_ASSEMBLIES = ".godot/mono/temp/bin/*/*.dll"
_DATA_BESIDE = ("{}.pck", "{}_Data", "{}.runtimeconfig.json", "{}.deps.json")
"""What Godot, Unity and .NET put beside an executable."""
_OUTPUTS = (".log", ".out", ".tmp")


def command_files(folder: Path, command: Sequence[str]) -> set[Path]:
    """What a command names, a script's siblings of its kind, and the rest of a build."""
    found: set[Path] = set()
    for position, word in enumerate(command):
        path = Path(os.path.normpath(folder / word.rpartition("=")[2]))
        if word and os.path.isdir(path) and position:
            found |= _limited(_project(path), word)
        elif os.path.isfile(path) and path.suffix not in _OUTPUTS:
            if path.suffix in _SCRIPTS:
                found |= _limited(path.parent.glob(f"*{path.suffix}"), word)
            elif position == 0 or path.suffix.lower() in (".dll", ".exe"):
                is_elsewhere = os.path.isabs(word) and not path.is_relative_to(folder)
                if position == 0 and is_elsewhere and not _game_data(path):
                    continue  # an installed interpreter or engine
                found |= _limited(_build(path), word)
            found.add(path)
    return found


def _project(folder: Path) -> Iterator[Path]:
    yield from (path for path in _walk(folder) if path.suffix in _PROJECT_FILES)
    yield from folder.glob(_GODOT_ASSEMBLIES)


def _build(program: Path) -> Iterator[Path]:
    """An engine's executable is the same in every build: the game is in the files around it."""
    if contents := _app_contents(program):
        parts = [contents]
    else:
        parts = [program.with_name(f"{_game_name(program)}.exe"), *_game_data(program)]
        parts += [path for path in program.parent.glob("*") if path.suffix.lower() in _LIBRARIES]
        parts += {library.parent for library in program.parent.glob("data_*/*.dll")}  # Godot C#
    for part in parts:
        files = [part] if part.is_file() else _walk(part)
        yield from (path for path in files if path.suffix not in _OUTPUTS)


def _game_data(program: Path) -> list[Path]:
    if contents := _app_contents(program):
        return [*contents.glob("Resources/*.pck"), *contents.glob("Resources/Data")]
    names = {_game_name(program), program.name}  # on Linux, a program need have no suffix
    beside = (program.with_name(form.format(name)) for form in _DATA_BESIDE for name in names)
    return list(filter(os.path.exists, beside))


def _game_name(program: Path) -> str:
    """Godot's Game.console.exe only starts Game.exe."""
    return re.sub("[._]console$", "", program.stem)


def _app_contents(program: Path) -> Path | None:
    """The inside of the macOS application whose executable this is."""
    return program.parents[1] if program.match("*.app/Contents/MacOS/*") else None


def listed_files(folder: Path, patterns: Iterable[str]) -> set[Path]:
    """The files that a plug-in declares, as names, folders or patterns such as data/*.csv."""
    found: set[Path] = set()
    for pattern in patterns:
        names = glob.iglob(pattern.replace("\0", ""), root_dir=folder, recursive=True)
        paths = (Path(os.path.normpath(folder / name)) for name in names)
        files = _limited((f for p in paths for f in (_walk(p) if p.is_dir() else [p])), pattern)
        if not files:
            raise InputError(f"files lists {shown(pattern)}, which matches nothing. Correct it.")
        found |= files
    return found


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not name.startswith((".", "__pycache__"))]
        yield from (Path(parent, name) for name in names if not name.startswith("."))


def _limited(paths: Iterable[Path], named: str) -> set[Path]:
    found = set(itertools.islice(paths, MAX_FILES + 1))
    if len(found) > MAX_FILES:
        raise InputError(
            f"{shown(named)} stands for more than {MAX_FILES:,} files, too many to watch for "
            "edits. Name a smaller folder, or an exported build."
        )
    return found
