"""Small simulators whose right answers are plain from their definition."""

import numpy as np

from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo, Metric
from ashdeck.core.outcomes import Failure, Outcomes, Result
from ashdeck.core.params import Param
from ashdeck.core.simulator import Simulator
from ashdeck.core.spec import Spec


class Curve(Simulator):
    """Wins when seed mod 100 is below `percents[x]` + y. Fails on the seeds in `failing`."""

    def __init__(self, percents, failing=()):
        self.percents, self.failing, self.played = list(percents), list(failing), 0
        self.info = GameInfo(
            name="curve",
            title="Curve",
            summary="",
            version=repr((self.percents, self.failing)),
            params=(Param("x", "X", 0, len(self.percents) - 1), Param("y", "Y", -50, 50)),
            bots={"only": ""},
            default_bot="only",
            metrics=(Metric("tenths", "Tenths"),),
        )

    def play(self, spec, bot, seeds):
        self.played += len(seeds)
        won = seeds % 100 < self.percents[spec.params["x"]] + spec.params["y"]
        results = np.where(won, Result.WIN, Result.LOSS).astype(np.int8)
        failed = np.isin(seeds, self.failing)
        results[failed] = Result.ERROR
        failures = tuple(Failure(int(seed), "boom") for seed in seeds[failed])
        return Outcomes(seeds, results, {"tenths": seeds % 1000 / 10}, failures)

    def digest(self, spec, bot, seed):
        return {"won": bool(self.play(spec, bot, np.array([seed])).won[0])}

    def document(self, spec):
        return {"params": dict(spec.params)}


def curve_game(percents, failing=()):
    spec = Spec(id="curve", params={"x": 0, "y": 0})
    return Game.create(Curve(percents, failing), spec, source="curve")


class Formula(Simulator):
    """`rows(seeds, x, bot)` gives the results, the metrics and any other fields of `Outcomes`."""

    def __init__(self, rows, **declared):
        self.rows = rows
        declared = {"params": (Param("x", "X", 0, 10), Param("y", "Y", 0, 10))} | declared
        self.info = GameInfo(
            name="formula",
            title="Formula",
            summary="",
            version=repr((rows, declared)),
            bots={"good": "", "bad": ""},
            default_bot="good",
            **declared,
        )

    def play(self, spec, bot, seeds):
        return Outcomes(seeds, **self.rows(seeds, spec.params["x"], bot))

    def digest(self, spec, bot, seed):
        return {}

    def document(self, spec):
        return {"params": dict(spec.params)}


def formula_game(rows, **declared):
    spec = Spec(id="formula", params={"x": 2, "y": 0})
    return Game.create(Formula(rows, **declared), spec, source="formula")
