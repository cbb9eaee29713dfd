"""Two variants, judged by a mean, a percentile or a share of endings."""

import numpy as np
import pytest

import ashdeck
from ashdeck.cli.output import print_json
from ashdeck.core.info import Metric
from ashdeck.core.outcomes import Result
from tests.fakes import formula_game

SEEDS = ashdeck.Seeds.between(1, 400)


def game(results, gold=lambda seeds, x: 10 + seeds % 5 + (x - 2) * (seeds % 3)):
    def rows(seeds, x, bot):
        found = np.broadcast_to(results(seeds, x), len(seeds)).astype(np.int8)
        return {"results": found, "metrics": {"gold": gold(seeds, x)}}

    return formula_game(rows, score="gold", metrics=(Metric("gold", "Gold"),))


GREEDY = game(lambda seeds, x: np.where(seeds % 10 < 8 - x, Result.WIN, Result.TIMEOUT))
"""Each step of x wins 10 points less, and earns 1 more."""


def compared(start=GREEDY, x=3, **options):
    usual = {"games": SEEDS, "runner": ashdeck.Runner(cache=False)}
    return ashdeck.compare(start, start.with_values(x=x), **usual | options)


@pytest.mark.parametrize(
    ("options", "verdict", "words"),
    [
        ({"delta": 0.5}, "pass", "The change is real: mean gold is 1.000 higher in B than in A."),
        ({"delta": 2}, "fail", "real, but smaller than Δ = 2:"),
        ({"delta": "25%"}, "fail", "smaller than Δ = 3:"),
        ({"delta": 0.5, "direction": "down"}, "fail", "but it is no fall"),
        ({"metric": "gold:p90", "games": 9}, "insufficient", "9 games cannot pin it down"),
        ({"metric": "gold:p90", "delta": 1, "x": 6}, "pass", "percentile of gold is 7 higher"),
    ],
)
def test_a_number_has_the_three_verdicts(options, verdict, words):
    decision = compared(**{"metric": "gold"} | options)
    assert (decision.verdict, words in str(decision)) == (verdict, True), str(decision)


def test_a_default_delta_is_stated_and_is_not_the_rates():
    usual, typed = compared(metric="gold"), compared(metric="gold", delta=0.15)
    assert (usual.hypothesis.delta, typed.hypothesis.delta) == (0.6, 0.15)
    assert "it is 0.6, about 5% of A's value" in usual.notes[0]
    assert typed.notes == ()


def test_the_games_that_it_asks_for_do_settle_it():
    noisy = game(lambda s, x: Result.LOSS, lambda s, x: (s * x) % 7 + (x == 3) * (s % 4 == 0))
    early = compared(noisy, metric="gold", delta=0.3, games=ashdeck.Seeds.between(1, 112))
    more = early.contrast().verdict.more_games
    assert f"about {more} more games in each arm" in str(early)
    for share, verdict in (0.7, "insufficient"), (1.2, "pass"):
        seeds = ashdeck.Seeds.between(1, 28 * round((112 + share * more) / 28))
        assert compared(noisy, metric="gold", delta=0.3, games=seeds).verdict == verdict


def test_a_run_until_decided_stops_early_only_if_it_is_clear_of_delta():
    cap = {"metric": "gold", "until_decided": True, "games": ashdeck.Seeds.between(1, 2000)}
    assert [look.gap.games for look in compared(delta=0.2, **cap).looks] == [512]
    close = compared(delta=1, **cap)
    assert (close.scores[0].games, close.verdict) == (2000, "pass")


def test_a_few_equal_seeds_do_not_rule_out_a_change():
    rare = game(lambda s, x: Result.LOSS, lambda s, x: s % 5 + 500 * (s == 300) * (x - 2))
    few = compared(rare, metric="gold", delta=0.5, games=ashdeck.Seeds.between(1, 10))
    assert few.verdict == "insufficient"
    assert "A few unusual games" in compared(rare, metric="gold", delta=0.5).warnings[0]


def test_the_headline_tells_of_a_score_that_goes_against_the_win_rate():
    assert "lower in B than in A. But B scores more: mean gold is 1.000 higher" in str(compared())
    agreed = game(lambda seeds, x: np.where(seeds % 10 < x, Result.WIN, Result.LOSS))
    assert "scores" not in str(compared(agreed)) + str(compared(metric="win rate"))


def test_stuck_win_rates_fall_back_on_the_score_and_keep_their_keys(capsys):
    stuck = game(lambda seeds, x: Result.WIN)
    decision = compared(stuck)
    assert str(decision).startswith("The win rate is stuck at 100%, so this goes by the score")
    assert [figure.value for figure in decision.findings().figures][-1] == "+1.000"
    assert (decision.verdict, decision.fallback.verdict) == ("fail", "pass")
    print_json(decision.to_document())
    assert '"fallback": {"sentence"' in capsys.readouterr().out
    assert compared(stuck, metric="win rate").fallback is None
    assert compared(game(lambda s, x: Result.WIN if x == 2 else Result.LOSS)).fallback is None


def test_a_share_of_endings_is_judged_as_a_rate():
    decision = compared(metric="ending:timeout", delta=0.05)
    assert (decision.verdict, decision.difference.estimate) == ("pass", pytest.approx(0.1))
    assert decision.flips.b_only_seeds[:2] == (5, 15)
    assert "Wins" not in decision.findings().table


def test_the_widest_gaps_do_not_depend_on_how_the_games_are_split():
    swung = game(lambda s, x: Result.LOSS, lambda s, x: (x - 2) * (s % 101 - 50))
    tiny = ashdeck.Runner(cache=False, unit_seconds=1e-9)
    found, split = (
        compared(swung, metric="gold", runner=runner)
        for runner in (ashdeck.Runner(cache=False), tiny)
    )
    assert found.to_document() == split.to_document()
    assert found.widest.highest[:4] == ((100, 0, 50), (201, 0, 50), (302, 0, 50), (99, 0, 49))
    assert found.widest.lowest[0] == (101, 0, -50)


@pytest.mark.parametrize("delta", [0, -1, "lots", "nan", "%"])
def test_a_bad_delta_is_refused_before_playing(delta):
    with pytest.raises(ashdeck.InputError, match="own units"):
        compared(metric="gold", delta=delta, runner=ashdeck.Runner(progress=pytest.fail))
