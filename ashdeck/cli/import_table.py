"""`ashdeck import-table`: a designer's file into one of a game's tables."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ashdeck.cli.options import (
    GameArgument,
    JsonOption,
    PresetOption,
    Reading,
    check_output,
    output_file,
)
from ashdeck.cli.output import print_frame, print_json, printable, warn
from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.files import write_file

if TYPE_CHECKING:
    from ashdeck.workspace.content.edited import Edited
    from ashdeck.workspace.content.mapping import Source


def _pairs(metavar: str, help_text: str) -> Any:
    return typer.Option(metavar=metavar, help=f"{help_text} Repeatable.")


Texts = list[str] | None


def import_table(
    game: GameArgument,
    table: Annotated[
        str, typer.Argument(metavar="TABLE", help="The game's table, such as cards; or all.")
    ],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Any file that `table` reads.")],
    output: Annotated[Path | None, output_file("Write the changed game's spec here.")] = None,
    preset: PresetOption = None,
    column: Annotated[
        Texts, _pairs("FIELD=HEADING", "Fill a field from this column; from none if empty.")
    ] = None,
    part: Annotated[Texts, _pairs("FIELD=PART", "Take one value of a cell like 4/3/3.")] = None,
    times: Annotated[Texts, _pairs("FIELD=FACTOR", "Multiply its values.")] = None,
    where: Annotated[Texts, _pairs("FIELD=HEADING=TEXT", "Fill it only in such rows.")] = None,
    if_empty: Annotated[Texts, _pairs("FIELD=VALUE", "Its value where the file has none.")] = None,
    merge: Annotated[
        bool, typer.Option("--merge", help="Update rows of the same name, and add the rest.")
    ] = False,
    rounded: Annotated[bool, typer.Option("--round", help="Round decimals to fit.")] = False,
    mend: Annotated[Texts, _pairs("CELL=VALUE", "Read this in place of a cell, as B3=2.")] = None,
    skip: Annotated[list[int] | None, _pairs("ROW", "Leave out this row of the file.")] = None,
    skip_faulty: Annotated[
        bool, typer.Option("--skip-faulty", help="Leave out every row that has a faulty cell.")
    ] = False,
    redirect: Annotated[
        Texts, _pairs("OLD=NEW", "Point references to a removed row at another; drop if empty.")
    ] = None,
    area: Annotated[
        str | None, typer.Option(metavar="CELLS", help="Where a layout is, such as B2:J10.")
    ] = None,
    *,
    reading: Reading,
    as_json: JsonOption = False,
) -> None:
    """Fill one of a game's tables from your file, show the result, and write it as a spec."""
    from ashdeck.genres.typed_layouts import is_layout
    from ashdeck.workspace.content import importing
    from ashdeck.workspace.content.mapping import guess_mapping
    from ashdeck.workspace.content.rows import column_names
    from ashdeck.workspace.loading import load

    before = load(game, preset=preset)
    is_all = table == "all" and all(schema.name != table for schema in before.info.tables)
    fields = [] if is_all else column_names(before.schema(table))
    if output:
        if output.suffix.lower() != ".json":
            raise InputError(f"--output is {shown(str(output), 200)}. Give it the suffix .json.")
        check_output(output, before)
        if output.exists() and file.exists() and output.samefile(file):
            raise InputError("--output is the file to import. Name another file.")
    given = {"column": column, "part": part, "times": times, "where": where, "if-empty": if_empty}
    heirs = {old: new or None for old, new in _split(redirect, "--redirect")}
    if is_all:
        for_one = given | {"merge": merge, "mend": mend, "skip": skip, "skip-faulty": skip_faulty}
        _refuse(for_one | {"area": area} | vars(reading), "all tables at once. Name one table")
        edited = importing.import_tables(before, file, rounded=rounded, redirect=heirs)
        return _report(edited, output, as_json)
    read: importing.File = file
    options: dict[str, Any] = vars(reading)
    if is_layout(before, table):
        _refuse(given, "a layout, which is a grid of codes. Leave it out")
    else:
        read = found = importing.read_for(before, table, file, **options)
        guesses = guess_mapping(before, table, found, merge=merge)
        options = {"columns": _sources(given, fields, guesses)}
    imported = importing.import_table(
        before,
        table,
        read,
        merge=merge,
        rounded=rounded,
        redirect=heirs,
        mend=dict(_split(mend, "--mend")),
        skip=skip or (),
        skip_faulty=skip_faulty,
        area=area,
        **options,
    )
    return _report(imported, output, as_json)


def _refuse(flags: dict[str, Any], remedy: str) -> None:
    for flag, value in flags.items():
        if value or (value == 0 and value is not False):
            raise InputError(f"--{flag.replace('_', '-')} does not apply to {remedy}.")


def _split(texts: Texts, flag: str) -> list[tuple[str, str]]:
    pairs = []
    for text in texts or ():
        key, equals, value = text.partition("=")
        if not equals or not key.strip():
            raise InputError(f"{flag} has {shown(text)}. Write two things with = between them.")
        pairs.append((key.strip(), value.strip()))
    return pairs


def _sources(
    given: dict[str, Texts], fields: list[str], guesses: dict[str, Source]
) -> dict[str, Source | None]:
    """The fields that the flags name. A flag other than --column adjusts the guess."""
    from ashdeck.workspace.content.mapping import Source

    sources: dict[str, Source] = {}
    for flag, texts in given.items():
        for field, value in _split(texts, f"--{flag}"):
            if field not in fields:
                raise unknown_name(f"field for --{flag} called", field, fields)
            source = sources.get(field) or guesses.get(field, Source(None))
            if flag == "column":
                source = Source(value or None)
            elif flag == "if-empty":
                source = replace(source, otherwise=value or None)
            elif source.column is None:
                raise InputError(
                    f"--{flag} is given for {field}, but no column fills it. "
                    f"Add --column {field}=HEADING."
                )
            elif flag == "part":
                source = replace(source, part=int(value) if value.isdecimal() else value)
            elif flag == "times":
                source = replace(source, scale=_factor(value))
            else:
                source = replace(source, where=_split([value], f"--where {field}")[0])
            sources[field] = source
    return {field: s if s.column or s.otherwise else None for field, s in sources.items()}


def _factor(text: str) -> float:
    try:
        if math.isfinite(factor := float(text)):
            return factor
    except ValueError:
        pass
    raise InputError(f"--times has {shown(text)}. Use a number such as 10 or 0.5.")


def _report(imported: Edited, output: Path | None, as_json: bool) -> None:
    from ashdeck.workspace.content.importing import Imported

    if written := output if imported.after else None:
        write_file(written, imported.game.to_json().encode())
    one = imported if isinstance(imported, Imported) else None
    if as_json:
        print_json(imported.to_document() | {"output": written})
    else:
        if one:
            print_frame(one.preview().map(printable))
            print()
        for note in imported.notes:
            print(printable(note))
    warn(map(printable, imported.warnings))
    if imported.after is None:
        remedy = "\nSettle a cell with --mend CELL=VALUE, --skip ROW or --skip-faulty."
        if one and one.faulty_cells and one.faulty_cells[0].column == "layout":
            remedy = remedy.replace(", --skip ROW", "")
        raise InputError(imported.refusal + (remedy if one and one.faulty_cells else ""))
    if not as_json:
        print(imported.summary, f"Wrote {written}." if written else "To keep it, give --output.")
