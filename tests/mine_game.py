"""A game of decimals of every size, whose right answers are plain from its definition."""

import numpy as np

from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo, Metric
from ashdeck.core.outcomes import Outcomes, Result
from ashdeck.core.params import Choice, Param, TableSchema, real_param
from ashdeck.core.simulator import Simulator
from ashdeck.core.spec import Spec

_SHAFTS = TableSchema(
    "shafts",
    "Shafts",
    (real_param("cost", "cost", [15, 5.4e26]), Choice("kind", "kind", options=("wet", "dry"))),
    max_rows=9,
)
_PLAYERS = TableSchema("players", "Players", (Param("skill", "skill", 0, 9),), max_rows=9)


class Mine(Simulator):
    """Wins 100 x `luck` of its games, if `bank` covers the deep shaft and `growth` is over 1.1."""

    info = GameInfo(
        name="mine",
        title="Mine",
        summary="",
        version="1",
        params=(
            Param("seat_1", "Seat 1", 0, 8),
            real_param("luck", "Luck", [0.006], percent=True),
            real_param("growth", "Growth", [1.15]),
            real_param("bank", "Bank", [7e26]),
        ),
        tables=(_SHAFTS, _PLAYERS),
        bots={"bold": "", "meek": ""},
        default_bot="bold",
        metrics=(Metric("gold", "Gold"), Metric("hoard", "Hoard"), Metric("dust", "Dust")),
        score="gold",
        seat_params=("seat_1",),
    )

    def play(self, spec, bot, seeds):
        values, share = spec.params, seeds % 1000 / 1000
        is_funded = values["bank"] >= spec.rows("shafts")[1]["cost"] and values["growth"] > 1.1
        won = (share < 100 * values["luck"] / (1 if bot == "bold" else 2)) & is_funded
        metrics = {
            "gold": min(abs(values["growth"]), 10) ** (300 * share) * 1e8 * won,
            "hoard": values["bank"] * share,
            "dust": values["luck"] * share * 1e-12,
        }
        return Outcomes(seeds, np.where(won, Result.WIN, Result.LOSS).astype(np.int8), metrics)

    def digest(self, spec, bot, seed):
        return {"result": "win" if self.play(spec, bot, np.array([seed])).won[0] else "loss"}

    def document(self, spec):
        return {"params": dict(spec.params), "tables": dict(spec.tables)}


def mine_game():
    shafts = [
        {"name": "pit", "cost": 15, "kind": "dry"},
        {"name": "deep", "cost": 5.4e26, "kind": "wet"},
    ]
    players = [{"name": "Dwarf", "skill": 1}, {"name": "Elf", "skill": 2}]
    params = {"seat_1": 0, "luck": 0.006, "growth": 1.15, "bank": 7e26}
    spec = Spec(id="mine", params=params, tables={"shafts": shafts, "players": players})
    return Game.create(Mine(), spec, source="mine")
