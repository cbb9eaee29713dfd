from playwright.sync_api import expect

from benchmarks.browser import settle, slider, visit


def test_the_headline_and_tiles_follow_the_designers_own_baseline(page, server):
    visit(page, f"{server.url}/checks?game=merge&p.goldBase=4&checks.view=baseline")
    headline = page.get_by_test_id("stMain").locator("h3").first
    tile = page.get_by_test_id("stMetric").filter(has_text="Your game: regression")
    expect(headline).to_contain_text("Merge has moved: goldBase 3 → 4")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a baseline").click()
    content = download.value.path().read_bytes()

    upload = page.locator(".st-key-baseline-upload input[type=file]")
    upload.set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": content})
    expect(page.get_by_text("Your game, against a.json")).to_be_visible()
    expect(headline).to_contain_text("Merge matches its baseline")
    settle(page).reload()
    expect(page.get_by_text("Your game, against a.json")).to_be_visible()
    expect(tile).to_contain_text("✓ Matches")
    page.get_by_role("radio", name="Contract").click()
    expect(upload).to_have_count(0)
    slider(page, "goldBase").press("ArrowRight")
    expect(headline).to_contain_text("Merge has moved: goldBase 4 → 5")
    expect(tile).to_contain_text("✗ Moved")

    page.get_by_role("radio", name="Your baseline").click()
    upload.set_input_files({"name": "b.json", "mimeType": "application/json", "buffer": b"{}"})
    expect(page.get_by_text("baseline_version is missing")).to_be_visible()
    page.get_by_role("button", name="Close this baseline").click()
    expect(headline).to_contain_text("Merge has moved: goldBase 3 → 5")
