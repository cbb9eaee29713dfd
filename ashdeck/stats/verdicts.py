"""The two three-state decision rules, and why they can disagree."""

from dataclasses import dataclass
from typing import Literal, Protocol, get_args

from ashdeck.core.wording import in_points, short_percent, signed
from ashdeck.stats.hypothesis import Direction, Hypothesis
from ashdeck.stats.margins import Margins, in_permille
from ashdeck.stats.one_row import OneRow

Outcome = Literal["pass", "fail", "insufficient"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
CHANGES = {"up": "rise", "down": "fall", "either": "change"}


class Gap(Protocol):
    """B minus A, in a rate or in a number."""

    @property
    def estimate(self) -> float: ...
    @property
    def low(self) -> float: ...
    @property
    def high(self) -> float: ...
    @property
    def confidence(self) -> float: ...


@dataclass(frozen=True)
class Verdict(OneRow):
    """What one rule decided, and a sentence that says why.

    `more_games` is about how many more games in arm A (and in B in proportion) would decide an
    insufficient case if the results held. It is None if decided, or if no number would do.
    """

    rule: str
    outcome: Outcome
    sentence: str
    more_games: int | None = None


def interval_outcome(low: float, high: float, direction: Direction, delta: float) -> Outcome:
    """The interval rule's decision: fail if Δ is ruled out, otherwise pass if 0 is."""
    if direction == "down":
        low, high = -high, -low
    if high < delta and (direction != "either" or low > -delta):
        return "fail"
    return "pass" if low > 0 or (direction == "either" and high < 0) else "insufficient"


def width_rule(margins: Margins, hypothesis: Hypothesis, *, measured: float) -> Verdict:
    """Judge the gap against Δ, once the arms' margins together are within Δ.

    The sentence quotes the `measured` gap, as the rest of a result does. It brings up the rule's
    own rounding only where that tips the verdict.
    """
    direction, delta = hypothesis.direction, in_permille(hypothesis.delta)
    threshold = in_points(hypothesis.delta)
    if margins.width > delta:
        width = in_points(margins.width / 1000)
        sentence = (
            f"Too early to tell: the two margins of error add up to {width}, more than the "
            f"{threshold} you are looking for."
        )
        return Verdict("width", "insufficient", sentence)
    outcome: Outcome = "pass" if _toward(direction, margins.gap) >= delta else "fail"
    side = "above" if measured > 0 else "below"
    gap = f"{in_points(abs(measured))} {side}" if measured else "level with"
    which = ", which"
    if (_toward(direction, in_permille(measured)) >= delta) != (outcome == "pass"):
        rounded = in_points(abs(margins.gap) / 1000)
        which = f". This rule rounds both rates down to a tenth, which gives {rounded}. That"
    reaches = "reaches" if outcome == "pass" else "falls short of"
    sentence = (
        f"B measured {gap} A{which} {reaches} the {CHANGES[direction]} of {threshold} you are "
        "looking for, and the sample is large enough to judge."
    )
    return Verdict("width", outcome, sentence)


def _toward(direction: Direction, gap: float) -> float:
    return {"up": gap, "down": -gap, "either": abs(gap)}[direction]


def interval_rule(difference: Gap, hypothesis: Hypothesis, *, span: str = "") -> Verdict:
    """Judge the interval of B minus A against 0 and Δ. `span` writes it, if not in points."""
    low, high = difference.low, difference.high
    direction, delta = hypothesis.direction, hypothesis.delta
    outcome = interval_outcome(low, high, direction, delta)
    threshold = hypothesis.delta_text
    change = CHANGES[direction]
    moved = f"B's {hypothesis.metric} is {'higher' if low > 0 else 'lower'} than A's"
    if outcome == "insufficient":
        finding = f"Too early to tell: there may be no change, or a {change} of {threshold}"
    elif outcome == "pass" and (low >= delta or high <= -delta):
        finding = f"The change is real: {moved} by at least {threshold}"
    elif outcome == "pass":
        finding = f"The change is real: {moved}, though perhaps by less than {threshold}"
    elif low <= 0 <= high:
        finding = f"There is no clear change, and a {change} of {threshold} is ruled out"
    elif direction == ("down" if low > 0 else "up"):
        finding = f"The change is real, in the opposite direction: {moved}"
    else:
        finding = f"The change is real but smaller than {threshold}: {moved}"
    span = span or f"{signed(100 * low)} to {signed(100 * high)} points"
    level = short_percent(difference.confidence)
    return Verdict("interval", outcome, f"{finding} ({level} interval: {span}).")


def disagreement(
    width: Outcome, interval: Outcome, hypothesis: Hypothesis, *, paired: bool = False
) -> str | None:
    """Why the two rules gave different verdicts; None if they agree."""
    if width == interval:
        return None
    threshold = in_points(hypothesis.delta)
    if width == "insufficient":
        pairing = ", and gains nothing from the shared seeds" if paired else ""
        settled = "that nothing changed" if interval == "pass" else "the change you are looking for"
        return (
            f"The width rule waits until the two margins add up to {threshold} or less, however "
            f"clear the result{pairing}. The interval rule looks at the difference itself, and "
            f"can already rule out {settled}."
        )
    if width == "fail":
        rest = "shows a real change that may" if interval == "pass" else "allows for luck: it may"
        return (
            f"The width rule takes the measured gap at face value, and that falls short of "
            f"{threshold}. The interval rule {rest} still be that large."
        )
    if interval == "insufficient":
        return (
            "The width rule uses fixed margins and takes the measured gap at face value. The "
            "interval rule allows for more luck here, given the confidence asked for and the way "
            "the data were gathered, and cannot yet rule out that nothing changed."
        )
    return (
        f"The width rule rounds each rate down to a tenth of a point, which lifts the gap to "
        f"{threshold}. The interval rule uses the exact counts, and finds it smaller."
    )
