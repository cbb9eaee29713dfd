import pytest
import streamlit as st

from ashdeck.core.locations import EXAMPLES, GAMES_VARIABLE
from tests.pages import click, open_page, plain, rerun, slider, switch_page, texts, told

pytestmark = pytest.mark.slow


def downloads(app):
    return [
        plain(each.proto.label) for each in app.get("download_button") if "live" in each.proto.id
    ]


@pytest.mark.parametrize(
    ("start", "label"), [("tune", "Live report"), ("report", "Or make a live")]
)
def test_it_opens_on_tunes_answer(start, label, monkeypatch):
    monkeypatch.setattr(st, "switch_page", switch_page)
    link = {"game": "deckbuilder", "axis": "enemyHp", "games": "60", "threshold": "30"}
    [sentence] = texts(open_page("tune", link).subheader)
    app = click(click(open_page(start, link), label), "Make the live report")
    assert f"It has 4 sliders, and opens on this answer: {sentence}" in told(app)
    assert downloads(app)[0].startswith("Download the live report")
    # A file of other values must not stay on offer.
    assert not downloads(rerun(slider(app, "energyMax").set_value(2)))


def test_a_plugin_cannot_be_sent(monkeypatch):
    monkeypatch.setenv(GAMES_VARIABLE, str(EXAMPLES / "plugins" / "starter.py"))
    app = open_page("live", {"game": "file:starter.py"})
    assert "is a plug-in" in told(app)
    assert "cannot be sent" in told(app)
    assert all(button.key != "make-live" for button in app.button)
