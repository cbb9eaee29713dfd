"""The difficulty curve and the solver, on games whose rates are known."""

import numpy as np
import pytest

import ashdeck
from ashdeck.charts.campaign import campaign_chart
from ashdeck.core.info import Metric
from ashdeck.core.outcomes import Result
from ashdeck.exports.images import svg_text
from ashdeck.stats.rates import wilson
from ashdeck.studies.campaigns.heights import Height
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.shapes import typed_curve
from ashdeck.studies.campaigns.standouts import spikes_and_dips
from tests.fakes import curve_game, formula_game

EXACT = ashdeck.Seeds.between(1, 1000)
"""On these, a curve game wins exactly its percentage."""
GAME = curve_game(range(101))


def table(values, targets=None):
    rows = zip(values, targets or [""] * len(values), strict=True)
    lines = "".join(f"L{n},{x},{target}\n" for n, (x, target) in enumerate(rows, 1))
    return LevelFile("levels.csv", f"level,x,target\n{lines}".encode())


def test_the_sentence_the_table_and_the_chart_agree():
    found = ashdeck.campaign(GAME, table([90, 85, 40, 80, 75, 70, 95, 60, 55]), games=EXACT)
    assert str(found) == (
        "Over 9 levels, the only bot's pass rate runs from 95% down to 40%. "
        "“L3” is a spike. “L7” is a dip."
    )
    row, wanted = found.to_document()["levels"][2], wilson(400, 1000)
    assert (row["rate"], row["attempts_per_pass"], row["stands_out"]) == (0.4, 2.5, ["spike"])
    assert (row["rate_low"], row["rate_high"], row["value"]) == (wanted.low, wanted.high, None)
    assert found.findings().table["Pass rate (%)"].tolist()[:3] == [90, 85, 40]
    marks = campaign_chart(found, attempts=True).data.query("kind == 'mark'")
    assert marks[["level", "y", "note"]].to_numpy().tolist()[0] == ["L3", 2.5, "spike"]


@pytest.mark.parametrize(
    ("rates", "named"),
    [
        ([95, 75, 55, 35, 15], {}),
        ([80, 80, 80, 30, 32, 80, 80, 80], {"L4": ["spike"], "L5": ["spike"]}),
        ([80, 80, 80, 30, 80, 30, 80, 80, 80], {"L4": ["spike"], "L6": ["spike"]}),
        ([70, 68, 66, 64, 10], {"L5": ["spike"]}),
        ([14, 12, 3, 12, 11], {"L3": ["spike"]}),
        ([80, 80, 80, 40, 40, 40], {}),
    ],
)
def test_what_stands_out(rates, named):
    assert ashdeck.campaign(GAME, table(rates), games=EXACT).standouts == named


def test_a_spike_that_was_meant_is_not_named():
    found = ashdeck.campaign(GAME, table([80, 30, 80, 80], ["60%", "30%", "80%", ""]), games=EXACT)
    assert found.standouts == {}
    assert [row.is_off_target for row in found.levels] == [True, False, False, False]


def test_chance_alone_seldom_makes_a_spike():
    luck, heights = np.random.default_rng(1), [wilson(wins, 30) for wins in range(31)]
    heights = [Height(each.rate, each.low, each.high) for each in heights]
    campaigns = [[heights[wins] for wins in luck.binomial(30, 0.5, 30)] for _ in range(100)]
    assert sum(bool(spikes_and_dips(each, is_share=True)) for each in campaigns) <= 5


def test_a_level_where_skill_is_no_help_is_all_luck():
    def rows(seeds, x, bot):
        chance = [(50, 50), (70, 40), (100, 100)][x][bot == "bad"]
        results = np.where(seeds % 100 < chance, Result.WIN, Result.LOSS).astype(np.int8)
        return {"results": results, "metrics": {}}

    def lucky(games):
        found = ashdeck.campaign(formula_game(rows), table([0, 1, 2]), skills=True, games=games)
        return [name for name, kinds in found.standouts.items() if "luck" in kinds], found

    assert lucky(EXACT)[0] == ["L1"]
    names, few = lucky(EXACT.head(100))
    assert not names
    assert "may go unnamed" in few.findings().notes[0]


@pytest.mark.slow
def test_editing_one_level_replays_only_that_level():
    game = curve_game([*range(100), 0])
    ashdeck.campaign(game, table([10, 20, 30, 40]), games=200)
    assert game.simulator.played == 800
    ashdeck.campaign(game, table([10, 25, 30, 40]), games=200)
    assert game.simulator.played == 1000


def test_any_workers_give_the_same_result():
    def document(workers):
        runner = ashdeck.Runner(workers=workers, cache=False, unit_seconds=1e-4 * workers)
        asked = {"solve": "x", "target": "80%:30%", "games": 300, "runner": runner}
        return ashdeck.campaign(GAME, table([10, 20, 30]), **asked).to_document()

    assert document(1) == document(3)


def test_solving_finds_each_value_and_checks_it_afresh(tmp_path):
    levels, output = table([5, 60, 5, 7], ["30%", "60%", "99%", ""]), tmp_path / "out.csv"
    found = ashdeck.campaign(GAME, levels, solve="x=0:80", games=EXACT, output=output)
    rows = found.to_document()["levels"]
    assert [row["value"] for row in rows] == [30, 60, 80, None]
    assert [row["reached"] for row in rows] == [True, True, False, None]
    assert (rows[0]["rate_before"], rows[0]["rate"]) == (0.05, pytest.approx(0.3, abs=0.04))
    assert rows[0]["rate"] != 0.3  # which the search's own seeds give
    assert str(found).endswith(
        "2 of 3 levels to the target, for the only bot. “L3” cannot get there."
    )
    assert "No x from 0 to 80 reaches the target of “L3”" in found.findings().warnings[0]
    assert output.read_bytes() == table([30, 60, 80, 7], ["30%", "60%", "99%", ""]).data


@pytest.mark.parametrize(
    ("percents", "value", "outcome"),
    [
        (range(100, -1, -1), 30, "met"),
        ([max(0, 70 - 2 * abs(x - 43)) for x in range(101)], 43, "met"),
        ([10] * 40 + [95] * 61, 40, "between steps"),
        ([20] * 101, 5, "out of range"),
    ],
    ids=["falling", "peak", "cliff", "flat"],
)
def test_solving_other_curves(percents, value, outcome):
    found = ashdeck.campaign(curve_game(percents), table([5], ["70%"]), solve="x", games=EXACT)
    assert (found.levels[0].solved.value, found.levels[0].solved.outcome) == (value, outcome)


def test_a_miss_on_fresh_seeds_is_not_blamed_on_the_step():
    def rows(seeds, x, bot):
        chance = x if seeds.max() <= 1000 else x + 3
        results = np.where(seeds % 10 < chance, Result.WIN, Result.LOSS).astype(np.int8)
        return {"results": results, "metrics": {}}

    found = ashdeck.campaign(formula_game(rows), table([1]), solve="x", target=0.4, games=EXACT)
    assert str(found).endswith("bot. “L1” missed it on fresh seeds.")
    assert found.to_document()["warnings"][0].endswith("Play more games a level.")
    assert found.to_document()["levels"][0]["reached"] is False


def test_a_level_that_breaks_a_rule_stops_no_other():
    def rows(seeds, x, bot):
        if x in (0, 5):
            raise ashdeck.InputError("It divides by zero.")
        results = np.where(seeds % 10 < x, Result.WIN, Result.LOSS).astype(np.int8)
        return {"results": results, "metrics": {}}

    found = ashdeck.campaign(formula_game(rows), table([5, 9]), solve="x", target=0.4, games=EXACT)
    assert found.warnings == ("Level 'L1' could not be played. It divides by zero.",)
    assert [(row.rate, row.solved.value) for row in found.levels] == [(None, 4), (0.9, 4)]


def test_a_game_with_only_a_score_goes_by_its_mean():
    def rows(seeds, x, bot):
        gold = seeds % 10 + 100 * x
        return {"results": np.full(len(seeds), Result.DRAW, np.int8), "metrics": {"gold": gold}}

    game = formula_game(rows, has_only_score=True, score="gold", metrics=(Metric("gold", "Gold"),))
    found = ashdeck.campaign(game, table([1, 3]), games=EXACT)
    assert str(found) == "Over 2 levels, the good bot's mean gold runs from 304.5 down to 104.5."
    first = found.to_document()["levels"][0]
    assert (first["rate"], first["mean"]) == (None, 104.5)
    solved = ashdeck.campaign(game, table([1, 3], [700, 200]), solve="x", games=EXACT)
    assert [(r.solved.value, r.solved.reached) for r in solved.levels] == [(7, True), (2, True)]


def test_shapes():
    assert typed_curve("90%:50%", 3, is_share=True) == [0.9, 0.7, 0.5]
    teeth = typed_curve("90%:10%:sawtooth", 15, is_share=True)
    assert (teeth[:6], teeth[-1]) == ([0.9, 0.8, 0.7, 0.6, 0.5, 0.7], 0.1)


@pytest.mark.parametrize(
    ("asked", "told"),
    [
        ({"solve": "x"}, "No level has a target"),
        ({"solve": "z=1:2", "target": 0.5}, "no parameter 'z'"),
        ({"solve": "x=9:1", "target": 0.5}, "smaller value first"),
        ({"target": "90%:40%:wave"}, "no shape 'wave'"),
        ({"target": "60"}, "not between 0 and 1"),
        ({"output": "out.csv"}, "nothing is solved"),
        ({"solve": "x", "target": 0.5, "output": "out.xlsx"}, "ends the same way"),
    ],
)
def test_a_bad_request_is_refused_before_any_game(asked, told):
    game = curve_game([1] * 11)
    with pytest.raises(ashdeck.InputError, match=told):
        ashdeck.campaign(game, table([1, 2]), **asked)
    assert not game.simulator.played


@pytest.mark.slow
def test_any_name_is_drawn_as_text():
    file = LevelFile("levels.csv", b'level,x\nconstructor,0\n"a""]\\b",50\n')
    found = ashdeck.campaign(GAME, file, games=100)
    drawn = svg_text(campaign_chart(found, attempts=True))
    assert ">constructor" in drawn
    assert "]\\b" in drawn
