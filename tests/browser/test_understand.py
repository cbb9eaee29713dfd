import re

from playwright.sync_api import expect

from benchmarks.browser import go_to, save_chart, visit


def test_click_a_pair_then_run_a_study(page, server):
    main = visit(page, f"{server.url}/genres").get_by_test_id("stMain")
    page.locator(".st-key-card-distance .mark-rect path").nth(5).click(force=True)
    expect(main.get_by_text("The widest gap")).to_contain_text(re.compile("Deckbuilder.*Idle"))
    assert "Tower defense" in save_chart(page, "distance", "SVG").read_text(encoding="utf-8")

    go_to(page, "Understand", "Lab")
    main.get_by_text("Strategies", exact=True).click()
    expect(main.locator("h3").first).to_contain_text("The expert bot wins most often")
    expect(page.locator(".st-key-card-lab-3")).to_contain_text("first 12 of 500 seeds")
