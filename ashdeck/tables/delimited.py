"""CSV, TSV and txt files as grids."""

import csv
import io
import re
from codecs import BOM_UTF8
from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv

from ashdeck.core.errors import InputError, shown
from ashdeck.tables import limits
from ashdeck.tables.cells import Indices, trimmed
from ashdeck.tables.grid import CellGrid
from ashdeck.tables.spreadsheet_formulas import GUARDED

_DELIMITERS = "\t;,"  # in order of preference: a comma is the likeliest to be part of a cell
_DELIMITER_NAMES = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";"}
_ONE_COLUMN = "\x1f"
_SAMPLE_BYTES = 131_072  # no field within it can exceed the csv module's limit
_SAMPLE_ROWS = 200
_BLOCK_BYTES = 2 * limits.MEGABYTE
_END = "\0"  # no file holds it, so it marks a last row that only an open quote can swallow
_EXCEL_HINT = re.compile(rb'"?sep=([,;|\t])"?[,;\t]*(?:\r\n|\r|\n)', re.IGNORECASE)
_NUMBER_WITH_COMMAS = re.compile(r"-?[\d.]+(,[\d.]+)*%?")


def read_delimited(data: bytes, *, delimiter: str | None = None) -> CellGrid:
    """Split UTF-8 text into cells. Rows are numbered as a spreadsheet would show them."""
    if hint := _EXCEL_HINT.match(data):
        data, delimiter = data[hint.end() :], delimiter or hint[1].decode()
    lines = _count(data, "\n") or _count(data, "\r")
    limits.check_shape(rows=lines, columns=1)
    sample = data[:_SAMPLE_BYTES].decode(errors="ignore")
    sample = "".join(islice(io.StringIO(sample, newline=""), 5 * _SAMPLE_ROWS))
    delimiter = _sniff(sample) if delimiter is None else checked_delimiter(delimiter)
    rows = _sample_rows(sample, delimiter, trim=False)
    if any(cell.startswith(' "') for row in rows for cell in row):
        data = _without_padding(data, delimiter)
        rows = _sample_rows(sample, delimiter)
    width = Counter(len(row) for row in rows).most_common(1)[0][0] if rows else 1
    limits.check_shape(rows=lines, columns=width)
    columns, widths = _split(data, delimiter, width, lines)
    columns = [trimmed(cells) for cells in columns]
    if b"'" in data:
        columns = [_unguarded(cells) for cells in columns]
    return CellGrid(columns, np.arange(1, len(columns[0]) + 1), delimiter=delimiter, widths=widths)


def _count(data: bytes, character: str) -> int:
    """Like `bytes.count`, and several times as fast."""
    codes = np.frombuffer(data, np.uint8)
    blocks = (codes[at : at + _SAMPLE_BYTES] for at in range(0, len(codes), _SAMPLE_BYTES))
    return sum(int(np.count_nonzero(block == ord(character))) for block in blocks)


def checked_delimiter(delimiter: str) -> str:
    delimiter = _DELIMITER_NAMES.get(delimiter.lower(), delimiter)
    if len(delimiter) != 1 or not delimiter.isascii() or delimiter in '"\r\n\0':
        raise InputError(
            f"The delimiter {shown(delimiter)} cannot separate cells. "
            "Give comma, semicolon, tab or one character such as |."
        )
    return delimiter


def _sample_rows(sample: str, delimiter: str, *, trim: bool = True) -> list[list[str]]:
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter, skipinitialspace=trim)
    return list(islice((row for row in rows if "".join(row).strip()), _SAMPLE_ROWS))


def _sniff(sample: str) -> str:
    """The delimiter that splits the most rows, the most evenly."""
    scores = {}
    for delimiter in _DELIMITERS:
        rows = _sample_rows(sample, delimiter)
        split = [row for row in rows if len(row) > 1]
        if not split or _is_one_column(_sample_rows(sample, delimiter, trim=False), delimiter):
            continue
        even = Counter(map(len, split)).most_common(1)[0][1]
        stray_quotes = sum('"' in cell for row in rows for cell in row)
        scores[delimiter] = ((len(split) + even) / len(rows), -stray_quotes)
    return max(scores, key=scores.__getitem__, default=_ONE_COLUMN)


def _is_one_column(rows: list[list[str]], delimiter: str) -> bool:
    """Whether the delimiter only turns up inside the cells of a single column."""
    if not rows or len(rows[0]) > 1:
        return False
    split = [row for row in rows if len(row) > 1]
    if all(_NUMBER_WITH_COMMAS.fullmatch(delimiter.join(row)) for row in split):
        return True
    if split[0][0].count("(") > split[0][0].count(")"):  # as in min(a, b)
        return True
    if delimiter == ";" and all(row[1].startswith(" ") for row in split):  # as in a = 1; win
        return True
    return len(split) < 2 or (len(rows[-1]) == 1 and 2 * len(split) <= len(rows))


def _without_padding(data: bytes, delimiter: str) -> bytes:
    """Rewrite `a, "b"` as `a,b`: Arrow sees a quote only at the very start of a field."""
    text = io.StringIO()
    rows = csv.reader(
        io.StringIO(data.decode() + f"\n{_END}", newline=""),
        delimiter=delimiter,
        skipinitialspace=True,
    )
    writer = csv.writer(text, delimiter=delimiter)
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            if row and _END in row[-1] and row != [_END]:
                raise _open_quote(number)
            writer.writerow([] if row == [_END] else row)
    except csv.Error:
        raise _open_quote(number + 1) from None
    return text.getvalue().encode()


def _split(
    data: bytes, delimiter: str, width: int, lines: int
) -> tuple[list[pa.Array], Indices | None]:
    """All the columns, and each row's own width if some rows are not `width` fields wide."""
    odd_rows: dict[int, dict[int, str]] = defaultdict(dict)  # by width, then by row number
    refusals: list[InputError] = []

    def set_aside(row: arrow_csv.InvalidRow) -> str:
        try:
            if _END in row.text:
                raise _open_quote(row.number)
            limits.check_shape(rows=lines, columns=row.actual_columns)
        except InputError as error:  # Arrow would swallow it
            refusals.append(error)
            return "error"
        odd_rows[row.actual_columns][row.number] = row.text
        return "skip"

    ending = "" if data.endswith((b"\n", b"\r")) else "\n"
    if quoted := b'"' in data:
        ending += delimiter * (width - 1) + _END + "\n"
    data += ending.encode()
    try:
        columns = _parse_regular(data, delimiter, width) or _parse(
            data, delimiter, width, set_aside
        )
    except pa.ArrowInvalid:
        raise (refusals[0] if refusals else _endless_row()) from None
    count = len(columns[0]) + sum(map(len, odd_rows.values()))
    if quoted:
        if columns[-1][-1:].to_pylist() != [_END]:
            raise _open_quote(count)
        columns, count = [cells[:-1] for cells in columns], count - 1
    limits.check_shape(rows=count, columns=max([width, *odd_rows]))
    return _merged(columns, odd_rows, delimiter, count) if odd_rows else (columns, None)


def _merged(
    columns: list[pa.Array], odd_rows: dict[int, dict[int, str]], delimiter: str, count: int
) -> tuple[list[pa.Array], Indices]:
    """Put the rows of other widths back in their places, padded with empty cells."""
    widths = np.full(count, len(columns))
    blocks = {len(columns): columns}
    for width, rows in odd_rows.items():
        widths[np.fromiter(rows, dtype=np.int64) - 1] = width
        blocks[width] = _parse(("\n".join(rows.values()) + "\n").encode(), delimiter, width)
    # With the widest block first, the rows that lack a column are the last ones.
    places = np.empty(count, dtype=np.int64)
    places[np.argsort(-widths, kind="stable")] = np.arange(count)
    merged = []
    for index in range(max(blocks)):
        parts = [blocks[width][index] for width in sorted(blocks, reverse=True) if width > index]
        cells = pa.concat_arrays([*parts, pa.array([""])])
        merged.append(cells.take(np.minimum(places, len(cells) - 1)))
    return merged, widths


def _parse_regular(data: bytes, delimiter: str, width: int) -> list[pa.Array] | None:
    """A large file on every core, or None if it is small or any row has another width."""
    if len(data) < 2 * _BLOCK_BYTES:
        return None
    try:
        return _parse(data, delimiter, width, threads=True)
    except pa.ArrowInvalid:
        return None


def _parse(
    data: bytes,
    delimiter: str,
    width: int,
    on_odd_row: Callable[[arrow_csv.InvalidRow], str] | None = None,
    *,
    threads: bool = False,
) -> list[pa.Array]:
    names = [str(index) for index in range(width)]
    table = arrow_csv.read_csv(
        # Arrow drops one byte order mark, which here would be part of a cell.
        pa.BufferReader(BOM_UTF8 + data if data.startswith(BOM_UTF8) else data),
        # Arrow numbers the odd rows only when it reads on one thread.
        arrow_csv.ReadOptions(column_names=names, use_threads=threads, block_size=_BLOCK_BYTES),
        arrow_csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=b'"' in data,
            ignore_empty_lines=False,
            invalid_row_handler=on_odd_row,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    return [cells.combine_chunks() for cells in table.columns]


def _unguarded(cells: pa.Array) -> pa.Array:
    if not pc.any(pc.starts_with(cells, "'")).as_py():
        return cells
    return pc.utf8_trim_whitespace(pc.replace_substring_regex(cells, GUARDED, r"\1"))


def _open_quote(row: int) -> InputError:
    return InputError(
        f'Row {row} opens a quotation mark (") that is never closed. Close it or remove it.'
    )


def _endless_row() -> InputError:
    return InputError(
        f"A row is longer than {_BLOCK_BYTES // limits.MEGABYTE} MB. "
        'Look for a quotation mark (") that is never closed.'
    )
