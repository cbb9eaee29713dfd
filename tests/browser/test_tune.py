import csv
import json
from urllib.parse import parse_qsl, urlencode, urlsplit

from PIL import Image
from playwright.sync_api import expect

import ashdeck
from ashdeck.workspace.links import link_fields
from benchmarks.browser import choose, drag, go_to, save_chart, settle, slider, visit
from tests.pages import open_page, plain

WATCH_THE_CARD = """() => {
  window.places = new Set();
  const look = () => {
    const {top, height} = document.querySelector(".st-key-card-curve").getBoundingClientRect();
    places.add(`${top} ${height}`);
    requestAnimationFrame(look);
  };
  look();
}"""


def answer(page):
    return page.get_by_test_id("stMain").locator("h3").first


def test_drag_across_the_boundary_and_save_the_picture(page, server):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    visit(page, f"{server.url}/?games=500")
    choose(page, "Game", "Tower defense")
    expect(answer(page)).to_contain_text(
        "falls below 50% at waveHpStep 14; you are 1 step under it"
    )
    page.evaluate(WATCH_THE_CARD)
    drag(page, "waveHpStep", to=0.5)
    expect(answer(page)).to_contain_text("steps over it")
    value = int(slider(settle(page), "waveHpStep").input_value())
    assert len(page.evaluate("[...places]")) == 1, "the page jumped while it was redrawn"

    assert Image.open(save_chart(page, "curve", "PNG")).width > 1200
    svg = save_chart(page, "curve", "SVG").read_text(encoding="utf-8")
    for words in "Win rate along", "Tower defense", "bot: skilled", f"13 → {value}", "2,000 games":
        assert words in svg
    with save_chart(page, "curve", "CSV").open(encoding="utf-8-sig") as file:
        wins = [int(row["Wins"]) for row in csv.DictReader(file)]
    assert wins == [p.wins for p in ashdeck.sweep(ashdeck.load("tower-defense"), games=2000).points]
    assert all(url.startswith((server.url, "blob:", "data:")) for url in requests)


def test_values_follow_the_viewer_and_a_link_opens_in_another_process(page, server):
    visit(page, server.url)
    slider(page, "enemyAttack").press("ArrowLeft")
    expect(page.get_by_role("button", name="Reset all (1)")).to_be_visible()
    go_to(page, "Tune", "Phase map")
    assert [slider(page, path).input_value() for path in ("enemyAttack", "enemyHp")] == [
        "11",
        "104",
    ]
    page.locator(".st-key-card-map .mark-rect path").nth(4).click()
    expect(slider(page, "energyMax")).to_have_value("4")
    expect(slider(page, "enemyHp")).to_have_value("14")  # the rows pass through 104
    tiles = settle(page).get_by_test_id("stMetric").all_inner_texts()
    page.reload()
    expect(slider(page, "enemyAttack")).to_have_value("11")

    elsewhere = open_page("phase_map", dict(parse_qsl(urlsplit(page.url).query)))
    assert tiles
    for tile, again in zip(tiles, elsewhere.metric, strict=True):
        words = plain(f"{again.label} {again.value} {again.delta} {again.proto.delta_description}")
        assert tile.replace("\u2060", "").split() == words.split()


def test_a_narrow_window_clips_no_tile_and_a_spec_downloads_and_uploads(page, server):
    page.set_viewport_size({"width": 1024, "height": 800})
    visit(page, f"{server.url}/?p.enemyHp=99&p.cards.jab.damage=5")
    parts = page.get_by_test_id("stMetric").locator("div, p, span")
    assert parts.count() > 12
    clipped = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.innerText)"
    assert parts.evaluate_all(clipped) == []

    page.get_by_text("Save or open a spec").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save the tuned spec").click()
    content = download.value.path().read_bytes()
    assert json.loads(content)["params"]["enemyHp"] == 99
    page.get_by_role("button", name="Reset all (2)").click()
    expect(slider(page, "enemyHp")).to_have_value("104")

    upload = page.locator(".st-key-spec-upload input[type=file]")
    upload.set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": content})
    expect(slider(page, "enemyHp")).to_have_value("99")
    expect(slider(page, "cards.jab.damage")).to_have_value("5")
    upload.set_input_files({"name": "b.json", "mimeType": "application/json", "buffer": b'{"a" 1}'})
    expect(page.get_by_test_id("stAlert")).to_contain_text("not valid JSON at line 1")
    expect(slider(page, "enemyHp")).to_have_value("99")

    def top_of(key):
        return page.locator(f".st-key-{key}").bounding_box()["y"]

    assert top_of("curve-controls") < top_of("card-curve")
    page.set_viewport_size({"width": 390, "height": 800})
    assert top_of("card-curve") < top_of("curve-controls")


def test_a_long_run_draws_a_rough_curve_and_stops_when_the_page_changes(page, server):
    page.goto(f"{server.url}/?game=tower-defense&games=10000000")
    expect(page.get_by_text("Refining")).to_be_visible()
    expect(page.locator(".st-key-card-curve .mark-line path").first).to_be_visible()
    games = page.get_by_role("spinbutton", name="Games a point")
    games.fill("100")
    games.press("Enter")
    expect(settle(page).get_by_test_id("stMetric").first).to_contain_text("100 games")
    expect(page.get_by_text("Refining")).to_have_count(0)


def test_names_stay_text(page, server):
    name = "![a](b) <b>x</b> *y* :red[z] :smile: $q$ -> www.example.com"
    rows = [{"name": name, "cost": 1, "damage": 6, "block": 0, "count": 12}]
    game = ashdeck.load("deckbuilder").with_tables({"cards": rows})
    visit(page, f"{server.url}/?{urlencode(link_fields(game) | {'axis': f'cards.{name}.damage'})}")
    assert name in answer(page).inner_text().replace("\u2060", "")
    assert page.get_by_test_id("stMain").locator("img, b, em, a[href*='//www']").count() == 0
