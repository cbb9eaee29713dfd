"""`ashdeck table`: a file as the product reads it."""

from __future__ import annotations

import re
import shutil
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ashdeck.cli.options import JsonOption
from ashdeck.cli.output import print_json, print_table
from ashdeck.core.wording import counted

if TYPE_CHECKING:
    from ashdeck.tables.table import Table

_SHOWN_ROWS = 20
_SHOWN_CHARACTERS = 30


def _reading(help_text: str, **more: Any) -> Any:
    return typer.Option(help=help_text, rich_help_panel="Reading a file", **more)


SheetOption = Annotated[
    str | None, _reading("The sheet of a workbook, or 'Table 2' of a CSV.", metavar="NAME")
]
HeaderRowOption = Annotated[
    int | None, _reading("The row of column names; 0 if there is none.", min=0, metavar="ROW")
]
FirstRowOption = Annotated[int | None, _reading("The first row of data.", min=1, metavar="ROW")]
DecimalOption = Annotated[str | None, _reading("The decimal mark: point or comma.", metavar="MARK")]
DelimiterOption = Annotated[
    str | None, _reading("comma, semicolon, tab or one character.", metavar="NAME")
]
EncodingOption = Annotated[str | None, _reading("Such as gbk or shift_jis.", metavar="NAME")]


def table(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A CSV, TSV, txt, xlsx, JSON or JSON Lines file.")
    ],
    sheet: SheetOption = None,
    header_row: HeaderRowOption = None,
    first_row: FirstRowOption = None,
    decimal: DecimalOption = None,
    delimiter: DelimiterOption = None,
    encoding: EncodingOption = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="One header row, and every cell as it was typed.")
    ] = False,
    as_json: JsonOption = False,
) -> None:
    """Show a table file as ashdeck reads it, and what was skipped or assumed."""
    from ashdeck.tables.reader import read_table

    result = read_table(
        file,
        sheet=sheet,
        plain=plain,
        header_row=header_row,
        first_row=first_row,
        decimal=decimal,
        delimiter=delimiter,
        encoding=encoding,
    )
    if as_json:
        document = {
            "columns": result.columns,
            "rows": result.rows(),
            "kinds": list(result.kinds.values()),
            "sheet": result.sheet,
            "sheets": result.sheets,
            "notes": result.notes,
        }
        print_json(document)
    else:
        _print_preview(result)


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


def printable(text: str) -> str:
    """Text without the control characters that would drive the terminal."""
    return re.sub("[\0-\x1f\x7f-\x9f]", " ", text)
