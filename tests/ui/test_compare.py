from xml.etree import ElementTree

import pytest
import streamlit as st
import vl_convert

from ashdeck.exports.report import report_html
from ashdeck.studies.decisions.counts import compare_counts
from ashdeck.studies.decisions.playtest import compare_playtest
from ashdeck.ui import cards, table_upload
from ashdeck.ui.compare.states import meanings
from ashdeck.workspace.comparisons import open_variant, variant_text
from ashdeck.workspace.loading import load
from ashdeck.workspace.pins import Pinboard
from tests.pages import go_to, open_page, plain, rerun, texts
from tests.reading import about, numbers
from tests.studies.decisions.test_playtest_reading import FOLDER

PLAYTEST = {"compare.source": "playtest"}
BOSS = {"game": "deckbuilder", "preset": "base", "p.enemyHp": "110", "compare.games": "300"}


def answer(app):
    return texts(app.main.subheader)[0]


def figures(app):
    return [plain(metric.value) for metric in app.metric]


def badges(app):
    return [text for text in texts(app.markdown) if "-badge[" in text]


def link(app):
    return {key: v if isinstance(v, str) else v[-1] for key, v in app.query_params.items()}


def uploaded(text):
    app = open_page("compare", PLAYTEST)
    return rerun(app.file_uploader[0].upload("test.csv", text.encode()))


def test_equal_variants_offer_a_first_change():
    app = open_page("compare", {"game": "deckbuilder", "compare.games": "100"})
    assert answer(app).startswith("A and B are the same")
    assert len(figures(rerun(app.button(key="try").click()))) == 3


def test_a_can_be_changed_and_goes_into_the_link():
    app = open_page("compare", BOSS)
    assert figures(app)[0].startswith("100.0")
    app.text_input(key="a-values").set_value("enemyHp=120; playerHp=50")
    rerun(app.button(key="a-set").click())
    rerun(app.selectbox(key="a-bot").select("casual"))
    a = open_variant(link(app)["compare.a"], like=load("deckbuilder"))
    assert (a.bot, a.value("enemyHp"), a.value("playerHp")) == ("casual", 120, 50)
    assert figures(open_page("compare", link(app))) == figures(app)
    app.text_input(key="a-values").set_value("enemyHp=lots")
    assert "enemyHp" in texts(rerun(app.button(key="a-set").click()).error)[0]


def test_a_linked_variant_of_another_game_is_set_aside():
    app = open_page("compare", BOSS | {"compare.a": variant_text(load("merge"))})
    assert "not of Deckbuilder" in texts(app.warning)[0]
    assert "compare.a" not in link(app)


def test_a_flipped_seed_opens_the_replay(monkeypatch):
    opened = []
    monkeypatch.setattr(st, "switch_page", opened.append)
    app = open_page("compare", BOSS)
    button = next(b for b in app.button if (b.key or "").startswith("replay-"))
    settings = rerun(button.click()).session_state["viewer"].settings
    assert (opened, settings["replay.seed"]) == (["pages/replay.py"], button.label)
    assert settings["replay.against"] == variant_text(load("deckbuilder"))


def test_examples_give_their_verdicts_whatever_was_set():
    app = open_page("compare", {"compare.source": "counts", "compare.delta": "60"})
    for verdict in "insufficient", "fail", "pass":
        rerun(app.button(key=f"example-{verdict}").click())
        assert [verdict.title() in badge for badge in badges(app)] == [True, True]
    rerun(app.number_input(key="field:compare.wins_b").set_value(999))
    assert ("wins of B" in texts(app.error)[0], numbers(texts(app.error)[0])[0]) == (True, 999)


def test_a_real_but_small_change_is_explained_and_delta_is_one_click_away():
    app = uploaded("version,players,retained\nold,44700,8502\nnew,45489,8279\n")
    assert "real, but smaller than Δ = 15 points" in answer(app)
    assert "Fail: a real fall, but smaller than Δ" in badges(app)[0]
    rerun(app.button(key="delta-1").click())
    assert answer(app).startswith("The change is real: retained rate is 0.82 points lower in new")
    assert figures(open_page("compare", link(app))) == ["19.02%", "18.20%", "−0.82 points"]


@pytest.mark.parametrize(
    ("wins", "direction", "state"),
    [
        (250, "either", "Pass: a real fall, of Δ or more"),
        (640, "either", "Pass: a real rise, which may reach Δ"),
        (505, "down", "Fail: no fall as large as Δ"),
        (300, "up", "Fail: a real fall, not a rise"),
    ],
)
def test_the_verdict_says_what_its_state_means(wins, direction, state):
    result = compare_counts((500, 1000), (wins, 1000), direction=direction)
    assert f"{result.verdict.title()}: {meanings(result.contrast())[result.verdict]}" == state


@pytest.mark.parametrize("page", ["compare", "plan"])
def test_a_page_opens_on_5_points_and_a_link_without_delta_still_means_15(page):
    key, counts = f"{page}.delta", {"compare.source": "counts"}
    linked = open_page(page, counts)
    assert link(linked)[key] == link(rerun(linked))[key] == "15.0"
    elsewhere = open_page("plan" if page == "compare" else "compare", counts)
    assert link(go_to(elsewhere, page))[key] == "5.0"


def test_columns_success_and_control_can_be_corrected_without_reading_again(monkeypatch):
    app = uploaded("build,side,result\n" + "x,red,alive\nx,**b**,dead\ny,**b**,dead\n" * 9)
    assert "Which value counts as a success" in answer(app)
    monkeypatch.setattr(table_upload, "read_table", pytest.fail)
    rerun(app.selectbox(key="playtest:success").select("alive"))
    assert figures(app) == ["50.0%", "0.0%", "−50.0 points"]
    rerun(app.selectbox(key="playtest:arm").select("side"))
    rerun(app.selectbox(key="playtest:control").select("red"))
    assert figures(app) == ["100.0%", "0.0%", "−100.0 points"]
    assert r"\*\*b\*\*" in app.main.subheader[0].value


def test_a_reading_option_reads_the_file_again():
    app = uploaded("arm,wins,games\ntext,whole,whole\nx,0,1\nx,10,100\ny,50,100\n")
    assert (len(app.error), figures(app)) == (1, [])
    rerun(app.number_input(key="playtest-file:first_row").set_value(4))
    assert figures(app)[:2] == ["10.0%", "50.0%"]


def test_many_levels_are_judged_against_a_target_also_from_a_link():
    rows = [f"p{p},{level},10,{level + p % 2}\n" for level in range(1, 9) for p in range(40)]
    app = uploaded("player,level,attempts,wins\n" + "".join(rows))
    assert app.selectbox(key="playtest:player").value == "player"
    rerun(app.number_input(key="field:compare.target").set_value(35))
    assert figures(app) == ["5 arms", "2 arms", "1 arm"]
    assert open_page("compare", link(app)).dataframe[-1].value.equals(app.dataframe[-1].value)


def test_a_link_to_a_playtest_saved_elsewhere_says_so():
    app = open_page("compare", PLAYTEST | {"compare.playtest": "0" * 20})
    assert "saved on another machine" in texts(app.warning)[0]
    assert figures(rerun(app.button(key="cookie-cats").click()))[-1] == "−0.82 points"


def test_the_plan_follows_its_inputs_and_explains_the_impossible():
    app = open_page("plan", {"plan.flips": "25"})
    assert figures(app) == ["170", "85", "256"]
    rerun(app.number_input(key="field:plan.baseline").set_value(95))
    assert "is 110%" in texts(app.error)[0]


def test_a_pilot_sets_the_plans_baseline():
    app = open_page(
        "plan",
        {"game": "deckbuilder", "preset": "base", "plan.source": "pilot", "plan.change": "fall"},
    )
    assert numbers(answer(app))[:2] == [100, 85]


def test_an_uneven_plan_raises_no_alarm_when_its_results_are_judged(monkeypatch):
    monkeypatch.setattr(st, "switch_page", lambda page: None)
    plan = open_page("plan", {"plan.split": "10"})
    assert "players in A and" in answer(plan)
    app = open_page(
        "compare", rerun(plan.button(key="judge").click()).session_state["viewer"].settings
    )
    rerun(app.file_uploader[0].upload("test.csv", b"build,players,wins\nnew,100,60\nold,900,450\n"))
    assert app.text_input(key="field:compare.split").placeholder.endswith("10:90")
    assert texts(app.warning) == []


@pytest.mark.parametrize("name", ["player_level.csv", "twosheets.xlsx", "wins_draws_losses.csv"])
def test_the_page_reads_a_playtest_as_the_library_does(name):
    app, expected = open_page("compare", PLAYTEST), compare_playtest(FOLDER / name)
    rerun(app.file_uploader[0].upload(name, (FOLDER / name).read_bytes()))
    for page in app, open_page("compare", link(app)):
        assert page.dataframe[-1].value.equals(expected.findings().table)
        assert texts(page.main.caption)[0].endswith(expected.reading)


def test_an_open_choice_is_a_question_with_no_verdict():
    app = uploaded("arm,wins,users,games\nfox,3,10,20\ncrab,4,10,20\n")
    assert (answer(app)[:12], figures(app)) == ("Which column", [])
    assert figures(rerun(app.button(key="answer:trials=games").click()))[0] == "20.0%"
    rerun(app.selectbox(key="field:compare.direction").select("up"))
    for page in app, open_page("compare", link(app)):
        assert (answer(page)[:24], figures(page)) == ("Which arm is the control", [])
        assert figures(rerun(page.button(key="answer:control=fox").click()))[0] == "15.0%"


def test_the_form_of_a_row_can_be_changed_and_changed_back():
    app = uploaded("arm,games,won\nA,4,1\nA,6,0\nB,5,1\nB,5,1\n")
    for form, rates in ("trials", ["10.0%", "20.0%"]), ("outcome", ["50.0%", "100.0%"]):
        assert figures(rerun(app.selectbox(key="playtest:form").select(form)))[:2] == rates


def test_warnings_travel_into_every_pin_picture_and_report(monkeypatch, tmp_path):
    monkeypatch.setenv("ASHDECK_WORKSPACE", str(tmp_path))
    makers = {}
    monkeypatch.setattr(cards, "download", lambda _, make, name, **kw: makers.update({name: make}))
    monkeypatch.setattr(vl_convert, "svg_to_png", lambda svg, scale: svg)
    app = uploaded("arm,wins,games\nA,450,900\nB,60,100\n,5,9\n")
    parts = "too far from the planned split", "1 row without an arm", "2 of 3 rows; arm arm"
    assert len(app.warning) == 2
    for key in [button.key for button in app.button if (button.key or "").startswith("pin-")]:
        rerun(app.button(key=key).click())
    pins = Pinboard(link(app)["pins"]).read().pins.values()
    pictures = [make() for name, make in makers.items() if not name.endswith(".csv")]
    assert (len(pins), len(pictures)) == (4, 7)
    told = [" ".join([*pin.warnings, pin.source]) for pin in pins]
    told += [" ".join(ElementTree.fromstring(svg).itertext()) for svg in pictures]
    assert all(part in words for words in told for part in parts)
    charts = report_html("Review", list(pins)).split("<h2>Charts")[1]
    assert charts.count(parts[0]) == charts.count(parts[1]) == 3


def test_a_plans_claim_outlasts_a_reload_and_an_earlier_upload_is_set_aside(monkeypatch):
    monkeypatch.setattr(st, "switch_page", lambda page: None)
    earlier = uploaded("arm,wins,games\nA,10,100\nB,90,100\n")
    plan = open_page("plan", {"plan.split": "10", "plan.change": "fall", "plan.delta": "5"})
    plan.session_state["playtest-file:kept"] = earlier.session_state["playtest-file:kept"]
    plan.session_state["viewer"].settings["compare.playtest"] = link(earlier)["compare.playtest"]
    state = rerun(plan.button(key="judge").click()).session_state
    assert "playtest-file:kept" not in state
    waiting = open_page("compare", state["viewer"].settings)
    assert (answer(waiting)[:6], figures(waiting)) == ("Upload", [])
    app = open_page("compare", link(waiting))
    rerun(
        app.file_uploader[0].upload("a.csv", b"build,players,wins\nnew,1000,440\nold,9000,4500\n")
    )
    assert answer(app).startswith("The change is real: win rate is 6 points lower")
    assert (link(app)["compare.direction"], texts(app.warning)) == ("down", [])


def test_a_planned_arm_that_never_turned_up_raises_the_alarm():
    app = open_page("compare", PLAYTEST | {"compare.planned": "50"})
    rerun(app.file_uploader[0].upload("test.csv", b"variant,wins,games\nA,4,9\n"))
    assert numbers(about("planned", texts(app.warning)))[:2] == [1, 2]
