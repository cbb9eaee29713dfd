"""Both painters, by mouse, finger and keyboard."""

from playwright.sync_api import expect

from benchmarks.browser import settle, visit

FEW = "p.moveCount=3&p.width=8&p.height=8"


def opened(page, url):
    canvas = visit(page, url).locator(".painter-canvas")
    expect(canvas.locator(".painter-picture svg")).to_be_visible()
    return canvas


def answered(page):
    expect(page.locator(".painter-canvas")).to_have_attribute("aria-busy", "false")
    return settle(page)


def drag(page, *points):
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()


def says(page, point, words):
    page.mouse.move(*point)
    expect(page.locator(".painter-status")).to_contain_text(words)


def finder(page, across, down):
    """From the rulers' labels, the place on the screen of a column and a row."""
    labels = page.locator(".painter-picture text")

    def middle(text, axis):
        boxes = [each.bounding_box() for each in labels.get_by_text(text, exact=True).all()]
        box = min(boxes, key=lambda box: box["y" if axis == "x" else "x"])
        return box[axis] + box["width" if axis == "x" else "height"] / 2

    (left, right), (top, low) = (middle(t, "x") for t in across), (middle(t, "y") for t in down)
    return lambda x, y: (left + x * (right - left), top + y * (low - top))


def test_quick_strokes_on_a_board_are_each_kept_and_undone(server, page):
    canvas = opened(page, f"{server.url}/content?game=match3&{FEW}")
    cell = finder(page, "ab", "12")
    drag(page, cell(0, 7), cell(7, 7))  # in one jump, and with no wait for the page after it
    page.get_by_role("radio", name="Crate ×2").click()
    for column in 1, 3, 5:
        drag(page, cell(column, 7))
    finger = page.context.new_cdp_session(page)
    for kind, columns in ("touchStart", [0]), ("touchMove", [2]), ("touchEnd", []):
        points = [dict(zip("xy", cell(column, 5), strict=True)) for column in columns]
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.get_by_role("radio", name="Hole").click()
    canvas.focus()
    for key in *["ArrowUp"] * 7, *["ArrowLeft"] * 7, "Space", "ArrowDown", "Shift+ArrowRight":
        page.keyboard.press(key)
    answered(page)
    says(page, cell(1, 1), "b2: hole")

    page.get_by_role("button", name="Undo").click()
    settle(page)
    page.reload()
    expect(canvas.locator(".painter-picture svg")).to_be_visible()
    for at, code in {(0, 0): "(X)", (1, 1): "gem.", (1, 5): "(C2)", (4, 7): "(J)"}.items():
        says(page, cell(*at), code)
    for column in 1, 3, 5:
        says(page, cell(column, 7), "(J C2)")


def test_a_map_is_drawn_with_the_mouse_and_the_keyboard(server, page):
    opened(page, f"{server.url}/content?game=tower-defense&p.waveCount=1&content.view=map")
    page.get_by_role("button", name="Start from a blank map").click()
    expect(page.get_by_test_id("stMain")).to_contain_text("Path A is 10 cells long")

    def at(x, y):
        """The map grows to leave room round each stroke, so its scale is read afresh."""
        return finder(answered(page), "05", "05")(x / 5, y / 5)

    page.get_by_role("radio", name="Path A").click()
    drag(page, at(10, 12))
    page.get_by_role("radio", name="Move").click()
    drag(page, at(10, 12), at(10, 14))
    page.get_by_role("radio", name="Slot").click()
    drag(page, at(12, 10))
    expect(page.locator(".painter-mark.range")).to_be_attached()
    for key in "Shift+ArrowRight", *["ArrowUp"] * 6, "Enter":
        page.keyboard.press(key)
    page.get_by_role("radio", name="Erase").click()
    drag(page, at(5, 5))
    expect(answered(page).get_by_test_id("stMain")).to_contain_text("Path A is 17 cells long")
    says(page, at(12.5, 10), "Slot s2, at 12.5, 10, covers")
    says(page, at(12.5, 7), "Slot s3")
    page.mouse.move(*at(5, 5))
    expect(page.locator(".painter-status")).to_have_text("5, 5")
