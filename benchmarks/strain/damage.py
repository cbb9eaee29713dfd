"""Each kind of file in the workspace and the cache, damaged in each way in turn."""

import itertools
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ashdeck.core.findings import Findings
from ashdeck.core.locations import cache_folder, workspace_folder
from ashdeck.exports.pinning import pin_of
from ashdeck.sheets.examples import example
from ashdeck.stats.evidence import Wins
from ashdeck.studies.decisions.totals import ArmTotals, Totals
from ashdeck.workspace import catalog
from ashdeck.workspace.comparisons import totals_text
from ashdeck.workspace.content.history import save_draft
from ashdeck.workspace.content.rows import table_rows
from ashdeck.workspace.journal import save_round
from ashdeck.workspace.links import link_fields
from ashdeck.workspace.my_games.addresses import address_of
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.migration import migrate
from ashdeck.workspace.my_games.work import Work
from ashdeck.workspace.pins import Pinboard
from ashdeck.workspace.rule_drafts import save_sheet
from benchmarks.measures import Row
from benchmarks.strain.faults import tally
from tests.pages import open_page, texts

_DAMAGES: dict[str, Callable[[bytes], bytes]] = {
    "cut short": lambda content: content[: len(content) // 2],
    "garbage": lambda content: random.Random(1).randbytes(len(content)),
    "the wrong shape": lambda content: _wrong_shape(content),
}
# This function is cached like any other, and is quick to compile again. Its index is damaged
# apart from its code, which would otherwise not be read.
_KERNEL = "kernels/*.deckbuilder.kernel-*/kernel.reset-*"
_CACHED = (f"{_KERNEL}.nbi", "gates/*.json"), (f"{_KERNEL}.nbc", "loops/*.o", "sheets/*.o")
_USE_THE_CACHE = """
import ashdeck
from ashdeck.checks.gate_cache import cached_gate
game = ashdeck.load("deckbuilder")
print(game.start(1).state(), cached_gate(game).cases)
print(ashdeck.simulate(ashdeck.load("gamblers-ruin"), games=100).win_rate)
"""


class _Kind(NamedTuple):
    pattern: str
    page: str
    link: dict[str, str]
    """Makes the page read the file."""


def damaged_files() -> Iterator[Row]:
    yield _in_the_workspace()
    yield _in_the_cache()


def _in_the_workspace() -> Row:
    faults, kinds = [], _one_of_each_kind()
    for kind in kinds:
        [path] = workspace_folder().glob(kind.pattern)
        whole, usual = path.read_bytes(), _messages(kind)
        for name, damage in _DAMAGES.items():
            path.write_bytes(damage(whole))
            try:
                if not _messages(kind) - usual:
                    faults.append(f"{kind.pattern}, {name}: the page says nothing of it")
            except AssertionError as error:
                faults.append(f"{kind.pattern}, {name}: {error}")
        path.write_bytes(whole)
    measured = f"{len(kinds)} kinds, damaged {len(_DAMAGES)} ways"
    return tally("Damaged workspace files", measured, "the page opens, with a message", faults)


def _in_the_cache() -> Row:
    faults = []
    with tempfile.TemporaryDirectory() as folder:
        for kind in "kernels", "loops":
            shutil.copytree(cache_folder() / kind, Path(folder, kind))
        right = _answer_with_cache(folder)
        for patterns, (name, damage) in itertools.product(_CACHED, _DAMAGES.items()):
            damaged = {
                pattern: {path: damage(path.read_bytes()) for path in Path(folder).glob(pattern)}
                for pattern in patterns
            }
            for files in damaged.values():
                for path, content in files.items():
                    path.write_bytes(content)
            if (answer := _answer_with_cache(folder)) != right or "Traceback" in answer:
                faults.append(f"{patterns}, {name}: {answer[-500:]}")
            for pattern, files in damaged.items():
                if all(path.read_bytes() == content for path, content in files.items()):
                    faults.append(f"{pattern}, {name}: no such file was written again")
    kinds = {pattern for patterns in _CACHED for pattern in patterns}
    measured = f"{len(kinds)} kinds, damaged {len(_DAMAGES)} ways"
    return tally("Damaged cache files", measured, "the same answer, and the file mended", faults)


def _one_of_each_kind() -> list[_Kind]:
    game, dice, board = catalog.open_game("deckbuilder"), example("gamblers-ruin"), Pinboard.new()
    save_round(game, games=100)
    board.add(pin_of("A verdict", Findings(sentence="It holds.")))
    board.rename("A report")
    migrate()  # or the loose files below would be gathered into games
    mine = address_of(Desk.start(Work(game)))
    draft = save_draft("cards", table_rows(game, "cards"))
    noise = random.Random(1)
    names = [noise.randbytes(12).hex() for _ in range(120)]
    cards = [{"name": name, "cost": 1, "damage": 6, "block": 0, "count": 1} for name in names]
    arms = tuple(ArmTotals(name, Wins(40, 100)) for name in "AB")
    playtest = totals_text(
        Totals(title="A playtest", metric="won", arms=arms, control="A", notes=tuple(names))
    )
    (workspace_folder() / "games").mkdir()
    (workspace_folder() / "games" / "own.json").write_text(game.to_json())
    few = {"games": "20"}
    return [
        _Kind("journal/*/*.json", "journal", {}),
        _Kind(f"reports/*/{'[0-9a-f]' * 12}.json", "report", {"pins": board.id}),
        _Kind("reports/*/report.json", "report", {"pins": board.id}),
        _Kind("my-games/*/*.json", "my_games", mine),
        _Kind("content-drafts/*/*.json", "content", {"content.draft.cards": draft}),
        _Kind("rule-sheets/*/*.json", "rules", {"rules.sheet": save_sheet(dice.sheet())}),
        _Kind(
            "uploads/*.json", "tune", link_fields(catalog.adopt(dice.game().to_document())) | few
        ),
        _Kind("edits/*.json", "tune", link_fields(game.with_tables({"cards": cards})) | few),
        _Kind("games/*.json", "tune", {"game": "file:own.json"} | few),
        _Kind(
            "playtests/*.json",
            "compare",
            {"compare.source": "playtest", "compare.playtest": playtest},
        ),
    ]


def _messages(kind: _Kind) -> set[str]:
    app = open_page(kind.page, kind.link)
    return {*texts(app.error), *texts(app.warning)}


def _answer_with_cache(folder: str) -> str:
    environment = {**os.environ, "ASHDECK_CACHE": folder}
    command = [sys.executable, "-c", _USE_THE_CACHE]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    return done.stdout + done.stderr


def _wrong_shape(content: bytes) -> bytes:
    """Valid JSON that keeps the keys and the version, with a list of numbers for all else."""
    document = json.loads(content) if content.startswith(b"{") else {}
    fields = {key: value if key.endswith("_version") else [1] for key, value in document.items()}
    return json.dumps(fields).encode()
