"""`ashdeck new`: writes a working game to start from."""

import contextlib
import os
from pathlib import Path
from typing import Annotated

import typer

from ashdeck.cli.options import JsonOption, PresetOption
from ashdeck.cli.output import print_json
from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.files import write_file
from ashdeck.core.shell import file_word, quoted

_SUFFIXES = {"python": (".py",), "program": (".json",), "rules": (".xlsx", ".json")}
_KIND_OF_SUFFIX = {"": "python", ".py": "python", ".xlsx": "rules", ".json": "rules"}
_STARTER_SHEET = "boss-fight"


def new(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A .py plug-in, or an .xlsx or .json sheet.")
    ] = Path("my_game"),
    kind: Annotated[
        str | None,
        typer.Option(
            "--kind",
            metavar="KIND",
            help="python, program, rules, or a built-in game to copy. Default: by FILE's suffix.",
        ),
    ] = None,
    preset: PresetOption = None,
    json: JsonOption = False,
) -> None:
    """Write a starter: a Python plug-in, a program, a rule sheet or a built-in game's spec."""
    from ashdeck.genres.registry import GENRES

    suffix = file.suffix.lower()
    if not file.name.strip(".") or (kind is None and suffix not in _KIND_OF_SUFFIX):
        raise InputError(f"FILE is {shown(str(file), 200)}. Name a .py, .xlsx or .json file.")
    kind = kind or _KIND_OF_SUFFIX[suffix]
    if kind not in _SUFFIXES and kind not in GENRES:
        raise unknown_name("kind", kind, [*_SUFFIXES, *GENRES])
    if preset and kind not in GENRES:
        raise InputError(f"--preset is {shown(preset)}, but only a built-in --kind has presets.")
    suffixes = _SUFFIXES.get(kind, (".json",))
    if suffix and suffix not in suffixes:
        raise InputError(
            f"FILE is {shown(str(file), 200)}, but --kind is {kind}. "
            f"Give it the suffix {' or '.join(suffixes)}."
        )
    file = file if suffix else file.with_name(file.name + suffixes[0])
    files = _starter(file, kind, preset)
    _write_new(files)
    if json:
        print_json({"game": str(file), "files": [str(path) for path in files]})
        return
    name = quoted(file_word(file))
    print(f"Wrote {' and '.join(map(str, files))}. Try:")
    print(f"  ashdeck simulate {name}\n  ashdeck dashboard {name}")


def _starter(file: Path, kind: str, preset: str | None) -> dict[Path, bytes]:
    from dataclasses import replace

    from ashdeck.core.documents import to_json
    from ashdeck.core.locations import EXAMPLES
    from ashdeck.core.validation import MAX_NAME_LENGTH
    from ashdeck.workspace.loading import load

    name = file.stem[:MAX_NAME_LENGTH]
    if kind == "python":
        return {file: (EXAMPLES / "plugins" / "starter.py").read_bytes()}
    if kind == "program":
        from ashdeck.plugins.documents import PROGRAM, SPEC_VERSION

        script = file.with_name(f"{file.stem}_program.py")
        manifest = {"spec_version": SPEC_VERSION, "game": PROGRAM}
        return {
            file: to_json(manifest | {"command": ["python", file_word(script.name)]}).encode(),
            script: (EXAMPLES / "plugins" / "starter_program.py").read_bytes(),
        }
    if kind == "rules" and file.suffix.lower() == ".xlsx":
        from ashdeck.exports.rule_workbook import template_workbook

        return {file: template_workbook(_STARTER_SHEET)}
    if kind == "rules":
        return {file: (EXAMPLES / "rules" / f"{_STARTER_SHEET}.json").read_bytes()}
    game = load(kind, preset=preset)
    return {file: game.with_spec(replace(game.spec, id=name)).to_json().encode()}


def _write_new(files: dict[Path, bytes]) -> None:
    for path in files:
        if os.path.lexists(path):
            raise InputError(f"{shown(str(path), 200)} already exists. Choose another name.")
    with contextlib.ExitStack() as undo:  # half a starter would block a second try
        for path, content in files.items():
            write_file(path, content, new=True, make_folders=True)
            undo.callback(path.unlink)
        undo.pop_all()
