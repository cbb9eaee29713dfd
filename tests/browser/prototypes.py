"""Opens prototypes from their files, on a screen of a phone's size."""

import re
from pathlib import Path

from ashdeck.core.game import Game
from ashdeck.exports.prototype.page import levels_html, prototype_html
from ashdeck.replays.record_check import check_record
from ashdeck.replays.record_reading import read_record


class Opener:
    """Its first call sets the browser up, and later ones share that browser's storage."""

    def __init__(self, browser, file):
        self.browser, self.file, self.page, self.faults = browser, file, None, []

    def __call__(self, game, fragment="", *, script="", stops_clock=False, **settings):
        text = prototype_html(game) if isinstance(game, Game) else levels_html(game)
        assert len(text.encode()) < 300_000
        assert not re.search(r'https?:|\ssrc=|@import|url\(|href="(?!data:)', text)
        self.file.write_text(text, "utf-8")
        if self.page is None:
            self._start(script, stops_clock, settings)
        self.page.goto("about:blank")
        self.page.goto(self.file.as_uri() + fragment)
        self.page.evaluate("pageOpened")
        return self.page

    def _start(self, script, stops_clock, settings):
        usual = {"viewport": {"width": 390, "height": 844}, "reduced_motion": "reduce"}
        page = self.page = self.browser.new_page(**usual | settings)
        own = self.file.as_uri(), "blob:"
        page.on("pageerror", lambda error: self.faults.append(error))
        page.on("request", lambda sent: sent.url.startswith(own) or self.faults.append(sent))
        page.add_init_script(script or ";")
        if stops_clock:
            page.clock.install(time=0)
            page.clock.pause_at(3600)

    def close(self):
        if self.page:
            self.page.context.close()


def button(page, action):
    return page.locator(f'[data-action="{action}"]')


def digest(page):
    return page.locator("#digest").text_content()


def saved(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return Path(download.value.path())


def saved_record_matches(page, game):
    result = check_record(game, read_record(saved(page, "Save record")))
    return result.passed and result.finished and not result.notes
