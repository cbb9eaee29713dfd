"""Two variants of a game, played on the same seeds."""

import contextlib
from dataclasses import replace

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.wording import abridged
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts
from ashdeck.stats import comparison
from ashdeck.stats.evidence import Paired
from ashdeck.stats.hypothesis import Direction, Hypothesis
from ashdeck.stats.ladder import plan_rungs, run_until_decided
from ashdeck.stats.means import SMALL_SAMPLE
from ashdeck.stats.rates import z_value
from ashdeck.studies.decisions.compare_number import compare_number
from ashdeck.studies.decisions.contrasts import Arm, Contrast, Flips
from ashdeck.studies.decisions.decision import Decision
from ashdeck.studies.decisions.number_delta import Delta, read_delta
from ashdeck.studies.decisions.score_decision import ScoreDecision
from ashdeck.studies.decisions.variant_tally import Compared, Comparing
from ashdeck.studies.decisions.variants import Variants
from ashdeck.studies.flags import CONFIDENCE, DELTA, DIRECTION, GAME, METRIC, Flag, NotGiven
from ashdeck.studies.measures.fallback import fallback_notice, is_stuck, score_measure
from ashdeck.studies.measures.measure import Measure
from ashdeck.studies.measures.sampling import NotReported
from ashdeck.studies.study import Study
from ashdeck.studies.tuning.simulation import paired_evidence

_LISTED_DIFFERENCES = 6


def compare(
    a: Game,
    b: Game,
    *,
    metric: str | None = None,
    games: int | Seeds | None = None,
    delta: Delta = DELTA.default,
    direction: Direction = DIRECTION.default,
    confidence: float = CONFIDENCE.default,
    until_decided: bool = False,
    runner: Runner | None = None,
) -> Decision:
    """Play two variants on the same seeds, and judge whether they differ.

    Where both win rates are stuck at 0% or 100%, the result's `fallback` answers by the score.

    Args:
        a: The game as it was.
        b: The changed game.
        metric: What to judge by, such as "turns", "turns:p90" or "ending:timeout". By default the
            win rate, or the score of a game that has nothing else.
        games: A number of games for each, or `Seeds`.
        delta: The smallest change that matters. For a rate, 0.05 is 5 points. For a metric it is
            in its own units, or a share of A's value such as "10%"; by default, 5% of that.
        direction: "up", "down" or "either".
        confidence: The level of the intervals.
        until_decided: Double the games until the verdict is clear, with `games` as a cap.
        runner: How the games are played.

    >>> import ashdeck
    >>> boss = ashdeck.load("deckbuilder", preset="boss")
    >>> ashdeck.compare(boss, boss.with_values(energyMax=2), games=500).verdict
    'pass'
    """
    measure = Measure.of(b, metric)
    z_value(confidence)
    score = score_measure(b) if not metric else None
    seats = b.info.seats if a.info.seats == b.info.seats and not b.info.has_only_score else 1
    tally = Comparing(measure, score if measure.is_share else measure, seats)
    seeds = Seeds.of(games, min(a.default_games, b.default_games))
    variants = Variants(a, b, seeds, tally, runner or Runner())

    def by_number(measure: Measure, delta: Delta | None) -> ScoreDecision:
        return compare_number(
            variants,
            measure,
            delta=delta,
            direction=direction,
            confidence=confidence,
            until_decided=until_decided,
        )

    if not measure.is_share:
        read_delta(delta)
        Hypothesis(direction=direction)
        takes_any = not metric and isinstance(delta, NotGiven) and not until_decided
        return by_number(measure, None if takes_any else delta)
    if measure.ending and Measure.of(a, measure.text) != measure:
        raise InputError(f"A and B list their endings differently, so {metric} cannot be compared.")
    claim = Hypothesis(metric=measure.name, direction=direction, delta=DELTA.read(delta))
    decision, played = _by_share(variants, claim, confidence, until_decided)
    if metric:
        return decision
    if score and (stuck := _stuck(decision)):
        if decision.contrast().is_real:
            note = (
                f"Both win rates are nearly stuck, so {score.name} may tell A and B apart better."
            )
            decision = replace(decision, notes=(*decision.notes, note))
        else:
            with contextlib.suppress(InputError):  # the win rate's answer stands
                answer = by_number(score, DELTA.default)
                notes = *answer.notes, f"To set Δ for it, make it the measure ({score.text})."
                answer = replace(answer, preface=fallback_notice(stuck, score), notes=notes)
                return replace(decision, fallback=answer)
    return _with_score(decision, played, b)


def _by_share(
    variants: Variants, claim: Hypothesis, confidence: float, until_decided: bool
) -> tuple[Decision, Compared]:
    looked: list[Compared] = []

    def evidence(count: int) -> Paired:
        looked.append(variants.play(count))
        return paired_evidence(looked[-1].sampled(measure).pairs)

    measure, cap, looks = variants.tally.measure, variants.seeds.count, None
    if until_decided:
        plan = plan_rungs(cap=cap, confidence=confidence)
        looks = run_until_decided(evidence, plan=plan, hypothesis=claim)
        result = looks.last
    else:
        result = comparison.compare(evidence(cap), hypothesis=claim, confidence=confidence)
    played, level = looked[-1], result.difference.confidence
    met = played.sampled(measure).pairs
    return Decision(
        hypothesis=result.hypothesis,
        confidence=confidence,
        arms=(Arm("A", result.a), Arm("B", result.b)),
        contrasts=(Contrast("A", "B", result, looks),),
        flips=Flips(met.a_only, met.b_only, met.a_only_seeds, met.b_only_seeds),
        measure=measure,
        **variants.besides(played, level, notes=(looks.sentence if looks else None,)),
    ), played


def _stuck(decision: Decision) -> Counts | None:
    """Both variants' games, if both win rates are stuck at the same end."""
    result = decision.contrast().result
    a, b = (Counts(rate.wins, rate.games - rate.wins) for rate in (result.a, result.b))
    return a + b if all(map(is_stuck, (a, b, a + b))) else None


def _with_score(decision: Decision, played: Compared, game: Game) -> Decision:
    """A headline on wins alone would mislead where the score clearly tells another story."""
    if not game.info.score:
        return decision
    rate = decision.contrast()
    try:
        change = played.sampled(Measure.of(game, game.info.score)).change(rate.gap.confidence)
    except NotReported:
        return decision
    is_shown = rate.is_real and (rate.gap.estimate > 0) == (change.estimate > 0)
    if is_shown or not change.is_clear or change.games < SMALL_SAMPLE:
        return decision
    return replace(decision, score_change=change)


def what_differs(a: Game, b: Game) -> str:
    """What changes from A to B, such as "energyMax 3 → 2, bot casual → skilled"."""
    if a.info.name != b.info.name:
        return f"{a.info.title} → {b.info.title}"
    parts = [f"bot {a.bot} → {b.bot}"] * (a.bot != b.bot) + [*map(str, b.changes(since=a))]
    parts = abridged(parts, _LISTED_DIFFERENCES)
    return ", ".join(parts) or ("nothing" if a.fingerprint == b.fingerprint else "order or script")


_UNTIL = Flag("until_decided", "switch", "Stop once clear of Δ; -n is the cap.", default=False)
COMPARE = Study(
    "compare",
    "Two variants",
    "Is the change real?",
    compare,
    about=replace(GAME, kind="variants"),
    flags=(METRIC,),
    judging=(_UNTIL, DELTA, DIRECTION, CONFIDENCE),
)
