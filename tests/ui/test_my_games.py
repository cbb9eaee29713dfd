"""Ways through several pages on which a designer's work was once lost."""

import pytest

import ashdeck
from tests import pages
from tests.pages import choose, click, edit_cell, go_to, open_page, plain, rerun, slider, told

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def workspace(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path))
    monkeypatch.setattr("streamlit.switch_page", pages.switch_page)


def nudge(app, path):
    moved = slider(app, path)
    return rerun(moved.set_value(moved.value + moved.step))


def box(boxes, label):
    return next(each for each in boxes if each.label == label)


def two_games():
    """My games, with First game open again after a second one was begun."""
    app = go_to(choose(open_page("rules"), "Start another game from", "Gambler"), "my_games")
    assert "First game has" in told(rerun(box(app.text_input, "Name").set_value("First game")))
    choose(go_to(app, "rules"), "Start another game from", "An empty sheet")
    assert "cannot be played until its rules run" in told(
        go_to(edit_cell(app, 1, 0, "turn"), "tune")
    )
    return go_to(choose(app, "Game", "First game"), "my_games")


def test_two_games_stay_listed():
    app = two_games()
    assert "First game has 2 versions" in told(app)
    assert {"First game", "My game"} <= {*box(app.selectbox, "Game").options}


def test_a_slider_and_a_cell_outlast_a_visit_to_rules():
    app = click(open_page("rules"), "Go to Tune")
    path = ashdeck.load("examples/rules/boss-fight.json").info.axes[0]
    before = slider(app, path).value
    value = slider(nudge(app, path), path).value
    click(go_to(edit_cell(go_to(app, "content"), 0, 1, 3), "rules"), "Go to Tune")
    assert slider(app, path).value == value != before
    assert app.button(key="reset").label == "Reset all (2)"


def test_a_note_can_be_edited_and_put_back():
    def rounds():
        return plain(app.table[0].value.to_string())

    app = open_page("journal")
    box(app.text_input, "Note").set_value("First try")
    box(click(app, "Add to journal").text_area, "Its note").set_value("Second thought")
    click(app, "Save the note")
    assert "Second thought" in rounds()
    click(app, "Put back the earlier note")
    assert "First try" in rounds()


def test_open_in_compare_leaves_the_sidebar_alone():
    app = click(nudge(click(open_page("journal"), "Add to journal"), "enemyHp"), "Add to journal")
    click(nudge(app, "enemyAttack"), "Open in Compare")
    assert "**From A to B:** enemyHp 104 → 105" in told(app.main)
    assert "enemyAttack" not in told(app.main)
    assert slider(app, "enemyAttack").value == 13
    assert "enemyAttack 12 → 13" in told(click(app, "Compare the sidebar's game").main)
