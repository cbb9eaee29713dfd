import re

from playwright.sync_api import expect

from benchmarks.browser import save_chart, visit


def test_click_a_pair_and_save_the_picture(page, server):
    main = visit(page, f"{server.url}/genres").get_by_test_id("stMain")
    page.locator(".st-key-card-distance .mark-rect path").nth(5).click(force=True)
    expect(main.get_by_text("The widest gap")).to_contain_text(re.compile("Deckbuilder.*Idle"))
    assert "Tower defense" in save_chart(page, "distance", "SVG").read_text(encoding="utf-8")
