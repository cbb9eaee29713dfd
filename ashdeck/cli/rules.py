"""The commands for rule sheets: lint and convert."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ashdeck.cli.options import JsonOption, check_output, output_file
from ashdeck.cli.output import print_document, print_json, print_result, print_table, warn
from ashdeck.core.errors import InputError, shown
from ashdeck.core.files import write_file

if TYPE_CHECKING:
    from ashdeck.sheets.conversion import Conversion
    from ashdeck.sheets.findings import Lint
    from ashdeck.sheets.workbook.sheet import RuleSheet

SheetArgument = Annotated[
    Path,
    typer.Argument(
        metavar="SHEET", help="A rule sheet, as xlsx or JSON, or an example such as boss-fight."
    ),
]


def lint(sheet: SheetArgument, as_json: JsonOption = False) -> None:
    """Check a rule sheet, and name the cell of each mistake."""
    from ashdeck.sheets import linting

    print_result(linting.lint(sheet), partial(_print_lint, sheet), as_json=as_json)


def _print_lint(sheet: Path, found: "Lint") -> None:
    from ashdeck.cli.faults import ways_to_failed_games

    ways = {} if found.passed else ways_to_failed_games(sheet)
    for finding in found.findings:
        print(f"{finding.severity}: {finding}")
        if finding in ways:
            print(f"  {ways[finding]}")
    print(found)


def convert(
    sheet: SheetArgument,
    output: Annotated[
        Path | None, output_file("A .json or .xlsx file. Default: print the spec.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Turn a rule workbook into a spec, or back, and list what is left to decide."""
    from ashdeck.sheets.conversion import convert as convert_sheet
    from ashdeck.sheets.linting import named_sheet

    read = named_sheet(sheet)
    conversion = convert_sheet(read)
    warn(conversion.game.warnings())
    if output:
        _write(output, read, conversion, source=sheet)
    if as_json:
        print_json(conversion.to_document() | {"output": output})
    elif output:
        print(f"Wrote {output}. {conversion}\n")
        rows = [(field.field, field.status, field.value, field.note) for field in conversion.fields]
        print_table(["Field", "Status", "Value", "Note"], rows)
    else:
        print_document(conversion.to_json())
        print(conversion, file=sys.stderr)
        for field in conversion.to_decide:
            print(f"  {field.field}: {field.value}. {field.note}", file=sys.stderr)


def _write(path: Path, sheet: "RuleSheet", conversion: "Conversion", *, source: Path) -> None:
    from ashdeck.exports.rule_workbook import rule_workbook

    name, suffix = shown(str(path), 200), path.suffix.lower()
    if suffix not in (".json", ".xlsx"):
        raise InputError(f"--output is {name}. Give it the suffix .json or .xlsx.")
    check_output(path, source)
    content = conversion.to_json().encode() if suffix == ".json" else rule_workbook(sheet)
    write_file(path, content)
