"""A replay as a record file."""

from ashdeck.core.errors import unknown_name
from ashdeck.exports.spreadsheets import csv_bytes, xlsx_bytes
from ashdeck.replays.records import check_length, record_of
from ashdeck.replays.replay import Replay

RECORD_KINDS = {"json": "Record (JSON)", "csv": "Table (CSV)", "xlsx": "Table (Excel)"}


def record_bytes(played: Replay, *, kind: str) -> bytes:
    """`kind` is a key of RECORD_KINDS. Only JSON holds the spec as well."""
    if kind not in RECORD_KINDS:
        raise unknown_name("kind of record file", kind, RECORD_KINDS)
    check_length(played.steps)
    if kind == "json":
        return record_of(played).to_json().encode(errors="backslashreplace")
    frame = played.to_frame()
    return csv_bytes(frame) if kind == "csv" else xlsx_bytes({"record": frame})
