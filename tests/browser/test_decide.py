from playwright.sync_api import expect

from benchmarks.browser import go_to, save_chart, settle, visit


def test_an_upload_is_judged_and_outlasts_a_visit_to_the_plan_and_a_reload(server, page, tmp_path):
    file = tmp_path / "playtest.csv"
    rows = "旧,胜\n" * 30 + "旧,负\n" * 70 + "新,胜\n" * 60 + "新,负\n" * 40 + "新,\n"
    file.write_bytes(("版本,结果\n" + rows).encode("gbk"))
    sentence = page.get_by_role("heading", name="30 points higher in 新 than in 旧")

    visit(page, f"{server.url}/compare?compare.source=playtest")
    page.locator("input[type=file]").set_input_files(file)
    expect(sentence).to_be_visible()
    expect(page.get_by_text("1 row without an outcome")).to_be_visible()
    assert "Interval rule" in save_chart(settle(page), "ladder", "CSV").read_text()

    go_to(page, "Decide", "Plan")
    rate = page.get_by_role("spinbutton", name="Rate today")
    rate.fill("30")
    rate.press("Enter")
    expect(page.get_by_role("heading", name="you need 1,377 players in each arm")).to_be_visible()
    assert "Players in A" in save_chart(settle(page), "power", "CSV").read_text()

    go_to(page, "Decide", "Compare")
    expect(page.get_by_text("Using playtest.csv")).to_be_visible()
    page.reload()
    expect(page.get_by_text("This link holds the totals of playtest.csv")).to_be_visible()
    expect(sentence).to_be_visible()


def test_the_intervals_and_the_verdict_share_the_first_screen_and_a_phone_wraps(server, page):
    visit(page, f"{server.url}/compare?game=deckbuilder&p.enemyHp=106&compare.games=2000")
    arms, verdict = (
        page.locator(f".st-key-{key}").bounding_box() for key in ("card-arms", "rule-interval")
    )
    assert arms["y"] == verdict["y"]
    assert verdict["y"] + verdict["height"] < page.viewport_size["height"]
    expect(page.get_by_text("Fail: a real fall, but smaller than Δ")).to_be_in_viewport()

    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_timeout(500)
    assert page.locator("p", has_text="From A to B").first.bounding_box()["height"] < 60
