import pytest
import streamlit as st

from ashdeck.ui import session
from tests.pages import open_page, rerun, texts
from tests.ui.test_compare import BOSS, answer, figures, link, uploaded

pytestmark = pytest.mark.slow
SALES = "user_id,variant,revenue,minutes\n" + "".join(
    f"{at // 2},{'AB'[at // 2 % 2]},${at % 5 + 3 * (at // 2 % 2)}.00,{at % 7}\n"
    for at in range(120)
)


def test_each_metric_has_its_own_delta_and_offers_its_widest_seeds(monkeypatch):
    monkeypatch.setattr(st, "switch_page", lambda page: None)
    app = open_page("compare", BOSS | {session.MEASURE: "turns", "compare.delta": "5"})
    assert "mean turns" in answer(app)
    rerun(app.text_input(key="field:compare.delta.turns").set_value("40"))
    assert "smaller than Δ = 40" in answer(app)
    assert answer(open_page("compare", link(app))) == answer(app)
    assert answer(rerun(app.button(key="delta-less").click())).startswith("The change is real:")
    button = next(b for b in app.button if (b.key or "").startswith("replay-"))
    settings = rerun(button.click()).session_state["viewer"].settings
    assert f"replay-{settings['replay.seed']}" == button.key
    rerun(app.text_input(key="field:compare.delta.turns").set_value("lots"))
    assert "own units" in texts(app.error)[0]


def test_a_fallback_offers_to_make_the_score_the_measure():
    app = open_page("compare", BOSS | {"p.enemyHp": "70"})
    assert answer(app).startswith("The win rate is stuck at 100%")
    before = figures(app)
    rerun(app.button(key="by-score").click())
    assert ("stuck" in answer(app), figures(app)) == (False, before)


def test_a_playtests_number_is_asked_for_and_travels_in_the_link():
    app = uploaded(SALES)
    rerun(app.button(key="answer:metric=revenue").click())
    assert figures(app) == ["2.00", "5.00", "+3.00"]
    assert "'$0.00' is read as 0" in texts(app.warning)[0]
    rerun(app.toggle(key="playtest:per-player").set_value(True))
    assert "revenue per player is 6.0" in answer(app)
    assert answer(open_page("compare", link(app))) == answer(app)


def test_a_plan_of_a_number_hands_its_delta_to_compare(monkeypatch):
    monkeypatch.setattr(st, "switch_page", lambda page: None)
    asked = {"plan.source": "number", "plan.sd": "8", "plan.amount": "10%", "plan.change": "fall"}
    plan = open_page("plan", asked)
    assert ("a fall of 1 " in answer(plan), figures(plan)[0]) == (True, "1,006")
    app = open_page(
        "compare", rerun(plan.button(key="judge").click()).session_state["viewer"].settings
    )
    rerun(app.file_uploader[0].upload("test.csv", SALES.encode()))
    rerun(app.button(key="answer:metric=revenue").click())
    assert app.text_input(key="field:compare.amount").value == "1"
    assert "it is no fall" in answer(app)
