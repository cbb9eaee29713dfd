import contextlib
import os

import pytest

from ashdeck.exports.prototype.runtimes import chromium_path
from benchmarks import browser as driver
from tests.browser.prototypes import Opener

VIEWPORT = {"width": 1280, "height": 800}
# With no graphics card, a spinner takes half a core from the server that it waits for.
_KEEP_STILL = """{
  const still = new CSSStyleSheet();
  still.replaceSync(`*, ::before, ::after {
    animation-duration: 0s !important; transition: none !important;
  }`);
  document.adoptedStyleSheets = [still];
}"""


class Dashboard(contextlib.ExitStack):
    """A server that keeps its address, under which the browser has cached its scripts."""

    def __init__(self):
        super().__init__()
        self.port = driver.free_port()

    def restart(self):
        self.close()
        running = self.enter_context(driver.serve(port=self.port))
        self.url, self.process = running.url, running.process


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
    with Dashboard() as dashboard:
        dashboard.restart()
        yield dashboard


@pytest.fixture(scope="session")
def only_tab(browser):
    """A new tab would compile Streamlit's scripts again, which costs seconds a test."""
    context = browser.new_context(viewport=VIEWPORT, reduced_motion="reduce")
    context.set_default_timeout(driver.TIMEOUT_MS)
    context.add_init_script(_KEEP_STILL)
    return context.new_page()


@contextlib.contextmanager
def borrowed(tab):
    """The tab is left blank. The test fails if the page ends up showing an exception."""
    yield tab
    exceptions = tab.get_by_test_id("stException").count()
    if tab.url.startswith("http"):
        tab.evaluate("localStorage.clear(); sessionStorage.clear()")
    for opened in tab.context.pages[1:]:
        opened.close()
    tab.unroute_all()
    tab.goto("about:blank")
    tab.set_viewport_size(VIEWPORT)
    assert exceptions == 0


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a game's prototype. The test fails on a script error, or on any other request."""
    with contextlib.closing(Opener(browser, tmp_path / "prototype.html")) as opener:
        yield opener
    assert not opener.faults


@pytest.fixture
def page(only_tab):
    with borrowed(only_tab) as tab:
        yield tab
