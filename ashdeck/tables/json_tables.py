"""JSON and JSON Lines files as grids."""

import json
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from ashdeck.core.errors import InputError, shown
from ashdeck.tables import limits
from ashdeck.tables.grid import CellGrid, listed_rows, stored_columns

_JSON_START = re.compile(rb'\s*(\{\s*["}]|\[\s*([\[{\]"]|null\s*,))')
_SHAPE_ADVICE = 'Give a list of records, such as [{"arm": "A", "won": true}].'


def looks_like_json(data: bytes) -> bool:
    """Whether the text starts as a JSON table does, and not as a header such as `[Level]`."""
    return _JSON_START.match(data) is not None


def read_json(data: bytes) -> list[CellGrid]:
    """The tables in UTF-8 JSON: one, or one for each key that holds a list of objects."""
    # Counted in the bytes, since parsing so many would itself fill the memory.
    for count, limit, unit in (
        (data.count(b"{") + data.count(b"["), limits.MAX_JSON_BRACKETS, "records and lists"),
        (data.count(b","), limits.MAX_CELLS, "values"),
    ):
        limits.check_count(count, limit=limit, unit=unit, what="The JSON")
    try:
        return _grids(data.decode())
    except RecursionError:
        raise _too_deep() from None
    except UnicodeEncodeError as error:
        raise InputError(
            f"The text {shown(error.object)} holds half of a \\u escape pair. Complete it."
        ) from None


def _grids(text: str) -> list[CellGrid]:
    values, lines = _values(text)
    document = values[0]
    if len(values) > 1:
        return [_from_list(values, lines)]
    if isinstance(document, list):
        return [_from_list(document)]
    if not isinstance(document, dict) or not document:
        raise InputError(f"The JSON holds {shown(document)}, not a table. {_SHAPE_ADVICE}")
    names = document.get("columns")
    rows: Any = document.get("rows", document.get("data"))
    if isinstance(names, list) and (rows == [] or _all_of(list, rows)):
        return [_from_list([names, *rows])]
    tables = {
        key: value
        for key, value in document.items()
        if _all_of(dict, _without_nulls(value)) or _all_of(list, value)
    }
    if tables:
        limits.check_count(len(tables), limit=limits.MAX_SHEETS, unit="tables", what="The file")
        return [_from_list(value, sheet=key.encode().decode()) for key, value in tables.items()]
    return [_from_list(_objects(document))]


def _values(text: str) -> tuple[list[Any], list[int]]:
    """Every top-level value, and the line on which each starts."""
    decoder = json.JSONDecoder(object_pairs_hook=_object)
    next_value = re.compile(r"\S").search
    values, lines = [], []
    line, counted_to, end = 1, 0, 0
    while found := next_value(text, end):
        line += text.count("\n", counted_to, found.start())
        counted_to = found.start()
        try:
            value, end = decoder.raw_decode(text, counted_to)
        except json.JSONDecodeError as error:
            raise InputError(
                f"Line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}. "
                "Look there for a stray or missing comma, quote or bracket."
            ) from None
        except InputError:
            raise
        except ValueError:
            raise InputError(
                f"The JSON from line {line} holds a number of thousands of digits. Remove it."
            ) from None
        values.append(value)
        lines.append(line)
        if len(values) > limits.MAX_ROWS:
            limits.check_shape(rows=max(len(values), text.count("\n")), columns=1)
    return values or [None], lines


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            if key in seen:
                raise InputError(f"A JSON record has the key {shown(key)} twice. Keep one.")
            seen.add(key)
    return fields


def _all_of(kind: type, values: Any) -> bool:
    return isinstance(values, list) and bool(values) and all(type(v) is kind for v in values)


def _without_nulls(values: Any) -> Any:
    return [value for value in values if value is not None] if isinstance(values, list) else values


def _objects(document: dict[str, Any]) -> list[dict[str, Any]]:
    """The rows of an object that holds columns, rows by id, or just one row."""
    values = list(document.values())
    if _all_of(dict, values):
        if not all(key.isdecimal() for value in values for key in value):
            label = "key" if all("key" not in value for value in values) else "(key)"
            return [{label: key, **value} for key, value in document.items()]
        rows = dict.fromkeys(key for value in values for key in value)  # as pandas writes a frame
        limits.check_shape(rows=len(rows), columns=len(values))
        values = [[value.get(row) for row in rows] for value in values]
    if _all_of(list, values) and len({len(value) for value in values}) == 1:
        return [dict(zip(document, row, strict=True)) for row in zip(*values, strict=True)]
    return [document]


def _from_list(
    items: list[Any], lines: Sequence[int] | None = None, *, sheet: str | None = None
) -> CellGrid:
    numbers = np.arange(1, len(items) + 1) if lines is None else np.array(lines)
    limits.check_shape(rows=len(items), columns=1)
    keys = None
    notes = []
    if None in items:  # RPG Maker starts each list with one, so that ids count from 1
        is_null = np.array([item is None for item in items])
        notes.append(f"Skipped as null: {listed_rows(numbers[is_null])}.")
        items, numbers = _without_nulls(items), numbers[~is_null]
    if _all_of(list, items):
        limits.check_shape(rows=len(items), columns=max(map(len, items)))
        columns = [[_cell(value, 2) for value in column] for column in zip_longest(*items)]
    else:
        for number, item in zip(numbers, items, strict=True):
            if not isinstance(item, dict):
                raise InputError(f"Row {number} is {shown(item)}, not a record. {_SHAPE_ADVICE}")
        rows = [_flat(item, "", 2) for item in items]
        found = dict.fromkeys(key for row in rows for key in row)
        limits.check_shape(rows=len(rows), columns=len(found))
        columns = [[row.get(key) for row in rows] for key in found]
        keys = [key.encode().decode().strip() for key in found]  # encoding finds broken escapes
    texts, stored_numbers = stored_columns(columns)
    return CellGrid(texts, numbers, sheet, stored_numbers, keys=keys, notes=tuple(notes))


def _flat(row: dict[str, Any], prefix: str, depth: int) -> dict[str, Any]:
    """A row with the keys of nested objects joined by dots."""
    if depth > limits.MAX_JSON_DEPTH:
        raise _too_deep()
    pairs: list[tuple[str, Any]] = []
    for key, value in row.items():
        if isinstance(value, dict):
            pairs.extend(_flat(value, f"{prefix}{key}.", depth + 1).items())
        else:
            pairs.append((prefix + key, _cell(value, depth)))
    return _object(pairs)


def _cell(value: Any, depth: int) -> object:
    """A scalar as it is, and a list or an object as its JSON text."""
    if not isinstance(value, list | dict):
        return value
    level = [value]
    while level:
        depth += 1
        if depth > limits.MAX_JSON_DEPTH:
            raise _too_deep()
        inner = (v for item in level for v in (item.values() if isinstance(item, dict) else item))
        level = [item for item in inner if isinstance(item, list | dict)]
    return json.dumps(value, ensure_ascii=False)


def _too_deep() -> InputError:
    return InputError(
        f"The JSON is nested more than {limits.MAX_JSON_DEPTH} levels deep. {_SHAPE_ADVICE}"
    )
