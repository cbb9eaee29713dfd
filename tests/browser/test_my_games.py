"""Each test is a way in which ordinary clicks once lost a designer's work."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

import ashdeck
from ashdeck.core.wording import points
from benchmarks import browser as driver
from benchmarks.browser import choose, go_to, settle, slider, visit
from tests.browser.grid import type_cell

DECK = b"name,cost,damage,block,count\nStrike,1,14,0,6\nGuard,1,0,5,4\n"


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return tmp_path_factory.mktemp("my-games")


@pytest.fixture(scope="module")
def server(browser, workspace):
    with driver.serve(ASHDECK_WORKSPACE=str(workspace)) as running:
        yield running


def button(page, name):
    return page.get_by_role("button", name=name).first


def click(page, name):
    button(page, name).click()
    return settle(page)


def nudge(page, path, key="ArrowRight"):
    before = slider(page, path).input_value()
    slider(page, path).press(key)
    page.wait_for_url(lambda url: linked(url, f"p.{path}") != before)
    return settle(page)


def linked(url, key):
    return parse_qs(urlsplit(url).query).get(key, [None])[0]


def main(page):
    return page.get_by_test_id("stMain")


def name_it(page, name):
    go_to(page, "Your own game", "My games")
    box = page.get_by_role("textbox", name="Name")
    box.fill(name)
    box.press("Enter")
    expect(main(page).locator("h3").first).to_contain_text(f"{name} has")
    return settle(page)


def test_a_slider_and_a_cell_outlast_a_visit_to_rules(page, server):
    visit(page, f"{server.url}/rules")
    click(page, "Go to Tune")
    path = ashdeck.load("examples/rules/boss-fight.json").info.axes[0]
    value = slider(nudge(page, path), path).input_value()
    go_to(page, "Your own game", "Content")
    type_cell(page, 0, 1, "3")
    go_to(page, "Your own game", "Rules")
    click(page, "Go to Tune")
    expect(slider(page, path)).to_have_value(value)
    expect(button(page, "Reset all (2)")).to_be_visible()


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
    visit(page, page.url)
    click(page, "Undo")
    choose(choose(page, "Preset", "Base spec"), "Preset", "Boss fight")
    expect(slider(page, "cards.Strike.damage")).to_have_value("11")
    go_to(page, "Decide", "Compare")
    expect(main(page)).to_contain_text("From A to B: cards.Strike.damage 14 → 11")


def test_two_games_stay_listed_and_one_travels_as_a_file(page, server):
    visit(page, f"{server.url}/rules")
    choose(page, "Start another game from", "Gambler")
    name_it(page, "First game")
    go_to(page, "Your own game", "Rules")
    choose(page, "Start another game from", "An empty sheet")
    type_cell(page, 1, 0, "turn")
    go_to(page, "Tune", "Tune")
    expect(main(page)).to_contain_text("cannot be played until its rules run")
    choose(page, "Game", "First game")
    go_to(page, "Your own game", "My games")
    click(page, "Export")
    with page.expect_download() as download:
        button(page, "Save first-game.ashdeck").click()
    page.keyboard.press("Escape")
    button(page, "Remove").dblclick()
    expect(main(page)).to_contain_text("First game is removed")
    click(visit(page, settle(page).url), "Undo")
    expect(main(page).locator("h3").first).to_contain_text("First game has")

    with driver.serve(ASHDECK_WORKSPACE=f"{download.value.path()}-elsewhere") as elsewhere:
        other = visit(page.context.new_page(), f"{elsewhere.url}/my_games")
        other.locator("input[type=file]").set_input_files(download.value.path())
        expect(main(other)).to_contain_text("First game has 2 versions")


def test_two_tabs_keep_each_others_changes(page, server):
    nudge(visit(page, f"{server.url}/?games=100"), "enemyHp")
    other = visit(page.context.new_page(), page.url)
    nudge(page, "enemyAttack")
    nudge(other, "handSize")
    values = [slider(other, path).input_value() for path in ("enemyHp", "enemyAttack", "handSize")]
    assert values == ["105", "13", "6"]
    nudge(page, "handSize", "ArrowLeft")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Your change is in a copy")
    expect(slider(visit(other, other.url), "handSize")).to_have_value("6")


def test_targets_stay_with_their_game_and_show_their_names_and_values(page, server):
    visit(page, f"{server.url}/balance?balance=targets&game=merge")
    type_cell(page, 0, 0, "Gentle")
    type_cell(page, 0, 5, "goldBase=lots")
    expect(page.get_by_test_id("stAlert")).to_contain_text("goldBase is 'lots'")
    type_cell(page, 0, 5, "goldBase=4")
    choose(choose(page, "Game", "Idle"), "Game", "My merge")
    go_to(page, "Tune", "Journal")
    go_to(visit(page, page.url), "Tune", "Balance")
    main(page).get_by_text("Targets", exact=True).click()
    cells = main(page).get_by_test_id("stDataFrame").first
    expect(cells).to_contain_text("Gentle")
    expect(cells).to_contain_text("goldBase=4")


def test_a_note_outlasts_a_failed_save_and_a_double_click_and_can_be_edited(
    page, server, workspace
):
    visit(page, f"{server.url}/journal?game=match3")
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

    click(page, "Edit a note")
    page.get_by_role("textbox", name="Its note").fill("Second thought")
    click(page, "Save the note")
    expect(page.get_by_test_id("stTable")).to_contain_text("Second thought")
    page.keyboard.press("Escape")
    click(page, "Put back the earlier note")
    expect(page.get_by_test_id("stTable")).to_contain_text("First try")


def test_open_in_compare_leaves_the_sidebar_alone(page, server):
    click(visit(page, f"{server.url}/journal"), "Add to journal")
    click(nudge(page, "enemyHp"), "Add to journal")
    click(nudge(page, "enemyAttack"), "Open in Compare")
    expect(main(page)).to_contain_text("From A to B: enemyHp 104 → 105")
    expect(main(page)).not_to_contain_text("enemyAttack")
    expect(slider(page, "enemyAttack")).to_have_value("13")
    expect(main(click(page, "Compare the sidebar's game"))).to_contain_text("enemyAttack 12 → 13")


def test_a_title_reaches_the_report_without_enter(page, server):
    click(visit(page, f"{server.url}/?games=100"), "Pin")
    go_to(page, "Share", "Report")
    page.get_by_role("textbox", name="Title").fill("Winter review")
    with page.expect_download() as download:
        button(page, "Download the report").click()
    assert "<title>Winter review" in download.value.path().read_text(encoding="utf-8")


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


def test_a_new_name_a_double_click_and_a_restart_lose_nothing(page, tmp_path):
    port = driver.free_port()
    with driver.serve(port=port, ASHDECK_WORKSPACE=str(tmp_path)) as first:
        nudge(nudge(visit(page, f"{first.url}/?games=100"), "enemyHp"), "enemyHp")
        name_it(page, "Merge")
        expect(page.get_by_role("combobox", name="Game").first).to_have_value("Merge (yours)")
        page.get_by_role("button", name="Use as baseline").nth(2).hover()
        for count in 1, 2:
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            expect(main(settle(page))).to_contain_text("measure against version 2")
        expect(page.get_by_test_id("stAlert")).to_have_count(0)
        go_to(page, "Tune", "Tune")
    with driver.serve(port=port, ASHDECK_WORKSPACE=str(tmp_path)):
        page.wait_for_selector("[data-test-connection-state=CONNECTED]")
        page.wait_for_timeout(500)
        assert linked(nudge(settle(page), "enemyHp").url, "p.enemyHp") == "107"
