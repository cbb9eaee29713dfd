import pytest

from ashdeck.workspace import catalog
from ashdeck.workspace.comparisons import open_variant
from ashdeck.workspace.links import link_fields
from tests.pages import open_page, rerun, texts
from tests.sheets.rule_sheets import document


@pytest.mark.slow
def test_one_click_applies_the_solution():
    app = open_page("balance", {"solve.axis": "enemyHp", "solve.rate": "75", "solve.games": "2000"})
    value = int(texts(app.metric)[0])
    rerun(app.button(key="apply").click())
    assert (app.slider[0].value, app.button(key="apply").disabled) == (value, True)
    assert value != 104


@pytest.mark.slow
@pytest.mark.parametrize(
    ("link", "words"),
    [
        ({"balance": "solve", "solve.metric": "turns", "solve.games": "200"}, "mean turns"),
        ({"balance": "sensitivity", "games": "200"}, "matters most"),
        ({"balance": "audit", "games": "200"}, "missed most"),
        ({"balance": "targets"}, "1 of 1 target met"),
    ],
)
def test_each_study_leads_with_its_answer(link, words):
    assert words in texts(open_page("balance", link).subheader)[0]


@pytest.mark.slow
def test_a_tried_change_is_compared_with_the_game_as_it_was(monkeypatch):
    opened = []
    monkeypatch.setattr("streamlit.switch_page", opened.append)
    link = {"v": "1", "game": "deckbuilder", "p.enemyHp": "50", "balance": "audit", "games": "20"}
    app = open_page("balance", link | {"audit.row": "strike", "audit.column": "damage"})
    for typed in "lots", "4":
        assert not opened
        app.text_input(key="trial:cards.strike.damage").set_value(typed)
        rerun(app.button(key="trial-compare").click())
        assert bool(app.error) == (typed == "lots")
    viewer = app.session_state.viewer
    a = open_variant(viewer.settings["compare.a"], like=viewer.game)
    assert [change.path for change in viewer.game.changes(since=a)] == ["cards.strike.damage"]
    assert opened == ["pages/compare.py"]


def test_solve_does_not_start_on_a_rule_sheets_turn_limit():
    sheet = document(("turn", "roll(30) > goal", "win"), params={"goal": 20}, turnLimit=10_000)
    game = catalog.adopt(sheet)
    assert game.info.axes == ("goal", "turnLimit")
    app = open_page("balance", link_fields(game) | {"solve.games": "50"})
    assert app.selectbox(key="field:solve.axis").value == "goal"


@pytest.mark.slow
def test_the_usual_tolerance_follows_the_target_even_after_a_reload():
    link = {"solve.rate": "55", "solve.points": "2.0", "solve.games": "100"}
    app = open_page("balance", link)
    rerun(app.number_input(key="field:solve.rate").set_value(3.8))
    assert "3.8% ± 0.76 points" in texts(app.subheader)[0]
    rerun(app.number_input(key="field:solve.points").set_value(3))
    rerun(app.number_input(key="field:solve.rate").set_value(5))
    assert "5% ± 3 points" in texts(app.subheader)[0]
