import math
from dataclasses import replace

import numpy as np
import pytest

from ashdeck.core.errors import InputError
from ashdeck.core.game import Game
from ashdeck.core.info import GameInfo, Metric
from ashdeck.core.outcomes import Failure, Outcomes, Result
from ashdeck.core.params import Param
from ashdeck.core.simulator import Simulator
from ashdeck.core.spec import Spec
from ashdeck.engine.runner import Runner
from ashdeck.engine.seeds import Seeds
from ashdeck.studies.insight.duels import duel
from ashdeck.studies.insight.strategies import MAX_SEEDS, Dominance, score_matrix
from ashdeck.studies.tuning.simulation import NoGameFinished
from tests.fakes import curve_game
from tests.reading import numbers

FOUR = Seeds.between(1, 4)
BOTS = {
    "flat": lambda seeds, x: 0 * seeds + x,
    "dice": lambda seeds, x: seeds % 4,
    "loaded": lambda seeds, x: np.maximum(seeds % 4, 1),
    "top": lambda seeds, x: seeds % 4 + 4,
    "mute": lambda seeds, x: np.where(seeds == 2, np.nan, 0.5),
    "buggy": lambda seeds, x: 0 * seeds,
}


class Scored(Simulator):
    """A score of 2 or more wins. The bot buggy fails on seed 3."""

    info = GameInfo(
        name="scored",
        title="Scored",
        summary="",
        version="1",
        params=(Param("x", "X", 0, 5),),
        bots=dict.fromkeys(BOTS, ""),
        default_bot="flat",
        metrics=(Metric("points", "Points"),),
        score="points",
    )

    def play(self, spec, bot, seeds):
        points = BOTS[bot](seeds, spec.params["x"])
        results = np.where(points >= 2, Result.WIN, Result.LOSS).astype(np.int8)
        failed = (seeds == 3) & (bot == "buggy")
        results[failed] = Result.ERROR
        return Outcomes(
            seeds, results, {"points": points}, (Failure(3, "boom"),) * int(failed.sum())
        )

    def digest(self, spec, bot, seed):
        return {}

    def document(self, spec):
        return {}


GAME = Game.create(Scored(), Spec(id="scored", params={"x": 2}), source="scored")


def test_weak_dominance_and_the_share_that_stands():
    matrix = score_matrix(GAME, ["flat", "dice", "loaded"], games=FOUR)
    assert matrix.to_frame().values.tolist() == [
        [1, 2, 1, 1],
        [2, 2, 2, 2],
        [3, 2, 3, 3],
        [4, 2, 0, 1],
    ]
    assert matrix.pairs == (Dominance("loaded", "dice", strict=False),)
    assert (matrix.non_dominated, matrix.dominant) == (("flat", "loaded"), None)
    assert matrix.non_dominated_share == 2 / 3
    assert [row.beats for row in matrix.strategies] == [(0, 2, 2), (1, 0, 0), (1, 1, 0)]
    assert [row.entropy for row in matrix.strategies] == [0, 2000, 1500]
    bits = -sum(n / 12 * math.log2(n / 12) for n in (1, 3, 6, 2))
    assert matrix.entropy == int(1000 * bits)


def test_one_strategy_can_dominate_all():
    matrix = score_matrix(GAME, ["dice", "top", "flat"], games=FOUR)
    assert matrix.pairs == (Dominance("top", "dice", True), Dominance("top", "flat", True))
    assert matrix.dominant == "top"
    assert matrix.ranking.best is None  # four seeds in a row could be luck
    longer = score_matrix(GAME, ["dice", "top", "flat"], games=Seeds.between(1, 8))
    assert longer.ranking.best == "top"
    assert "It dominates" in str(longer)


def test_failed_games_and_missing_scores_are_left_out_for_every_bot():
    matrix = score_matrix(GAME, ["dice", "mute", "buggy"], games=FOUR)
    assert matrix.seeds == (1, 4)
    assert matrix.counts.errors == 1
    assert "Seed 3: boom" in matrix.notes[0]
    assert "2 seeds" in matrix.notes[1]
    with pytest.raises(NoGameFinished, match="boom"):
        score_matrix(GAME, ["dice", "buggy"], games=Seeds.between(3, 3))
    with pytest.raises(InputError, match="on no seed"):
        duel(GAME, "dice", "mute", games=Seeds.between(2, 2))


def test_a_game_with_one_bot_and_no_score_is_ranked_by_winning():
    matrix = score_matrix(curve_game([50, 60]), games=Seeds.between(1, 100))
    assert (matrix.entropy, matrix.strategies[0].mean, matrix.dominant) == (1000, 0.5, None)
    assert "only one bot" in str(matrix)


def test_the_matrix_is_bounded_and_does_not_depend_on_the_split():
    matrix = score_matrix(GAME, ["dice"], games=10**9)
    assert len(matrix.seeds) == MAX_SEEDS
    assert "first 20,000" in matrix.notes[0]
    again = score_matrix(GAME, ["dice"], games=MAX_SEEDS, runner=Runner(workers=3, cache=False))
    assert again == replace(matrix, notes=())


def test_a_duel_finds_its_boundary_and_gives_ties_to_neither():
    swept = duel(GAME, "dice", "flat", "x=0:4", games=Seeds.between(1, 400), threshold=0.4)
    frame = swept.to_frame()
    assert frame["wins"].tolist() == [300, 200, 100, 0, 0]
    assert frame["losses"].tolist() == [0, 100, 200, 300, 400]
    assert frame["ties"].tolist() == [100, 100, 100, 100, 0]
    assert (swept.boundary.value, swept.boundary.direction) == (2, "down")
    assert ("falls" in str(swept), numbers(swept)[-2:]) == (True, [40, 2])
    assert "no boundary" in str(duel(GAME, "top", "dice", games=FOUR))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: score_matrix(GAME, []), "bots is empty"),
        (lambda: score_matrix(GAME, ["dise"]), "Did you mean dice"),
        (lambda: duel(GAME, "dice", "dice"), "two different"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_duel_on_given_steps_does_not_call_its_boundary_exact():
    swept = duel(GAME, "dice", "flat", "x=0:4:4", games=Seeds.between(1, 400))
    assert ("between" in str(swept), numbers(swept)[-2:]) == (True, [0, 4])
    assert (swept.boundary.low, swept.boundary.high) == (1, 4)


def test_a_lead_lost_to_ties_is_not_told_as_the_rivals_win():
    # By hand: loaded scores 1, 2, 3, 1 on these seeds, and dice 1, 2, 3, 0.
    assert "25% of seeds" in (told := str(duel(GAME, "loaded", "dice", "x=0:4", games=FOUR)))
    assert told.endswith("and ties on most others: no boundary.")
    assert "ties" not in str(duel(GAME, "dice", "top", "x=0:4", games=FOUR))
    told = str(duel(GAME, "loaded", "flat", "x=0:4", games=FOUR, threshold=0.9))
    assert ("ties" in told, numbers(told)[-1]) == (True, 1)
