import pytest

import ashdeck
from ashdeck.core.wording import percent
from ashdeck.genres.registry import GENRES
from ashdeck.workspace import catalog
from ashdeck.workspace.links import link_fields
from tests.pages import open_page, plain, rerun, slider, texts


def unfolded(app, fold):
    app.session_state[f"fold:{fold}"] = True
    return rerun(app)


@pytest.mark.slow
@pytest.mark.parametrize("name", GENRES)
def test_every_game_opens_in_balance_with_a_slider_for_each_parameter(name):
    app = unfolded(open_page("tune", {"game": name, "games": "300"}), "tune")
    assert not app.error
    assert texts(app.subheader)[0].startswith("Win rate")
    assert 35 <= float(texts(app.metric)[0].rstrip("%")) <= 75
    assert len(app.slider) == len(ashdeck.load(name).info.params)
    assert open_page("phase_map", {"game": name, "map.games": "10"}).subheader


@pytest.mark.slow
def test_a_slider_changes_the_numbers_and_the_link_and_reset_undoes_it():
    app = open_page("tune")
    before = texts(app.metric)
    rerun(slider(app, "enemyHp").set_value(100))
    game = ashdeck.load("deckbuilder", preset="boss", values={"enemyHp": 100})
    assert texts(app.metric)[0] == percent(ashdeck.simulate(game, games=2000).win_rate.rate)
    assert texts(app.metric)[1].startswith("+")
    assert app.query_params["p.enemyHp"] in ("100", ["100"])
    assert texts(rerun(app.button(key="reset").click()).metric) == before
    rerun(slider(app, "enemyHp").set_value(100))
    assert texts(rerun(app.button(key="undo:enemyHp").click()).metric) == before


@pytest.mark.slow
def test_a_bad_typed_value_is_explained_and_changes_nothing():
    app = unfolded(open_page("tune", {"p.enemyHp": "99"}), "edit")
    app.text_input(key="typed-value").set_value("energyMax=-1")
    rerun(next(button for button in app.button if button.label == "Set").click())
    assert "energyMax is '-1'" in texts(app.error)[0]
    assert (slider(app, "energyMax").value, slider(app, "enemyHp").value) == (3, 99)


@pytest.mark.slow
def test_a_garbled_link_says_what_it_ignored():
    app = open_page("tune", {"p.energyMax": "x", "p.enemyHp": "99", "games": "-5", "axis": "nope"})
    assert "energyMax is 'x'" in texts(app.error)[0]
    assert ["nope" in texts(app.warning)[0], "games is '-5'" in texts(app.warning)[1]] == [True] * 2
    assert slider(app, "enemyHp").value == 99
    assert "could not be opened" in texts(open_page("tune", {"game": "chess"}).error)[0]


@pytest.mark.slow
def test_a_table_cell_can_be_the_axis_and_gets_a_slider():
    app = open_page("tune", {"axis": "cards.heavy.damage"})
    assert "at cards.heavy.damage" in texts(app.subheader)[0]
    assert plain(app.slider[0].label).endswith("cards.heavy.damage")


@pytest.mark.slow
def test_each_game_remembers_its_tuning():
    app = open_page("tune", {"p.enemyHp": "99"})
    rerun(app.selectbox(key="game").set_value("merge"))
    mine = app.session_state.viewer.desks[-2].history
    rerun(app.selectbox(key="game").set_value(f"my:{mine.id}"))
    assert slider(app, "enemyHp").value == 99


@pytest.mark.slow
@pytest.mark.parametrize("enemy_hp", ["117", "5000"])
def test_the_boundary_is_the_true_one_although_the_slider_is_long(enemy_hp):
    link = {"game": "deckbuilder", "preset": "base", "p.enemyHp": enemy_hp, "axis": "enemyHp"}
    app = open_page("tune", link | {"games": "500"})
    assert "at enemyHp 117;" in texts(app.subheader)[0]
    assert texts(app.metric)[2] == "117"


@pytest.mark.slow
def test_a_preset_that_breaks_a_rule_does_not_stop_its_mended_tuning():
    rules = [{"trigger": "turn", "condition": "roll(sides) = 1", "effect": "win"}]
    game = catalog.adopt(
        {"spec_version": 1, "game": "rules", "params": {"sides": 0}, "rules": rules}
    )
    app = open_page("tune", link_fields(game.with_values(sides=2)) | {"games": "20"})
    assert not app.error
    assert texts(app.metric)[1] == "Unknown"


@pytest.mark.slow
def test_a_metrics_threshold_is_apart_from_the_rates_and_a_garbled_one_is_ignored():
    link = {"game": "deckbuilder", "games": "50", "metric": "turns", "threshold": "30"}
    app = open_page("tune", link | {"level.turns": "soon"})
    assert "level.turns" in texts(app.warning)[0]
    assert texts(app.subheader)[0].startswith(f"Mean turns is {texts(app.metric)[0]} at your")
    rerun(app.number_input(key="field:level.turns").set_value(4.5))
    assert texts(app.subheader)[0].startswith("Mean turns falls below 4.5 at energyMax")
    rerun(app.selectbox(key="measure:deckbuilder").set_value("win rate"))
    assert texts(app.subheader)[0].startswith("Win rate reaches 30% at energyMax")
