"""Saves a replay where the user asks."""

from pathlib import Path

from ashdeck.core.errors import InputError, shown
from ashdeck.core.files import write_file
from ashdeck.exports.record_files import RECORD_KINDS, record_bytes
from ashdeck.replays.replay import Replay
from ashdeck.workspace.outputs import check_output


def write_record(played: Replay, path: str | Path) -> None:
    """Write a replay as a .json, .csv or .xlsx record. Only JSON holds the spec as well."""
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
