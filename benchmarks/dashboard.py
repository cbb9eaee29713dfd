"""What a designer waits for: the command, the first chart, a slider, and the Genres page."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from playwright.sync_api import Browser, Page

from ashdeck.genres.registry import GENRES
from ashdeck.genres.warming import warm
from ashdeck.studies.tuning.axis import slider_range
from ashdeck.workspace.catalog import open_game
from benchmarks import browser
from benchmarks.measures import Row, best_seconds

_CURVE = ".st-key-card-curve .mark-line path"
_MOVES = 11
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
    warm()
    starts, visits = [], []
    with tempfile.TemporaryDirectory() as workspace, browser.chromium() as chromium:
        for _ in range(6):  # the first also compiles what only these pages use
            page, started = browser.new_page(chromium), time.perf_counter()
            with browser.serve(ASHDECK_WORKSPACE=workspace, ASHDECK_WARM="1") as server:
                page.goto(server.url, wait_until="commit")
                _wait_for(page, _CURVE)
                starts.append(time.perf_counter() - started)
                page.wait_for_timeout(8000)  # until the other games are ready
                page.get_by_test_id("stTopNavSection").filter(has_text="Understand").last.click()
                link = page.get_by_test_id("stTopNavDropdownLink").filter(has_text="Genres")
                link.hover()
                started = time.perf_counter()
                link.click()
                _wait_for(page, '[aria-label*="istance"] .mark-rect path')
                visits.append(time.perf_counter() - started)
            page.context.close()
    start, visit = statistics.median(starts[1:]), statistics.median(visits[1:])
    yield Row(
        "Warm start, from the command to the first chart", f"{start:.1f} s", "4 s", start <= 4
    )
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
