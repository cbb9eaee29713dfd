"""Any measure: how it is typed and named, and that its tallies agree with the games themselves."""

import math
from functools import reduce
from operator import add

import numpy as np
import pytest
from scipy import stats

import ashdeck
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.engine.ranks import EXACT_VALUES, Ranks
from ashdeck.engine.tallies import Counts
from ashdeck.stats.percentiles import rank_limits
from ashdeck.studies.measures.fallback import fallback_notice, is_stuck, score_measure
from ashdeck.studies.measures.measure import Measure, shares_of
from ashdeck.studies.measures.sampling import PairSampling, Sampling

BOSS = ashdeck.load("deckbuilder", preset="boss")
SEEDS = ashdeck.Seeds.sample(600).array()


def played(game, seeds=SEEDS):
    return game.simulator.play(game.spec, game.bot, seeds)


def made(turns):
    results = np.full(len(turns), Result.WIN, np.int8)
    return Outcomes(np.arange(len(turns)), results, {"turns": np.asarray(turns)})


@pytest.mark.parametrize(
    ("typed", "text", "name"),
    [
        (None, "win rate", "win rate"),
        ("Win-Rate", "win rate", "win rate"),
        ("turns", "turns", "mean turns"),
        (" turns:mean", "turns", "mean turns"),
        ("turns:median", "turns:p50", "median turns"),
        ("playerHp:P90", "playerHp:p90", "90th percentile of player HP left"),
        ("turns:p1", "turns:p1", "1st percentile of turns"),
        ("turns:p99.9", "turns:p99.9", "99.9th percentile of turns"),
        ("ending:timeout", "ending:timeout", "share of “Out of turns”"),
    ],
)
def test_a_measure_has_one_spelling_and_a_name(typed, text, name):
    measure = Measure.of(BOSS, typed)
    assert (measure.text, measure.name) == (text, name)
    assert Measure.of(BOSS, text) == measure


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("turn", "Did you mean turns"),
        ("turns:90", "as in turns:p90"),
        ("turns:p0", "above p0"),
        ("turns:p100", "below p100"),
        ("ending:timout", "Did you mean timeout"),
        (3, "metric is 3"),
    ],
)
def test_a_bad_measure_is_refused_with_its_remedy(typed, told):
    with pytest.raises(ashdeck.InputError, match=told):
        Measure.of(BOSS, typed)


def test_a_game_with_only_a_score_is_measured_by_it():
    yahtzee = ashdeck.load("yahtzee")
    assert Measure.of(yahtzee).metric == yahtzee.info.score
    assert score_measure(yahtzee) is None
    with pytest.raises(ashdeck.InputError, match="no win rate"):
        Measure.of(yahtzee, "win rate")


def test_the_shares_of_a_sheets_named_endings_are_those_that_simulate_counts():
    game = ashdeck.load("blackjack")
    outcomes, endings = played(game), ashdeck.simulate(game, games=len(SEEDS)).endings
    named = [share for share in shares_of(game.info) if share.ending]
    assert len(named) == len(game.info.ending_names)
    for share in named:
        wanted = sum(e.games for e in endings if f"ending:{e.name}" == share.text)
        assert Sampling(share).of(outcomes).hits == wanted == share.values(outcomes).sum()


@pytest.mark.parametrize("text", ["win rate", "ending:loss", "margin", "margin:p10", "turns:p90"])
def test_tallies_agree_with_the_games_however_they_are_split(text):
    measure, easier = Measure.of(BOSS, text), BOSS.with_values(enemyHp=90)
    parts = [(played(BOSS, part), played(easier, part)) for part in np.split(SEEDS, [1, 250])]
    whole = PairSampling(measure).of(played(BOSS), played(easier))
    assert reduce(add, (PairSampling(measure).of(*pair) for pair in parts)) == whole
    assert whole.a == Sampling(measure).of(played(BOSS))
    a, b = (
        np.quantile(values, measure.rank, method="inverted_cdf") if measure.rank else values.mean()
        for values in (measure.values(played(game)) for game in (BOSS, easier))
    )
    assert whole.a.measured().estimate == pytest.approx(a)
    assert whole.change().estimate == pytest.approx(b - a)
    assert whole.change().low <= b - a <= whole.change().high


def test_a_failed_game_has_no_value():
    outcomes = made([4, 5, 900])
    outcomes.results[2] = Result.ERROR
    for text, wanted in ("turns", 4.5), ("turns:p99", 5), ("ending:loss", 0):
        found = Sampling(Measure.of(BOSS, text)).of(outcomes).measured()
        assert (found.games, found.estimate) == (2, wanted)


def test_ranks_are_exact_up_to_their_limit_and_then_bracket_the_value():
    values = np.random.default_rng(1).lognormal(0, 2, 3 * EXACT_VALUES) - 1
    few = Ranks.of(values[:9000]) + Ranks.of(values[9000:EXACT_VALUES])
    assert few.around(77) == (np.sort(values[:EXACT_VALUES])[76],) * 2
    many = few + Ranks.of(values[EXACT_VALUES:])
    assert many == Ranks.of(values)
    low, high = many.around(40_000)
    assert low <= np.sort(values)[39_999] <= high < 1.002 * low
    assert {low, high} <= set(values)


@pytest.mark.parametrize(("share", "count"), [(0.5, 100), (0.9, 50), (0.1, 1000), (0.99, 100)])
def test_rank_limits_are_scipys(share, count):
    interval = stats.quantile_test(np.arange(1.0, count + 1), p=share).confidence_interval(0.95)
    wanted = tuple(None if math.isnan(end) else int(end) for end in interval)
    assert rank_limits(share, count, 0.95) == wanted


def test_a_percentile_of_too_few_games_claims_no_interval():
    found = Sampling(Measure.of(BOSS, "turns:p99")).of(made(range(20))).measured()
    assert str(found) == "19 (too few games for an interval)"


def test_a_stuck_win_rate_falls_back_on_the_margin():
    assert [is_stuck(Counts(wins, 1000 - wins)) for wins in (0, 10, 11, 989, 990)] == [
        True, True, False, False, True,
    ]  # fmt: skip
    assert fallback_notice(Counts(0, 50), score_measure(BOSS)) == (
        "The win rate is stuck at 0%, so this goes by the score: mean HP margin."
    )
