"""A save of each kind, killed in the middle of a write: in a server, and then at every write."""

import contextlib
import itertools
import json
import multiprocessing
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unittest import mock
from urllib.parse import urlencode

from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import Page

import ashdeck
from ashdeck.core.errors import InputError
from ashdeck.core.locations import workspace_folder
from ashdeck.sheets.examples import example
from ashdeck.sheets.workbook.editing import with_cell
from ashdeck.workspace.content.board_strokes import with_stroke
from ashdeck.workspace.my_games.addresses import address_of
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.history import FOLDER, all_games
from ashdeck.workspace.my_games.migration import migrate
from ashdeck.workspace.my_games.sheets import with_sheet
from ashdeck.workspace.my_games.transfer import exported, imported
from ashdeck.workspace.my_games.work import StoredWork, Work
from benchmarks import browser
from benchmarks.measures import Row
from benchmarks.strain import inputs
from benchmarks.strain.cutting import KILLED, WRITTEN_BYTES, die_in_write
from benchmarks.strain.faults import error_messages, logged, tally, tracebacks
from benchmarks.strain.visitors import upload
from tests.browser.grid import type_cell

_TARGET = "what was saved opens, nothing is damaged, and the save works when repeated"


class Save(NamedTuple):
    address: str
    """The page, with the game as it was saved before."""
    on_page: Callable[[Page], object]
    in_library: Callable[[], object]
    version: int = 1
    """Which of the versions that it writes the server dies in."""


def killed_while_saving() -> Iterator[Row]:
    migrate()  # or opening a page would be a server's first write
    saves = _saves()
    faults, kills = list[str](), 0
    for name, save in saves.items():
        count, found = faults_at_each_write(save.in_library)
        kills, faults = kills + count, faults + [f"{name}: {fault}" for fault in found]
    measured = f"{len(saves)} kinds of save, {kills} kills"
    yield tally("A process killed in each write of a save", measured, _TARGET, faults)
    measured = ", ".join(saves)
    yield tally("A server killed in the middle of a write", measured, _TARGET, _in_servers(saves))


def faults_at_each_write(save: Callable[[], object]) -> tuple[int, list[str]]:
    """How many files it writes, and the faults. Each try has its own copy of the workspace."""
    before, faults = _files(), list[str]()
    with _in_a_copy():
        _exit_code(save, write=0)
        wanted = _games()
    for write in itertools.count(1):
        with _in_a_copy():
            if (code := _exit_code(save, write)) != KILLED:
                if code or write == 1:
                    faults.append(f"It wrote {write - 1} files, and exited with {code}.")
                break
            found = _harm(before)
            if not found and (_exit_code(save, write=0) or _games() != wanted):
                found.append("Repeating the save does not give what one whole save does.")
            faults += [f"killed in write {write}: {fault}" for fault in found]
    return write - 1, faults


def _in_servers(saves: dict[str, Save]) -> list[str]:
    faults, before = [], _files()
    with browser.chromium() as chromium:
        page = browser.new_page(chromium)
        for name, save in saves.items():
            faults += _named(name, _killed_in(save, page))
        with browser.serve() as server:
            for name, save in saves.items():
                faults += _named(name, _repeated(save, page, server))
            return faults + logged(server) + _harm(before)


def _named(name: str, faults: Iterator[str]) -> list[str]:
    try:
        return [f"{name}: {fault}" for fault in faults]
    except PlaywrightError as error:
        return [f"{name}: {error}"]


def _killed_in(save: Save, page: Page) -> Iterator[str]:
    before = _files()
    with _doomed_server(save.version) as server:
        save.on_page(browser.visit(page, f"{server.url}/{save.address}"))
        _waited(page, lambda: server.process.poll() is not None)
        code = server.process.poll()
    sizes = [len(content) for path, content in _files().items() if path not in before]
    if code != KILLED or WRITTEN_BYTES not in sizes:
        yield f"the server's exit was {code}, and its new files have {sizes} bytes"
    yield from _harm(before)


def _repeated(save: Save, page: Page, server: browser.Server) -> Iterator[str]:
    browser.visit(page, f"{server.url}/{save.address}")
    versions = len(_games())
    save.on_page(page)
    if not _waited(page, lambda: len(_games()) > versions):
        yield "it is not saved when repeated"
    yield from tracebacks(browser.settle(page)) + error_messages(page)


def _waited(page: Page, is_done: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + browser.TIMEOUT_MS / 1000
    while not is_done() and time.monotonic() < deadline:
        page.wait_for_timeout(200)
    return is_done()


def _saves() -> dict[str, Save]:
    match3, levels = ashdeck.load("match3"), inputs.levels(12)
    players = workspace_folder() / "players.csv"
    players.write_bytes(inputs.attempts(1200, levels=12))
    fit = ashdeck.campaign(match3, levels, players=players, games=50).audience.fit
    if not (fit and fit.calibration):
        raise RuntimeError("The bots do not predict these players, so there is nothing to save.")
    fitted, targets = fit.calibration, inputs.targets(3)
    with _in_a_copy():
        desk = Desk.start(Work(match3, name="From a colleague"))
        for count in 2, 3, 4:
            desk.change(replace(desk.work, levels=inputs.levels(count)))
        file = exported(desk)

    def changing(page: str, work: Work, after: Work, on_page: Callable[[Page], object]) -> Save:
        desk = Desk.start(work)
        after = replace(after, name=desk.work.name)
        return Save(f"{page}{urlencode(address_of(desk))}", on_page, partial(desk.change, after))

    dice = example("pig").sheet()
    campaign = Work(match3.with_values(moveCount=3), levels=inputs.levels(2))
    deck, board = Work(ashdeck.load("deckbuilder"), targets=inputs.targets(1)), campaign.game
    assert board
    return {
        "an imported game": Save(
            "my_games",
            partial(upload, "Open an exported game", "a.ashdeck", file),
            partial(imported, file, "a.ashdeck"),
            version=2,
        ),
        "a sheet": changing(
            "rules?",
            with_sheet(Work(None), dice),
            with_sheet(Work(None), with_cell(dice, "rules", "D2", "A new note")),
            partial(type_cell, row=0, column=3, value="A new note", wait=False),
        ),
        "a campaign": changing(
            "campaign?campaign.games=20&",
            Work(board),
            replace(campaign, levels=levels),
            partial(upload, "Or open your table of levels", levels.name, levels.data),
        ),
        "a calibration": changing(
            "campaign?campaign.games=20&",
            campaign,
            replace(campaign, calibration=fitted),
            partial(_open_calibration, fitted.to_json().encode()),
        ),
        "targets": changing(
            "balance?",
            deck,
            replace(deck, targets=targets),
            partial(type_cell, row=0, column=0, value="A new name", wait=False),
        ),
        "a painted level": changing(
            "content?",
            Work(board),
            Work(with_stroke(board, "J", [(0, 0), (1, 0)]).game),
            lambda page: page.locator(".painter-canvas").click(),
        ),
    }


def _open_calibration(content: bytes, page: Page) -> None:
    page.get_by_role("tab", name="Players").click()
    page.get_by_role("button", name="Open a calibration").click()
    upload("A calibration", "calibration.json", content, page)


def _doomed_server(version: int) -> contextlib.AbstractContextManager[browser.Server]:
    port, folder = browser.free_port(), workspace_folder().resolve() / FOLDER
    command = [sys.executable, "-m", "benchmarks.strain.cutting", str(folder), str(version)]
    command += ["run", "app.py", f"--server.port={port}"]
    command += ["--server.headless=true", "--server.address=127.0.0.1"]
    return browser.serve_command(command, port, cwd=browser.ROOT, environment={})


def _exit_code(save: Callable[[], object], write: int) -> int | None:
    def doomed() -> None:
        die_in_write(workspace_folder(), write)
        save()

    process = multiprocessing.get_context("fork").Process(target=doomed)
    process.start()
    process.join()
    return process.exitcode


@contextlib.contextmanager
def _in_a_copy() -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(workspace_folder(), Path(folder).resolve() / "workspace")
        with mock.patch.dict(os.environ, ASHDECK_WORKSPACE=str(copy)):
            yield


def _files() -> dict[Path, bytes]:
    paths = filter(Path.is_file, workspace_folder().rglob("*"))
    return {path.relative_to(workspace_folder()): path.read_bytes() for path in paths}


def _games() -> list[tuple[str, int, StoredWork]]:
    """Every version of every game, less its time and the random parts of its ids."""
    versions = (history.read(each) for history, _ in all_games() for each in history.ids())
    return sorted(((v.work.name, v.number, v.work) for v in versions), key=lambda each: each[:2])


def _harm(before: dict[Path, bytes]) -> list[str]:
    now = _files()
    faults = [f"{path} is changed or lost" for path in before if now.get(path) != before[path]]
    for path in now.keys() - before.keys():
        if path.suffix == ".json":
            try:
                json.loads(now[path])
            except ValueError:
                faults.append(f"{path} is cut short")
    for history, _ in all_games():
        for version_id in history.ids():
            try:
                version = history.read(version_id)
                faults += version.work.open()[1]
                if version.undo:
                    history.read(version.undo)
            except InputError as error:
                faults.append(str(error))
    return faults
