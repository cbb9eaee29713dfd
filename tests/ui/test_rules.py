import json

import pytest

from ashdeck.sheets.examples import example
from ashdeck.workspace import catalog
from ashdeck.workspace.links import link_fields
from ashdeck.workspace.rule_drafts import save_sheet
from tests.pages import open_page, rerun, texts
from tests.sheets.rule_sheets import with_cells


def ruin_with(condition, effect="win"):
    rules = [["turn", "", "gold += 1", ""], ["turn", condition, effect, ""]]
    sheet = with_cells(example("gamblers-ruin").sheet(), "rules", rules)
    return {"rules.sheet": save_sheet(sheet)}


def view(app, name):
    return rerun(app.button_group(key="field:rules.view").set_value(name))


@pytest.mark.slow
def test_an_example_runs_steps_and_counts_its_firings():
    app = view(open_page("rules"), "step")
    assert "Boss fight runs" in texts(app.subheader)[0]
    app = rerun(app.button(key="step-chevron_right").click())
    assert any("- **Row 2**" in line for line in texts(app.markdown))
    firings = view(app, "firings").dataframe[0].value
    assert app.metric[0].value.replace("\\", "") in firings["Share of games"].tolist()
    assert "mechanical" in view(app, "report").dataframe[0].value["Status"].tolist()


@pytest.mark.slow
def test_a_draft_with_errors_opens_from_its_link_and_undo_returns_to_it():
    app = open_page("rules", ruin_with("glod > 30"))
    assert "rules!B3" in texts(app.subheader)[0]
    assert "Did you mean gold?" in texts(app.error)[0]
    assert app.button(key="tune").disabled
    grid = app.dataframe[0].value  # the rows still to be typed have their numbers already
    assert grid["number"].tolist()[:6] == [1, 2, 3, 4, 5, 6]
    assert grid["0"].dropna().tolist() == ["trigger", "turn", "turn"]
    app = rerun(app.selectbox(key="rules:start").select("empty"))
    assert "write the first rule" in texts(app.subheader)[0]
    assert "rules!B3" in texts(view(rerun(app.button(key="undo").click()), "step").error)[0]


def test_a_column_grows_with_its_formulas_but_leaves_the_effects_in_sight():
    def widths(condition, effect):
        columns = open_page("rules", ruin_with(condition, effect)).dataframe[0].proto.columns
        return [json.loads(columns)[at]["width"] for at in "12"]

    short = widths("glod > 30", "win")
    long = widths("glod > 30" + " and gold > 1" * 7, "gold += 1; " * 9 + "win")
    assert short[0] < long[0] < 250
    assert short[1] < 500 < long[1]


def test_a_run_time_error_can_be_stepped_up_to():
    app = open_page("rules", ruin_with("9 / (23 - gold) > 99") | {"rules.view": "step"})
    assert "divides by zero" in texts(app.error)[0]
    assert app.number_input(key="field:rules.turn").max == 3


def test_the_tuned_game_opens_as_its_sheet_and_a_lost_draft_is_explained():
    link = link_fields(catalog.adopt(example("gamblers-ruin").game().to_document()))
    app = open_page("rules", link | {"rules.sheet": "_gone/" + "0" * 20})
    assert "This workspace has no" in texts(app.error)[0]
    assert "Gambler's ruin runs" in texts(app.subheader)[0]


@pytest.mark.slow
def test_the_page_plays_a_quick_bot_and_names_its_mistakes():
    game = catalog.adopt(example("pig").game().to_document()).with_bot("search")
    app = open_page("rules", link_fields(game.with_values({"bot.mistakes": 1})))
    assert "holder (100% mistakes)" in texts(app.subheader)[0]


@pytest.mark.slow
def test_a_look_up_table_is_added_on_the_page():
    app = open_page("rules")
    boxes = {box.label: box for box in app.text_input}
    boxes["Its name"].set_value("loot")
    boxes["Its headings, between commas"].set_value("gold, use(a, b)")
    app = rerun(next(button for button in app.button if button.label == "Add the sheet").click())
    assert app.button_group(key="field:rules.tab").value == "loot"
    assert app.dataframe[0].value.iloc[0].tolist()[:4] == [1, "gold", "use(a, b)", ""]


def test_the_examples_are_offered_by_kind_of_game():
    empty, *offered = open_page("rules").selectbox(key="rules:start").options
    kinds = [title.partition(" · ")[0].lower() for title in offered]
    assert (empty, kinds) == ("An empty sheet", sorted(kinds))
    assert "Dice · Pig" in offered
    assert "other" not in kinds
