"""Many viewers at once, and one viewer who asks for far too much."""

import random
import re
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass

import psutil
from playwright.sync_api import Page, expect

from ashdeck.core.game import Game
from ashdeck.genres.registry import GENRES
from ashdeck.workspace.catalog import open_game
from benchmarks import browser
from benchmarks.measures import Row
from benchmarks.strain.answers import right_figures
from benchmarks.strain.faults import error_messages, logged, tally, tracebacks

_VIEWERS, _GAMES = 8, 2000
_MOST_GROWTH_MB = 100
_LIGHT_PAGE_SECONDS = _STOP_SECONDS = 10
_BUSY_CORES, _IDLE_CORES = 0.1, 0.02
_ANSWER_CHANGED = """before =>
  (document.querySelector("[data-testid=stMain] h3")?.textContent ?? before) !== before"""


@dataclass
class _Viewer:
    page: Page
    game: Game
    """What the page should be showing, worked out from where each slider was let go."""

    def move(self, dice: random.Random) -> None:
        path = dice.choice(self.game.info.axes[:2])
        browser.drag(self.page, path, to=dice.random())
        value = browser.slider(self.page, path).input_value()
        self.game = self.game.with_values({path: value})

    def wrong_answers(self) -> list[str]:
        right = right_figures(self.game, _GAMES)
        either = "|".join(rf"{re.escape(f.value)}\s*{re.escape(f.detail)}" for f in right)
        tile = self.page.get_by_test_id("stMetric").first
        try:
            expect(tile).to_contain_text(
                re.compile(rf"(?<![\d.,−])({either})"), use_inner_text=True
            )
        except AssertionError:
            return [f"{self.page.url} shows {tile.inner_text()!r}, not {right}"]
        return []


def viewers(seconds: int = 180) -> Iterator[Row]:
    """In each round, every viewer moves twice without waiting, and then all answers are read."""
    names, dice = [*GENRES, *GENRES][:_VIEWERS], random.Random(1)
    wrong: list[str] = []
    errors: list[str] = []
    megabytes: list[float] = []
    tunings = set()
    with browser.serve() as server, browser.chromium() as chromium:
        crowd = [_Viewer(browser.new_page(chromium), open_game(name)) for name in names]
        for viewer, name in zip(crowd, names, strict=True):
            viewer.page.on("pageerror", lambda error: errors.append(str(error)))
            viewer.page.goto(f"{server.url}/?game={name}&games={_GAMES}", wait_until="commit")
        for viewer in crowd:
            wrong += viewer.wrong_answers()
        process, deadline = psutil.Process(server.process.pid), time.monotonic() + seconds
        while not megabytes or time.monotonic() < deadline:
            for viewer in crowd * 2:
                viewer.move(dice)
            for viewer in crowd:
                wrong += viewer.wrong_answers()
                tunings.add(viewer.game.fingerprint)
                errors += tracebacks(viewer.page) + error_messages(viewer.page)
            megabytes.append(process.memory_info().rss / 1e6)
        errors += logged(server)
    rounds, what = len(megabytes), f"{_VIEWERS} viewers for {seconds} s"
    checked = f"{_VIEWERS * rounds} answers of {len(tunings)} tunings"
    if all(viewer.game.spec == viewer.game.origin for viewer in crowd):
        wrong.append("No slider moved.")
    yield tally(f"{what}: answers", checked, "equal to the library's", wrong)
    yield tally(f"{what}: pages and log", f"{2 * _VIEWERS * rounds} moves", "no error", errors)
    early, late = megabytes[rounds // 3], megabytes[-1]
    yield Row(
        f"{what}: server memory",
        f"{early:.0f} MB a third of the way, {late:.0f} MB at the end",
        f"grows under {_MOST_GROWTH_MB} MB",
        late - early < _MOST_GROWTH_MB,
    )


def huge_sweep() -> Iterator[Row]:
    with browser.serve() as server, browser.chromium() as chromium:
        process = psutil.Process(server.process.pid)
        light = browser.visit(browser.new_page(chromium), f"{server.url}/plan")
        alone = _seconds_to_answer(light, range(10, 15))
        heavy = browser.new_page(chromium)
        heavy.goto(f"{server.url}/phase_map?game=deckbuilder&map.games=10000000")
        heavy.get_by_test_id("stProgress").wait_for()
        beside, busy = _seconds_to_answer(light, range(15, 20)), _cores_used(process)
        yield Row(
            "Plan answers beside a map of 10 million games a cell",
            f"{beside:.2f} s, against {alone:.2f} s alone",
            f"{_LIGHT_PAGE_SECONDS} s",
            beside < _LIGHT_PAGE_SECONDS and busy > _BUSY_CORES,
        )
        heavy.context.close()
        closed = time.monotonic()
        while (idle := _cores_used(process)) > _IDLE_CORES:
            if time.monotonic() - closed > _STOP_SECONDS:
                break
        yield Row(
            "Closing that tab stops its run",
            f"from {busy:.2f} cores to {idle:.2f} within {time.monotonic() - closed:.0f} s",
            f"idle within {_STOP_SECONDS} s",
            busy > _BUSY_CORES and idle <= _IDLE_CORES and not logged(server),
        )


def _seconds_to_answer(page: Page, values: range) -> float:
    """The median time from typing a number to a new sentence."""
    main, waits = page.get_by_test_id("stMain"), []
    box, answer = main.get_by_role("spinbutton").first, main.locator("h3").first
    for value in values:
        before, started = answer.text_content(), time.perf_counter()
        box.fill(str(value))
        box.press("Enter")
        page.wait_for_function(_ANSWER_CHANGED, arg=before)
        waits.append(time.perf_counter() - started)
        browser.settle(page)
    return statistics.median(waits)


def _cores_used(process: psutil.Process) -> float:
    return process.cpu_percent(interval=1) / 100
