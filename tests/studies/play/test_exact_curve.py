"""Exact curves: in the library, from the command, and on Tune."""

import json

import pytest

import ashdeck
from ashdeck.bots.solver.graph import Budget
from ashdeck.cli.main import main
from ashdeck.core.locations import BUNDLE, GAMES_VARIABLE
from ashdeck.studies.play.exact_curve import exact_curve
from ashdeck.studies.play.exact_result import exact_number, exact_percent
from ashdeck.ui import exact_tune
from tests.pages import open_page, texts
from tests.sheets.rule_sheets import RUIN, document, loaded

slow = pytest.mark.slow


def ruin(stake, goal=40):
    return ((20 / 18) ** stake - 1) / ((20 / 18) ** goal - 1)


@pytest.fixture
def examples(monkeypatch):
    monkeypatch.setenv(GAMES_VARIABLE, str(BUNDLE / "examples" / "rules"))


def test_numbers_claim_neither_certainty_nor_the_noise_of_adding_up():
    shares = [exact_percent(share) for share in (1, 1 - 1e-12, 0.0714316223)]
    assert shares == ["100%", "over 99.99999%", "7.143162%"]
    assert [exact_number(x) for x in (-3e-17, -0.25, 123456789.4)] == ["0", "−0.25", "123,456,789"]


@slow
def test_a_slider_is_narrowed_to_the_first_value_across_and_the_chart_agrees():
    game = loaded(RUIN | {"ranges": {"stake": [1, 199]}, "turnLimit": 10**6}).with_values(goal=200)
    curve = ashdeck.exact(game, "stake")
    first = next(stake for stake in range(200) if ruin(stake, 200) >= 0.5)
    assert len(curve.points) < 100
    assert curve.boundaries == ((first, "up", None),)
    findings = curve.findings()
    drawn = findings.plots[0].data
    assert drawn["y"].tolist() == pytest.approx([ruin(stake, 200) for stake in drawn["x"]])
    assert "low" not in drawn
    assert f"at stake {first}." in findings.sentence


@slow
def test_a_typed_axis_keeps_its_values_and_a_fair_coin_reaches_a_half():
    game = ashdeck.load("gamblers-ruin").with_values(winningSlots=19)
    curve = ashdeck.exact(game, "stake=10:30:10")
    assert ([*curve.points], curve.boundaries) == ([10, 20, 30], ((20, "up", 10),))


@slow
def test_play_along_its_mistakes_is_not_called_best_and_names_no_one_share():
    for share in 0, 0.2:
        game = ashdeck.load("tic-tac-toe").with_values({"bot.mistakes": share})
        curve = ashdeck.exact(game, "bot.mistakes=0:1:1")
        assert str(curve).startswith("With the bot perfect, the first seat's win rate reaches")
    assert "between 0 and 1" in str(curve.findings().figures)


@slow
def test_percentages_are_drawn_as_such_and_play_for_the_score_lists_it():
    rules = ("action:bold", "", "if chance(p) { x = 10; win }; lose"), ("action:fold", "", "lose")
    game = loaded(document(*rules, spec_version=2, params={"p": "25%"}, score="x"))
    findings = ashdeck.exact(game.with_values({"bot.aim": "score"}), "p=25%:50%:25%").findings()
    assert findings.plots[0].x.format == "percent"
    assert findings.table.iloc[-1].tolist() == ["50%", "50%", "5"]


@slow
def test_values_that_are_too_large_are_left_out_and_named():
    game, small = loaded(RUIN | {"ranges": {"goal": [30, 60]}}), Budget(50, 10**6)
    curve = exact_curve(game, "goal", threshold=0.5, budget=small, runner=ashdeck.Runner())
    assert [*curve.points] == list(range(30, 49))
    assert "12 values (goal 49" in curve.notes[-1]


@slow
def test_a_sweep_with_perfect_leaves_out_the_values_at_which_some_game_fails():
    rules = ("action:go", "", "x = 6 / (roll(6) - k); win"), ("action:fold", "", "lose")
    game = loaded(document(*rules, params={"k": 0})).with_bot("perfect")
    curve = ashdeck.sweep(game, "k=-1:1", games=10)
    assert ([point.rate for point in curve.points], curve.forbidden) == ([1, 1], {1})


@slow
def test_the_command_gives_best_play_unless_a_bot_is_named(capsys):
    def answer(*words):
        with pytest.raises(SystemExit, match="0"):
            main(["exact", "tic-tac-toe", "--json", *words])
        return json.loads(capsys.readouterr().out)

    best, at_random = answer(), answer("--bot", "random")
    assert (best["rate"], best["draws"], best["states"], best["means"]["marks"]) == (0, 1, 5478, 9)
    assert at_random["rate"] == pytest.approx(737 / 1260)


@slow
def test_an_exact_curve_follows_a_mean_or_an_ending_but_no_percentile():
    game = ashdeck.load("gamblers-ruin")
    broke = ashdeck.exact(game, "stake=33:34", metric="ending:loss")
    assert broke.heights() == pytest.approx({33: 1 - ruin(33), 34: 1 - ruin(34)})
    assert broke.boundaries == ((34, "down", None),)
    # Each bet loses 2/38 on average, so the mean loss gives the mean number of bets.
    turns = ashdeck.exact(game, "stake=1:3", metric="turns", threshold=25)
    assert turns.heights() == pytest.approx({n: 19 * (n - 40 * ruin(n)) for n in (1, 2, 3)})
    assert str(turns) == "The mean turns reaches 25 at stake 2."
    with pytest.raises(ashdeck.InputError, match="can only be sampled"):
        ashdeck.exact(game, "stake", metric="turns:p90")


@slow
def test_tune_shows_the_exact_numbers_or_says_why_it_samples(examples, monkeypatch):
    link = {"game": "file:gamblers-ruin.json", "exact": "1", "games": "50", "p.stake": "33"}
    app = open_page("tune", link)
    rate, change, boundary = texts(app.metric)[:3]
    assert (rate, boundary) == (exact_percent(ruin(33), 5), "34")
    assert change == f"+{100 * (ruin(33) - ruin(20)):.2f} points"
    assert not app.warning
    fitted = open_page("tune", link | {"axis": "winningSlots", "p.stake": "20"})
    assert any("winningSlots 15 to 23 is shown" in note for note in texts(fitted.caption))
    monkeypatch.setattr(exact_tune, "QUICK", Budget(10, 10**6))
    app = open_page("tune", link)
    assert len(app.warning) == 1
    assert texts(app.metric)[0] != rate


@slow
def test_tune_offers_no_exact_curve_where_there_can_be_none(examples):
    app = open_page("tune", {"game": "file:kuhn-poker.json", "exact": "1", "games": "50"})
    assert "Exact" not in [toggle.label for toggle in app.toggle]
    assert not app.warning
