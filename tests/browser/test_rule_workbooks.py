"""Workbooks with ordinary mistakes are mended on Rules, and lose nothing on the way."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import settle, visit
from tests.browser.conftest import borrowed
from tests.browser.grid import click_row, type_cell
from tests.browser.test_own_game import answer
from tests.sheets.rule_workbooks import FAULTY, contents, dice_workbook


@pytest.fixture(scope="module")
def tab(only_tab, server):
    with borrowed(only_tab) as page:
        yield visit(page, f"{server.url}/rules")


def upload(page, name, headline, **more):
    content = dice_workbook(**FAULTY[name], **more)
    file = {"name": f"{name}.xlsx", "mimeType": "application/zip", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    expect(answer(page)).to_contain_text(headline)
    settle(page)
    return content


def show(page, title):
    page.get_by_role("radio", name=title, exact=True).click()
    return settle(page)


def assert_wins(page, exact):
    expect(answer(page)).to_contain_text("runs")
    rate = float(re.search(r"([\d.]+)%", answer(page).inner_text())[1])
    assert rate == pytest.approx(exact, abs=1)


def test_a_misspelt_heading_stays_an_error_until_it_is_mended(tab):
    upload(tab, "misspelt_heading", "3 errors")
    type_cell(show(tab, "params"), 1, 1, "10")
    type_cell(show(tab, "rules"), 1, 3, "total += roll(6)")
    expect(answer(tab)).to_contain_text("1 error, starting at rules!C1")
    type_cell(tab, 0, 2, "Condition")
    assert_wins(tab, 62.5)


def test_a_sheet_without_headings_keeps_its_first_row(tab):
    upload(tab, "no_headings", "rules!B3")
    type_cell(show(tab, "rules"), 2, 1, "total >= target")
    assert_wins(tab, 83.8)
    expect(tab.get_by_test_id("stMetricValue").last).to_have_text("4")


def test_a_renamed_column_keeps_its_values(tab):
    upload(tab, "lookup", "rules!C2")
    type_cell(show(tab, "die"), 0, 1, "pips")
    assert_wins(tab, 62.5)


def test_a_second_rules_sheet_is_removed_and_a_double_click_removes_no_more(tab):
    upload(tab, "dupe", "Rule!A1")
    show(tab, "Rule").get_by_role("button", name="Rename or remove").click()
    tab.get_by_role("button", name="Remove Rule").dblclick(delay=100)
    assert_wins(settle(tab), 62.5)


def test_a_misspelt_sheet_is_named_and_renamed(tab):
    upload(tab, "sheetname", "1 error, starting at parms!A1")
    show(tab, "parms").get_by_role("button", name="Rename or remove").click()
    tab.get_by_label("Sheet name").fill("params")
    tab.get_by_role("button", name="Rename", exact=True).click()
    assert_wins(tab, 62.5)


def test_a_formula_without_a_saved_value_is_typed_over(tab):
    upload(tab, "unsaved", "rules!B3")
    expect(tab.get_by_test_id("stAlert").first).to_contain_text("no saved value")
    type_cell(show(tab, "rules"), 2, 1, "total >= target")
    assert_wins(tab, 62.5)


def test_comments_titles_and_extra_columns_outlast_an_edit_a_reload_and_the_export(tab):
    content = upload(tab, "comments", "comments runs", pinned={"rules!B4": "Was 12"})
    type_cell(show(tab, "params"), 3, 1, "12")
    assert_wins(visit(tab, tab.url), 37.5)
    tab.get_by_role("button", name="Export").click()
    with tab.expect_download() as download:
        tab.get_by_role("button", name="This sheet").click()
    exported = contents(download.value.path().read_bytes())
    assert exported == contents(content) | {"params!B4": (12, None)}


def test_the_formula_bar_follows_the_grid_and_keeps_what_is_left_in_it(tab):
    upload(tab, "no_headings", "rules!B3")
    bar = show(tab, "rules").get_by_label("Formula bar")
    click_row(tab, 2, x=250)
    expect(bar).to_have_value("totl >= target")
    expect(tab.get_by_label("Cell", exact=True)).to_have_value("B3")
    bar.fill("total >= target" + " and total > 0" * 30)
    assert bar.evaluate("box => box.scrollHeight <= box.offsetHeight")
    assert_wins(show(tab, "params"), 83.8)
