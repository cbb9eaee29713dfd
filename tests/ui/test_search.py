"""Search, mistakes and a bot a seat, in the sidebar and on the pages that were there before."""

import itertools
from types import SimpleNamespace

import pytest

import ashdeck
from ashdeck.core.locations import BUNDLE, GAMES_VARIABLE
from ashdeck.core.wording import percent
from ashdeck.studies.play.caveats import NO_PROOF
from ashdeck.ui import running
from tests.pages import app_of, open_page, rerun, texts

pytestmark = pytest.mark.slow

NOUGHTS = {"game": "file:tic-tac-toe.json", "games": "6"}
SEARCHED = NOUGHTS | {"bot": "search", "p.bot.playouts": "20"}


@pytest.fixture(autouse=True)
def examples(monkeypatch):
    monkeypatch.setenv(GAMES_VARIABLE, str(BUNDLE / "examples" / "rules"))


def keyed(widgets, start, end=""):
    return next(w for w in widgets if w.key and w.key.startswith(start) and w.key.endswith(end))


def skill_sliders(app):
    keys = (slider.key for slider in app.select_slider)
    return [key.rpartition(":")[2] for key in keys if key.startswith("skill:")]


def players(app):
    return app.session_state.viewer.game.lineup.players


def link_of(app):
    return {k: v if isinstance(v, str) else v[0] for k, v in app.query_params.items()}


def test_each_seat_gets_its_bot_and_its_sliders_and_a_link_brings_them_back():
    app = open_page("tune", SEARCHED)
    assert skill_sliders(app) == ["bot.playouts", "bot.mistakes"]
    assert sum(NO_PROOF in caption for caption in texts(app.caption)) == 1
    rerun(keyed(app.selectbox, "seat:").set_value("flawless"))
    rerun(keyed(app.select_slider, "skill:", "bot.mistakes").set_value("0.1"))
    assert players(app) == (("search", 20, 100), ("flawless", 0, 0))
    rerun(keyed(app.select_slider, "skill:", "seat2.mistakes").set_value("0.5"))
    values = {"bot.playouts": 20, "bot.mistakes": 0.1, "bot.seat2.mistakes": 0.5}
    game = ashdeck.load("tic-tac-toe").with_seats("search", "flawless").with_values(values)
    assert texts(app.metric)[0] == percent(ashdeck.simulate(game, games=6).win_rate.rate)
    assert players(open_page("journal", link_of(app))) == game.lineup.players
    rerun(keyed(app.selectbox, "seat:").set_value(""))
    assert players(app) == (("search", 20, 100),) * 2


def test_skill_outlasts_a_change_of_preset_but_not_of_game():
    app = open_page("journal", {"game": "deckbuilder", "p.bot.mistakes": "0.2"})
    rerun(keyed(app.selectbox, "preset:").set_value("base"))
    assert players(app) == (("skilled", 0, 200),)
    rerun(app.selectbox(key="game").set_value("merge"))
    assert players(app) == (("skilled", 0, 0),)


def test_controls_appear_only_where_they_change_something():
    gacha = open_page("journal", {"game": "file:gacha.json"})
    assert (skill_sliders(gacha), keyed(gacha.selectbox, "bot:").options) == ([], ["random"])
    pig = open_page("journal", {"game": "file:pig.json"})
    assert not any(box.key.startswith("aim:") for box in pig.sidebar.selectbox)
    rerun(keyed(pig.selectbox, "bot:").set_value("search"))
    rerun(keyed(pig.selectbox, "aim:").set_value("score"))
    assert pig.session_state.viewer.game.lineup.is_for_score


def test_playouts_are_an_axis_until_the_bot_ignores_them():
    app = open_page("tune", SEARCHED | {"axis": "bot.playouts", "games": "2"})
    assert "with 2,000 playouts" in texts(app.subheader)[0]
    rerun(keyed(app.selectbox, "bot:").set_value("random"))
    assert (link_of(app)["axis"], len(app.error)) == ("firstSlips", 0)
    linked = open_page("tune", NOUGHTS | {"axis": "bot.playouts"})
    assert "bot.playouts changes nothing" in texts(linked.warning)[0]


def test_all_skill_levels_of_a_sheet_end_in_search():
    app = open_page("tune", NOUGHTS | {"bots": "1", "p.bot.playouts": "5"})
    assert "search bot" in app.get("vega_lite_chart")[0].proto.spec
    assert sum(NO_PROOF in caption for caption in texts(app.caption)) == 1


@pytest.mark.parametrize("seats", [{"bot": "perfect"}, {"p.bot.seat2": "perfect"}])
def test_a_game_that_perfect_cannot_play_gets_one_message_and_a_way_on(seats):
    app = open_page("tune", {"game": "file:kuhn-poker.json", "games": "4"} | seats)
    assert (len(app.error), len(app.metric)) == (1, 0)
    assert skill_sliders(app)
    rerun(app.button(key="use-search").click())
    assert "search" in {player.bot for player in players(app)}
    assert (len(app.error), len(app.metric)) == (0, 4)


def test_compare_has_the_same_bots_on_both_sides_and_a_row_for_draws():
    seats = {"p.bot.seat2": "fallible", "p.secondSlips": "0", "compare.games": "40"}
    app = open_page("compare", SEARCHED | seats)
    assert "**From A to B:** secondSlips 20% → 0%" in texts(app.markdown)
    table = app.dataframe[0].value.set_index("Ending")
    assert table.loc["Seat 1 wins", "In B"] == "0.0%"
    assert table.loc["Drawn", "Reading"] == "Higher in B"


@pytest.mark.parametrize(
    ("page", "settings"),
    [
        ("phase_map", {"map.x": "bot.mistakes", "map.y": "secondSlips", "map.games": "2"}),
        ("balance", {"solve.games": "4"}),
        ("plan", {"plan.source": "pilot", "plan.pilot": "20", "p.bot.mistakes": "0.5"}),
    ],
)
def test_other_pages_answer_with_search(page, settings):
    app = open_page(page, SEARCHED | settings)
    assert (len(app.error), players(app)[0].bot) == (0, "search")
    assert app.subheader


_ENDLESS = """
import streamlit as st
from ashdeck.ui.running import running
from ashdeck.ui.shell import run_page

def page():
    with running() as runner:
        for stage in range(st.session_state.stages):
            for done in range(1, st.session_state.games + 1):
                st.session_state.done += 1
                runner.report(done, st.session_state.games)

st.session_state.has_finished_a_run = True
run_page(page)
"""


def a_game_a_second(monkeypatch, bot, *, stages, games):
    monkeypatch.setattr(running, "time", SimpleNamespace(monotonic=itertools.count().__next__))
    app = app_of(_ENDLESS)
    app.query_params.update(NOUGHTS | {"bot": bot})
    app.session_state.stages, app.session_state.games, app.session_state.done = stages, games, 0
    return rerun(app)


def test_a_very_long_run_of_search_waits_for_leave(monkeypatch):
    app = a_game_a_second(monkeypatch, "search", stages=1, games=400)
    assert (stopped_at := app.session_state.done) < 200
    assert rerun(app.button(key="run-anyway").click()).session_state.done == stopped_at + 400
    assert [shown.type for shown in app.main.children[0].children.values()] == ["empty"]


@pytest.mark.parametrize(("bot", "stages", "games"), [("random", 1, 400), ("search", 4, 100)])
def test_other_bots_and_short_stages_go_straight_through(monkeypatch, bot, stages, games):
    app = a_game_a_second(monkeypatch, bot, stages=stages, games=games)
    assert (app.session_state.done, len(app.warning)) == (400, 0)


def test_rules_names_the_seats_bots_after_its_answer():
    app = open_page("rules", NOUGHTS | {"p.bot.seat2": "random"})
    told = texts(app.subheader)[0]
    assert "runs, and the fallible bot in the first seat wins" in told
    assert told.endswith("Playing: fallible against random.")


_IN_STAGES = """
import streamlit as st
from ashdeck.ui import session
from ashdeck.ui.running import refined
from ashdeck.ui.shell import run_page

def page():
    st.session_state.runs = st.session_state.get("runs", 0) + 1
    list(refined(lambda size, runner: size, session.game(), axes=[], games=20, slot=st.empty()))

run_page(page)
"""


def test_a_fresh_link_to_search_sends_its_widgets_again_between_stages(monkeypatch):
    monkeypatch.setattr(running, "time", SimpleNamespace(monotonic=itertools.count(0, 5).__next__))
    monkeypatch.setattr(running, "rough_sizes", lambda *_, **__: [2, 6])
    app = app_of(_IN_STAGES)
    app.query_params.update(SEARCHED)
    assert rerun(app).session_state.runs == 3
