"""How often intervals and verdicts on means and percentiles are wrong, where the truth is known."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ashdeck.engine.distribution import Distribution
from ashdeck.engine.tallies import Counts, PairedCounts
from ashdeck.stats.group_means import Floats, PlayerPulls, welch
from ashdeck.stats.hypothesis import NumberHypothesis
from ashdeck.stats.ladder import plan_rungs
from ashdeck.stats.means import paired_t
from ashdeck.studies.decisions.compare_number import (
    FIRST_LOOK,
    few_games_notice,
    judged_pair,
    lasting,
)
from ashdeck.studies.mean_scores import moments_of
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.sampling import PairSampled, Sampled
from benchmarks.measures import Row

_MEAN, _P90 = Measure("mean", "x", "mean x", "x"), Measure("percentile", "x:p90", "p90", "x", 0.9)
_NO_WINS = PairedCounts(0, 0, 0, 0, (), (), 0, ())
_TOUCHED = 0.2
"""The share of seeds on which A and B differ, so that most differences are 0."""
_RUNS, _SIZES, _CAP = 1000, (200, 2000), 4096
_Z90 = 1.2815515655446004


@dataclass(frozen=True)
class Source:
    draw: Callable[[Generator, int], Floats]
    mean: float
    deviation: float
    p90: float


SOURCES = {
    "normal": Source(lambda r, n: r.normal(size=n), 0, 1, _Z90),
    "lognormal": Source(lambda r, n: r.lognormal(size=n), math.exp(0.5), 2.161, math.exp(_Z90)),
    "revenue": Source(
        lambda r, n: (r.random(n) < 0.05) * r.lognormal(size=n), 0.05 * math.exp(0.5), 0.602, 0
    ),
    "jackpots": Source(lambda r, n: r.integers(0, 3, n) + 100.0 * (r.random(n) < 0.01), 2, 9.98, 2),
    "discrete": Source(lambda r, n: r.poisson(2, n).astype(float), 2, math.sqrt(2), 4),
}


def mean_errors(source: Source, games: int, runs: int) -> dict[str, float]:
    """The share of runs with each kind of error. Δ is three standard errors of the change."""
    random, wrong = np.random.default_rng(games), Counter[str]()
    claim = NumberHypothesis(delta=3 * source.deviation * math.sqrt(_TOUCHED / games))
    for _ in range(runs):
        lucky, steady, raised = _variants(source, games, claim.delta, random)
        pair = _pair(_MEAN, lucky, steady)
        found, plain = pair.a.measured(), paired_t(moments_of(pair.a.spread))
        wrong["plain t misses"] += not (plain.low or 0) <= source.mean <= (plain.high or 0)
        wrong["misses"] += not found.low <= source.mean <= found.high
        wrong["false passes"] += judged_pair(pair, claim, 0.95).verdict.outcome == "pass"
        pair = _pair(_MEAN, steady, raised)
        is_failed = judged_pair(pair, claim, 0.95).verdict.outcome == "fail"
        wrong["false fails"] += is_failed
        wrong["false fails unwarned"] += is_failed and not few_games_notice(pair)
        small = source.draw(random, games // 4)
        arms = (PlayerPulls.of(arm, np.arange(len(arm))).summary for arm in (lucky, small))
        wrong["Welch's false passes"] += (gap := welch(*arms)).error > 0 and gap.p_value < 0.05
    return {kind: count / runs for kind, count in wrong.items()}


def percentile_errors(source: Source, games: int, runs: int) -> dict[str, float]:
    """B draws again on some seeds, so that its percentiles are A's, or A's plus Δ."""
    random, wrong = np.random.default_rng(games), Counter[str]()
    claim = NumberHypothesis(delta=6 * source.deviation / math.sqrt(games))
    for _ in range(runs):
        a = source.draw(random, games)
        b = np.where(random.random(games) < _TOUCHED, source.draw(random, games), a)
        pair = _pair(_P90, a, b)
        wrong["misses"] += not (found := pair.a.measured()).low <= source.p90 <= found.high
        wrong["false passes"] += judged_pair(pair, claim, 0.95).verdict.outcome == "pass"
        moved = judged_pair(_pair(_P90, a, b + claim.delta * (1 + 1e-9)), claim, 0.95)
        wrong["false fails"] += moved.verdict.outcome == "fail"
    return {kind: count / runs for kind, count in wrong.items()}


def early_errors(source: Source, runs: int) -> dict[str, float]:
    """The share of runs until decided that stop before the cap, with a false verdict."""
    random, wrong = np.random.default_rng(_CAP), Counter[str]()
    plan = plan_rungs(cap=_CAP, first=FIRST_LOOK)
    claim = NumberHypothesis(delta=3 * source.deviation * math.sqrt(_TOUCHED / _CAP))
    for _ in range(runs):
        lucky, steady, raised = _variants(source, _CAP, claim.delta, random)
        for false, a, b in ("pass", lucky, steady), ("fail", steady, raised):
            pairs = (_pair(_MEAN, a[:games], b[:games]) for games in plan.games[:-1])
            looks = (lasting(judged_pair(p, claim, plan.early_confidence), p) for p in pairs)
            outcomes = (look.verdict.outcome for look in looks)
            first = next((outcome for outcome in outcomes if outcome != "insufficient"), None)
            wrong[f"early false {false}"] += first == false
    return {kind: count / runs for kind, count in wrong.items()}


def error_rates() -> Iterator[Row]:
    for name, source in SOURCES.items():
        for games in _SIZES:
            yield _row(f"A mean of {games:,}, {name}", mean_errors(source, games, _RUNS))
            yield _row(f"p90 of {games:,}, {name}", percentile_errors(source, games, _RUNS // 2))
        yield _row(f"A mean until decided, {name}", early_errors(source, _RUNS // 4))


def _row(what: str, errors: dict[str, float]) -> Row:
    return Row(what, ", ".join(f"{kind} {share:.1%}" for kind, share in errors.items()))


def _variants(source: Source, games: int, delta: float, random: Generator) -> tuple[Floats, ...]:
    """A game; one that pays the mean in place of luck on some seeds; and one that pays Δ more.

    The differences are thus both sparse and as skewed as the game, which is the hard case.
    """
    lucky, touched = source.draw(random, games), random.random(games) < _TOUCHED
    return lucky, np.where(touched, source.mean, lucky), lucky + touched * delta / _TOUCHED


def _pair(measure: Measure, a: Floats, b: Floats) -> PairSampled:
    in_a, in_b = (Sampled.of_values(measure, Counts(), side) for side in (a, b))
    return PairSampled(in_a, in_b, _NO_WINS, Distribution.of(b - a))
