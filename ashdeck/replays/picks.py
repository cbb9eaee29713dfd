"""Which games are worth watching: a typical win, a typical loss and the closest game."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Result
from ashdeck.engine.distribution import quantile
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, EveryRow
from ashdeck.engine.tasks import Task

DEFAULT_GAMES = 1000
MAX_GAMES = 100_000
PICK_TITLES = {"win": "Typical win", "loss": "Typical loss", "closest": "Closest game"}


@dataclass(frozen=True)
class Picks:
    seeds: dict[str, int]
    """A seed for each key of PICK_TITLES of which the sample has a game."""
    counts: Counts

    def why_not(self, pick: str) -> str:
        """Why there is no seed for `pick`, as part of a sentence."""
        if pick == "closest":
            return "this game reports no margin"
        return f"none of {self.counts.games:,} games was {'won' if pick == 'win' else 'lost'}"


def pick_games(
    game: Game, *, games: int | Seeds | None = None, runner: Runner | None = None
) -> Picks:
    """Typical is the median by margin, or else by length or score. Ties go to the earlier game."""
    info = game.info
    sample = Seeds.of(games, min(DEFAULT_GAMES, game.simulator.default_games))
    if sample.count > MAX_GAMES:
        raise InputError(f"games is {sample.count:,}. Pick from {MAX_GAMES:,} or fewer.")
    [rows] = (runner or Runner()).run([Task((game,), sample, EveryRow)])
    seeds, results = rows.outcomes.seeds, rows.outcomes.results
    values = rows.outcomes.metric(info.margin or info.length or info.score or "").astype(float)

    picked = {}
    for pick, endings in ("win", [Result.WIN]), ("loss", [Result.LOSS, Result.TIMEOUT]):
        if (among := np.isin(results, endings)).any():
            median = quantile(values[among & ~np.isnan(values)], 0.5) or 0
            picked[pick] = _nearest(seeds[among], values[among], median)
    if info.margin and (among := (results != Result.ERROR) & ~np.isnan(values)).any():
        picked["closest"] = _nearest(seeds[among], values[among], 0)
    return Picks(picked, Counts.of(rows.outcomes))


def _nearest(seeds: NDArray[np.int64], values: NDArray[Any], target: float) -> int:
    return int(seeds[np.argmin(np.nan_to_num(np.abs(values - target), nan=np.inf))])
