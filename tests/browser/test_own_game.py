from playwright.sync_api import expect

from ashdeck.exports.rule_workbook import rule_workbook
from ashdeck.sheets.loading import sheet_from_upload
from ashdeck.workspace.rule_drafts import empty_sheet
from benchmarks.browser import settle, slider, visit
from tests.browser.grid import add_row, delete_row, type_cell
from tests.sheets.rule_sheets import with_cells


def answer(page):
    return page.get_by_test_id("stMain").locator("h3").first


def test_a_faulty_cell_survives_a_refresh_and_applies_once_corrected(page, server):
    visit(page, f"{server.url}/content")
    type_cell(page, 0, 1, "2.5")
    delete_row(page, 1)
    visit(page, page.url)
    expect(page.get_by_test_id("stAlert")).to_contain_text("cost is 2.5")
    type_cell(page, 0, 1, "2")
    expect(answer(page)).to_contain_text("1 cell changed, 1 row removed")


def test_upload_a_sheet_finish_it_in_the_grid_and_tune_it(page, server):
    sheet = with_cells(empty_sheet(), "params", [["target", "4", *[""] * 5]])
    sheet = with_cells(sheet, "rules", [["turn", "roll(6) >= traget", "win", ""]])
    upload = {"name": "dice.xlsx", "mimeType": "application/zip", "buffer": rule_workbook(sheet)}
    visit(page, f"{server.url}/rules")
    page.locator("input[type=file]").set_input_files(upload)
    expect(page.get_by_test_id("stAlert").first).to_contain_text("Did you mean target?")
    type_cell(settle(page), 1, 1, "roll(6) >= target")
    add_row(page, 2, "turn", "", "lose")
    expect(answer(page)).to_contain_text("My game runs")

    page.get_by_role("button", name="Export").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="This sheet").click()
    saved = sheet_from_upload(download.value.path().read_bytes(), name="dice.xlsx")
    assert [rule["effect"] for rule in saved.rows()["rules"]] == ["win", "lose"]
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Go to Tune").click()
    expect(answer(page)).to_contain_text("Win rate falls")
    expect(slider(page, "target")).to_have_value("4")
