import itertools
from fractions import Fraction

import pytest

from ashdeck.core.errors import InputError
from ashdeck.core.wording import short_percent
from ashdeck.stats.arms import check_arm_sizes
from ashdeck.stats.comparison import compare
from ashdeck.stats.differences import Difference
from ashdeck.stats.evidence import Independent, Paired, Wins
from ashdeck.stats.hypothesis import Hypothesis
from ashdeck.stats.targets import judge_band, judge_target
from ashdeck.stats.verdicts import OUTCOMES, disagreement, interval_rule
from tests.reading import numbers


def typed(wins_a, wins_b, games):
    return Independent(Wins(wins_a, games), Wins(wins_b, games))


@pytest.mark.parametrize(
    ("low", "high", "direction", "outcome", "words"),
    [
        (0.15, 0.3, "up", "pass", "by at least 15 points"),
        (0.01, 0.15, "up", "pass", "perhaps by less"),
        (0.01, 0.1, "up", "fail", "real but smaller"),
        (-0.4, -0.2, "up", "fail", "opposite direction"),
        (-0.4, 0.1, "up", "fail", "is ruled out"),
        (0.0, 0.15, "up", "insufficient", "Too early"),
        (-0.4, -0.2, "either", "pass", "by at least 15 points"),
        (-0.1, -0.01, "either", "fail", "real but smaller"),
        (-0.1, 0.1, "either", "fail", "is ruled out"),
        (-0.15, 0.1, "either", "insufficient", "Too early"),
    ],
)
def test_the_interval_rule_and_its_mirror_image(low, high, direction, outcome, words):
    mirror = {"up": "down", "either": "either"}[direction]
    for bounds, way in (((low, high), direction), ((-high, -low), mirror)):
        difference = Difference(sum(bounds) / 2, *bounds, 0.5, 0.95)
        verdict = interval_rule(difference, Hypothesis(direction=way))
        assert verdict.outcome == outcome
        assert words in verdict.sentence


@pytest.mark.parametrize(
    ("counts", "direction", "width", "interval"),
    [
        ((3, 6, 8), "either", "insufficient", "insufficient"),
        ((96, 192, 256), "either", "pass", "pass"),
        ((96, 192, 256), "down", "fail", "fail"),
        ((192, 96, 256), "down", "pass", "pass"),
        ((128, 128, 256), "either", "fail", "fail"),
        ((0, 16, 16), "up", "insufficient", "pass"),
        ((500, 650, 1000), "up", "pass", "pass"),
        ((500, 649, 1000), "up", "fail", "pass"),
        ((0, 1, 1), "either", "insufficient", "insufficient"),
        ((500_900_000, 650_000_000, 10**9), "up", "pass", "fail"),
    ],
)
def test_both_rules_side_by_side(counts, direction, width, interval):
    found = compare(typed(*counts), hypothesis=Hypothesis(direction=direction))
    assert (found.width_rule.outcome, found.interval_rule.outcome) == (width, interval)
    assert (found.disagreement is None) == (width == interval)
    assert found.hypothesis.games == counts[2]
    assert found.to_frame().loc[0, "width_rule"] == width


def test_each_disagreement_has_its_own_reason():
    reasons = {disagreement(*pair, Hypothesis()) for pair in itertools.permutations(OUTCOMES, 2)}
    assert len(reasons - {None}) == 6


@pytest.mark.parametrize(
    "evidence",
    [
        typed(3, 6, 8),
        typed(0, 0, 1),
        Independent(Wins(10, 20), Wins(33, 60)),
        Paired(both=5, a_only=2, b_only=3, neither=5),
    ],
)
@pytest.mark.parametrize("rule", ["width_rule", "interval_rule"])
def test_the_extra_games_settle_it_and_half_of_them_do_not(evidence, rule):
    verdict, played = getattr(compare(evidence), rule), evidence.sizes[0]
    assert f"about {verdict.more_games:,} more" in verdict.sentence
    for more, decided in ((verdict.more_games, True), (verdict.more_games // 2, False)):
        grown = compare(evidence.scaled(Fraction(played + more, played)), advise=False)
        assert (getattr(grown, rule).outcome != "insufficient") == decided


def test_several_comparisons_share_the_error_rate():
    evidence = typed(40, 56, 100)
    alone, among = compare(evidence), compare(evidence, comparisons=5)
    assert (alone.interval_rule.outcome, among.interval_rule.outcome) == ("pass", "insufficient")
    assert among.difference.confidence == pytest.approx(0.99)
    assert among.a == alone.a


def test_the_width_rule_quotes_the_measured_gap_unless_its_rounding_tips_the_verdict():
    # In floored permille, 50.09% and 72.70% are 22.7 points apart.
    gap, *rest = numbers(compare(typed(5009, 7270, 10_000)).width_rule.sentence)
    assert (gap, 22.7 in rest) == (22.6, False)
    tipped = compare(typed(5009, 6500, 10_000)).width_rule
    assert tipped.outcome == "pass"
    assert (numbers(tipped.sentence)[:2], "rounds" in tipped.sentence) == ([14.9, 15], True)


def test_the_two_statements():
    hypothesis = Hypothesis(metric="retention", direction="down", delta=0.01)
    assert hypothesis.claim == "B's retention is at least 1 point below A's."
    assert hypothesis.counter_claim.startswith("B's retention is less than 1 point below A's")


@pytest.mark.parametrize(
    ("wins", "position", "up", "down"),
    [
        (30, "above", "pass", "fail"),
        (2, "below", "fail", "pass"),
        (12, "unclear", "insufficient", "insufficient"),
    ],
)
def test_against_a_target(wins, position, up, down):
    found = judge_target(Wins(wins, 100), target=0.1)
    assert (found.position, found.verdict.outcome) == (position, up)
    assert judge_target(Wins(wins, 100), target=0.1, direction="down").verdict.outcome == down
    assert found.to_frame().loc[0, "verdict_outcome"] == up


@pytest.mark.parametrize(
    ("wins", "outcome"),
    [(500, "pass"), (300, "fail"), (700, "fail"), (410, "insufficient"), (610, "insufficient")],
)
def test_against_a_band(wins, outcome):
    verdict = judge_band(Wins(wins, 1000), low=0.4, high=0.6).verdict
    assert verdict.outcome == outcome
    assert (verdict.more_games is not None) == (outcome == "insufficient")


def test_a_band_may_reach_100_percent():
    assert judge_band(Wins(100, 100), low=0.9, high=1).verdict.outcome == "pass"


def test_a_rate_on_the_edge_can_never_be_settled():
    verdict = judge_band(Wins(40, 100), low=0.4, high=0.6).verdict
    assert verdict.more_games is None
    assert "no practical number" in verdict.sentence


def test_the_arm_size_alarm():
    assert not check_arm_sizes([44_700, 45_489]).alarm
    assert "p = 0.0086" in check_arm_sizes([44_700, 45_489]).sentence
    assert check_arm_sizes([0, 50, 50]).alarm
    assert not check_arm_sizes([100, 300], weights=[1, 3]).alarm


def test_numbers_in_sentences_never_round_to_a_certainty():
    shares = [0, 0.00001, 0.1, 0.5554, 0.99999, 1]
    assert [short_percent(s) for s in shares] == [
        "0%",
        "0.001%",
        "10%",
        "55.5%",
        "99.999%",
        "100%",
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Hypothesis(delta=0), "no result could"),
        (lambda: Hypothesis(delta=-0.1), "direction to down"),
        (lambda: Hypothesis(delta=15), "0.15 for 15 points"),
        (lambda: Hypothesis(metric=" "), "no result could refute"),
        (lambda: Hypothesis(direction="dwon"), "Did you mean down"),
        (lambda: Hypothesis(games=0), "games is 0"),
        (lambda: Paired(both=0, a_only=0, b_only=0, neither=0), "is 0"),
        (lambda: compare(typed(1, 1, 2), comparisons=0), "comparisons is 0"),
        (lambda: judge_band(Wins(1, 2), low=0.6, high=0.4), "low end below"),
        (lambda: judge_band(Wins(1, 2), low=0, high=1), "no result could fail"),
        (lambda: judge_target(Wins(1, 2), target=10), "target is 10"),
        (lambda: judge_target(Wins(1, 2), target=0.1, direction="either"), "up, down"),
        (lambda: check_arm_sizes([0, 0]), "not all empty"),
        (lambda: check_arm_sizes([1, 2], weights=[1]), "1 shares for 2 arms"),
        (lambda: check_arm_sizes([1, 2], weights=[1, 0]), "above 0"),
    ],
)
def test_bad_input_is_explained(call, message):
    with pytest.raises(InputError, match=message):
        call()
