import csv
import io
from urllib.parse import urlencode
from xml.etree import ElementTree

from PIL import Image
from playwright.sync_api import expect

from ashdeck.workspace import catalog
from ashdeck.workspace.journal import save_round
from ashdeck.workspace.links import link_fields
from benchmarks.browser import go_to, save_chart, settle, visit

NAMES = ["<b>x</b>", "![a](b)", "=1+1", "火球"]
MARKUP = "b, img, script:not(.st-key-unseen *)"


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_bytes()


def test_awkward_names_stay_text_from_the_page_to_the_offline_report(page, server, tmp_path):
    rows = [
        {"name": name, "cost": 1, "damage": 5 + at, "block": 0, "count": 3}
        for at, name in enumerate(NAMES)
    ]
    game = catalog.open_game("deckbuilder").with_tables({"cards": rows})
    link = link_fields(game) | {"balance": "audit", "games": "100"}
    visit(page, f"{server.url}/balance?{urlencode(link)}")
    main = page.get_by_test_id("stMain")
    svg = ElementTree.parse(save_chart(page, "audit-0", "SVG"))
    assert {*NAMES} <= {*svg.getroot().itertext()}
    with save_chart(page, "audit-0", "CSV").open(encoding="utf-8-sig") as file:
        assert {"<b>x</b>", "![a](b)", "'=1+1", "火球"} <= {c for r in csv.reader(file) for c in r}
    for count, key in enumerate(("audit-0", "audit-verdict"), start=1):
        page.locator(f".st-key-pin-{key} button").click()
        expect(page.get_by_text(f"Report has {count} pin")).to_be_visible()
    assert settle(page).get_by_test_id("stMain").locator(MARKUP).count() == 0

    go_to(page, "Share", "Report").reload()
    expect(main.locator("h3").first).to_contain_text("2 pins")
    assert settle(page).get_by_test_id("stMain").locator(MARKUP).count() == 0
    report = tmp_path / "report.html"
    page.get_by_role("textbox", name="Title").fill("Winter review")  # without Enter
    report.write_bytes(download(page, "Download the report"))
    assert "<title>Winter review" in report.read_text(encoding="utf-8")

    page.goto("about:blank")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    assert requests == [report.as_uri()]
    assert page.locator(MARKUP).count() == 0
    for place in "td", "svg text":
        assert {*NAMES} <= {*page.locator(place).all_text_contents()}
    with page.expect_download() as spec:
        page.locator("a[download]").first.click()
    assert spec.value.path().read_text(encoding="utf-8") == game.to_json()
    assert spec.value.suggested_filename in page.locator("pre").first.inner_text()


def test_two_rounds_open_in_compare_which_offers_a_summary(page, server):
    for health in 108, 99:
        save_round(catalog.open_game("deckbuilder").with_values(enemyHp=health), games=200)
    page.goto(f"{server.url}/journal")
    page.get_by_role("button", name="Open in Compare").click()
    page.wait_for_url("**/compare*")
    expect(settle(page).get_by_text("From A to B: enemyHp 108 → 99")).to_be_visible()
    assert Image.open(io.BytesIO(download(page, "Summary"))).size == (1920, 1080)
