"""Fits the bots to the players on the live levels, and tests the fit on levels left out."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ashdeck.core.game import Game
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.stats.calibration import Floats, HeldOut, hold_out, mean_error, rate_floor
from ashdeck.studies.campaigns.levels import Levels
from ashdeck.studies.campaigns.players.calibration import (
    READINGS,
    Calibration,
    Forecast,
    Share,
    Term,
)
from ashdeck.studies.campaigns.players.results import Actual
from ashdeck.studies.campaigns.players.scope import Scope
from ashdeck.studies.campaigns.players.skills import Skill, bots_results, skills_of


@dataclass(frozen=True)
class Trial:
    """One live level, as the fit saw it when it was left out."""

    place: int
    name: str
    actual: Actual
    held_out: Forecast


@dataclass(frozen=True)
class Fit:
    """The test of a calibration. Errors are mean absolute differences in pass rate."""

    trials: tuple[Trial, ...]
    skills: tuple[Skill, ...]
    """Those that were tried."""
    held_out_error: float
    baseline_error: float
    """Of guessing the mean of the other levels."""
    median_error: float
    raw_error: float | None
    """Of the chosen bot's rate as it is. None for a game with only a score."""
    covered: int
    calibration: Calibration | None
    """None unless the fit clearly beats the baseline."""

    @property
    def coverage(self) -> float:
        return self.covered / len(self.trials)

    def to_document(self) -> dict[str, Any]:
        keys = "held_out_error", "baseline_error", "median_error", "raw_error", "coverage"
        model = self.calibration and self.calibration.to_document()
        found = {"predicts": bool(model), "levels": len(self.trials), "model": model}
        return {key: getattr(self, key) for key in keys} | found


def fit_players(
    game: Game,
    source: Levels,
    live: dict[int, Actual],
    raw: list[float],
    seeds: Seeds,
    runner: Runner | None,
) -> Fit | None:
    """`live` is by position, and `raw` has their bot's rates. None if no bot tells them apart."""
    games, skills = [source.games[at] for at in live], skills_of(game)
    results = bots_results(skills, games, seeds, runner)
    actual, attempts = np.transpose([(each.rate, each.independent) for each in live.values()])
    floor = float(rate_floor(seeds.count))
    test = _tested(results.tobytes(), actual.tobytes(), attempts.tobytes(), floor)
    if test is None:
        return None
    bounds = np.transpose([test.predicted, test.low, test.high]).tolist()
    trials = tuple(
        Trial(at, source.levels[at].name, each, Forecast(rate, low, high))
        for (at, each), (rate, low, high) in zip(live.items(), bounds, strict=True)
    )
    calibration = None
    if test.is_better:
        calibration = Calibration(
            game=game.info.name,
            levels=len(live),
            games=seeds.count,
            held_out_error=test.error,
            baseline_error=test.baseline_error,
            bots=tuple(Share(**dict(skills[at]), share=share) for at, share in test.recipe.blend),
            floor=floor,
            intercept=test.line.slopes[0],
            terms=_terms(test, results),
            spread=test.line.spread.tolist(),
            margin=test.line.margin,
            scope=Scope.of([source.levels[at] for at in live], games),
        )
    raw_error = None if game.info.has_only_score else mean_error(np.array(raw), actual)
    errors = test.error, test.baseline_error, mean_error(test.median, actual), raw_error
    return Fit(trials, tuple(skills), *errors, test.covered, calibration)


@lru_cache(maxsize=4)  # a page asks again at every click
def _tested(results: bytes, actual: bytes, attempts: bytes, floor: float) -> HeldOut | None:
    rates = np.frombuffer(actual)
    of_bots = np.frombuffer(results).reshape(-1, len(rates), len(READINGS))
    return hold_out(of_bots, rates, np.frombuffer(attempts), floor=floor)


def _terms(test: HeldOut, results: Floats) -> tuple[Term, ...]:
    line, read = test.line, test.recipe.read(results)
    return tuple(
        Term(
            reads=READINGS[reading],
            centre=line.centres[at],
            scale=line.scales[at],
            slope=line.slopes[at + 1],
            lowest=round(float(read[:, at].min()), 9),
            highest=round(float(read[:, at].max()), 9),
        )
        for at, reading in enumerate(test.recipe.readings)
    )
