"""All that a campaign knows of its players: their results, the fit, predictions and the funnel."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ashdeck.core.errors import InputError, shown
from ashdeck.core.game import Game
from ashdeck.core.wording import counted, listed
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.stats import checks
from ashdeck.stats.calibration import FEWEST_LEVELS
from ashdeck.studies.campaigns.levels import Levels
from ashdeck.studies.campaigns.players.calibration import Calibration, Forecast, read_calibration
from ashdeck.studies.campaigns.players.fitting import Fit, fit_players
from ashdeck.studies.campaigns.players.funnel import (
    Funnel,
    Quitting,
    Source,
    fitted_quitting,
    funnel,
)
from ashdeck.studies.campaigns.players.results import Actual, Players, Results, results_of
from ashdeck.studies.campaigns.playing import Played

DECLINED = "The bots do not predict these players"


@dataclass(frozen=True, kw_only=True)
class Audience:
    """Mappings are by the level's position in the campaign."""

    names: tuple[str, ...] = field(default=(), repr=False)
    bot_rates: tuple[float | None, ...] = field(default=(), repr=False)
    actual: Mapping[int, Actual] = field(default_factory=dict, repr=False)
    fit: Fit | None = field(default=None, repr=False)
    why_no_fit: str = ""
    calibration: Calibration | None = field(default=None, repr=False)
    """The one in use: the fit's, or a saved one where there is too little to fit."""
    forecasts: Mapping[int, Forecast] = field(default_factory=dict, repr=False)
    """A fitted level's is the one that was made without it."""
    funnel: Funnel | None = field(default=None, repr=False)
    warnings: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def to_document(self) -> dict[str, Any]:
        return {
            "calibration": self.fit and self.fit.to_document(),
            "funnel": self.funnel and self.funnel.to_document(),
        }


@dataclass(frozen=True)
class Inputs:
    """What was given of the players. It is read before any game, so that a slip costs no wait."""

    results: Results | None
    saved: Calibration | None
    quit_chance: float | None

    @classmethod
    def of(
        cls,
        source: Levels,
        players: Players,
        calibration: "str | Path | Calibration | None",
        quit_chance: float | None,
    ) -> "Inputs":
        if quit_chance is not None:
            quit_chance = checks.share("The chance of quitting", quit_chance)
        saved = None if calibration is None else read_calibration(calibration)
        return cls(results_of(source, players), saved, quit_chance)


def audience_of(
    game: Game,
    source: Levels,
    played: Sequence[Played],
    seeds: Seeds,
    inputs: Inputs,
    runner: Runner | None,
) -> Audience:
    """`played` is the chosen bot on each level. Results that are enough to fit overrule a saved
    calibration, since only they can be tested."""
    results, saved = inputs.results, inputs.saved
    rates = tuple(None if game.info.has_only_score else each.rate for each in played)
    found = Audience(names=tuple(level.name for level in source.levels), bot_rates=rates)
    if results:
        found = replace(found, actual=results.actual)
        found = _told(found, results.warnings, results.notes)
        found = _fitted(found, game, source, played, seeds, runner)
    if saved and not found.fit:
        found = _with_saved(found, game, saved)
    elif saved and saved != found.calibration:
        found = _told(found, notes=["These results are used in place of the saved calibration."])
    if found.calibration:
        found = _forecast(found, found.calibration, source, seeds, runner)
    return _with_funnel(found, results, inputs.quit_chance)


def _told(found: Audience, warnings: Sequence[str] = (), notes: Sequence[str] = ()) -> Audience:
    return replace(found, warnings=(*found.warnings, *warnings), notes=(*found.notes, *notes))


def _fitted(
    found: Audience,
    game: Game,
    source: Levels,
    played: Sequence[Played],
    seeds: Seeds,
    runner: Runner | None,
) -> Audience:
    live = {at: each for at, each in found.actual.items() if played[at].counts.games}
    if len(live) < FEWEST_LEVELS:
        why = (
            f"Too few levels to fit: players' results cover {counted(len(live), 'level')}, and a "
            f"calibration needs {FEWEST_LEVELS}. Add the results of more levels."
        )
        return replace(found, why_no_fit=why)
    fit = fit_players(game, source, live, [played[at].rate or 0.0 for at in live], seeds, runner)
    if fit is None:
        why = (
            f"{DECLINED}: no bot's results differ from one live level to another. Give the table "
            "a column for each value that tells the levels apart."
        )
        return replace(found, why_no_fit=why)
    forecasts = {trial.place: trial.held_out for trial in fit.trials} if fit.calibration else {}
    return replace(found, fit=fit, calibration=fit.calibration, forecasts=forecasts)


def _with_saved(found: Audience, game: Game, saved: Calibration) -> Audience:
    try:
        return _told(replace(found, calibration=saved), saved.cautions(game))
    except InputError as error:
        return _told(found, [str(error)])


def _forecast(
    found: Audience, calibration: Calibration, source: Levels, seeds: Seeds, runner: Runner | None
) -> Audience:
    places = [at for at in range(len(source.games)) if at not in found.forecasts]
    made = calibration.forecast([source.games[at] for at in places], seeds, runner)
    forecasts = {at: each for at, each in zip(places, made, strict=True) if each}
    outside = [
        f"{shown(found.names[at])}, where {f.outside[0]}"
        for at, f in forecasts.items()
        if f.outside
    ]
    found = replace(found, forecasts={**found.forecasts, **forecasts})
    if not outside:
        return found
    verb = "lies" if len(outside) == 1 else "lie"
    named = "; ".join(outside[:3]) + (f"; and {len(outside) - 3:,} more" if outside[3:] else "")
    warning = (
        f"{counted(len(outside), 'level')} {verb} outside what was fitted, so players may miss the "
        f"interval: {named}."
    )
    return _told(found, [warning])


def _with_funnel(found: Audience, results: Results | None, chance: float | None) -> Audience:
    quitting = (
        Quitting(float(chance)) if chance is not None else results and fitted_quitting(results)
    )
    if not quitting:
        return found
    rates: list[tuple[str, float, Source]] = []
    unknown = []
    for at, (name, of_bot) in enumerate(zip(found.names, found.bot_rates, strict=True)):
        if actual := found.actual.get(at):
            rates.append((name, actual.rate, "players"))
        elif forecast := found.forecasts.get(at):
            rates.append((name, forecast.rate, "predicted"))
        elif of_bot is not None:
            rates.append((name, of_bot, "bot"))
        else:
            unknown.append(shown(name))
    if unknown:
        found = _told(
            found, [f"The funnel leaves out, for want of a pass rate: {listed(unknown)}."]
        )
    return replace(found, funnel=funnel(rates, quitting)) if rates else found
