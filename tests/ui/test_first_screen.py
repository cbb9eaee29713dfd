import pytest
import streamlit as st

import ashdeck
from ashdeck.core.wording import percent
from ashdeck.ui import cards
from ashdeck.workspace.pins import Pinboard
from tests.pages import click, open_page, plain, rerun, slider, switch_page, texts, told

pytestmark = pytest.mark.slow
ALONG_HP = {"axis": "enemyHp", "games": "200"}


@pytest.fixture
def drawn(monkeypatch):
    """Each chart of the curve, rough ones included."""
    charts, draw = [], cards.ChartCard.draw

    def noting(card, chart, **options):
        charts.extend([chart] * (card.key == "curve"))
        return draw(card, chart, **options)

    monkeypatch.setattr(cards.ChartCard, "draw", noting)
    return charts


def ends(chart):
    return chart.data["value"].min(), chart.data[["value", "until"]].max().max()


def has_welcome(app):
    return any(button.key == "to-playtest" for button in app.button)


def test_the_first_screen_shows_a_slope_and_the_ways_on(drawn, monkeypatch):
    app = open_page("tune")
    rates = drawn[-1].data.query("kind == 'curve'")["rate"]
    assert rates.between(0.05, 0.95).mean() > 0.5
    harder = ashdeck.load("deckbuilder", preset="boss", values={"enemyHp": 105})
    assert plain(app.metric[1].label) == "If enemyHp were 105"
    assert texts(app.metric)[1] == percent(ashdeck.simulate(harder, games=2000).win_rate.rate)
    reloaded = open_page("tune", app.query_params)
    assert (has_welcome(reloaded), texts(reloaded.metric)) == (True, texts(app.metric))
    assert not has_welcome(click(reloaded, "Hide"))
    monkeypatch.setattr(st, "switch_page", switch_page)
    assert texts(click(app, "Judge a playtest").main.subheader)[0].startswith("Upload a playtest")


def test_a_link_without_an_axis_keeps_the_first_slider():
    app = rerun(open_page("tune", {"game": "deckbuilder", "games": "50"}))
    assert "at energyMax" in texts(app.subheader)[0]
    assert not has_welcome(app)


def test_the_view_is_fitted_keeps_still_and_holds_the_present_value(drawn):
    app = open_page("tune", ALONG_HP)
    low, high = fitted = ends(drawn[-1])
    assert 70 <= low <= 94 < 115 <= high <= 130
    drawn.clear()
    rerun(slider(app, "enemyHp").set_value(99))
    assert set(map(ends, drawn)) == {fitted}
    drawn.clear()
    rerun(slider(app, "enemyHp").set_value(30))
    rerun(slider(app, "enemyHp").set_value(104))
    [(wider, same)] = set(map(ends, drawn))
    assert (wider <= 30, same) == (True, high)
    click(app, "Fit the view")
    assert ends(drawn[-1]) == fitted


def test_a_pin_keeps_the_view_and_the_whole_range_outlasts_a_reload(drawn, monkeypatch, tmp_path):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path))
    app = open_page("tune", ALONG_HP)
    fitted, numbers = drawn[-1], texts(app.metric)
    shown = "enemyHp {:g} to {:g} is shown, of 10 to 150".format(*ends(fitted))
    rerun(app.button(key="pin-curve").click())
    [pin] = Pinboard(app.session_state.viewer.settings["pins"]).read().pins.values()
    assert shown in told(app)
    assert shown in pin.source
    rerun(app.toggle(key="field:whole").set_value(True))
    reloaded = open_page("tune", app.query_params)
    assert (ends(drawn[-1]), texts(reloaded.metric)) == ((10, 150), numbers)
    assert drawn[-1].table.equals(fitted.table)
    assert "is shown" not in told(reloaded)
