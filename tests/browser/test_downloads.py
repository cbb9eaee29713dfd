"""Each run of a page gives its downloads new files, and a click can cross a run."""

from playwright.sync_api import expect

from benchmarks.browser import settle, visit

# What the page says reaches the server one message at a time, each once the last is answered.
ONE_AT_A_TIME = """() => {
  const send = WebSocket.prototype.send;
  const said = [];
  WebSocket.prototype.send = function (message) {
    said.push(() => send.call(this, message));
  };
  window.sayNext = () => said.shift()();
  window.sayTheRest = () => {
    WebSocket.prototype.send = send;
    for (const say of said) say();
  };
  window.said = said;
}"""


def standard_report(page, server):
    visit(page, f"{server.url}/report")
    page.get_by_role("button", name="Make the standard report").click()
    button = page.get_by_role("button", name="Download the report")
    button.wait_for()
    settle(page)
    return button


def test_a_click_that_ends_typing_downloads_what_was_typed_once(page, server):
    button = standard_report(page, server)
    page.get_by_role("textbox", name="Title").fill("Winter review")  # without Enter
    downloads = []
    page.on("download", note := lambda download: downloads.append(download))
    with page.expect_download() as started:
        button.dblclick()
    settle(page).remove_listener("download", note)
    assert "<title>Winter review" in started.value.path().read_text(encoding="utf-8")
    assert [download.suggested_filename for download in downloads] == ["winter-review.html"]


def test_a_click_that_a_run_overtakes_still_downloads(page, server):
    button = standard_report(page, server)
    page.evaluate(ONE_AT_A_TIME)
    page.get_by_role("button", name="Remove").first.click()
    page.wait_for_function("said.length === 1")
    with page.expect_download():
        button.click()
        page.wait_for_function("said.length === 2")
        page.evaluate("sayNext()")
        expect(page.get_by_role("button", name="Put back")).to_be_visible()
        settle(page).evaluate("sayTheRest()")
    expect(page.get_by_test_id("stDownloadButtonError")).to_have_count(0)
