"""Many viewers at once, and one viewer who asks for far too much."""

import random
import re
import statistics
import time
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import urlencode

import psutil
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import Page, expect

from ashdeck.core.game import Game
from ashdeck.genres.registry import GENRES
from ashdeck.workspace.catalog import open_game
from ashdeck.workspace.links import link_fields
from benchmarks import browser
from benchmarks.measures import Row
from benchmarks.strain.answers import right_figures
from benchmarks.strain.faults import error_messages, guarded, logged, tally, tracebacks
from benchmarks.strain.visitors import sheet_game, visits

_VIEWERS, _GAMES, _TURNS = 8, 2000, 2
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


def viewers(seconds: int = 40) -> Iterator[Row]:
    """The same eight tabs, on one server, use the pages beyond Tune and then move its sliders."""
    with browser.serve() as server, browser.chromium() as chromium:
        pages = [browser.new_page(chromium) for _ in range(_VIEWERS)]
        errors: list[str] = []
        for page in pages:
            page.on("pageerror", lambda error: errors.append(str(error)))
        yield from guarded("Viewers beyond Tune", _beyond_tune(server, pages, errors))
        errors.clear()
        yield from _on_tune(server, pages, errors, seconds)


def _beyond_tune(server: browser.Server, pages: list[Page], errors: list[str]) -> Iterator[Row]:
    """All eight ask before any answer is read."""
    wrong: list[str] = []
    for turn in range(_TURNS):
        planned = list(zip(pages, visits(turn), strict=True))
        for page, visit in planned:
            page.goto(f"{server.url}/{visit.address}", wait_until="commit")
        for step in "ask", "check":
            for page, visit in planned:
                try:
                    getattr(visit, step)(page)
                except (AssertionError, PlaywrightError) as error:
                    wrong.append(f"{visit.address[:200]}: {str(error)[:3000]}")
        for page in pages:
            errors += tracebacks(page) + error_messages(page)
        if wrong:  # each has had its whole wait
            break
    what = f"{_VIEWERS} viewers of sheets, search, balancing, campaigns, maps and exports"
    measured = f"{_VIEWERS * (turn + 1)} answers and downloads"
    yield tally(what, measured, "equal to the library's, no error", wrong + errors + logged(server))


def _on_tune(
    server: browser.Server, pages: list[Page], errors: list[str], seconds: int
) -> Iterator[Row]:
    """In each round, every viewer moves twice without waiting, and then all answers are read."""
    games, dice = [*map(open_game, GENRES), sheet_game("gamblers-ruin")], random.Random(1)
    crowd = [_Viewer(page, game) for page, game in zip(pages, games, strict=True)]
    wrong: list[str] = []
    tunings = set()
    for viewer in crowd:
        link = urlencode(link_fields(viewer.game) | {"games": _GAMES})
        viewer.page.goto(f"{server.url}/?{link}", wait_until="commit")
    for viewer in crowd:
        wrong += viewer.wrong_answers()
    process, deadline = psutil.Process(server.process.pid), time.monotonic() + seconds
    megabytes: list[float] = []
    while len(megabytes) < 2 or time.monotonic() < deadline:
        for viewer in crowd * 2:
            viewer.move(dice)
        for viewer in crowd:
            wrong += viewer.wrong_answers()
            tunings.add(viewer.game.fingerprint)
            errors += tracebacks(viewer.page) + error_messages(viewer.page)
        megabytes.append(process.memory_info().rss / 1e6)
    errors += logged(server)
    rounds, what = len(megabytes), f"{_VIEWERS} viewers of Tune for {seconds} s"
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
