"""Balancing along the bot's own numbers, on a game whose chances are plain."""

import pytest

import ashdeck
from ashdeck.studies.variants import affordable_games
from tests.sheets.rule_sheets import document, loaded

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def doors():
    """One of two doors wins, so a bot that knows which wins 1 - mistakes / 2 of its games."""
    rules = ("action:wrong", "", "lose"), ("action:right", "", "win")
    bots = {"lost": [{"action": "wrong"}], "knowing": [{"action": "right"}]}
    return loaded(document(*rules, bots=bots))


@pytest.mark.parametrize("bot", ["knowing", "search"])
def test_solve_finds_the_share_of_mistakes(doors, bot):
    game = doors.with_bot(bot).with_values({"bot.playouts": 8})
    found = ashdeck.solve(game, "bot.mistakes", target=0.8, games=4000)
    assert found.value == pytest.approx(0.4, abs=0.04)


def test_sensitivity_nudges_the_bots_numbers_once_they_are_set(doors):
    game = doors.with_bot("knowing")
    assert not [n for n in ashdeck.sensitivity(game, games=10).nudges if n.path.startswith("bot.")]
    careless = game.with_values({"bot.mistakes": 0.4, "bot.playouts": 8})
    nudges = ashdeck.sensitivity(careless, share=0.5, games=4000).nudges
    changes = {(n.path, n.after): n.change for n in nudges if n.path.startswith("bot.")}
    expected = {("bot.mistakes", 0.2): 0.1, ("bot.mistakes", 0.6): -0.1}
    assert changes == pytest.approx(expected, abs=0.02)


def test_a_target_may_name_search_and_its_mistakes(doors):
    careless = {"bot.playouts": 8, "bot.mistakes": 0.5}
    bands = [ashdeck.Target(0.7, 0.8, bot, careless) for bot in ("search", "lost")]
    report = ashdeck.judge_targets(doors, ashdeck.Targets((*bands,), games=2000))
    assert report.outcomes == ["pass", "fail"]


def test_only_search_plays_fewer_games_for_more_variants():
    plain = ashdeck.load("tic-tac-toe")
    search = plain.with_bot("search")
    usual = search.default_games
    assert affordable_games(plain, 2000, 1000) == 2000
    assert affordable_games(search, usual, 2) == usual > affordable_games(search, usual, 200)
