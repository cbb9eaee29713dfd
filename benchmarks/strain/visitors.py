"""Eight viewers of the pages beyond Tune, each with what the library says they should get."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode, urljoin

from playwright.sync_api import Page, expect

import ashdeck
from ashdeck import Game
from ashdeck.core.locations import EXAMPLES, workspace_folder
from ashdeck.exports.live.page import live_html
from ashdeck.exports.live.question import Question
from ashdeck.exports.prototype.sending import game_file
from ashdeck.sheets.examples import example
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.players.report import with_verdict
from ashdeck.studies.campaigns.telling import findings_of
from ashdeck.workspace import catalog
from ashdeck.workspace.my_games.addresses import address_of
from ashdeck.workspace.my_games.desk import Desk
from ashdeck.workspace.my_games.work import Work
from benchmarks.strain import inputs
from tests.saved_games import file_of, saved, written


class Visit(NamedTuple):
    address: str
    check: Callable[[Page], None]
    """Waits for the answer. A wrong one is an `AssertionError`."""
    ask: Callable[[Page], object] = lambda page: None


def visits(turn: int) -> list[Visit]:
    """Each turn has other tunings."""
    each = _timeline, _search, _balancing, _campaign, _map, _prototype, _live, _saved_games
    return [visit(turn) for visit in each]


def sheet_game(name: str) -> Game:
    return catalog.adopt(example(name).game().to_document())


def upload(label: str, name: str, content: bytes, page: Page) -> None:
    box = page.get_by_test_id("stFileUploader").filter(has_text=label).locator("input[type=file]")
    box.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})


def _address(page: str, work: Work, view: dict[str, object] | None = None) -> str:
    return f"{page}?{urlencode(address_of(Desk.start(work)) | (view or {}))}"


def _says(sentence: Callable[[], object]) -> Callable[[Page], None]:
    def check(page: Page) -> None:
        right = str(sentence())
        # The page keeps users' text from being Markdown with marks of no width.
        pattern = "\u2060?".join(map(re.escape, right))
        main = page.get_by_test_id("stMain")
        try:
            expect(main).to_contain_text(re.compile(pattern))
        except AssertionError:
            raise AssertionError(f"It shows {main.inner_text()[:500]!r}, not {right!r}.") from None

    return check


def _downloads(key: str, content: Callable[[Page], bytes]) -> Callable[[Page], None]:
    def check(page: Page) -> None:
        right = content(page)
        with page.expect_download() as download:
            page.locator(f".st-key-{key} button").first.click()
        if (got := download.value.path().read_bytes()) != right:
            raise AssertionError(f"Its {len(got):,} bytes are not the library's {len(right):,}.")

    return check


def _click(key: str) -> Callable[[Page], None]:
    return lambda page: page.locator(f".st-key-{key} button").first.click()


def _timeline(turn: int) -> Visit:
    game = sheet_game("roguelike").with_values(heroHp=70 + turn)
    address = _address("timeline", Work(game), {"timeline.games": 100})
    return Visit(address, _says(lambda: ashdeck.timeline(game, games=100)))


def _search(turn: int) -> Visit:
    game = sheet_game("pig-duel").with_bot("search").with_values({"goal": 20 + turn})
    game = game.with_values({"bot.playouts": 20})
    view: dict[str, object] = {"bots.study": "matchups", "lab.matchups.games": 100}
    return Visit(
        _address("bots", Work(game), view), _says(lambda: ashdeck.matchups(game, games=100))
    )


def _balancing(turn: int) -> Visit:
    game, targets = ashdeck.load("deckbuilder").with_values(enemyHp=130 + turn), inputs.targets(3)
    axes = ["enemyHp=40:200:1", "playerHp=20:120:1"]
    view = {"balance.axes": json.dumps(axes), "balance.games": 1000}
    return Visit(
        _address("balance", Work(game, targets=targets), view),
        _says(lambda: ashdeck.balance(game, targets, axes, games=1000)),
        _click("find-patches"),
    )


def _campaign(turn: int) -> Visit:
    """Its levels have layouts and goals."""
    game, games = ashdeck.load("match3"), 30 + turn
    levels = LevelFile.at(EXAMPLES / "campaigns" / "match3-levels.xlsx")

    def sentence() -> str:
        found = ashdeck.campaign(game, levels, games=games, skills=True)
        return with_verdict(findings_of(found), found.audience).sentence

    address = _address("campaign", Work(game, levels=levels), {"campaign.games": games})
    return Visit(address, _says(sentence))


def _map(turn: int) -> Visit:
    game = catalog.open_game("tower-defense", "crossroads").with_values(startGold=200 + 50 * turn)
    return Visit(
        _address("lab", Work(game), {"lab.study": "deaths", "lab.deaths.games": 100}),
        _says(lambda: ashdeck.lab(game, "deaths", games=100).findings().sentence),
    )


def _prototype(turn: int) -> Visit:
    game = sheet_game("pig").with_values(goal=90 + turn)
    check = _downloads("prototype", lambda page: game_file(game))
    return Visit(_address("prototype", Work(game)), check)


def _live(turn: int) -> Visit:
    game = sheet_game("gamblers-ruin").with_values(goal=30 + turn)

    def content(page: Page) -> bytes:
        question = Question.of(game, games=200)
        return live_html(question, question.answer(), address=urljoin(page.url, ".")).encode()

    address = _address("live", Work(game), {"games": 200})
    return Visit(address, _downloads("live-report", content), _click("make-live"))


def _saved_games(turn: int) -> Visit:
    game = ashdeck.load("deckbuilder")
    tunings = [game.with_values(enemyHp=hp) for hp in (80 + turn, 110)]
    content = file_of("a", *(saved(each, seed) for each in tunings for seed in range(1, 21)))
    folder = written(workspace_folder() / f"returned-{turn}", content)
    return Visit(
        "compare?compare.source=playtest&compare.delta=10",
        _says(lambda: ashdeck.compare_playtest(folder, delta=0.1).findings().sentence),
        partial(upload, "A playtest's table, or saved games", "0-games.json", content),
    )
