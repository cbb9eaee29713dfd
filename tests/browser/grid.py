"""Types into the editable grid, which is a canvas."""

from benchmarks.browser import settle

_HEADER, _ROW, _MARKER, _NUMBER = 35, 30, 32, 64


def click_row(page, row, *, x=_MARKER + _NUMBER + 20):
    """Click in a row, from 0; by default in its first cell. One past the last row adds one."""
    grid = page.get_by_test_id("stMain").get_by_test_id("stDataFrame").first
    box = grid.bounding_box()
    point = box["x"] + x, box["y"] + _HEADER + _ROW * (row + 0.5)
    page.mouse.move(*point, steps=2)
    page.wait_for_timeout(50)  # the grid drops a click that it has not seen the pointer arrive for
    page.mouse.click(*point)


def type_cell(page, row, column, value, *, wait=True):
    """Column 0 is the first after the row's number, which is column -1."""
    click_row(page, row, x=_MARKER + 20)
    page.wait_for_timeout(100)
    for _ in range(column + 1):
        page.keyboard.press("ArrowRight")
        page.wait_for_timeout(30)
    box = page.locator("#portal, [data-testid=portal]").locator("input, textarea").first
    if not box.count():
        page.keyboard.press("Enter")
    box.fill(value)
    page.wait_for_timeout(50)
    box.press("Enter")
    if wait:
        settle(page)


def add_row(page, row, *cells):
    click_row(page, row)
    settle(page)
    page.keyboard.press("Escape")
    for column, value in enumerate(cells):
        if value:
            type_cell(page, row, column, value)


def delete_row(page, row):
    click_row(page, row, x=_MARKER / 2)
    page.wait_for_timeout(100)
    page.keyboard.press("Delete")
    settle(page)
