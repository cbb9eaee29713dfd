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


@pytest.fixture
def page(browser):
    """A new profile's tab. The test fails if the page ends up showing an exception."""
    tab = driver.new_page(browser)
    yield tab
    exceptions = 0 if tab.is_closed() else tab.get_by_test_id("stException").count()
    tab.context.close()
    assert exceptions == 0
