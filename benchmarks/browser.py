"""Drives the dashboard in Chromium, for the browser tests, the benchmarks and the screenshots."""

import contextlib
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from ashdeck.exports.prototype.runtimes import chromium_path

ROOT = Path(__file__).resolve().parent.parent
# Only a guard against a hang: one page may wait for every genre to compile, on a busy machine.
TIMEOUT_MS = int(os.environ.get("ASHDECK_BROWSER_TIMEOUT_MS", 180_000))
IDLE = '[data-testid="stApp"][data-test-script-state="notRunning"]'
_OFFLINE_FLAGS = ["--disable-quic", "--disable-gpu", "--disable-sync"]


@dataclass(frozen=True)
class Server:
    url: str
    process: subprocess.Popen[bytes]
    log: Path


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextlib.contextmanager
def serve(script: Path = ROOT / "app.py", *, port: int = 0, **environment: str) -> Iterator[Server]:
    """A fresh server on a free loopback port."""
    port = port or free_port()
    command = [sys.executable, "-m", "streamlit", "run", str(script), f"--server.port={port}"]
    command += ["--server.headless=true", "--server.address=127.0.0.1"]
    with serve_command(command, port, cwd=ROOT, environment=environment) as server:
        yield server


@contextlib.contextmanager
def serve_command(
    command: list[str], port: int, *, cwd: Path, environment: Mapping[str, str]
) -> Iterator[Server]:
    url = f"http://127.0.0.1:{port}"
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with tempfile.TemporaryDirectory() as folder, open(Path(folder, "log"), "wb") as log:
        variables = {"ASHDECK_WARM": "0", **os.environ, **environment}
        process = subprocess.Popen(command, cwd=cwd, env=variables, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + TIMEOUT_MS / 1000
            while True:
                try:
                    opener.open(f"{url}/_stcore/health", timeout=5).close()
                    break
                except OSError:
                    if process.poll() is not None or time.monotonic() > deadline:
                        raise RuntimeError(Path(log.name).read_text()) from None
                    time.sleep(0.03)
            yield Server(url, process, Path(log.name))
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    expect.set_options(timeout=TIMEOUT_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=_OFFLINE_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser: Browser, *, dark: bool = False, height: int = 800, **context: Any) -> Page:
    """A tab of a new browser profile, 1280 wide."""
    page = browser.new_page(
        viewport={"width": 1280, "height": height},
        color_scheme="dark" if dark else "light",
        **context,
    )
    page.set_default_timeout(TIMEOUT_MS)
    return page


def visit(page: Page, url: str) -> Page:
    page.goto(url)
    page.get_by_test_id("stMain").get_by_test_id("stElementContainer").first.wait_for(
        state="attached"
    )
    return settle(page)


def settle(page: Page) -> Page:
    """Wait until the script has finished and the page has drawn it."""
    while True:
        page.wait_for_selector(IDLE, state="attached")
        page.wait_for_timeout(350)
        busy = '[data-stale="true"], [data-testid="stSkeleton"]'
        if page.locator(IDLE).count() and not page.locator(busy).count():
            return page


def go_to(page: Page, menu: str, title: str) -> Page:
    """Follow the navigation, as a viewer does."""
    page.get_by_test_id("stTopNavSection").filter(has_text=menu).last.click()
    exact = page.get_by_text(title, exact=True)  # not "Live report" for "Report"
    page.get_by_test_id("stTopNavDropdownLink").filter(has=exact).click()
    return settle(page)


def choose(page: Page, label: str, option: str) -> Page:
    box = page.get_by_role("combobox", name=label).first
    box.click()
    box.fill(option)
    options = page.get_by_role("option", name=option)
    options.first.wait_for()
    exact = page.get_by_role("option", name=option, exact=True)  # not "My merge" for "Merge"
    (exact if exact.count() else options).first.click()
    return settle(page)


def slider(page: Page, path: str) -> Locator:
    return page.get_by_test_id("stSlider").filter(has_text=path).get_by_role("slider").first


def save_chart(page: Page, key: str, kind: str) -> Path:
    """Download a chart card's "PNG", "SVG" or "CSV"."""
    page.locator(f".st-key-card-{key}").get_by_test_id("stPopoverButton").first.click()
    with page.expect_download() as download:
        page.get_by_test_id("stPopoverBody").get_by_role("button", name=kind).click()
    page.keyboard.press("Escape")
    return download.value.path()


def drag(page: Page, path: str, *, to: float) -> None:
    """Drag a slider's thumb to a share of its track."""
    widget = page.get_by_test_id("stSlider").filter(has_text=path).first
    widget.scroll_into_view_if_needed()
    track, thumb = widget.bounding_box(), slider(page, path).locator("../..").bounding_box()
    if track is None or thumb is None:
        raise RuntimeError(f"The slider of {path} is not on the page.")
    height = thumb["y"] + thumb["height"] / 2
    page.mouse.move(thumb["x"] + thumb["width"] / 2, height)
    page.mouse.down()
    page.mouse.move(track["x"] + to * track["width"], height, steps=4)
    page.wait_for_timeout(150)  # a hand comes to rest before it lets go
    page.mouse.up()
