"""Reads a value that a record holds as the kind that the simulation has, and compares the two."""

import json
import math
import re
import sys
from typing import Any

from ashdeck.core.errors import InputError
from ashdeck.replays.record_reading import WrittenCell
from ashdeck.tables.cell_words import MISSING, folded

_EMPTY_LISTS = ("(empty)", "empty", "none")
UNKNOWN = object()
_WHOLE = re.compile("-?[0-9]{1,30}")
_LAST_DIGITS = 1e-12
"""A spreadsheet keeps 15 digits of a decimal, and 0.1 + 0.2 is written down as 0.3."""


def agrees(recorded: Any, simulated: Any) -> bool:
    """A thing may be given by its name alone, or with some of its fields."""
    if isinstance(simulated, dict):
        given = recorded if isinstance(recorded, dict) else {"name": recorded}
        return all(key in simulated and agrees(given[key], simulated[key]) for key in given)
    if isinstance(simulated, list) and isinstance(recorded, list):
        return len(recorded) == len(simulated) and all(map(agrees, recorded, simulated))
    if isinstance(simulated, float) and isinstance(recorded, int | float):
        is_in_range = abs(recorded) <= sys.float_info.max
        return is_in_range and math.isclose(recorded, simulated, rel_tol=_LAST_DIGITS)
    return bool(recorded == simulated)


def plain(text: str) -> str:
    return " ".join(folded(text).split())


def read_value(written: Any, like: Any) -> Any:
    """What was written, read as the kind of value that the simulation has."""
    if isinstance(written, str) and isinstance(like, int) and _WHOLE.fullmatch(written):
        return int(written)  # how a log in JSON keeps a number that is too long for JavaScript
    if isinstance(written, list) and isinstance(like, list):
        return _respelled(written, like)
    if not isinstance(written, WrittenCell):
        return UNKNOWN if written is None else written
    text = written.text
    if isinstance(like, list):
        return _items(text, like)
    if isinstance(like, str):
        return text
    if like is None:  # a sheet's variable that holds no thing
        return None if folded(text) in (*MISSING, "none") else text
    if folded(text) in MISSING:
        return UNKNOWN
    if _WHOLE.fullmatch(text):  # exact, even beyond a float's digits
        return int(text)
    if folded(text) in ("true", "false", "yes", "no"):
        return int(folded(text) in ("true", "yes"))
    parsed, row = written.column.parsed, written.row
    if parsed.unreadable[row] or parsed.ambiguous[row]:
        unread = written.column.complaint(row, "which is not a number. Correct it.")
        raise InputError(written.column.number_problems().get(row, unread))
    number = float(parsed.values[row])
    return int(number) if number.is_integer() else number


def _items(text: str, like: list[Any]) -> Any:
    """A list written as JSON, or with commas, semicolons, bars or spaces between its items."""
    if text.startswith("["):
        try:
            items = json.loads(text.replace(",\xa0", ", "))  # as pasted from a web page
        except (ValueError, RecursionError):
            text = text.strip("[]")
        else:
            if all(map(_is_flat, items)):
                return _respelled(items, like)
    if (alone := _respelled([text], like))[0] in map(_name_of, like):
        return alone
    if not text or folded(text) in _EMPTY_LISTS:
        return []
    if folded(text) in MISSING:
        return UNKNOWN
    parts = re.split("[,;|、，；]", text)
    words = [word.strip(" '\"") for word in (parts if len(parts) > 1 else text.split())]
    return _respelled([word for word in words if word], like)


def _is_flat(item: Any) -> bool:
    parts = item.values() if isinstance(item, dict) else [item]
    return not any(isinstance(part, list | dict) for part in parts)


def _name_of(item: Any) -> Any:
    return item["name"] if isinstance(item, dict) else item


def _respelled(items: list[Any], like: list[Any]) -> list[Any]:
    """The items as the simulation writes them, where only case, width or spaces differ."""
    if items == like:
        return items
    spellings = {plain(str(item)): item for item in map(_name_of, like)}
    return [
        spellings.get(plain(item), item) if isinstance(item, str) and item not in like else item
        for item in items
    ]
