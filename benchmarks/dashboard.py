"""What a designer waits for: the command, the first chart, a slider, and the Genres page."""

import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page

from ashdeck.genres.registry import GENRES
from ashdeck.genres.warming import warm
from ashdeck.studies.tuning.axis import slider_range
from ashdeck.workspace.catalog import open_game
from benchmarks import browser
from benchmarks.against import RELEASED, old_tree
from benchmarks.measures import Row, best_seconds

_CURVE = ".st-key-card-curve .mark-line path"
_MOVES, _STARTS = 11, 9
_SHEET = browser.ROOT / "examples" / "rules" / "boss-fight.json"
_FIRST_CHOICES = (
    (("Game", "Match-3"), ("Preset", "Jelly level")),
    (("Game", "Tower defense"), ("Preset", "Crossroads")),
    *((("Game", name),) for name in ("Platformer", "Idle", "Merge", "Auto-battler", _SHEET.name)),
)
_HAS_ANSWER = """([curve, needsRate]) => document.querySelector(curve) &&
  (!needsRate || document.querySelector("[data-testid=stMetricValue]")?.innerText.includes("%"))"""
_WATCH_CHOICE = """(selector) => {
  const drawn = () => [...document.querySelectorAll(selector)].map(p => p.getAttribute("d")).join();
  const chosen = performance.now(), before = drawn();
  window.redrawn = new Promise(resolve => {
    const look = () => {
      const now = drawn(), waited = performance.now() - chosen;
      if ((now && now !== before) || waited > 90000) resolve(waited);
      else setTimeout(look, 30);
    };
    look();
  });
}"""
_WATCH = """(selector) => {
  const drawn = () => [...document.querySelectorAll(selector)].map(p => p.getAttribute("d")).join();
  window.repaint = new Promise(resolve => addEventListener("pointerup", () => {
    const released = performance.now(), before = drawn();
    const look = () => {
      const now = drawn(), waited = performance.now() - released;
      if (now && now !== before) resolve(waited);
      else if (waited > 1500) resolve(null);
      else requestAnimationFrame(look);
    };
    look();
  }, {once: true, capture: true}));
}"""


def start_up() -> Iterator[Row]:
    command = [sys.executable, "-m", "ashdeck", "--help"]
    seconds = best_seconds(lambda: subprocess.check_output(command), repeats=5)
    yield Row("`ashdeck --help`", f"{seconds:.2f} s", "0.5 s", seconds <= 0.5)
    with tempfile.TemporaryDirectory() as full, browser.chromium() as chromium:
        yield _ten_games(full)  # which fills that cache with all that the first page needs
        yield from _first_win_rates(chromium, full)
        yield from _first_curves(chromium)


def _ten_games(cache: str) -> Row:
    def cpu_seconds(tree: str | Path, its_cache: str | Path) -> float:
        command = [sys.executable, "-m", "ashdeck", "simulate", "deckbuilder", "-n", "10"]
        variables = os.environ | {"ASHDECK_CACHE": str(its_cache), "PYTHONPATH": str(tree)}
        variables.pop("PYTHONDONTWRITEBYTECODE", None)
        before = os.times()
        subprocess.check_output(command, cwd=tree, env=variables)
        after = os.times()
        return sum(after[2:4]) - sum(before[2:4])  # the children's, in and out of the system

    with old_tree(RELEASED) as old:
        sides = (old, Path(old, "cache")), (browser.ROOT, cache)
        turns = [[cpu_seconds(*side) for side in sides] for _ in range(1 + 5)][1:]
    before, now = map(statistics.median, zip(*turns, strict=True))
    measured = f"{now:.2f} s of CPU: {now / before:.2f}× the {before:.2f} s of {RELEASED}"
    return Row("A warm `ashdeck simulate -n 10`", measured, "at most 0.33×", 3 * now <= before)


def _first_win_rates(chromium: Browser, full: str) -> Iterator[Row]:
    """From the command to a drawn curve and a number. The three take turns."""
    bare, cold, warm_ = [], [], []
    for _ in range(_STARTS):
        with _started(chromium, script=browser.ROOT / "benchmarks" / "bare_page.py") as (_, took):
            bare.append(took)
        with _started(chromium) as (_, took):
            cold.append(took)
        with _started(chromium, cache=full) as (_, took):
            warm_.append(took)
    least = statistics.median(bare)
    for name, times, most in ("an empty", cold, 2), ("a full", warm_, 1.3):
        took = statistics.median(times)
        measured = f"{took:.1f} s: {took / least:.2f}× a bare page with one chart ({least:.1f} s)"
        what = f"From the command to the first win rate, with {name} cache"
        yield Row(what, measured, f"at most {most}×", took <= most * least)


def _first_curves(chromium: Browser) -> Iterator[Row]:
    """Each server starts with an empty cache, and is asked once its first game is compiled."""
    for choices in _FIRST_CHOICES:
        with _started(chromium) as (page, _):
            for label, option in choices:
                browser.settle(page)  # or the last choice's finer curve would be timed
                box = page.get_by_role("combobox", name=label).first
                box.click()
                box.fill(option)
                offered = page.get_by_role("option", name=option).first
                offered.hover()
                page.evaluate(_WATCH_CHOICE, _CURVE)
                offered.click()
                took = page.evaluate("window.redrawn") / 1000
                what = f"First curve of {option}, not yet compiled"
                yield Row(what, f"{took:.1f} s", "3 s", took <= 3)


@contextlib.contextmanager
def _started(
    chromium: Browser, *, script: Path | None = None, cache: str = ""
) -> Iterator[tuple[Page, float]]:
    """Ours is started by its own command. The page, and the seconds until it gave its answer."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        port, page = browser.free_port(), browser.new_page(chromium)
        variables = {"ASHDECK_WARM": "1", "ASHDECK_WORKSPACE": folder, "ASHDECK_GAMES": str(_SHEET)}
        variables["ASHDECK_CACHE"] = cache or str(Path(folder, "cache"))
        command = [sys.executable, "-m", "ashdeck", "dashboard", "--no-browser", f"--port={port}"]
        ours = browser.serve_command(command, port, cwd=browser.ROOT, environment=variables)
        started = time.perf_counter()
        with browser.serve(script) if script else ours as server:
            page.goto(server.url, wait_until="commit")
            page.wait_for_function(_HAS_ANSWER, arg=[_CURVE, not script])
            try:
                yield page, time.perf_counter() - started
            finally:
                page.context.close()


def genres_page() -> Iterator[Row]:
    warm()
    visits = []
    with tempfile.TemporaryDirectory() as workspace, browser.chromium() as chromium:
        for _ in range(4):  # the first also compiles what only this page uses
            page = browser.new_page(chromium)
            with browser.serve(ASHDECK_WORKSPACE=workspace, ASHDECK_WARM="1") as server:
                page.goto(server.url, wait_until="commit")
                _wait_for(page, _CURVE)
                page.wait_for_timeout(8000)  # until the other games are ready
                page.get_by_test_id("stTopNavSection").filter(has_text="Understand").last.click()
                link = page.get_by_test_id("stTopNavDropdownLink").filter(has_text="Genres")
                link.hover()
                started = time.perf_counter()
                link.click()
                _wait_for(page, '[aria-label*="istance"] .mark-rect path')
                visits.append(time.perf_counter() - started)
            page.context.close()
    visit = statistics.median(visits[1:])
    yield Row("Genres page, first visit on a new server", f"{visit:.2f} s", "1 s", visit <= 1)


def sliders(names: tuple[str, ...] = tuple(GENRES)) -> Iterator[Row]:
    warm()
    with (
        tempfile.TemporaryDirectory() as workspace,
        browser.serve(ASHDECK_WORKSPACE=workspace) as real,
        browser.serve(browser.ROOT / "benchmarks" / "no_simulation.py") as bare,
        browser.chromium() as chromium,
    ):
        for name in names:
            ours, cached = _median_repaints(chromium, real.url, name, passes=2)
            [charts] = _median_repaints(chromium, bare.url, name, passes=1)
            measured = (
                f"{ours:.0f} ms: {ours / cached:.2f}× Tune with nothing to simulate "
                f"({cached:.0f} ms), {ours / charts:.2f}× the bare charts ({charts:.0f} ms)"
            )
            what = f"Slider to first repaint, {GENRES[name].title}"
            yield Row(what, measured, "at most 2× either", ours <= 2 * min(cached, charts))


def _median_repaints(chromium: Browser, url: str, name: str, *, passes: int) -> list[float]:
    """Drag the second slider, which is not the swept one, to values near the preset's.

    The first pass meets new values. A second finds them all cached, and so simulates nothing.
    """
    game = open_game(name)
    path = game.info.axes[1]
    low, high = slider_range(game, path)
    stride = max(0.025, 1.05 * game.param(path).step / (high - low))
    start = (game.stored(path) - low) / (high - low)
    places = [start + side * n * stride for n in range(1, _MOVES) for side in (1, -1)]
    page = browser.visit(browser.new_page(chromium), f"{url}/?game={name}")
    medians = []
    for _ in range(passes):
        waits, seen = [], {browser.slider(page, path).input_value()}
        for place in [place for place in places if 0 <= place <= 1][:_MOVES]:
            page.evaluate(_WATCH, _CURVE)
            browser.drag(page, path, to=place)
            waited = page.evaluate("window.repaint")
            value = browser.slider(page, path).input_value()
            if waited is not None and value not in seen:
                waits.append(waited)
            seen.add(value)
            browser.settle(page)
        medians.append(statistics.median(waits))
    page.context.close()
    return medians


def _wait_for(page: Page, selector: str) -> None:
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector)
