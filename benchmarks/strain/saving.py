"""Saving when the server is killed, and when there is nowhere to write."""

import contextlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page

from ashdeck.core.locations import workspace_folder
from benchmarks import browser
from benchmarks.measures import Row
from benchmarks.strain.faults import error_messages, logged, tally, tracebacks
from tests.browser.grid import type_cell

_INSTALLED = "ashdeck", "pages", "config", "data", "examples", ".streamlit"
_PAGES_THAT_SAVE = "journal", "report", "content", "rules", "my_games"
_MISTAKE = "unheard_of > 1"
# Root ignores modes. Another user may be unable to reach Python, so root gives up its privileges.
_UNPRIVILEGED = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []


def killed_server() -> Iterator[Row]:
    """Saves one thing of each kind, kills the server at once, and looks for each on a new one."""
    with browser.chromium() as chromium:
        with browser.serve() as first:
            page = browser.visit(browser.new_page(chromium), first.url)
            _save_a_round(page)
            _pin_the_curve(page)
            page.wait_for_url("**pins=*")
            pinned = page.url.partition("?")[2]
            type_cell(browser.visit(page, f"{first.url}/content"), 0, 1, "2")
            edited = page.url.partition("?")[2]
            type_cell(browser.visit(page, f"{first.url}/rules"), 1, 1, _MISTAKE)
            draft = page.url.partition("?")[2]
            first.process.kill()
        expected = {
            "journal": "Round 1 wins",
            f"report?{pinned}": "1 pin",
            f"my_games?{edited}": "cost 1 → 2",
            f"rules?{draft}": _MISTAKE.split()[0],
        }
        with browser.serve() as second:
            lost = []
            for address, words in expected.items():
                main = browser.visit(page, f"{second.url}/{address}").get_by_test_id("stMain")
                if words not in main.inner_text() or "amaged" in main.inner_text():
                    lost.append(f"{address} shows {main.inner_text()[:300]!r}, not {words!r}")
            lost += logged(second)
    saved = "a round, a pin, a table edit and a rule draft"
    yield tally("A killed server", saved, "all there after a restart", lost)


def read_only() -> Iterator[Row]:
    """A copy of the product that can write neither to itself, nor to its home or its cache."""
    workspace, port = workspace_folder(), browser.free_port()
    with _read_only_copy() as install, browser.chromium() as chromium:
        command = [*_UNPRIVILEGED, sys.executable, "-m", "streamlit", "run", "app.py"]
        command += [f"--server.port={port}", "--server.headless=true", "--server.address=127.0.0.1"]
        places = {"HOME": str(install), "ASHDECK_CACHE": str(install / "cache")}
        with browser.serve_command(command, port, cwd=install, environment=places) as server:
            page = browser.visit(browser.new_page(chromium), server.url)
            _save_a_round(page)
            _pin_the_curve(page)
            page.wait_for_url("**pins=*")
            link = page.url.partition("?")[2]
            faults = tracebacks(page) + error_messages(page) + logged(server)
            yield tally("A read-only install and cache", "plays and saves", "works", faults)
            for state, mode in ("read-only", 0o555), ("unreadable", 0):
                with _mode(workspace, mode):
                    faults = _faults_without_a_workspace(page, server.url, link) + logged(server)
                measured = f"{len(_PAGES_THAT_SAVE) + 1} pages"
                target = "they work, and saving says why not"
                yield tally(f"A workspace that is {state}", measured, target, faults)


def _faults_without_a_workspace(page: Page, url: str, link: str) -> list[str]:
    faults = []
    for name in *_PAGES_THAT_SAVE, "":
        faults += tracebacks(browser.visit(page, f"{url}/{name}?{link}&p.enemyHp=90"))
    if faults:
        return faults
    for button in ".st-key-save-round button", ".st-key-pin-outcome-0 button":
        page.locator(button).first.click()
        told = error_messages(browser.settle(page))
        if not any("ASHDECK_WORKSPACE" in message for message in told):
            faults.append(f"{button} gave {told + tracebacks(page)}")
    return faults


def _save_a_round(page: Page) -> None:
    page.locator(".st-key-save-round button").first.click()
    page.get_by_test_id("stToast").filter(has_text="round 1").wait_for()
    browser.settle(page)


def _pin_the_curve(page: Page) -> None:
    page.locator(".st-key-pin-curve button").first.click()
    browser.settle(page)


@contextlib.contextmanager
def _read_only_copy() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        install = Path(folder)
        for name in _INSTALLED:
            shutil.copytree(browser.ROOT / name, install / name)
        shutil.copy(browser.ROOT / "app.py", install)
        with _mode(install, 0o555):
            probe = [*_UNPRIVILEGED, "touch", str(install / "probe")]
            if subprocess.run(probe, capture_output=True).returncode == 0:
                raise RuntimeError("The copy can still be written to, so nothing would be tested.")
            yield install


@contextlib.contextmanager
def _mode(folder: Path, mode: int) -> Iterator[None]:
    paths = [folder, *folder.rglob("*")]
    for path in reversed(paths):
        path.chmod(mode)
    try:
        yield
    finally:
        for path in paths:
            path.chmod(0o755)
