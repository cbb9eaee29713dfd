"""A page that plays one game a second, on a clock that the test moves."""

import itertools
from types import SimpleNamespace

import pytest

from ashdeck.ui import running
from tests.pages import app_of, rerun, texts

_SCRIPT = """
import streamlit as st
from ashdeck.ui.running import running
from ashdeck.ui.shell import run_page

def page():
    games = st.number_input("Games", value=st.session_state.games)
    st.session_state.tries.append(0)
    with running() as runner:
        for done in range(1, games + 1):
            st.session_state.tries[-1] = done
            runner.report(done, games)
    st.subheader(f"Played {games}")

run_page(page)
"""


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr(running, "time", SimpleNamespace(monotonic=itertools.count().__next__))


def played(games):
    app = app_of(_SCRIPT)
    app.session_state.games, app.session_state.tries = games, []
    return rerun(app)


def test_a_long_first_run_sends_its_widgets_again_early_and_then_finishes():
    app = played(200)
    *given_up, last = app.session_state.tries
    assert (len(given_up), last) == (2, 200)
    assert sum(given_up) < 20
    assert (texts(app.subheader), len(app.get("progress"))) == (["Played 200"], 0)


def test_a_bad_link_is_still_reported_after_a_restart():
    app = app_of(_SCRIPT)
    app.query_params.update(v="1", game="no-such-game")
    app.session_state.games, app.session_state.tries = 200, []
    [notice] = texts(app.run().error)
    assert len(app.session_state.tries) > 1
    assert "could not be opened" in notice


def test_a_run_leaves_in_the_link_what_the_page_has_yet_to_read():
    app = app_of(_SCRIPT.replace('f"Played {games}"', 'st.query_params.get("replay.step", "")'))
    app.query_params.update({"v": "1", "game": "deckbuilder", "replay.step": "3"})
    app.session_state.games, app.session_state.tries = 1, []
    assert texts(rerun(app).subheader) == ["3"]
    assert "replay.step" not in app.query_params


def test_a_short_run_and_any_later_one_go_straight_through():
    app = played(10)
    rerun(app.number_input[0].set_value(200))
    assert app.session_state.tries == [10, 200]


@pytest.mark.parametrize(
    ("done_by", "left"),
    [
        (lambda second: 10 * second, 80),
        (lambda second: 10 * max(0, second - 15), 95),  # compiling is no part of the pace
        (lambda second: second if second < 15 else 30 * (second - 14), None),
        (lambda second: 10 * min(second, 5), None),
    ],
)
def test_the_time_left_is_told_only_at_a_steady_pace(done_by, left):
    pace = running._Pace(0, total=1000)
    for second in range(1, 21):
        pace.note(second, done_by(second))
        told = pace.steady_left(second, 0)
    assert told == left
