"""A replay as a record file."""

from pathlib import Path

from ashdeck.core.errors import InputError, shown
from ashdeck.core.files import write_file
from ashdeck.exports.spreadsheets import csv_bytes, xlsx_bytes
from ashdeck.replays.records import check_length, record_of
from ashdeck.replays.replay import Replay
from ashdeck.workspace.outputs import check_output

RECORD_KINDS = {"json": "Record (JSON)", "csv": "Table (CSV)", "xlsx": "Table (Excel)"}


def record_bytes(played: Replay, *, kind: str) -> bytes:
    """`kind` is a key of RECORD_KINDS. Only JSON holds the spec as well."""
    check_length(played.steps)
    if kind == "json":
        return record_of(played).to_json().encode(errors="backslashreplace")
    frame = played.to_frame()
    return csv_bytes(frame) if kind == "csv" else xlsx_bytes({"record": frame})


def write_record(played: Replay, path: str | Path) -> None:
    """Save a replay as a record: each action, with the state after it.

    Args:
        played: From `replay`.
        path: A .json, .csv or .xlsx file. Only JSON holds the spec as well.

    >>> import ashdeck
    >>> ashdeck.write_record(ashdeck.replay(ashdeck.load("deckbuilder"), seed=7), "game.json")
    >>> ashdeck.read_record("game.json").seed
    7
    """
    check_output(path, played.game, name="path")
    write_file(path, record_bytes(played, kind=record_kind(path)))


def record_kind(path: str | Path) -> str:
    kind = Path(path).suffix.lstrip(".").lower()
    if kind not in RECORD_KINDS:
        raise InputError(
            f"{shown(str(path), 200)} is no kind of record file. "
            "Give it the suffix .json, .csv or .xlsx."
        )
    return kind
