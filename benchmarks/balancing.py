"""`ashdeck balance` on planted problems, beside Optuna's TPE and CMA-ES given as many games.

It needs `pip install optuna cmaes`. The peers start from the present values, play the same seeds
in every trial, and are given the very scale on which our own search measures a miss.
"""

import math
import statistics
import time
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

import ashdeck
from ashdeck.engine.cache import RESULTS
from ashdeck.studies.balance.goals import Goals
from ashdeck.studies.patches.dials import dials_of, values_at
from ashdeck.studies.patches.trials import Depth, Trials
from benchmarks.measures import Row
from benchmarks.planted import SIZES, Problem, problems

SEED = 1
_SAMPLERS = {"TPE": "TPESampler", "CMA-ES": "CmaEsSampler"}
_DEPTHS = Depth.ROUGH, Depth.CLOSER
"""A peer plays many trials of few games, and few of many. Its better record counts."""
_LEAST_SOLVED, _MOST_SECONDS = 0.9, 10
_FORBIDDEN = 1e9
Attempt = tuple[bool, int]
"""Whether it solved the problem, and how many numbers it changed."""


def beside_optuna() -> Iterator[Row]:
    ours: list[Attempt] = []
    peers: dict[tuple[str, Depth], list[Attempt]] = {(s, d): [] for s in _SAMPLERS for d in _DEPTHS}
    games = []
    for problem in problems(SEED):
        found = ashdeck.balance(problem.game, problem.targets, problem.axes)
        games.append(found.games)
        ours.append(_judged(problem, found.patches[0].values))
        for (sampler, depth), attempts in peers.items():
            attempts.append(_judged(problem, _by_optuna(problem, sampler, depth, found.games)))
    best = {name: max((peers[name, d] for d in _DEPTHS), key=_solved) for name in _SAMPLERS}
    is_met = _solved(ours) >= max(_LEAST_SOLVED * len(ours), *map(_solved, best.values()))
    yield Row(
        f"Planted problems solved, of {len(ours)}",
        f"{_solved(ours)}; " + ", ".join(f"{name} {_solved(own)}" for name, own in best.items()),
        "90%, and no fewer than either",
        is_met,
    )
    for name, theirs in best.items():
        both = [(a[1], b[1]) for a, b in zip(ours, theirs, strict=True) if a[0] and b[0]]
        mine, other = np.mean(both, axis=0) if both else (math.nan, math.nan)
        what = f"Numbers changed, on the {len(both)} that {name} solves too"
        yield Row(what, f"{mine:.1f} against {other:.1f}", "fewer", bool(mine < other))
    told = f"median {statistics.median(games):,.0f}, at most {max(games):,}"
    yield Row("Games a problem, for each solver", told)


def three_numbers() -> Iterator[Row]:
    """Each game's smallest planted problem, with nothing cached."""
    seconds = {}
    for problem in problems(SEED, sizes=SIZES[:1]):
        RESULTS.clear()
        started = time.perf_counter()
        ashdeck.balance(problem.game, problem.targets, problem.axes)
        seconds[problem.game.info.title] = time.perf_counter() - started
    told = ", ".join(f"{title} {taken:.1f} s" for title, taken in seconds.items())
    is_met = max(seconds.values()) < _MOST_SECONDS
    yield Row("Three numbers to three targets", told, f"{_MOST_SECONDS} s each", is_met)


def _judged(problem: Problem, values: Mapping[str, float]) -> Attempt:
    try:
        return problem.is_solved(values), len(values)
    except ashdeck.InputError:
        return False, len(values)


def _solved(attempts: list[Attempt]) -> int:
    return sum(is_solved for is_solved, _ in attempts)


def _by_optuna(problem: Problem, sampler: str, depth: Depth, games: int) -> dict[str, float]:
    import optuna

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    trials = Trials(problem.game, Goals.of(problem.game, problem.targets), ashdeck.Runner())
    trials.use(dials := dials_of(problem.game, problem.axes))
    middles = (trials.low + trials.high) / 2
    # A band that reaches 0% or 100% is open on that side, so its aim lies one unit inside.
    low = np.where(np.isfinite(middles), middles, trials.low + 1)
    high = np.where(np.isfinite(middles), middles, trials.high - 1)

    def miss(trial: Any) -> float:
        point = tuple(trial.suggest_int(dial.path, 0, dial.last) for dial in dials)
        heights = [played.heights for played in trials.play([point], depth)]
        if not heights:
            return _FORBIDDEN
        return float(((np.clip(heights[0], low, high) - heights[0]) ** 2).sum())

    study = optuna.create_study(sampler=getattr(optuna.samplers, _SAMPLERS[sampler])(seed=SEED))
    study.enqueue_trial({dial.path: dial.start for dial in dials})
    study.optimize(miss, n_trials=games // trials.games_a_tuning[depth])
    return values_at(dials, tuple(study.best_params[dial.path] for dial in dials))
