"""What a study of a sheet starts from, when the designer names no slider and no sample size."""

import pytest

import ashdeck
from ashdeck.core.locations import EXAMPLES
from ashdeck.exports.standard_report import standard_report
from ashdeck.studies.balance.sensitivity import SENSITIVITY
from ashdeck.studies.tuning.axis import main_paths
from ashdeck.workspace import catalog
from ashdeck.workspace.links import link_fields
from tests.pages import open_page, texts
from tests.sheets.rule_sheets import document, loaded

pytestmark = pytest.mark.slow
DICE = ("turn", "chance(1, 3)", "win"), ("turn", "chance(1, 9)", "lose")


def test_a_long_turn_limit_is_no_main_slider_and_a_short_one_is():
    assert main_paths(loaded(document(*DICE))) == []
    assert main_paths(loaded(document(*DICE)).with_values({"turnLimit": 6})) == []
    assert main_paths(loaded(document(*DICE, turnLimit=6))) == ["turnLimit"]


def test_a_report_says_nothing_of_a_long_turn_limit():
    bare = standard_report(loaded(document(*DICE)), games=50)
    assert len(bare.sentences) == 1
    sheet = document(("turn", "roll(30) > goal", "win"), params={"goal": 20})
    assert "turnLimit" not in " ".join(standard_report(loaded(sheet), games=50).sentences)


def test_tune_draws_the_turn_limit_only_when_asked():
    link = link_fields(catalog.adopt(document(*DICE))) | {"games": "50"}
    app = open_page("tune", link)
    assert texts(app.subheader)[0].startswith("The random bot wins")
    assert any("no number to tune" in caption for caption in texts(app.caption))
    assert "Boundary" in [m.label for m in open_page("tune", link | {"axis": "turnLimit"}).metric]


@pytest.mark.parametrize(
    ("laps", "games"), [(10, 10_000), (300_000, 1000), (3_000_000, 100), (10**9, 10_000)]
)
def test_long_games_get_a_smaller_sample_and_broken_ones_do_not(laps, games):
    rule = "turn", "", "repeat laps { x += 1 }; win"
    simulator = loaded(document(rule, params={"laps": laps}, spec_version=2)).simulator
    assert (simulator.default_games, simulator.slow) == (games, games < 10_000)


def test_the_gacha_banner_leads_with_its_mean_pulls():
    game = ashdeck.load(EXAMPLES / "rules" / "gacha-banner.json")
    assert "mean pull count" in str(ashdeck.simulate(game, games=100))
    assert "budget" not in game.info.axes


def test_tune_blames_no_value_of_the_curve_for_a_sheet_that_fails_as_it_stands():
    sheet = document(("turn", "goal / x > 1", "win"), params={"goal": 20}, ranges={"goal": [1, 30]})
    [error] = texts(open_page("tune", link_fields(catalog.adopt(sheet))).error)
    assert "divides by zero" in error
    assert "goal = 1" not in error


def test_strategies_do_not_say_that_the_score_is_the_score():
    def notes(name):
        sheet = document(("turn", "", f"{name} = roll(6); win"), state={name: 0}, score=name)
        return " ".join(ashdeck.lab(loaded(sheet), "strategies", games=20).findings().notes)

    assert "The score is" in notes("gold")
    assert "The score is" not in notes("score")


@pytest.mark.parametrize(("numbers", "games"), [(5, 2000), (500, 400)])
def test_a_sheet_with_many_numbers_starts_with_fewer_games_a_nudge(numbers, games):
    table = {"loot": [{"gold": row} for row in range(numbers)]}
    game = loaded(document(("turn", "loot.gold[roll(5) - 1] > 2", "win"), tables=table))
    assert SENSITIVITY.page_default("games", game) == games
