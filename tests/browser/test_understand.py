import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import save_chart, visit


def test_click_a_pair_and_save_the_picture(page, server):
    main = visit(page, f"{server.url}/genres").get_by_test_id("stMain")
    page.locator(".st-key-card-distance .mark-rect path").nth(5).click(force=True)
    expect(main.get_by_text("The widest gap")).to_contain_text(re.compile("Deckbuilder.*Idle"))
    assert "Tower defense" in save_chart(page, "distance", "SVG").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "address", ["lab?game=platformer&lab.study=presentation", "balance?game=merge&balance=targets"]
)
def test_a_narrow_window_cuts_no_column_off_a_table(page, server, address):
    page.set_viewport_size({"width": 1024, "height": 800})
    tables = visit(page, f"{server.url}/{address}").locator(".dvn-scroller, .stTable > div")
    expect(tables.first).to_be_attached()
    assert max(tables.evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)")) <= 1
