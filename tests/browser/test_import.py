from playwright.sync_api import expect

from benchmarks.browser import settle, visit
from tests.workspace.content.test_import_faults import BAD_CARDS


def mend(page, cell, value):
    box = page.get_by_role("textbox", name=f"Value of {cell}")
    box.fill(value)
    box.press("Enter")
    settle(page)


def test_faulty_cells_are_mended_or_skipped_on_the_page(server, page):
    visit(page, f"{server.url}/content?content.view=import")
    main = page.get_by_test_id("stMain")
    file = {"name": "cards.xlsx", "mimeType": "application/octet-stream", "buffer": BAD_CARDS}
    main.locator("input[type=file]").set_input_files(file)
    expect(main.get_by_role("button", name="Import 4 rows")).to_be_disabled()
    settle(page)

    mend(page, "C4", "8.5")
    expect(main).to_contain_text("damage would be 8.5")
    mend(page, "C4", "8")
    mend(page, "A5", "Smite")
    main.get_by_text("Skip row 3").click()
    expect(main.get_by_role("alert").filter(has_text="row 3 (Whirlwind)")).to_be_visible()
    settle(page)

    # What is typed counts even without Enter.
    page.get_by_role("textbox", name="Value of C4").fill("80")
    main.get_by_role("button", name="Import 3 rows").click()
    expect(main.get_by_role("button", name="Import 3 rows")).to_have_count(0)
    settle(page)
    expect(main).to_contain_text("row 3 (Whirlwind)")
    rows = main.get_by_test_id("stDataFrame").first.locator("tbody tr")
    expect(rows.nth(1)).to_contain_text("Bash280")
    expect(rows.nth(2)).to_contain_text("Smite19")
