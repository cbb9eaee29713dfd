"""Reads a record from its JSON form, or from a table that has only some of the fields."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ashdeck.core.documents import parse_json, read_file
from ashdeck.core.errors import InputError, shown
from ashdeck.core.validation import SEED
from ashdeck.replays.records import (
    MAX_RECORD_BYTES,
    Record,
    RecordStep,
    check_length,
    record_from_document,
    step_numbers,
)
from ashdeck.replays.saved_games import is_saved_games
from ashdeck.tables.cell_words import name_key
from ashdeck.tables.column import Column
from ashdeck.tables.reader import read_table
from ashdeck.tables.table import Table

_MAX_CELLS = 2_500_000


@dataclass(frozen=True)
class WrittenCell:
    """A table's cell. Only the game knows whether it stands for a number, a name or a list."""

    column: Column
    row: int
    text: str


def read_record(
    source: str | Path | bytes, *, name: str | None = None, **table_options: Any
) -> Record:
    r"""Read a record, from JSON or from a table with an action column and any state fields.

    Args:
        source: A path, or the file's bytes.
        name: The file's name, for bytes.
        table_options: Options of `read_table`, such as `sheet`.

    >>> import ashdeck
    >>> ashdeck.read_record(b"seed,action,turn\n7,end,2\n").seed
    7
    """
    if not isinstance(source, bytes):
        name, source = name or Path(source).name, read_file(source, max_bytes=MAX_RECORD_BYTES)
    if is_saved_games(source):
        raise InputError(
            f"{name or 'This file'} holds all of a player's games, and a record is one. Open it on "
            "the Replay page, or give it to ashdeck ab, which confirms each."
        )
    if is_record_document(source):
        # Only its size bounds the values in its states, which are not validated one by one.
        document = parse_json(
            source, name or "The record", max_bytes=MAX_RECORD_BYTES, max_values=MAX_RECORD_BYTES
        )
        return record_from_document(document)
    return record_from_table(read_table(source, name=name, **table_options))


def is_record_document(content: bytes) -> bool:
    """True for the JSON form, in any of JSON's encodings, and False for a table."""
    text = content.replace(b"\0", b"")
    is_object = text.lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"{")
    return b'"record_version"' in text or (is_object and b'"steps"' in text and b'"state"' in text)


def record_from_table(table: Table) -> Record:
    """A row a step: an `action` column, optional `step` and `seed`, and any state fields."""
    check_length(len(table) - 1)
    if len(table) * len(table.columns) > _MAX_CELLS:
        raise InputError(f"The table has more than {_MAX_CELLS:,} cells. Keep fewer columns.")
    action = table.column("action").name
    step, seed = (_optional_column(table, name) for name in ("step", "seed"))
    rows = [table.location(row, action).row for row in range(len(table))]
    actions = table.text(action)
    written = table.whole_numbers(step) if step else [None] * len(table)
    if actions and name_key(actions[0] or "") in ("", "start") and written[0] != 1:
        actions[0] = None
    numbers = step_numbers(actions, written, [f"Row {row}" for row in rows])
    columns = [column for column in table.data if column.name not in (action, step, seed)]
    texts = [table.text(column.name) for column in columns]
    entries = [
        RecordStep(
            number,
            actions[row],
            {
                column.name: WrittenCell(column, row, text)
                for column, cells in zip(columns, texts, strict=True)
                if (text := cells[row]) is not None
            },
            rows[row],
        )
        for row, number in enumerate(numbers)
    ]
    seed_number = _one_seed(table, seed) if seed else None
    return Record(entries=tuple(entries), seed=seed_number, notes=table.layout_notes)


def _optional_column(table: Table, name: str) -> str | None:
    return next((column for column in table.columns if name_key(column) == name), None)


def _one_seed(table: Table, column: str) -> int | None:
    seeds = [seed for seed in dict.fromkeys(table.whole_numbers(column)) if seed is not None]
    if len(seeds) > 1:
        raise InputError(
            f"Column {shown(column)} holds both {seeds[0]} and {seeds[1]}. A record is one game: "
            "put each in a file or sheet of its own."
        )
    return SEED.to_stored(seeds[0]) if seeds else None
