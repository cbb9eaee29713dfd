"""Where in its band each goal should lie, and how far a trial is from there."""

from collections.abc import Iterable

import numpy as np

from ashdeck.studies.patches.dials import Floats, Point, size_of
from ashdeck.studies.patches.trials import Depth, Trial, Trials, Zone

_AIM, _ACCEPT, _MAYBE = (4, 0.7), (1.5, 0.5), (-1.5, 1)
"""How far inside its band a goal is to lie: in standard errors, and at most in half-widths."""
_OPEN_BAND_ROOM = 2
_CHANGE_COST = 0.1


class Aim:
    """A goal of no weight does not count."""

    def __init__(self, trials: Trials, weights: Floats | None = None) -> None:
        self.trials, low, high = trials, trials.low, trials.high
        self.weights = np.ones(len(low)) if weights is None else weights
        self._bands = Zone(low, high, self.weights)
        self._room = np.where(high - low < np.inf, (high - low) / 2, _OPEN_BAND_ROOM)
        self._misses: dict[tuple[Point, Depth], tuple[float, float]] = {}

    def zone(self, trial: Trial) -> Zone:
        """Far enough inside each band to pass on a whole sample of fresh seeds."""
        games = self.trials.games_a_tuning
        return self._inside_by(trial, _AIM, (games[trial.depth] / games[Depth.FULL]) ** 0.5)

    def miss(self, trial: Trial) -> float:
        return self._both_misses(trial)[0]

    def band_miss(self, trial: Trial) -> float:
        """0 if every estimate lies in its band, however near the edge."""
        return self._both_misses(trial)[1]

    def may_fit(self, trial: Trial) -> bool:
        return not self._inside_by(trial, _MAYBE).miss(trial.heights)

    def accepts(self, trial: Trial) -> bool:
        return not self._inside_by(trial, _ACCEPT).miss(trial.heights)

    def by_nearness(self, trials: Iterable[Trial]) -> list[Trial]:
        """A changed number must earn its place, by bringing the goals a little nearer."""

        def distance(trial: Trial) -> tuple[bool, float, float]:
            count, size = size_of(self.trials.dials, trial.point)
            return self.band_miss(trial) > 0, self.miss(trial) + _CHANGE_COST * count, size

        return sorted(trials, key=distance)

    def _both_misses(self, trial: Trial) -> tuple[float, float]:
        if (key := (trial.point, trial.depth)) not in self._misses:
            aimed, plain = (zone.miss(trial.heights) for zone in (self.zone(trial), self._bands))
            self._misses[key] = float(aimed), float(plain)
        return self._misses[key]

    def _inside_by(self, trial: Trial, margin: tuple[float, float], errors: float = 1) -> Zone:
        count, most = margin
        below, above = (
            (count * errors * error).clip(-np.maximum(self._room, 1), most * self._room)
            for error in (trial.below, trial.above)
        )
        return Zone(self._bands.low + below, self._bands.high - above, self.weights)
