"""Studies with loops of their own play the lineup that was asked for, or refuse it."""

import pytest

import ashdeck
from ashdeck.core.errors import Cancelled, InputError
from ashdeck.studies.following import suited_games
from ashdeck.studies.insight.features import features_of
from ashdeck.studies.insight.firing import rule_firings
from ashdeck.studies.insight.strategies import SELF_PLAY
from tests.sheets.rule_sheets import document, loaded

CLUMSY = {"bot.mistakes": 0.5}
HASTY = {"bot.playouts": 12}


@pytest.mark.slow
def test_a_genres_loop_follows_the_games_that_a_batch_plays():
    game = ashdeck.load("merge").with_values(CLUMSY)
    gold = ashdeck.simulate(game, games=40).metrics["gold"].mean
    assert gold != ashdeck.simulate(game.reset(), games=40).metrics["gold"].mean
    last = ashdeck.lab(game, "progress", games=40, steps=game.value("steps")).to_frame().iloc[-1]
    assert last["gold_mean"] == pytest.approx(gold)


@pytest.mark.parametrize(
    ("name", "study", "bot", "values", "cause"),
    [
        ("merge", "jam", "search", {}, "The bot is search"),
        ("tower-defense", "layouts", "search", {}, "The bot is search"),
        ("tower-defense", "layouts", "expert", CLUMSY, "bot.mistakes is 0.5"),
    ],
)
def test_a_study_that_cannot_follow_a_lineup_names_it(name, study, bot, values, cause):
    with pytest.raises(InputError, match=cause):
        ashdeck.lab(ashdeck.load(name, bot=bot).with_values(values), study)


def test_search_as_the_games_bot_changes_no_comparison_of_its_own_bots():
    plain = ashdeck.load("deckbuilder")
    searched = plain.with_bot("search")
    assert ashdeck.score_matrix(searched) == ashdeck.score_matrix(plain)
    assert ashdeck.duel(searched, "expert", "casual") == ashdeck.duel(plain, "expert", "casual")
    assert features_of(searched.with_values(CLUMSY)) == features_of(plain)


def test_only_a_bot_that_thinks_gets_a_smaller_sample():
    game = ashdeck.load("match3")
    assert suited_games(game.with_values(CLUMSY), 10_000, runs=2) == 10_000
    searched = game.with_bot("search")
    assert suited_games(searched, 10_000, runs=2) == searched.default_games // 2 < 1000


@pytest.mark.slow
def test_a_comparison_says_who_holds_the_other_seat():
    game = ashdeck.load("kuhn-poker").with_seats("balanced", "honest")
    notes = ashdeck.score_matrix(game, games=20).notes
    assert SELF_PLAY not in notes
    assert any("honest in seat 2" in note for note in notes)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "values"), [(("search", "honest"), HASTY), (("balanced", "random"), CLUMSY)]
)
def test_a_sheets_timeline_and_firings_follow_its_lineup(seats, values):
    game = ashdeck.load("kuhn-poker").with_seats(*seats).with_values(values)
    played = ashdeck.simulate(game, games=120)
    endings = {ending.label: ending.games for ending in played.endings if ending.games}
    timeline = ashdeck.timeline(game, "gain_1", games=120)
    assert {ending.label: ending.games for ending in timeline.endings} == endings
    assert timeline.endings != ashdeck.timeline(game.reset(), "gain_1", games=120).endings
    folds = next(f for f in rule_firings(game, games=120).rules if f.rule.trigger == "action:fold")
    assert folds.games == sum(ending.games for ending in played.endings if ending.name == "fold")


@pytest.mark.slow
def test_a_timeline_reports_the_fault_of_a_bot_that_makes_mistakes():
    rules = ("action:go", "", "x += 1"), ("turn", "x = 9", "win")
    bots = {"shaky": [{"action": "go", "condition": "10 / (3 - x) <> 0"}]}
    game = loaded(document(*rules, bots=bots)).with_values(CLUMSY)
    with pytest.raises(InputError, match="bots!"):
        ashdeck.timeline(game, "x", games=3)


@pytest.mark.slow
def test_a_followed_search_stops_within_a_game():
    game = ashdeck.load("kuhn-poker", bot="search").with_values({"bot.playouts": 100_000})
    calls = []

    def progress(done, total):
        calls.append(done)
        if len(calls) > 1:
            raise Cancelled("stop")

    with pytest.raises(Cancelled):
        rule_firings(game, games=100_000, progress=progress)
    assert max(calls) <= 1
