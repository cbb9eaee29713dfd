"""Runs a page without a browser."""

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from ashdeck.core.locations import BUNDLE

_SCRIPT = """
import runpy
from ashdeck.ui.shell import run_page
run_page(lambda: runpy.run_path({path!r}))
"""


def app_of(script):
    app = AppTest.from_string(script, default_timeout=120)
    # Or each app searches every installed package for components, for longer than a page takes.
    app._bidi_component_manager = BidiComponentManager()
    return app


def open_page(name, link=None):
    """The page after its first run, as if `link`'s fields were in the address."""
    app = app_of(_SCRIPT.format(path=str(BUNDLE / "pages" / f"{name}.py")))
    app.query_params.update(link or {})
    return rerun(app)


def rerun(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def plain(markdown):
    """What `ui.text.escape` was given."""
    return (
        markdown.replace("\\\\", "\0").replace("\\", "").replace("\0", "\\").replace("\u2060", "")
    )


def texts(elements):
    return [plain(element.value) for element in elements]
