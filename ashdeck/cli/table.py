"""`ashdeck table`: a file as the product reads it."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ashdeck.cli.options import JsonOption, Reading
from ashdeck.cli.output import print_result, print_table, printable
from ashdeck.core.wording import counted

if TYPE_CHECKING:
    from ashdeck.tables.table import Table

_SHOWN_ROWS = 20
_SHOWN_CHARACTERS = 30


def table(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A CSV, TSV, txt, xlsx, JSON or JSON Lines file.")
    ],
    reading: Reading,
    plain: Annotated[
        bool, typer.Option("--plain", help="One header row, and every cell as it was typed.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Show a table file as ashdeck reads it, and what was skipped or assumed."""
    from ashdeck.tables.reader import read_table

    print_result(read_table(file, plain=plain, **vars(reading)), _print_preview, as_json=as_json)


def _print_preview(result: Table) -> None:
    """The first rows, in as many blocks of columns as the terminal's width needs."""
    from rich.cells import cell_len

    rows = result.rows(limit=_SHOWN_ROWS)
    numbers = ["Row", "", *map(str, result.data[0].row_numbers[: len(rows)])]
    blocks: list[list[list[str]]] = []
    room = 0
    for at, (name, kind) in enumerate(result.kinds.items()):
        cells = [_cell(value) for value in (name, kind, *(row[at] for row in rows))]
        width = max(map(cell_len, cells)) + 3
        if width > room:
            blocks.append([numbers])
            room = shutil.get_terminal_size().columns - max(map(len, numbers)) - 2
        blocks[-1].append(cells)
        room -= width
    for block in blocks:
        headings = ["\n".join(cells[:2]) for cells in block]
        print_table(headings, zip(*(cells[2:] for cells in block), strict=True))
        print()
    size = f"{counted(len(result), 'row')} of {counted(len(result.columns), 'column')}."
    if len(rows) < len(result):
        size += f" These are the first {len(rows)}; --json gives them all."
    for line in (size, *result.notes):
        print(printable(line))


def _cell(value: object) -> str:
    text = "" if value is None else printable(str(value))
    return text if len(text) <= _SHOWN_CHARACTERS else text[: _SHOWN_CHARACTERS - 3] + "..."
