"""Boards, waves and maps on the Content page, and a campaign's level painted and kept."""

import json

import pytest
import streamlit as st
from streamlit.components.v2.bidi_component.main import _make_trigger_id

from ashdeck.genres.match3.layout import codes_of
from ashdeck.genres.tower_defense.rosters import wave_hp
from ashdeck.studies.campaigns.levels import read_levels
from ashdeck.ui.table_upload import KeptFile
from tests.pages import choose, click, open_page, rerun, switch_page, texts, told
from tests.tables.files import workbook
from tests.workspace.content.test_waves import ENEMIES, HP, ROUNDS

pytestmark = pytest.mark.slow
BOARD = {"game": "match3", "p.moveCount": "2", "p.width": "5", "p.height": "4"}


@pytest.fixture(autouse=True)
def own_workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "workspace"))
    monkeypatch.setattr(st, "switch_page", switch_page)


def desk(app):
    return app.session_state["viewer"].desks[-1]


def board(app):
    return codes_of(desk(app).work.game.spec)


def canvas(app):
    return app.get("bidi_component")[0].proto


def paint(app, *strokes):
    """Send what the browser does: every stroke, as (number, tool, points), not yet answered."""
    sent = [dict(zip(("id", "tool", "points"), stroke, strict=True)) for stroke in strokes]
    event = {"event": "strokes", "value": {"painter": "tab", "strokes": sent}}
    states = app._tree.get_widget_states()
    trigger = _make_trigger_id(canvas(app).id, "events")
    states.widgets.add(id=trigger, json_trigger_value=json.dumps([event]))
    assert not app._run(states).exception, app.exception[0].stack_trace
    return app


def upload(app, content):
    app.session_state["content:file:kept"] = KeptFile("mine", content)
    return rerun(app)


def test_a_stroke_that_is_sent_again_is_made_once_and_a_link_carries_it(tmp_path, monkeypatch):
    first, second = (1, "J", [[0, 0], [1, 0]]), (2, "X", [[0, 0]])
    app = paint(paint(open_page("content", BOARD), first), first, second)
    assert (board(app)[0][:2], desk(app).version.number) == (["X", "J"], 3)
    assert desk(app).version.summary == "layout.a1 J → X"
    assert json.loads(canvas(app).json)["done"] == {"tab": 2}
    assert board(paint(click(app, "Undo"), second))[0][:2] == ["J", "J"]

    other = paint(open_page("content", dict(app.query_params)), (1, "L", [[4, 3]]))
    assert board(paint(app, (3, "C", [[2, 2]]))) == board(rerun(other))
    assert (board(app)[3][4], board(app)[2][2]) == ("L", "C")
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path / "elsewhere"))
    assert board(open_page("content", dict(app.query_params))) == board(app)


def test_a_pasted_board_gets_a_goal_and_its_faults_are_shown_on_the_cells():
    app = open_page("content", BOARD | {"content.view": "import"})
    rerun(app.text_area[0].set_value(". . . x q\n. . . x j\n. . . x x"))
    assert "Cell E1: 'q' is not a code" in texts(app.error)[0]
    app = choose(click(app, "Import with those cells empty"), "Goal 1", "jelly")
    assert (len(board(app)), desk(app).work.game.value("targetScore")) == (3, 0)
    fault = next(warning for warning in texts(app.main.warning) if "e2" in warning)
    assert fault.partition(") ")[2] in json.loads(canvas(app).json)["words"][1][4]
    assert not any(map(any, board(click(app, "Start from a blank board"))))


def test_a_workbook_of_a_bare_board_and_goals_imports_in_one_step():
    file = workbook(Sheet1=[[], [None, *"xj."], *[[None, *"..."]] * 2], goals=[["kind"], ["jelly"]])
    app = upload(open_page("content", BOARD | {"content.view": "import"}), file)
    assert board(click(app, "Import all of layout, goals"))[0] == ["X", "J", ""]
    assert desk(app).work.game.spec.names("goals") == ["jelly"]


def test_rounds_that_are_dropped_on_waves_go_to_the_groups_and_then_get_their_enemies():
    app = upload(open_page("content", {"game": "tower-defense", "content.view": "import"}), ROUNDS)
    assert "waveCount was 8 and is now 3" in told(app)
    assert "lacks mite" in told(click(app, "Import 6 rows"))
    rerun(app.segmented_control(key="field:content.view").set_value("import"))
    click(click(upload(app, ENEMIES), "This looks like a file of enemies"), "Import 4 rows")
    assert wave_hp(desk(app).work.game.spec) == HP


def test_a_campaigns_level_is_opened_painted_and_kept():
    link = BOARD | {"campaign.games": "20", "campaign.skills": "0", "campaign.click": "paint"}
    app = choose(click(open_page("campaign", link), "Type levels"), "Open a level", "Level 2")
    click(paint(app, (1, "J", [[1, 1]])), "Save to the level")
    work = desk(app).work
    assert "levels.xlsx" in told(app)
    assert desk(app).version.summary.startswith("Layout of Level 2")
    cells = [codes_of(game.spec)[1][1] for game in read_levels(work.game, work.levels).games]
    assert (cells, board(app)[1][1]) == (["", "J", "", "", ""], "")
