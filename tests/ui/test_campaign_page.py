"""The Campaign page: typing levels, solving them, and opening one on Tune."""

import pytest
import streamlit as st

from tests.pages import choose, click, edit_cell, open_page, rerun, slider, switch_page, told

pytestmark = pytest.mark.slow
FEW = {"game": "deckbuilder", "campaign.games": "100", "campaign.skills": "0", "games": "50"}


@pytest.fixture(autouse=True)
def own_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "workspace"))
    monkeypatch.setattr(st, "switch_page", switch_page)


def desk(app):
    return app.session_state["viewer"].desks[-1]


def column(app, name):
    return desk(app).work.levels.table.text(name)


def test_typed_levels_are_kept_undone_and_linked(tmp_path, monkeypatch):
    app = edit_cell(click(open_page("campaign", FEW), "Type levels"), 2, "1", "1")
    heading = desk(app).work.levels.table.columns[1]
    assert desk(app).version.summary.startswith(f"Levels: Level 3, {heading} ")
    assert "“Level 3” is a" in told(app)
    link = dict(app.query_params)
    assert column(click(app, "Undo"), heading)[2] != "1"
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "elsewhere"))
    assert column(open_page("campaign", link), heading)[2] == "1"
    garbled = open_page("campaign", link | {"campaign.file": "eJ.x"})
    assert "damaged" in garbled.error[0].value


def test_a_shape_is_solved_and_applied():
    link = FEW | {"campaign.click": "draw", "campaign.path": "enemyHp"}
    app = click(click(open_page("campaign", link), "Type levels"), "Set the targets")
    assert column(app, "target") == ["90%", "77.5%", "65%", "52.5%", "40%"]
    rerun(app.toggle(key="field:campaign.solve").set_value(True))
    assert "Moving enemyHp brings" in told(app)
    health = [int(hp or 50) for hp in column(click(app, "Use the new values"), "enemyHp")]
    assert health == sorted(health)
    assert health[0] < health[-1]
    assert "Over 5 levels" in told(app)


def test_a_level_is_tuned_apart_and_saved_back():
    app = click(open_page("campaign", FEW), "Type levels")
    home = desk(app)
    tuning = home.work.game
    choose(app, "Open a level", "Level 2")
    assert "This is level “Level 2”" in told(app)
    reloaded = open_page("tune", dict(app.query_params))
    assert "This is level “Level 2”" in told(reloaded)
    assert desk(click(reloaded, "Back to the campaign")).history == home.history
    click(rerun(slider(app, "enemyHp").set_value(70)), "Save to the level")
    assert (desk(app), home.work.game, column(app, "enemyHp")[1]) == (home, tuning, "70")
    assert "100 games a level" in str(app.metric[0].proto)
