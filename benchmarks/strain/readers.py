"""Every reader, given input past its limits, in a process whose memory is capped."""

import base64
import io
import json
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from ashdeck import import_table
from ashdeck.checks.baseline import read_baseline
from ashdeck.core.documents import read_file
from ashdeck.core.errors import InputError
from ashdeck.core.findings import Findings
from ashdeck.core.locations import DATA
from ashdeck.exports.pinning import pin_of
from ashdeck.exports.rule_workbook import rule_workbook
from ashdeck.replays.record_reading import read_record
from ashdeck.replays.returns.sifting import read_returns
from ashdeck.sheets.examples import example
from ashdeck.studies.balance.targets import read_targets
from ashdeck.studies.campaigns.levels import read_levels
from ashdeck.studies.campaigns.players.calibration import read_calibration
from ashdeck.studies.tuning.simulation import simulate
from ashdeck.tables.reader import read_table
from ashdeck.workspace.exported_file import MAX_FILE_BYTES
from ashdeck.workspace.journal import journal_folder, read_journal
from ashdeck.workspace.links import open_link
from ashdeck.workspace.loading import load
from ashdeck.workspace.my_games.transfer import imported
from ashdeck.workspace.pins import Pinboard
from ashdeck.workspace.rounds import Round
from benchmarks.measures import Row
from benchmarks.strain.capped import Capped, row_of
from tests.plugins.plugin_files import program

_HUGE = 10**10
_MB = 10**6

Input = bytes | int
"""A file's content, or the size of a file of zeros."""


def past_the_limits() -> Iterator[Row]:
    with Capped() as process:
        for title, read, inputs in _readers():
            with tempfile.TemporaryDirectory() as folder:
                paths = [_written(Path(folder, name), content) for name, content in inputs.items()]
                outcomes = {path.name: process.refusal(partial, read, path) for path in paths}
            yield row_of(title, outcomes)


def _readers() -> Iterator[tuple[str, Callable[[Path], object], dict[str, Input]]]:
    game, dice = load("deckbuilder"), example("pig")
    spec, rules = game.to_document(), dice.game().to_document()
    workbook = _swollen(rule_workbook(dice.sheet()))
    yield "Specs", load, _documents(spec, "invariant", 2 * _MB)
    yield "Tables", read_table, {
        "huge.csv": _HUGE,
        "rows.csv": b"a\n" + b"1\n" * 20 * _MB,
        "columns.csv": b"a," * 10 * _MB,
        "cell.csv": b'a,b\n1,"' + b"x" * 50 * _MB,
        "deep.json": b"[" * 10 * _MB,
        "rows.json": b"[" + b'{"a":1},' * 6 * _MB + b'{"a":1}]',
        "swollen.xlsx": workbook,
    }  # fmt: skip
    formulas = {"long": "1+" * 500_000 + "1", "nested": "(" * 400 + "1" + ")" * 400}
    yield "Rule sheets", load, _documents(rules, "rules", 2 * _MB) | {
        "huge.xlsx": _HUGE,
        "swollen.xlsx": workbook,
        **{
            f"{name}.json": _with(rules, rules=[rules["rules"][0] | {"condition": formula}])
            for name, formula in formulas.items()
        },
    }  # fmt: skip
    record = {"record_version": 1, "game": "deckbuilder", "seed": 1}
    steps: dict[str, Input] = {
        "steps.csv": b"action\n" + b"end\n" * 4 * _MB,
        "keys.json": _with(record, steps=[{f"{n:x}": 0 for n in range(50)}] * 50_000),
        "swollen.xlsx": workbook,
    }
    yield "Records", read_record, _documents(record, "steps", 50 * _MB) | steps
    edits = _documents({"edits_version": 1}, "invariants", 2 * _MB) | {"huge.json": b" " * 10**8}
    yield "Links", _open_edits, edits
    yield "Plug-in replies", _play_replies, {
        "long": b'{"seed": SEED, "note": "' + b"x" * 20 * _MB + b'"}',
        "deep": b'{"seed": SEED, "won": ' + b"[" * 500_000,
        "digits": b'{"seed": SEED, "won": true, "gold": ' + b"9" * 500_000 + b"}",
        "metrics": b'{"seed": SEED, ' + _with({f"m{n}": n for n in range(10_000)}, won=True)[1:],
    }  # fmt: skip
    yield "Targets", read_targets, _documents({"targets_version": 1}, "targets", 2 * _MB)
    baseline = json.loads((DATA / "baseline.json").read_bytes())
    wrong = {"digests": {f"{n:x}": 0 for n in range(99_000)}}
    gates: dict[str, Input] = {
        "gates.json": _with(baseline, games={f"{n:x}": {} for n in range(800_000)}),
        "digests.json": _with(baseline, games=dict.fromkeys("abcdefghij", wrong)),
    }
    yield "Baselines", read_baseline, _documents(baseline, "games", 10 * _MB) | gates
    played = Round.play(game, games=10).model_dump(mode="json")
    endings = base64.b64encode(zlib.compress(bytes(800 * _MB), 1)).decode()
    yield "Journal files", _read_round, _documents(played, "values", 8 * _MB) | {
        "endings.json": _with(played, endings=endings),
        "values.json": _with(played, values={f"{n:x}": [] for n in range(650_000)}),
    }  # fmt: skip
    pin = pin_of("A verdict", Findings(sentence="It holds.")).model_dump(mode="json")
    yield "Pin files", _read_pin, _documents(pin, "figures", 2 * _MB)
    yield from _readers_of_campaigns(workbook)


def _readers_of_campaigns(
    workbook: bytes,
) -> Iterator[tuple[str, Callable[[Path], object], dict[str, Input]]]:
    tables: dict[str, Input] = {
        "huge.csv": _HUGE,
        "rows.csv": b"level,moveCount\n" + b"a,1\n" * 2 * _MB,
        "columns.csv": b"level," * _MB,
        "swollen.xlsx": workbook,
    }
    yield "Files of levels", _read_levels, tables
    yield "Files of boards", _read_board, tables
    calibrations = _documents({"calibration_version": 1}, "terms", 2 * _MB)
    yield "Calibrations", read_calibration, calibrations
    archive = io.BytesIO()
    with (
        zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files,
        files.open("games.json", "w") as part,
    ):
        part.writelines([b" " * _MB] * 800)
    saved = {"games_version": 1, "player": "a", "tunings": []}
    games = _documents(saved, "games", 20 * _MB) | {"swollen.zip": archive.getvalue()}
    yield "Files of saved games", read_returns, games
    exported: dict[str, Any] = {"game_file_version": 2, "spec": None, "bot": None, "parts": {}}
    yield "Exported games", _import_game, _documents(exported, "versions", 50 * _MB)


def _documents(document: dict[str, Any], key: str, limit: int) -> dict[str, Input]:
    """Too large, too deep, and as many entries under `key` as fit within the size limit."""
    room, frame = limit - len(_with(document)) - 100, _with(document, **{key: "HERE"})
    fillings = {
        "deep": b"[" * room,
        "digits": b"9" * room,
        "numbers": b"[" + b"0," * (room // 2) + b"0]",
        "objects": b"[" + b"{}," * (room // 3) + b"{}]",
    }
    filled = {f"{name}.json": frame.replace(b'"HERE"', text) for name, text in fillings.items()}
    return {"huge.json": _HUGE, **filled}


def _with(document: dict[str, Any], **fields: Any) -> bytes:
    return json.dumps(document | fields, separators=(",", ":")).encode()


def _swollen(workbook: bytes) -> bytes:
    """The workbook with 400 MB of spaces at the end of its first sheet."""
    result = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(result, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            with new.open(name, "w") as part:
                part.write(old.read(name))
                part.writelines([b" " * _MB] * 400 * name.endswith("/sheet1.xml"))
    return result.getvalue()


def _written(path: Path, content: Input) -> Path:
    with path.open("wb") as file:
        if isinstance(content, int):
            file.truncate(content)
        else:
            file.write(content)
    return path


def _read_levels(path: Path) -> None:
    read_levels(load("match3"), path)


def _read_board(path: Path) -> None:
    _ = import_table(load("match3"), "layout", path).game


def _import_game(path: Path) -> None:
    imported(read_file(path, max_bytes=MAX_FILE_BYTES), path.name)


def _open_edits(path: Path) -> None:
    packed = base64.urlsafe_b64encode(zlib.compress(path.read_bytes(), 1)).decode()
    _raise_first(open_link({"edits": packed}).ignored)


def _play_replies(path: Path) -> None:
    reply = f"print(open({str(path)!r}).read().replace('SEED', str(seed)))"
    simulate(program(Path(tempfile.mkdtemp(dir=path.parent)), reply), games=3)


def _read_round(path: Path) -> None:
    game = load("deckbuilder")
    journal_folder(game).mkdir(parents=True, exist_ok=True)
    path.replace(journal_folder(game) / "0001-round.json")
    _raise_first(read_journal(game).problems)


def _read_pin(path: Path) -> None:
    board = Pinboard.new()
    board.folder.mkdir(parents=True)
    path.replace(board.folder / f"{board.id}.json")
    _raise_first(board.read().problems)


def _raise_first(problems: tuple[str, ...]) -> None:
    if problems:
        raise InputError(problems[0])
