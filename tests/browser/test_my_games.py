"""Each test is a way in which ordinary clicks once lost a designer's work.

A test goes on without the browser once it can. Those that need none are in tests/ui.
"""

import re
import shutil
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

import ashdeck
from ashdeck.core.wording import points
from benchmarks.browser import choose, go_to, settle, slider, visit
from tests import pages
from tests.browser.grid import type_cell
from tests.pages import open_page, rerun, texts
from tests.ui.test_my_games import two_games

DECK = b"name,cost,damage,block,count\nStrike,1,14,0,6\nGuard,1,0,5,4\n"


@pytest.fixture(autouse=True)
def workspace(private_workspace):
    """The server's, emptied."""
    shutil.rmtree(private_workspace)
    private_workspace.mkdir()
    return private_workspace


def button(page, name):
    return page.get_by_role("button", name=name).first


def click(page, name):
    button(page, name).click()
    return settle(page)


def nudge(page, path, key="ArrowRight"):
    before = slider(page, path).input_value()
    slider(page, path).press(key)
    page.wait_for_url(lambda url: link_of(url).get(f"p.{path}") != before)
    return settle(page)


def link_of(url):
    return dict(parse_qsl(urlsplit(url).query))


def main(page):
    return page.get_by_test_id("stMain")


def test_an_imported_deck_is_the_baseline_and_outlasts_reset_presets_and_a_reload(page, server):
    visit(page, f"{server.url}/content?content.view=import&p.enemyHp=160")
    upload = {"name": "deck.csv", "mimeType": "text/csv", "buffer": DECK}
    main(page).locator("input[type=file]").set_input_files(upload)
    page.locator(".st-key-import button").click()
    expect(page.get_by_text("Baseline: the import of deck.csv")).to_be_visible()
    type_cell(settle(page), 0, 2, "11")
    stock = ashdeck.load("deckbuilder", preset="boss", values={"enemyHp": 160})
    rows = [dict(zip(("name", "cost", "damage", "block", "count"), row, strict=True))
            for row in [("Strike", 1, 14, 0, 6), ("Guard", 1, 0, 5, 4)]]  # fmt: skip
    deck = stock.with_tables({"cards": rows})
    fall = ashdeck.compare(deck, deck.with_values({"cards.Strike.damage": 11})).difference.estimate
    assert fall < 0
    expect(page.get_by_test_id("stMetric").nth(1)).to_contain_text(points(fall))

    click(page, "Reset all (1)")
    expect(main(page).locator("h3").first).to_contain_text("2 rows added")
    app = pages.click(open_page("content", link_of(page.url)), "Undo")
    pages.choose(pages.choose(app, "Preset", "Base spec"), "Preset", "Boss fight")
    assert pages.slider(app, "cards.Strike.damage").value == 11
    assert "**From A to B:** cards.Strike.damage 14 → 11" in pages.told(pages.go_to(app, "compare"))


def test_a_game_travels_as_a_file_and_a_double_click_removes_it_once(
    page, server, tmp_path, monkeypatch
):
    visit(page, f"{server.url}/my_games?{urlencode(two_games().query_params, doseq=True)}")
    click(page, "Export")
    with page.expect_download() as download:
        button(page, "Save first-game.ashdeck").click()
    page.keyboard.press("Escape")
    button(page, "Remove").dblclick()
    expect(main(page)).to_contain_text("First game is removed")
    app = pages.click(open_page("my_games", link_of(settle(page).url)), "Undo")
    assert "First game has" in texts(app.subheader)[0]

    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path))
    upload = open_page("my_games").file_uploader[0]
    elsewhere = rerun(upload.upload("first-game.ashdeck", download.value.path().read_bytes()))
    assert "First game has 2 versions" in texts(elsewhere.subheader)[0]


def test_two_tabs_keep_each_others_changes(page, server):
    nudge(visit(page, f"{server.url}/journal"), "enemyHp")
    other = visit(page.context.new_page(), page.url)
    nudge(page, "enemyAttack")
    nudge(other, "handSize")
    values = [slider(other, path).input_value() for path in ("enemyHp", "enemyAttack", "handSize")]
    assert values == ["105", "13", "6"]
    nudge(page, "handSize", "ArrowLeft")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Your change is in a copy")
    assert pages.slider(open_page("journal", link_of(other.url)), "handSize").value == 6


def test_targets_stay_with_their_game_and_show_their_names_and_values(page, server):
    visit(page, f"{server.url}/balance?balance=targets&game=merge")
    type_cell(page, 0, 0, "Gentle")
    type_cell(page, 0, 5, "goldBase=lots")
    expect(page.get_by_test_id("stAlert")).to_contain_text("goldBase is 'lots'")
    type_cell(page, 0, 5, "goldBase=4")
    choose(choose(page, "Game", "Idle"), "Game", "My merge")
    journal = pages.go_to(open_page("balance", link_of(page.url)), "journal")
    app = pages.go_to(open_page("journal", journal.query_params), "balance")
    rerun(app.button_group(key="field:balance").set_value("targets"))
    assert {"Gentle", "goldBase=4"} <= {*app.dataframe[0].value.iloc[0]}


def test_a_note_outlasts_a_failed_save_and_a_double_click(page, server, workspace):
    visit(page, f"{server.url}/journal")
    (workspace / "journal").write_text("in the way")
    note = page.get_by_role("textbox", name="Note", exact=True)
    note.fill("First try")
    click(page, "Add to journal")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Cannot save")
    (workspace / "journal").unlink()
    expect(note).to_have_value("First try")
    button(page, "Add to journal").dblclick(delay=60)
    expect(page.get_by_test_id("stTable")).to_contain_text("First try")
    expect(note).to_have_value("")
    assert settle(page).get_by_test_id("stTable").locator("tbody tr").count() == 1


def test_a_click_before_the_widgets_code_has_come_changes_no_value(page, server):
    late = []
    page.route(re.compile(r"/(Slider|NumberInput)\.[\w-]+\.js"), lambda route: late.append(route))
    page.goto(f"{server.url}/?games=300&p.enemyHp=99")
    page.wait_for_url(re.compile("p.energyMax"))
    page.get_by_text("All skill levels").click()
    page.wait_for_url(re.compile("bots=1"))
    before = page.url
    assert late
    for route in late:
        route.continue_()
    page.unroute_all()
    expect(slider(settle(page), "enemyHp")).to_have_value("99")
    page.get_by_text("All skill levels").click()
    page.wait_for_url(re.compile("bots=0"))
    assert settle(page).url == before.replace("bots=1", "bots=0")


def test_one_press_of_back_undoes_one_move_or_one_change_of_page(page, server):
    visit(page, f"{server.url}/?games=100")
    nudge(nudge(nudge(page, "enemyHp"), "enemyHp"), "enemyHp")
    addresses = [page.url]
    for menu, title in ("Decide", "Plan"), ("Decide", "Compare"), ("Tune", "Balance"):
        addresses.append(go_to(page, menu, title).url)
    main(page).get_by_text("Audit", exact=True).click()
    page.wait_for_url(re.compile("balance=audit"))
    settle(page)
    for address in reversed(addresses):
        page.go_back()
        assert settle(page).url == address
    page.evaluate("history.back(); setTimeout(() => history.back(), 80)")
    expect(slider(page, "enemyHp")).to_have_value("105")
    expect(main(settle(page))).to_contain_text("This is version 2")
    expect(slider(click(page, "Go to the latest"), "enemyHp")).to_have_value("107")
    button(page, "Undo").dblclick(delay=400)
    assert slider(settle(page), "enemyHp").input_value() in ("105", "106")


def test_a_new_name_a_double_click_and_a_restart_lose_nothing(page, server):
    app = open_page("journal")
    for health in 105, 106:
        rerun(pages.slider(app, "enemyHp").set_value(health))
    link = urlencode(pages.go_to(app, "my_games").query_params, doseq=True)
    box = visit(page, f"{server.url}/my_games?{link}").get_by_role("textbox", name="Name")
    box.fill("Merge")
    box.press("Enter")
    expect(main(page).locator("h3").first).to_contain_text("Merge has")
    expect(settle(page).get_by_role("combobox", name="Game").first).to_have_value("Merge (yours)")
    page.get_by_role("button", name="Use as baseline").nth(2).hover()
    for count in 1, 2:
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(main(settle(page))).to_contain_text("measure against version 2")
    expect(page.get_by_test_id("stAlert")).to_have_count(0)
    go_to(page, "Tune", "Journal")
    server.restart()
    page.wait_for_selector("[data-test-connection-state=CONNECTED]")
    page.wait_for_timeout(500)
    assert link_of(nudge(settle(page), "enemyHp").url)["p.enemyHp"] == "107"
