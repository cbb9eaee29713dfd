"""A comparison as the sample doubles: projected from one result, or run until it is decided."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction

from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import counted, in_points, short_percent
from ashdeck.stats import checks
from ashdeck.stats.comparison import Comparison, compare
from ashdeck.stats.evidence import Evidence
from ashdeck.stats.hypothesis import Hypothesis
from ashdeck.stats.one_row import OneRow
from ashdeck.stats.verdicts import Outcome, Verdict

FIRST_RUNG = 8
_SHORTEST_LADDER = 256
_EARLY_RISK = 0.1
"""The share of α that the early looks may add, between them, to the risk of a false verdict."""


@dataclass(frozen=True)
class Ladder:
    """One comparison a rung. If `projected`, the rungs repeat one sample's rates at other sizes."""

    rungs: tuple[Comparison, ...]
    projected: bool
    sentence: str

    @property
    def last(self) -> Comparison:
        return self.rungs[-1]

    def to_frame(self) -> DataFrame:
        """One row a rung, with the columns of `Comparison.to_row`."""
        return DataFrame([rung.to_row() for rung in self.rungs])


@dataclass(frozen=True)
class RungPlan(OneRow):
    """The sample sizes at which to look: the last at `confidence`, the others more strictly."""

    games: tuple[int, ...]
    confidence: float
    early_confidence: float


def doublings(cap: int, *, first: int = FIRST_RUNG) -> tuple[int, ...]:
    """`first`, twice that and so on, ending exactly at `cap`."""
    cap, first = checks.whole("cap", cap, low=1), checks.whole("first", first, low=1)
    return (*(first << i for i in range(cap.bit_length()) if first << i < cap), cap)


def projected_ladder(comparison: Comparison) -> Ladder:
    """The verdicts at 8, 16, 32 ... games in A, if the results held.

    It ends at the first rung, from 256 and the actual sample up, at which both rules decide.
    """
    evidence, level = comparison.evidence, comparison.difference.confidence
    hypothesis = replace(comparison.hypothesis, games=None)
    played = evidence.sizes[0]
    rungs = []
    for games in doublings(checks.MAX_COUNT * played // max(evidence.sizes)):
        grown = evidence.scaled(Fraction(games, played))
        rung = compare(grown, hypothesis=hypothesis, confidence=level, advise=False)
        a, b = grown.arms(comparison.a.confidence)
        rungs.append(replace(rung, a=a, b=b))
        waiting = "insufficient" in (rung.width_rule.outcome, rung.interval_rule.outcome)
        if games >= max(played, _SHORTEST_LADDER) and not waiting:
            break
    sentence = (
        "A projection: what each rule would say if the same results came from other sample sizes."
    )
    return Ladder(tuple(rungs), True, sentence)


def plan_rungs(*, cap: int, first: int = 32, confidence: float = 0.95) -> RungPlan:
    """Looks from `first` to `cap` games. As in Haybittle and Peto's design, the early ones are so
    strict that the last can be the ordinary test of the whole sample."""
    games = doublings(cap, first=first)
    alpha = 1 - checks.share("confidence", confidence, ends=False)
    return RungPlan(games, confidence, 1 - _EARLY_RISK * alpha / max(1, len(games) - 1))


def run_until_decided(
    measure: Callable[[int], Evidence],
    *,
    plan: RungPlan,
    hypothesis: Hypothesis | None = None,
) -> Ladder:
    """Climb the plan's rungs until a verdict will last. The answer is the ladder's `last`.

    `measure(n)` returns the evidence from the first n games an arm, earlier rungs included.
    """
    rungs, (*early, cap) = [], plan.games
    for games in early:
        look = compare(
            measure(games), hypothesis=hypothesis, confidence=plan.early_confidence, advise=False
        )
        rungs.append(_lasting(look))
        if (outcome := rungs[-1].interval_rule.outcome) != "insufficient":
            return Ladder(tuple(rungs), False, stop_sentence(plan, games, outcome))
    rungs.append(compare(measure(cap), hypothesis=hypothesis, confidence=plan.confidence))
    return Ladder(tuple(rungs), False, stop_sentence(plan, cap, rungs[-1].interval_rule.outcome))


def stop_sentence(plan: RungPlan, games: int, outcome: Outcome) -> str:
    """Why a run until decided stopped at so many games."""
    if games < (cap := plan.games[-1]):
        return (
            f"Decided after {counted(games, 'game')} an arm, at look {plan.games.index(games) + 1} "
            f"of {len(plan.games)}. Even a {short_percent(plan.early_confidence)} interval lies "
            f"wholly on one side of Δ, so all {cap:,} games are very unlikely to say otherwise."
        )
    state = "Still undecided" if outcome == "insufficient" else "Decided"
    return (
        f"{state} at the cap of {counted(cap, 'game')} an arm. No earlier look was clear enough "
        "to stop, so this is the whole sample's verdict."
    )


def _lasting(look: Comparison) -> Comparison:
    """Withholds a pass whose interval still holds Δ: more games may turn it into a fail."""
    gap, delta = look.difference, look.hypothesis.delta
    if look.interval_rule.outcome != "pass" or gap.low >= delta or gap.high <= -delta:
        return look
    sentence = f"The change is real, but it is too early to tell if it reaches {in_points(delta)}."
    return replace(
        look, interval_rule=Verdict("interval", "insufficient", sentence), disagreement=None
    )
