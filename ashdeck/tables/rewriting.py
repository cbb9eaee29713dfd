"""Sets some cells of a table in the file that it came from, and leaves all else as it is."""

import codecs
import json
import re
from collections.abc import Mapping
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.tables.addresses import column_number
from ashdeck.tables.delimited import read_delimited
from ashdeck.tables.encoding import detect_encoding, to_utf8
from ashdeck.tables.json_tables import looks_like_json
from ashdeck.tables.spreadsheet_formulas import guard_formula
from ashdeck.tables.table import Table
from ashdeck.tables.xlsx_cells import Place
from ashdeck.tables.xlsx_rewriting import SheetXml

Edits = Mapping[tuple[int, str], str]
"""By row, from 0, and column: the text, with a decimal point. Either may be a new one."""

_NUMBER = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?(e[-+]?[0-9]+)?")
_HINT = re.compile(r'\ufeff?("?sep=[,;|\t]"?[,;\t]*(\r\n|\r|\n))?', re.IGNORECASE)


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK")


def rewritten(data: bytes, table: Table, edits: Edits) -> bytes:
    """`table` is what the reader made of `data`."""
    if not edits:
        return data
    if is_workbook(data):
        sheet = SheetXml(data, table.sheet or "")
        sheet.require_empty_rows(_added_rows(table, edits))
        placed = _placed(table, edits, sheet.width)
        return sheet.with_cells({at: typed_cell(text) for at, text in placed.items()})
    codec = _codec(data)
    text, utf8 = data.decode(codec), to_utf8(data)[0]
    if looks_like_json(utf8):
        text = _json_with(text, table, edits)
    else:
        text = _delimited_with(text, read_delimited(utf8).delimiter or ",", table, edits)
    try:
        return text.encode(codec)
    except UnicodeEncodeError:
        return text.encode("utf-8-sig")


def _codec(data: bytes) -> str:
    """One that keeps the byte order mark as a character."""
    codec = detect_encoding(data)
    is_big = data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
    return f"{codec}-{'be' if is_big else 'le'}" if codec in ("utf-16", "utf-32") else codec


def typed_cell(text: str) -> str | int | float:
    return json.loads(text) if _NUMBER.fullmatch(text) and len(text) < 25 else text


def _last_row(table: Table) -> int:
    return int(table.data[0].row_numbers[-1]) if len(table) else table.header_row or 0


def _added_rows(table: Table, edits: Edits) -> range:
    """Their places in the file, from 0."""
    added = max(row + 1 for row, _ in edits) - len(table)
    return range(_last_row(table), _last_row(table) + added)


def _placed(table: Table, edits: Edits, width: int) -> dict[Place, str]:
    """New columns go beyond `width`, and new rows under the last."""
    columns = {column.name: column for column in table.data}
    new = list(dict.fromkeys(name for _, name in edits if name not in columns))
    is_growing = bool(new or _added_rows(table, edits))
    if is_growing and (table.data[0].sideways_row or not table.header_row):
        what = f"the column {shown(new[0])}" if new else "a row"
        raise InputError(f"A table laid out like this one cannot be given {what}. Add it yourself.")
    placed = {((table.header_row or 1) - 1, width + at): name for at, name in enumerate(new)}
    for (row, name), text in edits.items():
        across = width + new.index(name) if name in new else None
        if row < len(table):
            at = columns.get(name, table.data[0]).location(row)
            down, letter = at.row - 1, at.letter
        else:
            down, letter = (
                _last_row(table) + row - len(table),
                columns.get(name, table.data[0]).letter,
            )
        placed[down, column_number(letter.encode()) - 1 if across is None else across] = text
    return placed


def _delimited_with(text: str, delimiter: str, table: Table, edits: Edits) -> str:
    delimiter = delimiter if delimiter >= " " or delimiter == "\t" else ","  # a single column
    start = found.end() if (found := _HINT.match(text)) else 0
    rows, ends = _records(text[start:], delimiter)
    newline = next(filter(None, ends), "\n")
    own = range((table.header_row or 1) - 1, _last_row(table))
    width = max(len(rows[at]) for at in own)
    for at in _added_rows(table, edits):
        rows.insert(at, [""] * width)
        ends.insert(at - 1, ends[at - 1] or newline)
    placed = _placed(table, edits, width)
    if (wider := max(across + 1 for _, across in placed)) > width:
        for at in (*own, *_added_rows(table, edits)):
            if len(rows[at]) > 1 or rows[at][0].strip():
                rows[at] += [""] * (wider - len(rows[at]))
    has_commas = _has_decimal_commas(table, delimiter)
    for (down, across), typed in placed.items():
        fields = rows[down]
        fields += [""] * (across + 1 - len(fields))
        is_number = _NUMBER.fullmatch(typed.removesuffix("%"))
        cell = typed.replace(".", ",") if has_commas and is_number else guard_formula(typed)
        fields[across] = _field(cell, fields[across], delimiter)
    # An emptied row would cut the table in two.
    emptied = {down for down, _ in placed if not "".join(rows[down]).strip('" ')}
    lines = (delimiter.join(rows[at]) + ends[at] for at in range(len(rows)) if at not in emptied)
    return text[:start] + "".join(lines)


def _records(text: str, delimiter: str) -> tuple[list[list[str]], list[str]]:
    """Each row's fields as they are written, quotes and all, and what ends each row."""
    mark = re.escape(delimiter)
    field = re.compile(rf'((?: *"(?:[^"]|"")*+")?[^{mark}\r\n]*)({mark}|\r\n|\r|\n|\Z)')
    rows: list[list[str]] = [[]]
    ends: list[str] = []
    for found in field.finditer(text):
        rows[-1].append(found[1])
        if found[2] != delimiter:
            ends.append(found[2])
            if not found[2]:
                break
            rows.append([])
    return rows, ends


def _has_decimal_commas(table: Table, delimiter: str) -> bool:
    cells = [cell or "" for column in table.data for cell in column.cells[:200].to_pylist()]
    if any(re.fullmatch(r"-?\d+\.(\d{1,2}|\d{4,}) ?%?", cell) for cell in cells):
        return False
    return delimiter == ";" or any(re.fullmatch(r"-?\d+,\d{1,2} ?%?", cell) for cell in cells)


def _field(cell: str, old: str, delimiter: str) -> str:
    """Quoted and padded as the old one was."""
    if old.lstrip().startswith('"') or any(mark in cell for mark in (delimiter, '"', "\n", "\r")):
        cell = '"' + cell.replace('"', '""') + '"'
    return old[: len(old) - len(old.lstrip(" "))] + cell


def _json_with(text: str, table: Table, edits: Edits) -> str:
    body = text.lstrip("\ufeff")
    try:
        document, is_lines = json.loads(body), False
    except ValueError:
        document, is_lines = [json.loads(line) for line in body.splitlines() if line.strip()], True
    listing: Any = document.get(table.sheet) if isinstance(document, dict) else document
    records = [item for item in listing if item is not None] if isinstance(listing, list) else []
    if len(records) != len(table) or not all(isinstance(item, dict) for item in records):
        raise InputError(
            "Only JSON that is a list of records can be changed cell by cell. Save the table so, "
            "or as CSV."
        )
    records += (added := [dict[str, Any]() for _ in _added_rows(table, edits)])
    for (row, name), cell in edits.items():
        _set(records[row], name, cell)
    listing[:] = [item for item in (*listing, *added) if item != {}]
    indent = re.match(r"\s*[\[{]\r?\n([ \t]+)", body)
    gaps = None if re.search(r'":\s', body) else (",", ":")
    style: dict[str, Any] = {"ensure_ascii": body.isascii(), "separators": gaps}
    if is_lines:
        written = "\n".join(json.dumps(item, **style) for item in document)
    else:
        written = json.dumps(document, indent=indent and indent[1], **style)
    written = written.replace("\n", "\r\n") if "\r\n" in body else written
    return text[: len(text) - len(body)] + written + body[len(body.rstrip()) :]


def _set(record: dict[str, Any], name: str, cell: str) -> None:
    """The reader joins the keys of nested objects by dots."""
    for key, inner in record.items():
        if isinstance(inner, dict) and name.startswith(f"{key}."):
            _set(inner, name.removeprefix(f"{key}."), cell)
            return
    if cell:
        record[name] = typed_cell(cell)
    else:
        record.pop(name, None)
