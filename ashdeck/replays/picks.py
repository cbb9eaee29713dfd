"""Which games are worth watching: a typical win, a typical loss and the closest game."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ashdeck.core.errors import InputError, shown, unknown_name
from ashdeck.core.game import Game
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.params import Param
from ashdeck.core.such_games import Between, Ended, Extreme, SeatWins, Wanted
from ashdeck.engine.distribution import quantile
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.engine.tallies import Counts, EveryRow
from ashdeck.engine.tasks import Task

DEFAULT_GAMES = 1000
MAX_GAMES = 100_000
_TITLES = {"win": "Typical win", "loss": "Typical loss", "closest": "Closest game"}
_SCORE_TITLES = {"typical": "Typical game", "highest": "Highest score", "lowest": "Lowest score"}


@dataclass(frozen=True)
class Picks:
    seeds: dict[str, int]
    """A seed for each of `pick_titles` of which the sample has a game."""
    counts: Counts

    def why_not(self, pick: str) -> str:
        """Why there is no seed for `pick`, as part of a sentence."""
        if pick in _SCORE_TITLES:
            return "this game reports no score"
        if pick == "closest":
            return "this game reports no margin"
        return f"none of {self.counts.games:,} games was {'won' if pick == 'win' else 'lost'}"


def pick_titles(game: Game) -> dict[str, str]:
    return _SCORE_TITLES if game.info.has_only_score else _TITLES


def usual_sample(game: Game) -> int:
    return min(DEFAULT_GAMES, game.default_games)


def pick_games(
    game: Game, *, games: int | Seeds | None = None, runner: Runner | None = None
) -> Picks:
    """Typical is the median by margin, or else by length or score. Ties go to the earlier game."""
    info = game.info
    sample = Seeds.of(games, usual_sample(game))
    if sample.count > MAX_GAMES:
        raise InputError(f"games is {sample.count:,}. Pick from {MAX_GAMES:,} or fewer.")
    [rows] = (runner or Runner()).run([Task((game,), sample, EveryRow)])
    seeds, results = rows.outcomes.seeds, rows.outcomes.results
    if info.has_only_score:
        return Picks(_by_score(rows.outcomes, info.score or ""), Counts.of(rows.outcomes))
    values = rows.outcomes.metric(info.margin or info.length or info.score or "").astype(float)

    picked = {}
    for pick, endings in ("win", [Result.WIN]), ("loss", [Result.LOSS, Result.TIMEOUT]):
        if (among := np.isin(results, endings)).any():
            median = quantile(values[among & ~np.isnan(values)], 0.5) or 0
            picked[pick] = _nearest(seeds[among], values[among], median)
    if info.margin and (among := (results != Result.ERROR) & ~np.isnan(values)).any():
        picked["closest"] = _nearest(seeds[among], values[among], 0)
    return Picks(picked, Counts.of(rows.outcomes))


def wanted_by(game: Game, pick: str) -> Wanted:
    """A condition as it is typed: turns:max, turns:7, turns:5..8, ending:timeout or seat:2."""
    info, (subject, _, rest) = game.info, map(str.strip, pick.partition(":"))
    metrics = [metric.name for metric in info.metrics]
    if subject == "ending" and subject not in metrics:
        results = {result.name.lower(): result for result in Result if result != Result.ERROR}
        if rest not in (*info.ending_names, *results):
            raise unknown_name("ending", rest, [*results, *info.ending_names])
        return Ended(None, rest) if rest in info.ending_names else Ended(results[rest])
    if subject == "seat" and subject not in metrics:
        if info.has_only_score:
            raise InputError(
                f"--pick is {shown(pick)}, but nobody wins {info.title}. Pick by a metric."
            )
        return SeatWins(Param("The seat", "Seat", 1, info.seats).to_stored(rest))
    if subject not in metrics:
        raise unknown_name("metric", subject, metrics)
    if rest in ("min", "max"):
        return Extreme(subject, is_greatest=rest == "max")
    try:
        ends = sorted(float(end) for end in rest.split("..", 1))
    except ValueError:
        ends = [math.nan]
    if not all(map(math.isfinite, ends)):
        raise InputError(
            f"--pick is {shown(pick)}. After the colon, write min, max, a number, or a range "
            "such as 5..8."
        )
    return Between(subject, ends[0], ends[-1])


def _by_score(outcomes: Outcomes, score: str) -> dict[str, int]:
    values = outcomes.metric(score)
    among = outcomes.finished & np.isfinite(values)
    seeds, values = outcomes.seeds[among], values[among]
    shares = {"typical": 0.5, "highest": 1, "lowest": 0} if among.any() else {}
    return {pick: int(seeds[values == quantile(values, at)][0]) for pick, at in shares.items()}


def _nearest(seeds: NDArray[np.int64], values: NDArray[Any], target: float) -> int:
    return int(seeds[np.argmin(np.nan_to_num(np.abs(values - target), nan=np.inf))])
