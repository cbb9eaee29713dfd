"""Reads and writes the JSON documents that users keep: specs, records, baselines and the like."""

import json
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from ashdeck.core.errors import InputError, shown, unknown_name

MAX_BYTES = 2_000_000
MAX_DEPTH = 20
# Validation keeps a fault for each bad entry, which takes about a kilobyte.
MAX_ENTRIES = 100_000
"""In one list or object."""
MAX_VALUES = 300_000
"""In one document."""
MAX_BRACKETS = 2_000_000
"""Lists and objects in one document. Parsed, each takes some 25 times its bytes."""

Model = TypeVar("Model", bound=BaseModel)


class Document(BaseModel):
    """The shape of a stored file, or of a part of one. An unknown key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True)


def read_file(path: str | Path, *, max_bytes: int = MAX_BYTES) -> bytes:
    try:
        with open(path, "rb") as file:
            content = file.read(max_bytes + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(
            f"Cannot read {shown(str(path), 200)}: {reason}. Check the path."
        ) from None
    _check_size(content, Path(path).name, max_bytes)
    return content


def read_json(path: Path) -> dict[str, Any]:
    return parse_json(read_file(path), path.name)


def parse_json(
    content: bytes | str, name: str, *, max_bytes: int = MAX_BYTES, max_values: int = MAX_VALUES
) -> dict[str, Any]:
    """One JSON object, from UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    _check_size(content, name, max_bytes)
    check_brackets(content, name)
    try:
        text = (
            content if isinstance(content, str) else content.decode(json.detect_encoding(content))
        )
        document = json.loads(text.lstrip("\ufeff"), object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise InputError(f"{name} is not UTF-8 text. Save it as JSON in UTF-8.") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise InputError(f"{name} is empty. Check that it is the right file.") from None
        remedy = "Look there for a missing or extra comma, quote or bracket."
        if error.doc.startswith(("//", "/*", "#", "```"), error.pos):
            remedy = "Remove the comment or code fence there: JSON has neither."
        raise InputError(
            f"{name} is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}. "
            f"{remedy}"
        ) from None
    except RecursionError:
        raise _too_deep(name) from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    except ValueError:
        raise InputError(f"{name} holds a number with thousands of digits. Shorten it.") from None
    if not isinstance(document, dict):
        raise InputError(f"{name} holds {shown(document)}. It must be one JSON object: {{...}}.")
    _check_shape(document, name, max_values)
    return document


def check_brackets(content: bytes | str, name: str) -> None:
    """Refuse, without parsing it, JSON that would fill the memory with lists and objects."""
    brackets: Any = "[{" if isinstance(content, str) else b"[{"
    if (count := sum(map(content.count, brackets))) > MAX_BRACKETS:
        raise InputError(
            f"{name} has {count:,} opening brackets, and the limit is {MAX_BRACKETS:,}. Shorten it."
        )


def check_version(document: dict[str, Any], key: str, newest: int) -> int:
    """The format version under `key`, which this release must be able to read."""
    version = document.get(key)
    if version is None:
        raise InputError(f'{key} is missing. If this is the right file, add "{key}": {newest}.')
    if isinstance(version, str) and version.strip() in map(str, range(1, newest + 1)):
        number = version.strip()
        raise InputError(f"{key} is the text {shown(version)}. Write {number}, without quotes.")
    if isinstance(version, bool) or version not in range(1, newest + 1):
        raise InputError(
            f"{key} is {shown(version)}, but this ashdeck reads up to version {newest}. "
            "Correct it, or upgrade ashdeck if a newer release wrote the file."
        )
    return int(version)


def parse_model(model: type[Model], document: dict[str, Any]) -> Model:
    """Validate a document's shape, and word the first fault for a designer."""
    try:
        return model.model_validate(document)
    except ValidationError as error:
        faults = error.errors(include_url=False)
    fault = next((fault for fault in faults if fault["type"] == "extra_forbidden"), faults[0])
    place = ".".join(f"row {p + 1}" if isinstance(p, int) else p for p in fault["loc"])
    if fault["type"] == "extra_forbidden":
        raise unknown_name("key", place, model.model_fields if len(fault["loc"]) == 1 else ())
    if fault["type"] == "missing":
        raise InputError(f"{place} is missing. Add it.")
    if fault["type"] == "too_long":
        raise InputError(
            f"{place} has {len(fault['input']):,} entries, and the limit is "
            f"{fault['ctx']['max_length']:,}. Remove some."
        )
    remedy = fault["msg"].replace("Input should", "It should").replace("dictionary", "JSON object")
    raise InputError(f"{place} is {shown(fault['input'])}. {remedy}.")


def parse_versioned(model: type[Model], document: dict[str, Any], key: str, newest: int) -> Model:
    """`parse_model`, for a document whose format version is under `key`."""
    check_version(document, key, newest)
    return parse_model(model, document)


def to_json(document: Any) -> str:
    """Readable JSON with each table row on one line, so that edits make small diffs."""
    return _laid_out(document, "", 100) + "\n"


def _laid_out(value: Any, indent: str, room: int) -> str:
    flat = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, dict | list | tuple) or not value:
        return flat
    items = value.values() if isinstance(value, dict) else value
    is_leaf = not any(isinstance(item, dict | list | tuple) for item in items)
    if indent and is_leaf and (len(flat) <= room or "name" in value):
        return flat
    inner = indent + "  "
    if isinstance(value, dict):
        keys = [f"{inner}{json.dumps(key, ensure_ascii=False)}: " for key in value]
        lines = [k + _laid_out(v, inner, 99 - len(k)) for k, v in zip(keys, items, strict=True)]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    lines = [inner + _laid_out(item, inner, 99 - len(inner)) for item in value]
    return "[\n" + ",\n".join(lines) + f"\n{indent}]"


def _check_size(content: bytes | str, name: str, max_bytes: int) -> None:
    if len(content) > max_bytes:
        raise InputError(
            f"{name} is larger than the limit of {max_bytes / 1e6:g} MB. Check that it is the "
            "right file, or make it smaller."
        )


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise InputError(f"the key {shown(key)} appears twice in one object. Remove one.")
        fields[key] = value
    return fields


def _check_shape(document: dict[str, Any], name: str, max_values: int) -> None:
    level: list[Any] = [document]
    values = 0
    for _ in range(MAX_DEPTH):
        if (longest := max(map(len, level), default=0)) > MAX_ENTRIES:
            raise InputError(
                f"{name} has a list or object of {longest:,} entries, and the limit is "
                f"{MAX_ENTRIES:,}. Shorten it."
            )
        if (values := values + sum(map(len, level))) > max_values:
            raise InputError(f"{name} holds more than {max_values:,} values. Shorten it.")
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list))
        ]
    if level:
        raise _too_deep(name)


def _too_deep(name: str) -> InputError:
    return InputError(f"{name} is nested more than {MAX_DEPTH} levels deep. Flatten it.")
