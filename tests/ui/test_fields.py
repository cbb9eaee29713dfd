import pytest

from tests.pages import open_page, rerun

LINKS = {
    "tune": {"p.enemyHp": "99", "games": "30", "bots": "1", "axis": "handSize", "bot": "casual"},
    "compare": {"p.enemyHp": "99", "compare.games": "30", "compare.delta": "4"},
    "plan": {"plan.power": "90", "plan.either": "1"},
    "replay": {"replay.seed": "7", "replay.step": "3"},
}


@pytest.mark.parametrize("page", LINKS)
@pytest.mark.slow
def test_a_widget_that_is_built_late_shows_its_value(page):
    """It gets only the latest run's message, in which nothing but the default holds the value."""
    app = rerun(open_page(page, LINKS[page]))
    shown = [(w.label, w.proto.default[0], w.value) for w in app.slider]
    shown += [(w.label, w.proto.default, w.value) for w in (*app.number_input, *app.toggle)]
    shown += [(w.label, w.proto.default, w.index) for w in app.selectbox if w.value is not None]
    assert len(shown) > 3
    assert [label for label, default, value in shown if default != value] == []


def test_the_claim_outlasts_a_change_of_game():
    link = {"compare.delta": "4", "compare.confidence": "90", "compare.games": "30"}
    app = rerun(open_page("compare", link).selectbox(key="game").set_value("merge"))
    keys = "compare.delta", "compare.confidence"
    assert [app.number_input(key=f"field:{key}").value for key in keys] == [4, 90]
