"""Planning a test: the games it needs, what a given sample can detect, and power against n."""

from dataclasses import dataclass

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.wording import Unit, counted, in_points, round_percent, short_percent
from ashdeck.stats import checks
from ashdeck.stats import power as formulas
from ashdeck.stats.one_row import OneRow
from ashdeck.stats.power import FLIPS, Design

_CURVE_POINTS = 60


@dataclass(frozen=True)
class SamplePlan(OneRow):
    """The games needed to detect a move from `baseline` to `changed`.

    `n_a` and `n_b` are for unrelated arms, `n_paired` is the number of shared seeds, and
    `width_rung` is the games an arm that the width rule asks for. The days are None without a
    number of players a day.
    """

    baseline: float
    changed: float
    delta: float
    power: float
    confidence: float
    ratio: float
    n_a: int
    n_b: int
    n_total: int
    flip_share: float
    n_paired: int
    width_rung: int
    days: int | None
    width_rung_days: int | None
    sentence: str

    @property
    def unit(self) -> Unit:
        """A plan with players a day is for a playtest, and so counts players."""
        return "game" if self.days is None else "player"


@dataclass(frozen=True)
class Detectable(OneRow):
    """The smallest rise and fall that a sample detects, as positive shares; None if none is."""

    baseline: float
    n_a: int
    n_b: int
    rise: float | None
    fall: float | None
    sentence: str


@dataclass(frozen=True)
class PowerCurve:
    """Power at each number of games in A, for unrelated arms and for shared seeds."""

    games: tuple[int, ...]
    independent: tuple[float, ...]
    paired: tuple[float, ...]


def plan_sample(
    *,
    baseline: float,
    delta: float = 0.15,
    power: float = 0.8,
    confidence: float = 0.95,
    ratio: float = 1,
    flip_share: float | None = None,
    players_per_day: float | None = None,
) -> SamplePlan:
    """The sample sizes for a change of `delta`, which is negative for a fall.

    `flip_share` is the share of seeds whose outcome differs between the arms. It defaults to
    that of unrelated arms, where pairing gains nothing.
    """
    changed = formulas.changed_rate(baseline, delta)
    apart = Design.independent(baseline=baseline, delta=delta, ratio=ratio)
    n_a = formulas.whole_games(apart.games(power, confidence))
    n_b = formulas.whole_games(n_a * ratio)
    most_flips = min(baseline + changed, 2 - baseline - changed)
    if flip_share is None:
        flip_share = baseline * (1 - changed) + changed * (1 - baseline)
    elif checks.share(FLIPS, flip_share) > most_flips + 1e-12:
        raise InputError(
            f"{FLIPS} is {short_percent(flip_share)}, but arms that win "
            f"{short_percent(baseline)} and {short_percent(changed)} can differ on at most "
            f"{short_percent(most_flips)} of the seeds. Lower it."
        )
    paired = Design.paired(flip_share=flip_share, delta=delta)
    n_paired = formulas.whole_games(paired.games(power, confidence))
    rung = formulas.width_rule_rung(rate_a=baseline, rate_b=changed, delta=delta)
    start, end = short_percent(baseline), short_percent(changed)
    if abs(delta) < 0.01:  # one decimal could show the two rates as equal
        start, end = round_percent(baseline), round_percent(changed)
    unit: Unit = "game" if players_per_day is None else "player"
    sentence = (
        f"To detect a move from {start} to {end} with "
        f"{short_percent(power)} power, you need {sample_text(n_a, n_b, unit)}."
    )
    days = rung_days = None
    if players_per_day is not None:
        days = formulas.days_needed(n_a + n_b, per_day=players_per_day)
        rung_days = formulas.days_needed(2 * rung, per_day=players_per_day)
        sentence += f" That takes {counted(days, 'day')}."
    return SamplePlan(
        baseline=baseline,
        changed=changed,
        delta=delta,
        power=power,
        confidence=confidence,
        ratio=ratio,
        n_a=n_a,
        n_b=n_b,
        n_total=n_a + n_b,
        flip_share=flip_share,
        n_paired=n_paired,
        width_rung=rung,
        days=days,
        width_rung_days=rung_days,
        sentence=sentence,
    )


def detectable_effect(plan: SamplePlan, games: int) -> Detectable:
    """The smallest change that `games` in A detect, for unrelated arms set up as in the plan."""
    baseline, power, games = plan.baseline, plan.power, checks.whole("games", games, low=1)
    n_b = formulas.whole_games(games * plan.ratio)

    def enough(delta: float) -> bool:
        design = Design.independent(baseline=baseline, delta=delta, ratio=plan.ratio)
        return games >= design.games(power, plan.confidence)

    def smallest(sign: int, room: float) -> float | None:
        missed, found = 1e-12, room
        if found <= missed or not enough(sign * found):
            return None
        for _ in range(50):
            middle = (missed + found) / 2
            missed, found = (missed, middle) if enough(sign * middle) else (middle, found)
        return found

    rise, fall = smallest(1, 1 - baseline), smallest(-1, baseline)
    changes = " or ".join(
        f"a {word} of {in_points(size)}"
        for word, size in (("rise", rise), ("fall", fall))
        if size is not None
    )
    sentence = (
        f"From {short_percent(baseline)}, {sample_text(games, n_b, plan.unit)} can detect "
        f"{changes or 'no possible change'} with {short_percent(power)} power."
    )
    return Detectable(baseline, games, n_b, rise, fall, sentence)


def power_curve(plan: SamplePlan) -> PowerCurve:
    """Power from 1 game to three times the plan's size, the planned sizes included."""
    longest = min(checks.MAX_COUNT, max(16, 3 * plan.n_a, 3 * plan.n_paired))
    games = sorted({plan.n_a, plan.n_paired, *map(round, np.linspace(1, longest, _CURVE_POINTS))})
    apart = Design.independent(baseline=plan.baseline, delta=plan.delta, ratio=plan.ratio)
    paired = Design.paired(flip_share=plan.flip_share, delta=plan.delta)
    powers = (tuple(design.power(n, plan.confidence) for n in games) for design in (apart, paired))
    return PowerCurve(tuple(games), *powers)


def sample_text(n_a: int, n_b: int, unit: Unit) -> str:
    return counted(n_a, unit) + (" in each arm" if n_a == n_b else f" in A and {n_b:,} in B")
