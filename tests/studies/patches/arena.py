"""A game whose every answer follows from three lines of arithmetic."""

import numpy as np

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo, Metric
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.params import Param
from ashdeck.core.simulator import Simulator
from ashdeck.core.spec import Spec

SKILLS = {"casual": -1, "expert": 1}
START = {"hp": 100, "armour": 20, "depth": 10, "pace": 60, "paint": 3}


def chance(bot, hp, armour, depth, **_):
    """`hp` and `armour` move both bots alike, and `depth` alone sets them apart."""
    return 1 / (1 + np.exp(-np.clip(lead(bot, hp, armour, depth), -50, 50)))


def lead(bot, hp, armour, depth, **_):
    return (100 - hp) / 20 + (20 - armour) / 10 + SKILLS[bot] * depth / 10


class Arena(Simulator):
    default_games = 4000
    info = GameInfo(
        name="arena",
        title="Arena",
        summary="",
        version="1",
        params=(
            Param("hp", "Boss HP", 0, 2000, slider=(0, 200)),
            Param("armour", "Armour", 0, 40),
            Param("depth", "Depth", 0, 30),
            Param("pace", "Pace", 10, 200),
            Param("paint", "Paint", 1, 9),
        ),
        bots=dict.fromkeys(SKILLS, ""),
        default_bot="expert",
        metrics=(Metric("turns", "Turns"), Metric("lead", "Lead")),
        margin="lead",
    )
    played = 0

    def check(self, spec):
        if spec.params["armour"] == 13:
            raise InputError("armour is 13, which is unlucky. Choose another.")

    def play(self, spec, bot, seeds):
        self.played += len(seeds)
        won = seeds % 1000 < 1000 * chance(bot, **spec.params) - 0.5
        results = np.where(won, Result.WIN, Result.LOSS).astype(np.int8)
        turns = (spec.params["pace"] + seeds // 1000 % 10) // 10
        leads = np.full(len(seeds), round(10 * lead(bot, **spec.params)))
        return Outcomes(seeds, results, {"turns": turns, "lead": leads})

    def digest(self, spec, bot, seed):
        return {}

    def document(self, spec):
        return {"params": dict(spec.params)}


def arena(**values):
    return Game.create(Arena(), Spec(id="arena", params=START | values), source="arena")
