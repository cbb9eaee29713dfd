"""Runs a page without a browser."""

import json

import streamlit as st
from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from ashdeck.core.locations import BUNDLE

_SCRIPT = """
import runpy
import streamlit as st
from ashdeck.ui.shell import run_page
run_page(lambda: runpy.run_path(st.session_state.get("test:page", {path!r})))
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


def go_to(app, name):
    """Another page, in the same tab."""
    app.session_state["test:page"] = str(BUNDLE / "pages" / f"{name}.py")
    return rerun(app)


def switch_page(path):
    """In place of `st.switch_page`, for a test that follows a button to its page."""
    st.session_state["test:page"] = str(BUNDLE / path)
    st.rerun()


def edit_cell(app, row, column, value):
    """Send what the browser does when a cell of the first editable grid is typed in."""
    edits = {"edited_rows": {row: {column: value}}, "added_rows": [], "deleted_rows": []}
    states = app._tree.get_widget_states()
    states.widgets.add(id=app.data_editor[0].proto.id, string_value=json.dumps(edits))
    assert not app._run(states).exception, app.exception[0].stack_trace
    return app


def rerun(app_or_widget):
    app = app_or_widget.run()
    assert not app.exception, app.exception[0].stack_trace
    return app


def click(app, label):
    """The first button whose label starts so."""
    return rerun(next(each for each in app.button if plain(each.label).startswith(label)).click())


def choose(app, label, title):
    """The first option whose title holds these words."""
    box = next(each for each in app.selectbox if each.label == label)
    return rerun(box.select_index(next(n for n, each in enumerate(box.options) if title in each)))


def slider(app, path):
    return next(found for found in app.slider if found.key.endswith(f":{path}"))


def told(app):
    return " ".join(texts([*app.subheader, *app.markdown, *app.caption, *app.info, *app.warning]))


def plain(markdown):
    """What `ui.text.escape` was given."""
    return (
        markdown.replace("\\\\", "\0").replace("\\", "").replace("\0", "\\").replace("\u2060", "")
    )


def texts(elements):
    return [plain(element.value) for element in elements]
