import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import settle, slider, visit


def test_a_game_plays_by_itself_and_its_saved_record_checks(server, page):
    link = "game=deckbuilder&preset=base&p.enemyHp=18&replay.seed=301"
    visit(page, f"{server.url}/replay?{link}")
    expect(page.get_by_alt_text("The game at step 0")).to_be_visible()
    page.locator(".st-key-replay-play button:visible").click()
    expect(page.get_by_text(re.compile(r"Step (\d+) of \1\b"))).to_be_visible()
    expect(page).to_have_url(re.compile(r"replay\.step=[1-9]"))
    with page.expect_download() as download:
        settle(page).get_by_role("button", name="Record (JSON)").click()
    file = {"name": "game.json", "mimeType": "", "buffer": download.value.path().read_bytes()}
    page.get_by_test_id("stMain").locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("The record matches the simulation")).to_be_visible()


@pytest.mark.parametrize("against", ["", "&replay.against=game%3Ddeckbuilder%26preset%3Dbase"])
def test_the_slider_keeps_its_step_when_a_change_alters_the_games_length(server, page, against):
    link = f"game=deckbuilder&preset=base&p.enemyHp=100&replay.seed=301&replay.step=5{against}"
    main = visit(page, f"{server.url}/replay?{link}").get_by_test_id("stMain")
    scrubber = main.get_by_role("slider")
    for key in "PageDown", "PageUp":
        length = scrubber.get_attribute("max")
        slider(page, "enemyHp").press(key)
        expect(scrubber).not_to_have_attribute("max", length)
        settle(page)
        assert scrubber.input_value() == "5"
        expect(main.get_by_alt_text("The game at step 5")).to_have_count(2 if against else 1)
    scrubber.press("ArrowRight")
    expect(main.get_by_alt_text("The game at step 6").last).to_be_visible()


def test_a_bar_and_a_row_lead_to_their_games(server, page):
    visit(page, f"{server.url}/?game=deckbuilder&preset=boss&games=200")
    page.locator(".st-key-click-outcome-0 .mark-rect path").first.dblclick()
    expect(page.get_by_text("Of 200 games, the first to end in “Enemy defeated”")).to_be_visible()
    visit(page, f"{server.url}/balance?game=deckbuilder&preset=boss&balance=audit&games=200")
    page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 52})
    expect(page.get_by_text("From A to B: guard removed from Cards")).to_be_visible()
