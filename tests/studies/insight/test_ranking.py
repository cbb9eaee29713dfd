from pathlib import Path

import numpy as np
import pytest
from scipy import stats

from ashdeck.studies.insight.ranking import Ranking
from ashdeck.studies.insight.scores import places
from ashdeck.studies.insight.strategies import score_matrix
from ashdeck.workspace.loading import load
from tests.reading import numbers


def ranked(**bots):
    """Each bot is a list of (won, score), one for each seed."""
    games = np.array(list(bots.values()))
    return Ranking.of(list(bots), games[..., 0].astype(bool), games[..., 1], 0.95)


def test_any_win_stands_above_any_loss():
    won, scores = np.array([[False, True], [True, False]]), np.array([[90.5, -3], [7, -3]])
    assert places(won, scores).ravel().argsort().tolist() == [3, 0, 1, 2]


def test_a_bot_that_loses_with_a_high_score_is_not_best():
    ranking = ranked(timid=[(0, 50)] * 30, bold=[(1, 5)] * 30)
    assert (ranking.best, ranking.upsets, ranking.leads[0].measure) == ("bold", 30, "wins")
    assert ranked(lazy=[(0, 1)] * 30, keen=[(1, 1)] * 30).best == "keen"


def test_the_score_decides_among_bots_that_win_the_same_seeds():
    ranking = ranked(timid=[(0, 50)] * 30, bold=[(1, 5)] * 30, neat=[(1, 6), (1, 8)] * 15)
    assert [lead.contenders for lead in ranking.leads] == [("bold", "neat"), ("neat",)]
    assert (ranking.best, numbers(str(ranking).partition("scores most")[2])[:2]) == ("neat", [7, 5])


def test_the_best_scorer_is_told_of_a_rival_that_wins_more():
    ranking = ranked(risky=[(1, 100), (0, 0)] * 20, safe=[(1, 1)] * 40)
    assert ranking.best == "risky"
    assert ranking.more_wins.contenders == ("safe",)
    assert numbers(str(ranking).rpartition("safe")[2])[:2] == [100, 50]


def test_the_lead_has_the_paired_t_interval():
    draws = np.random.default_rng(1).normal(size=(2, 200))
    a, b = 10 * draws[0] + 0.5 + draws[1], 10 * draws[0]
    ranking = ranked(a=[(1, score) for score in a], b=[(1, score) for score in b])
    gap = ranking.leads[0].gaps[1]
    assert (gap.low, gap.high) == pytest.approx(stats.ttest_rel(a, b).confidence_interval())
    assert ranking.best == "a"


@pytest.mark.parametrize(("differing", "best"), [(5, None), (6, "a")])
def test_a_handful_of_seeds_names_no_best(differing, best):
    a = [(1, 1)] * differing + [(1, 0)] * (100 - differing)
    assert ranked(a=a, b=[(1, 0)] * 100).best == best


def test_equal_bots_are_seldom_given_a_best():
    samples = np.random.default_rng(2).integers(0, 10, (300, 3, 40))
    found = [Ranking.of("abc", np.ones((3, 40), bool), scores, 0.95).best for scores in samples]
    assert 0 < sum(best is not None for best in found) <= 15


@pytest.mark.slow
def test_blackjack_names_basic_only_once_the_seeds_show_it():
    game = load(Path(__file__).with_name("blackjack.json"))
    few = score_matrix(game).ranking
    assert (few.leads[0].gaps[0].bot, few.best) == ("mimic", None)
    assert set(few.contenders) == {"basic", "noDouble", "mimic"}
    many = score_matrix(game, games=20_000)
    assert many.ranking.best == "basic"
    means = {row.bot: row.mean_range for row in many.strategies}
    assert means["basic"].low < -1.0 < means["basic"].high
    assert means["mimic"].low < -5.6 < means["mimic"].high
