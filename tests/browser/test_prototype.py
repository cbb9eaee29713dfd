import re

import pytest
from playwright.sync_api import expect

from ashdeck.exports.prototype.page import prototype_html
from ashdeck.replays.record_check import check_record
from ashdeck.replays.record_reading import read_record
from ashdeck.replays.replay import replay
from ashdeck.workspace.loading import load

BASELINE = (
    '{"block":0,"cardCount":12,"damageConserved":true,"dealt":50,"enemyHp":0,"energy":1,'
    '"hand":["strike","jab","heavy"],"over":true,"played":9,"playerHp":48,"turn":4,"won":true}'
)


@pytest.fixture(scope="module")
def phone(browser):
    page = browser.new_page(viewport={"width": 390, "height": 844}, reduced_motion="reduce")
    yield page
    page.context.close()


@pytest.fixture
def opened(phone, tmp_path):
    """Opens a game's file. The test fails on a script error, or on any other request."""
    file, faults = tmp_path / "prototype.html", []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "request": lambda sent: (
            sent.url.startswith((file.as_uri(), "blob:")) or faults.append(sent)
        ),
    }
    for event, listener in listeners.items():
        phone.on(event, listener)

    def open_game(game, fragment=""):
        file.write_text(prototype_html(game), "utf-8")
        assert not re.search(r'https?:|src=|@import|url\(|href="(?!data:)', file.read_text("utf-8"))
        phone.goto(file.as_uri() + fragment)
        return phone

    yield open_game
    for event, listener in listeners.items():
        phone.remove_listener(event, listener)
    assert not faults


def digest(page):
    return page.locator("#digest").text_content()


def saved_record_matches(page, game):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save record").click()
    result = check_record(game, read_record(download.value.path()))
    return result.passed and result.finished and not result.notes


def test_clicking_through_the_script_gives_the_baseline_digest(opened):
    game = load("deckbuilder")
    page = opened(game, "#s=301&seq=")
    for action in replay(game.with_bot("script")).actions:
        button = page.locator(f'[data-action="{action}"]')
        if button.is_enabled():  # the script also tries cards that it cannot pay for
            button.click()
    assert digest(page) == BASELINE
    expect(page.locator("#ending")).to_contain_text("You won")
    assert saved_record_matches(page, game)
    assert "#s=301&seq=play+2," in page.url
    page.reload()
    assert digest(page) == BASELINE
    page.get_by_role("button", name="Restart").click()
    assert '"dealt":0' in digest(page)
    page.go_back()
    expect(page.locator("#digest")).to_have_text(BASELINE)
    page.get_by_role("button", name="Undo").click()
    assert '"over":false' in digest(page)


def test_tapping_and_dragging_through_merge_gives_18_merges_and_156_gold(opened):
    game = load("merge", bot="auto")
    page = opened(game)
    for step, action in enumerate(replay(game).actions):
        slots = [page.locator(f'[data-slot="{slot}"]') for slot in action.split()[1:]]
        if not slots:
            page.locator('[data-action="spawn"]').click()
        elif step % 3:
            for slot in slots:
                slot.click()
        else:
            slots[0].drag_to(slots[1])
    expect(page.locator("#ending")).to_contain_text("156 gold · 18 merged")
    assert digest(page) == game.digest()
    assert saved_record_matches(page, game)


def test_names_stay_text_through_a_run_with_a_reward(opened):
    names = ["<b>x</b>", "</script><!--", "火球术", "![a](b)", "W" * 40]
    tables = {
        "cards": [{"name": name, "cost": 0, "damage": 9} for name in names],
        "enemies": [{"name": name, "hp": 5} for name in names[:2]],
    }
    game = load("deckbuilder").with_tables(tables)
    page = opened(game, "#s=7&seq=fly")
    expect(page.locator("#notice")).to_contain_text("“fly” is not an action")
    assert sorted(page.locator(".card .title").all_text_contents()) == sorted(names)
    assert page.locator("b, img").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    actions = ["play 0", "take 1", "play 4"]
    for action in actions:
        page.locator(f'[data-action="{action}"]').click()
    assert digest(page) == replay(game, seed=7, actions=actions).digest
    assert saved_record_matches(page, game)
