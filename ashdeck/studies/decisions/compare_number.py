"""Two variants, judged by a metric's mean or percentile."""

from dataclasses import replace

from ashdeck.core.errors import InputError
from ashdeck.core.wording import counted, short_number
from ashdeck.stats.hypothesis import Direction, NumberHypothesis
from ashdeck.stats.ladder import plan_rungs, stop_sentence
from ashdeck.stats.means import FEW_GAMES
from ashdeck.stats.verdicts import Verdict, interval_outcome
from ashdeck.studies.decisions.number_contrasts import NumberArm, NumberContrast
from ashdeck.studies.decisions.number_delta import Delta, settled_delta
from ashdeck.studies.decisions.score_decision import ScoreDecision
from ashdeck.studies.decisions.variant_tally import Compared
from ashdeck.studies.decisions.variants import Variants
from ashdeck.studies.mean_scores import moments_of, shape_of
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.measured import MeasuredChange
from ashdeck.studies.measures.sampling import NotReported, PairSampled
from ashdeck.studies.only_score import stand_in_notice

FIRST_LOOK = 512
"""Later than a rate's, since a number has no bounds, and its rare values must have time to show."""
_NO_DELTA = "No Δ was given, so any real change passes, however small. Set Δ to ask for more."


def compare_number(
    variants: Variants,
    measure: Measure,
    *,
    delta: Delta | None,
    direction: Direction,
    confidence: float,
    until_decided: bool,
) -> ScoreDecision:
    """With a `delta` of None, any real change passes."""
    cap = variants.seeds.count
    plan = plan_rungs(cap=cap, first=FIRST_LOOK if until_decided else cap, confidence=confidence)
    looks = []
    for games in plan.games:
        played, level = variants.play(games), plan.early_confidence if games < cap else confidence
        pair = played.sampled(measure)
        if not pair.games and games < cap:
            continue
        if not pair.games:
            raise _unreported(variants, measure)
        size, why = (0.0, _NO_DELTA) if delta is None else _delta(delta, played, measure)
        claim = NumberHypothesis(metric=measure.name, direction=direction, delta=size)
        look = judged_pair(pair, claim, level, are_same=variants.are_same)
        looks.append(look if games == cap else lasting(look, pair))
        if looks[-1].verdict.outcome != "insufficient":
            break
    stop = stop_sentence(plan, games, looks[-1].verdict.outcome) if until_decided else None
    stand_in = stand_in_notice(variants.b.info) if delta is None else None
    return ScoreDecision(
        hypothesis=claim,
        confidence=confidence,
        arms=tuple(
            NumberArm(name, None, measured=side.measured(confidence))
            for name, side in (("A", pair.a), ("B", pair.b))
        ),
        contrasts=(looks[-1],),
        metric=measure.text,
        measure=measure,
        widest=played.widest,
        looks=tuple(looks) if until_decided else (),
        **variants.besides(
            played,
            level,
            notes=(why, stop, stand_in),
            doubts=(few_games_notice(pair),),
            but=measure.text,
        ),
    )


def judged_pair(
    pair: PairSampled, claim: NumberHypothesis, confidence: float, *, are_same: bool = False
) -> NumberContrast:
    gap, gaps, mean, doubt = pair.change(confidence), pair.gaps, None, None
    if pair.a.measure.kind == "mean":
        mean = moments_of(gaps).sample_mean(shape_of(gaps))
    if gaps.count > 1 and gaps.low == gaps.high and not are_same:
        unseen = _unseen_share(gap)
        if unseen > 0.5 or (not gaps.low and 0 < claim.delta <= unseen * _reach(pair)):
            alike = "differ alike" if gaps.low else "are the same"
            doubt = f"they {alike} on all {counted(gaps.count, 'seed')}, but rarer ones may tell"
    return NumberContrast.judged(("A", "B"), claim, gap, (gap.games,) * 2, mean, doubt)


def lasting(look: NumberContrast, pair: PairSampled) -> NumberContrast:
    """Withholds an early verdict that more games may overturn.

    It must outlast a few seeds, as yet unseen, on which A and B lie as far apart as any two games.
    """
    gap, claim, gaps = look.gap, look.claim, pair.gaps
    doubt = _unseen_share(gap) * max(0, _reach(pair) - max(-gaps.low, gaps.high))
    low, high = gap.low - doubt, gap.high + doubt
    outcome = interval_outcome(low, high, claim.direction, claim.delta)
    is_short = outcome == "pass" and low < claim.delta and high > -claim.delta
    if (
        outcome != look.verdict.outcome
        or is_short
        or gaps.low == gaps.high
        or few_games_notice(pair)
    ):
        return replace(look, verdict=Verdict("interval", "insufficient", "Too early to stop."))
    return look


def _unseen_share(gap: MeasuredChange) -> float:
    """So many of all seeds could behave otherwise, and yet none of them have come up."""
    return 1 - ((1 - gap.confidence) / 2) ** (1 / gap.games)


def _reach(pair: PairSampled) -> float:
    """From the least value to the greatest. 0 for a percentile, which extremes do not move."""
    a, b = pair.a.spread, pair.b.spread
    return max(a.high, b.high) - min(a.low, b.low)


def _delta(delta: Delta, played: Compared, measure: Measure) -> tuple[float, str | None]:
    sides = played.summary.a[measure.metric], played.summary.b[measure.metric]
    value = played.sampled(measure).a.measured().estimate
    return settled_delta(delta, value=value, spread=sides[0].deviation or sides[1].deviation or 0)


def few_games_notice(pair: PairSampled) -> str | None:
    if pair.a.measure.kind != "mean":
        return None
    a, b, gaps = pair.a.spread, pair.b.spread, pair.gaps
    if not any(shape_of(found).rests_on_few(found.count) for found in (a, b, gaps)):
        return None
    in_a, in_b = (short_number(side.quantile(0.5) or 0) for side in (a, b))
    return f"{FEW_GAMES} The median game has {in_a} in A and {in_b} in B."


def _unreported(variants: Variants, measure: Measure) -> InputError:
    a, b = ({metric.name for metric in side.info.metrics} for side in (variants.a, variants.b))
    if measure.metric in b - a:
        return InputError(
            f"B is judged by {measure.metric}, which A does not report. Choose another A, or a "
            "measure that both have."
        )
    return NotReported(measure)
