import os

import pytest

from ashdeck.exports.prototype.runtimes import chromium_path
from benchmarks import browser as driver


@pytest.fixture(scope="session")
def browser():
    if chromium_path() is None:
        reason = "Browser tests need Chromium, Chrome or Edge."
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)
    with driver.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(browser, private_workspace):
    with driver.serve() as running:
        yield running


@pytest.fixture(scope="session")
def window(browser):
    """Kept open by a blank tab: a new window, with nothing cached, costs seconds a test."""
    context = browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    context.set_default_timeout(driver.TIMEOUT_MS)
    context.new_page()
    return context


@pytest.fixture
def page(window):
    """A new tab. The test fails if the page ends up showing an exception."""
    tab = window.new_page()
    yield tab
    exceptions = tab.get_by_test_id("stException").count()
    if tab.url.startswith("http"):
        tab.evaluate("localStorage.clear()")
    for opened in window.pages[1:]:
        opened.close()
    assert exceptions == 0
