from tests.pages import app_of, rerun

PASSES = """
import streamlit as st
import ashdeck
from ashdeck.studies.measures.measure import Measure
from ashdeck.ui.shell import run_page
from ashdeck.ui.shown_measure import expected_measure, retitle_early

def page():
    game = ashdeck.load("deckbuilder")
    title = expected_measure(game, "curve").text
    for shown in "margin", "win rate":
        retitle_early(game, "curve", Measure.of(game, shown))
        st.session_state.setdefault("drawn", []).append((title, shown))

run_page(page)
"""


def test_the_first_rough_pass_has_its_own_title_and_later_ones_do_not_loop():
    drawn = rerun(app_of(PASSES)).session_state.drawn
    assert drawn == [("margin", "margin"), ("margin", "win rate")]
