"""A calibration as a designer reads it: the verdict, the errors and the disagreements."""

from dataclasses import replace

from ashdeck.core.findings import Figure, Findings
from ashdeck.core.frames import DataFrame
from ashdeck.core.wording import counted, percent, points
from ashdeck.studies.campaigns.players.audience import DECLINED, Audience
from ashdeck.studies.campaigns.players.fitting import Fit

_LISTED = 10
_FEW_LEVELS, _POOR_COVERAGE = 20, 0.85
METHOD = """\
Each of the game's bots plays every live level, and so does a careless one where the game allows \
it. A line is fitted from a bot's pass rate to the players', in log-odds, with every level \
counting about equally. From 20 levels on it may also use the bot's mean length or score, or a mix \
of two bots, if that is clearly better.

To test it, each level is left out in turn (above 200 levels, a twentieth of them at a time). The \
bot is chosen and the line is fitted on the others, and the level is then predicted. The error is \
the mean distance from what players did. Predictions are offered only if that clearly beats \
guessing the other levels' mean, and their median too.

A prediction interval should hold the players' rate on 95% of new levels like the live ones. Its \
width comes from the errors on the levels that were left out. The share inside is counted with \
intervals that were made without the level in question."""


def error_text(error: float) -> str:
    return f"{100 * error:.1f} points"


def verdict(audience: Audience) -> str:
    """Empty if nothing is known of the players."""
    fit, saved = audience.fit, audience.calibration
    if fit is None:
        if saved is None:
            return audience.why_no_fit
        used = (
            f"Predictions come from the saved calibration, which missed by "
            f"{error_text(saved.held_out_error)} on the {saved.levels:,} levels it was tested on."
        )
        return f"{audience.why_no_fit} {used}".strip()
    fitted, guessed = error_text(fit.held_out_error), error_text(fit.baseline_error)
    if fit.calibration:
        return (
            f"The bots predict your players with an average miss of {fitted}, on levels that the "
            f"fit had not seen. Guessing the mean misses by {guessed}."
        )
    is_median_closer = fit.median_error < fit.baseline_error
    return (
        f"{DECLINED}, so no prediction is offered. On levels that it had not seen, the fit missed "
        f"by {fitted}. That is not clearly better than guessing the other levels' mean ({guessed})"
        + (f" or median ({error_text(fit.median_error)})." if is_median_closer else ".")
    )


def figures(fit: Fit) -> tuple[Figure, ...]:
    levels = counted(len(fit.trials), "level")
    found = [
        Figure("The fit misses by", error_text(fit.held_out_error), f"on {levels}, each unseen"),
        Figure("Guessing the mean", error_text(fit.baseline_error), "of the other levels"),
    ]
    if fit.raw_error is not None:
        found.append(Figure("The bot as it is", error_text(fit.raw_error), str(fit.skills[0])))
    if fit.calibration:
        inside = f"{fit.covered:,} of {levels}"
        found.append(Figure("Inside the 95% interval", percent(fit.coverage, 0), inside))
    return tuple(found)


def cautions(fit: Fit) -> tuple[str, ...]:
    if fit.calibration and fit.coverage < _POOR_COVERAGE:
        return (
            f"Only {fit.covered:,} of {len(fit.trials):,} unseen levels fell inside their 95% "
            "interval, so the intervals are too narrow to rely on.",
        )
    return ()


def fit_notes(fit: Fit) -> tuple[str, ...]:
    tried = counted(len(fit.skills), "bot")
    notes = [f"The fit reads {fit.calibration}, of {tried} tried."] if fit.calibration else []
    if len(fit.trials) < _FEW_LEVELS:
        narrow = ", and the intervals a little too narrow" if fit.calibration else ""
        notes.append(f"With only {len(fit.trials)} live levels, these errors are rough{narrow}.")
    return tuple(notes)


def expectations(audience: Audience) -> dict[int, float]:
    """By live level, what the bots say: the prediction, or without one, the bot's own rate."""
    if audience.calibration:
        return {at: f.rate for at, f in audience.forecasts.items() if at in audience.actual}
    rates = audience.bot_rates
    return {at: rate for at in audience.actual if (rate := rates[at]) is not None}


def disagreements(audience: Audience, most: int = _LISTED) -> list[tuple[int, float]]:
    """Positions, each with how much more often players pass than the bots say."""
    gaps = [(at, audience.actual[at].rate - rate) for at, rate in expectations(audience).items()]
    return sorted(gaps, key=lambda pair: -abs(pair[1]))[:most]


def disagreement_table(audience: Audience) -> "DataFrame | None":
    rows = []
    for at, gap in disagreements(audience):
        actual, forecast = audience.actual[at], audience.forecasts.get(at)
        row = {
            "Level": audience.names[at],
            "Players": f"{percent(actual.rate)} ({percent(actual.low)} to {percent(actual.high)})",
            "Attempts": actual.attempts,
        }
        if forecast:
            row["Predicted"] = str(forecast)
        if (rate := audience.bot_rates[at]) is not None:
            row["Bot"] = percent(rate)
        side = "easier" if gap > 0 else "harder" if gap < 0 else "the same"
        rows.append(row | {"Gap (points)": points(gap), "People find it": side})
    return DataFrame(rows) if rows else None


def disagreement_note(audience: Audience) -> str:
    """The three largest in a sentence, for where there is no room for the table."""
    told = [
        f"{audience.names[at]} (players {percent(audience.actual[at].rate, 0)}, "
        f"{'predicted' if audience.calibration else 'bot'} {percent(rate, 0)})"
        for at, gap in disagreements(audience, 3)
        for rate in [audience.actual[at].rate - gap]
    ]
    return f"People and bots disagree most on these levels: {', '.join(told)}." if told else ""


def new_levels_table(audience: Audience) -> "DataFrame | None":
    rows = [
        {
            "Level": audience.names[at],
            "Predicted pass rate": percent(forecast.rate, 0),
            "95% interval": f"{percent(forecast.low, 0)} to {percent(forecast.high, 0)}",
            "Outside what was fitted": "; ".join(forecast.outside),
        }
        for at, forecast in sorted(audience.forecasts.items())
        if at not in audience.actual
    ]
    return DataFrame(rows) if rows else None


def calibration_findings(audience: Audience) -> Findings:
    fit = audience.fit
    return Findings(
        sentence=verdict(audience),
        figures=figures(fit) if fit else (),
        table=disagreement_table(audience),
        warnings=(*(cautions(fit) if fit else ()), *audience.warnings),
        notes=(*(fit_notes(fit) if fit else ()), *audience.notes),
        method=METHOD,
    )


def with_verdict(findings: Findings, audience: Audience) -> Findings:
    """A campaign's findings with what may overturn them, for a page that has the rest in tabs."""
    own = calibration_findings(audience)
    sentence = " ".join(filter(None, [findings.sentence, own.sentence]))
    return replace(findings, sentence=sentence, warnings=(*findings.warnings, *own.warnings))


def with_players(findings: Findings, audience: Audience) -> Findings:
    """A campaign's findings with the calibration and the funnel in brief, for a terminal."""
    own, funnel = calibration_findings(audience), audience.funnel
    findings = with_verdict(findings, audience)
    notes = [*findings.notes, disagreement_note(audience), *own.notes]
    warnings = [*findings.warnings]
    figures, table = [*findings.figures, *own.figures], findings.table
    if funnel:
        of_funnel = funnel.findings()
        figures.append(of_funnel.figures[-1])
        notes += of_funnel.notes
        warnings += of_funnel.warnings
    if funnel and table is not None:
        reach = {step.name: round(100 * step.reach, 1) for step in funnel.steps}
        table = table.assign(**{"Reach it (model, %)": list(map(reach.get, audience.names))})
    return replace(
        findings,
        sentence=f"{findings.sentence} {funnel}" if funnel else findings.sentence,
        figures=tuple(figures),
        table=table,
        warnings=tuple(warnings),
        notes=tuple(filter(None, notes)),
    )
