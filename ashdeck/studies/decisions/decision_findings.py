"""A decision as a designer reads it: large numbers, plots, tables and the method."""

from collections.abc import Sequence

from ashdeck.core.findings import Figure, Marker, Plot, Scale, intervals_plot
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import (
    Unit,
    counted,
    percent,
    points,
    round_percent,
    short_number,
    short_percent,
    signed,
)
from ashdeck.stats.differences import Difference
from ashdeck.stats.hypothesis import Hypothesis
from ashdeck.stats.rates import Rate, interval_text
from ashdeck.stats.verdicts import Verdict
from ashdeck.studies.decisions.contrasts import (
    Arm,
    Contrast,
    Judged,
    MetricChange,
    in_words,
    threshold_markers,
)

METHOD = """\
An interval is the range in which the true value very probably lies. Each arm has a Wilson \
interval. The difference is B minus A, with Tango's interval on shared seeds and Miettinen and \
Nurminen's otherwise. With a player column, all intervals allow for one player's tries being alike.

Δ is the smallest change that would matter to you. Pass and fail answer "did it change by Δ?", \
and say nothing on whether the change is good.

The interval rule fails if the interval rules out a change of Δ. Otherwise it passes if the \
interval rules out no change. Otherwise the sample is insufficient. Go by this rule.

The width rule is a quick check by hand. The sample is insufficient while the two arms' margins \
add up to more than Δ. After that, it passes if the measured gap reaches Δ. It misses about half \
of the changes that are exactly Δ.

With several arms against one control, each difference gets a wider interval, so that the chance \
of any false alarm stays as you set it. A run until decided stops early only if a much wider \
interval lies wholly on one side of Δ. The other metrics have paired t intervals, widened \
for skew and each taken alone: among many, expect one to look changed by luck."""

TARGET_METHOD = """\
An interval is the range in which an arm's true rate very probably lies. It is Wilson's, or, with \
a player column, one that allows for one player's tries being alike.

An arm passes if its whole interval is on the wanted side of the target, and fails if all of it is \
on the other side. If the interval holds the target, the sample is insufficient."""


def arms_table(
    arms: Sequence[Arm], contrasts: Sequence[Contrast], unit: Unit, *, is_ending: bool
) -> DataFrame:
    against = {contrast.b: contrast for contrast in contrasts}
    table = DataFrame(_table_row(arm, against.get(arm.name), unit) for arm in arms).fillna("")
    return table.rename(columns={"Wins": "Ended so"}) if is_ending else table


def hypothesis_lines(contrast: Judged) -> dict[str, str]:
    """The hypothesis written out, under headings."""
    claim, (in_a, in_b) = contrast.claim, contrast.sizes
    directions = {"up": "B is higher", "down": "B is lower", "either": "B is higher or lower"}
    is_named = (contrast.a, contrast.b) != ("A", "B")
    return ({"Arms": f"A is {contrast.a}, B is {contrast.b}"} if is_named else {}) | {
        "Metric": claim.metric,
        "Direction": directions[claim.direction],
        "Δ": claim.delta_text,
        "n": f"{counted(in_a, claim.unit)} in A, {in_b:,} in B",
        "Either": claim.claim,
        "Or": claim.counter_claim,
    }


def metrics_table(changes: Sequence[MetricChange]) -> DataFrame:
    """The other metrics of two variants."""
    headings = ["Metric", "Mean in A", "Mean in B", "B minus A", "Interval", "Reading"]
    return DataFrame(map(_metric_row, changes), columns=headings)


def _metric_row(change: MetricChange) -> list[str]:
    gap = change.difference
    interval, reading = "", "One game shows no spread"
    if gap.low is not None and gap.high is not None:
        interval = f"{signed(gap.low)} to {signed(gap.high)}"
        reading = "Higher in B" if gap.low > 0 else "Lower in B" if gap.high < 0 else "May be luck"
        reading = "Same on every seed" if gap.low == gap.high == 0 else reading
    means = (short_number(mean).replace("-", "−") for mean in (change.a, change.b))
    return [change.label, *means, signed(gap.estimate), interval, reading]


def _digits(found: Rate | Difference) -> int:
    """A second decimal, where one would hide much of a narrow interval."""
    return 2 if found.high - found.low < 0.05 else 1


def _gap_range(gap: Difference, digits: int) -> str:
    return f"{points(gap.low, digits)} to {points(gap.high, digits)}"


def _rate_figure(name: str, rate: Rate, unit: Unit) -> Figure:
    digits = _digits(rate)
    detail = f"{interval_text(rate, digits)}, {counted(rate.games, unit)}"
    return Figure(name, percent(rate.rate, digits), detail)


def side_labels(contrast: Judged) -> list[str]:
    return [
        f"{letter}: {contrast.claim.metric if name == letter else name}"
        for letter, name in (("A", contrast.a), ("B", contrast.b))
    ]


def contrast_figures(contrast: Contrast) -> tuple[Figure, ...]:
    result, gap, labels = contrast.result, contrast.result.difference, side_labels(contrast)
    detail = f"{_gap_range(gap, _digits(gap))}, {short_percent(gap.confidence)} interval"
    return (
        _rate_figure(labels[0], result.a, result.hypothesis.unit),
        _rate_figure(labels[1], result.b, result.hypothesis.unit),
        Figure("B minus A", f"{points(gap.estimate, _digits(gap))} points", detail),
    )


def target_figures(arms: Sequence[Arm], unit: Unit) -> tuple[Figure, ...]:
    judged = [(arm.name, arm.judgement) for arm in arms if arm.judgement]
    if len(judged) == 1:
        [(name, only)] = judged
        rate = _rate_figure(name, only.rate, unit)
        return rate, Figure("Verdict", only.verdict.outcome.title())
    return position_figures(arms)


def position_figures(arms: Sequence[Arm]) -> tuple[Figure, ...]:
    places: list[str | None] = [arm.position for arm in arms]
    labels = {"above": "Above the target", "below": "Below the target", "unclear": "Too close"}
    return tuple(Figure(label, counted(places.count(at), "arm")) for at, label in labels.items())


def arms_plot(arms: Sequence[Arm], metric: str, target: float | None) -> Plot:
    rated = [(arm.name, arm.rate) for arm in arms if arm.rate]
    rows = [(name, rate.rate, rate.low, rate.high) for name, rate in rated]
    title = f"Each arm, with its {short_percent(rated[0][1].confidence)} interval"
    scale = Scale(metric if "_" in metric else metric[0].upper() + metric[1:], "percent")
    markers = () if target is None else (Marker("x", target, f"Target {round_percent(target)}"),)
    return intervals_plot(title, rows, scale, *markers)


def difference_plot(contrasts: Sequence[Contrast], claim: Hypothesis) -> Plot:
    gaps = [(contrast.b, contrast.result.difference) for contrast in contrasts]
    rows = [(name, gap.estimate, gap.low, gap.high) for name, gap in gaps]
    scale = Scale(f"Points above {in_words(contrasts[0].a)}", "points")
    return intervals_plot("The difference, against 0 and Δ", rows, scale, *threshold_markers(claim))


def target_cells(position: str, verdict: Verdict, unit: Unit) -> dict[str, str]:
    return {
        "Against the target": position.replace("unclear", "too close"),
        "Verdict": verdict.outcome,
        f"More {unit}s needed": f"{verdict.more_games:,}" if verdict.more_games else "",
    }


def _table_row(arm: Arm, contrast: Contrast | None, unit: Unit) -> dict[str, str]:
    rate = arm.rate
    row = {
        "Arm": arm.name,
        "Wins" if unit == "game" else "Successes": f"{rate.wins if rate else 0:,}",
        f"{unit.title()}s": f"{rate.games if rate else 0:,}",
        "Rate": percent(rate.rate, 2) if rate else "",
        "Interval": interval_text(rate, 2) if rate else f"no {unit}s",
    }
    if arm.judgement:
        row |= target_cells(arm.judgement.position, arm.judgement.verdict, unit)
    if contrast:
        result, gap = contrast.result, contrast.result.difference
        row["Difference (points)"] = f"{points(gap.estimate, 2)} ({_gap_range(gap, 2)})"
        row["Interval rule"] = result.interval_rule.outcome
        row["Width rule"] = result.width_rule.outcome
    return row
