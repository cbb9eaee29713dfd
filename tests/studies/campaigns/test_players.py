"""Players' results, the calibration and the funnel, on a game whose rates are known."""

import json
import random

import numpy as np
import pytest

import ashdeck
from ashdeck.charts.calibration import calibration_chart
from ashdeck.charts.curves import curve_chart
from ashdeck.core.info import Metric
from ashdeck.core.outcomes import Result
from ashdeck.core.params import Param
from ashdeck.studies.campaigns.level_file import LevelFile
from ashdeck.studies.campaigns.players.calibration import RULES_CHANGED, calibration_from
from ashdeck.studies.campaigns.players.curve import players_curve
from ashdeck.studies.campaigns.players.skills import Skill, skills_of
from tests.fakes import formula_game

EXACT = ashdeck.Seeds.between(1, 1000)
PARAMS = Param("x", "X", 0, 100), Param("y", "Y", 0, 10)
LIVE = list(range(20, 91, 3))


def chance(x, bot):
    """The bad bot also dislikes odd values, so that neither bot tells all about the other."""
    return x / 100 if bot == "good" else (x / 100) ** 2 * (0.6 if x % 2 else 1)


def mixed(x):
    return 0.25 * chance(x, "good") + 0.75 * chance(x, "bad")


def rows(seeds, x, bot):
    won = seeds % 1000 < 1000 * chance(x, bot)
    return {"results": np.where(won, Result.WIN, Result.LOSS).astype(np.int8), "metrics": {}}


GAME = formula_game(rows, params=PARAMS)


def table(rates, live=LIVE, new=()):
    lines = [f"L{x},{x},1000,{round(1000 * r)}" for x, r in zip(live, rates, strict=True)]
    lines += [f"new {x},{x},," for x in new]
    return LevelFile("levels.csv", "\n".join(["level,x,attempts,passes", *lines]).encode())


def run(levels, game=GAME, players=None, **options):
    if players:
        players = ashdeck.read_table(players.encode(), name="players.csv")
    return ashdeck.campaign(game, levels, players=players, games=EXACT, **options)


def bare(count):
    lines = "".join(f"{n},{10 * n}\n" for n in range(1, count + 1))
    return LevelFile("levels.csv", f"level,x\n{lines}".encode())


@pytest.fixture(scope="module")
def fitted():
    return run(table(map(mixed, LIVE), new=(40, 61, 99)))


def test_a_known_mix_of_bots_is_recovered_on_new_levels(fitted):
    calibration = fitted.audience.calibration
    assert [(each.bot, each.share) for each in calibration.bots] == [("good", 0.25), ("bad", 0.75)]
    for row in fitted.to_document()["levels"][-3:]:
        assert row["predicted"] == pytest.approx(mixed(int(row["name"][4:])), abs=0.005)
        assert row["low"] < row["predicted"] < row["high"]
    (warning,) = fitted.findings().warnings
    assert "1 level lies outside" in warning
    assert "'new 99', where x is 99 (live levels: 20 to 89)" in warning


def test_a_campaigns_whole_json_serves_as_its_calibration(fitted):
    assert calibration_from(fitted.to_document()) == fitted.audience.calibration
    with pytest.raises(ashdeck.InputError, match="holds no calibration"):
        calibration_from({"levels": [], "calibration": None})


def test_an_unreadable_players_file_is_named(tmp_path):
    (tmp_path / "log.csv").touch()
    with pytest.raises(ashdeck.InputError, match=r"players' file 'log\.csv': The file is empty"):
        ashdeck.campaign(GAME, bare(2), players=tmp_path / "log.csv")


def test_the_sentence_the_json_and_the_chart_agree():
    luck = random.Random(1)
    rates = [round(mixed(x) * luck.uniform(0.8, 1.2), 3) for x in LIVE]
    rates[5] = 0.6
    found = run(table(rates))
    document, dots = found.to_document(), calibration_chart(found.audience).data.dropna()
    told, levels = document["calibration"], document["levels"]
    assert dots["said"].tolist() == [row["predicted"] for row in levels]
    assert (dots["said"] - dots["actual"]).abs().mean() == pytest.approx(
        told["held_out_error"], 1e-4
    )
    guesses = (sum(rates) - np.array(rates)) / (len(rates) - 1)
    assert told["baseline_error"] == pytest.approx(np.abs(guesses - rates).mean(), 1e-4)
    assert told["raw_error"] == pytest.approx(np.abs(np.array(LIVE) / 100 - rates).mean(), 1e-2)
    assert told["coverage"] == np.mean(
        [r["low"] <= r["actual"]["rate"] <= r["high"] for r in levels]
    )
    assert f"average miss of {100 * told['held_out_error']:.1f} points" in str(found)
    assert any("on these levels: L35 (players 60%" in note for note in found.findings().notes)


def test_shuffled_results_are_declined_and_solving_aims_at_the_bot():
    rates = [mixed(x) for x in LIVE]
    random.Random(2).shuffle(rates)
    found = run(table(rates, new=[50]), solve="x=0:100", target=0.5)
    document = found.to_document()
    assert "do not predict these players, so no prediction is offered" in str(found)
    assert "for the good bot" in str(found)
    assert {(r["predicted"], r["low"], r["high"]) for r in document["levels"]} == {(None,) * 3}
    assert (document["calibration"]["predicts"], document["calibration"]["model"]) == (False, None)
    assert document["levels"][-1]["value"] == 50


def test_solving_aims_at_the_players(fitted):
    found = run(bare(2), calibration=fitted.audience.calibration, solve="x=0:100", target=0.42)
    row = found.to_document()["levels"][0]
    assert mixed(row["value"]) == pytest.approx(0.42, abs=0.02)
    assert row["predicted"] == pytest.approx(0.42, abs=0.05)
    assert row["rate"] > 0.55


def test_a_saved_calibration_predicts_the_same_and_warns(fitted, tmp_path):
    path = tmp_path / "calibration.json"
    path.write_text(fitted.audience.calibration.to_json())
    levels = table([], live=[], new=[40])
    again = run(levels, calibration=path)
    assert again.levels[0].predicted == fitted.levels[-3].predicted
    assert again.findings().warnings == ()
    other = formula_game(lambda *given: rows(*given), params=PARAMS)
    assert run(levels, other, calibration=path).findings().warnings == (RULES_CHANGED,)
    (warning,) = run(levels, GAME.with_values(y=3), calibration=path).findings().warnings
    assert "y is 3 (live levels: always 0)" in warning


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"calibration_version": 2}, "reads up to version 1"),
        ({"spread": [[1]]}, "2 rows of 2 numbers"),
        ({"margin": "wide"}, "margin is 'wide'"),
        ({"bots": []}, "bots is"),
    ],
)
def test_a_damaged_calibration_is_refused(fitted, change, message):
    with pytest.raises(ashdeck.InputError, match=message):
        calibration_from(json.loads(fitted.audience.calibration.to_json()) | change)


def test_the_curve_on_tune_is_paler_outside_the_live_levels(fitted):
    game = GAME.with_values(x=95)
    sweep = ashdeck.sweep(game, "x=0:100:10", games=EXACT)
    players = players_curve(fitted.audience.calibration, game, "x", sweep.grid)
    data = curve_chart(sweep, players=players).data
    assert data.query("kind == 'fitted'").dropna(subset="low")["value"].min() >= 20
    assert data.query("kind == 'fitted'").dropna(subset="low")["value"].max() <= 89
    line = data.query("kind == 'players'").set_index("value")["rate"]
    assert line[60] == pytest.approx(mixed(60), abs=0.04)
    assert f"pass {100 * line[95]:.0f}%" in players.note
    assert "x is 95 (live levels: 20 to 89)" in players.warnings[0]


def test_a_game_with_only_a_score_predicts_from_it():
    def scored(seeds, x, bot):
        return {
            "results": np.full(len(seeds), Result.DRAW, np.int8),
            "metrics": {"gold": seeds % 3 + x},
        }

    declared = {"metrics": (Metric("gold", "Gold"),), "score": "gold", "has_only_score": True}
    found = run(
        table([x / 100 for x in LIVE], new=[55]), formula_game(scored, params=PARAMS, **declared)
    )
    assert found.to_document()["levels"][-1]["predicted"] == pytest.approx(0.55, abs=0.03)
    assert found.to_document()["calibration"]["raw_error"] is None


def test_a_skill_leaves_the_other_seats_as_they_were():
    game = ashdeck.load("tic-tac-toe")
    careless = next(skill for skill in skills_of(game) if skill.mistakes)
    for skill in careless, Skill(bot="search", playouts=40):
        first, second = skill.playing(game).lineup.players
        assert (first.bot, first.playouts) == (skill.bot, skill.playouts)
        assert (first.mistakes / 1000, second) == (skill.mistakes, game.lineup.players[1])


def test_each_fault_of_the_results_is_named_and_the_rest_goes_on():
    names = "Cave", "Keep", "Moat", "Tower", "Crypt", "Gate"
    levels = LevelFile("l.csv", ("level,x\n" + "".join(f"{n},50\n" for n in names)).encode())
    found = run(
        levels,
        players="level,attempts,passes\n CAVE ,100,40\nKeep,0,0\nMoat,50,0\nTower,10,12\n"
        "Attic,9,3\nGate,,\n,5,1\n",
    )
    told = found.findings()
    assert [row.actual and row.actual.rate for row in found.levels] == [0.4, None, 0, *[None] * 3]
    assert "Too few levels to fit: players' results cover 2 levels" in told.sentence
    for words in (
        "not in the table of levels: 'Attic'",
        "more passes than attempts: 'Tower' (12 of 10)",
        "with no attempts: 'Keep', 'Gate'",
        "that nobody passed: 'Moat'",
        "without a level (row 8)",
        "without a result (row 7)",
        "'CAVE' as 'Cave'",
        "not in the players' file: 'Crypt'",
    ):
        assert any(words in each for each in (*told.warnings, *told.notes)), words


@pytest.mark.parametrize(
    "text",
    [
        "level,attempts,passes\n1,3,1\n2,2,2\nTotal,5,3\n",
        "level,attempts,passes\n1.0e+0,3,1\n2,2,2\n",
        "Stage;Wins;Losses\n01;1;2\n02;2;0\n",
        "user_id,player_level,level_number,result\n"
        "a,9,1,fail\na,9,1,fail\nb,7,1,pass\nb,7,2,pass\nc,7,2,pass\n",
        "player_id,dt,level,num_attempts,num_success\n"
        "a,2014-01-01,1,3,0\na,2014-01-02,1,0,1\nb,2014-01-02,2,2,2\n",
    ],
)
def test_totals_and_logs_give_the_same_counts(text):
    found = run(bare(2), players=text)
    assert [(row.actual.passes, row.actual.attempts) for row in found.levels] == [(1, 3), (2, 2)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("world,attempts,passes\n1,3,1\n", "No column is called level"),
        ("level,pass rate\n1,30%\n", "no sample sizes"),
        ("level,minutes\n1,3.5\n2,4.5\n", "No column holds passes"),
        ("level,attempts,passes\n", "no rows"),
        ("level,attempts,passes\n1,30,10\n2,-4,1\n", "Row 3, column 'attempts'"),
    ],
)
def test_a_file_that_holds_no_results_is_refused(text, message):
    with pytest.raises(ashdeck.InputError, match=f"The players' file 'players.csv': .*{message}"):
        run(bare(2), players=text)


def test_one_players_many_attempts_count_for_less():
    log = "".join(f"p{n},1,50,{45 if n % 2 else 5}\n" for n in range(40))
    actual = run(bare(1), players=f"player_id,level,attempts,passes\n{log}").levels[0].actual
    assert (actual.rate, actual.players) == (0.5, 40)
    assert actual.high > 0.62 > ashdeck.wilson(1000, 2000).high
    assert actual.independent < 70


def test_the_funnel_by_hand():
    found = run(bare(3), players="level,attempts,passes\n1,10,5\n2,10,2\n", quit_chance=0.25)
    funnel = found.to_document()["funnel"]
    assert [step["reach"] for step in funnel["levels"]] == pytest.approx([1, 0.8, 0.4])
    assert [step["source"] for step in funnel["levels"]] == ["players", "players", "bot"]
    assert "In a model where 25% of players quit after each failure, 25% finish" in str(found)
    assert "biggest loss is on “2”: 40%" in str(found)
    assert run(bare(3)).to_document()["funnel"] is None
    with pytest.raises(ashdeck.InputError, match="chance of quitting is 5"):
        run(bare(3), quit_chance=5)


def test_the_chance_of_quitting_is_fitted_without_those_who_are_still_playing():
    luck, lines = random.Random(3), []
    for player in range(500):
        level = 1
        for day in range(luck.randrange(16), 16):  # one attempt a day, until the log ends
            has_passed = luck.random() < 0.3
            lines.append(f"p{player},2026-01-{day + 1:02},{level},{int(has_passed)}")
            level += has_passed
            if level > 8 or (not has_passed and luck.random() < 0.1):
                break
    dated = run(bare(8), players="\n".join(["player,date,level,passed", *lines])).audience.funnel
    assert dated.quitting.low < 0.1 < dated.quitting.high < 0.13
    blind = run(bare(8), players="\n".join(["player,note,level,passed", *lines])).audience.funnel
    assert blind.quitting.low > 0.13
    assert "too high" in blind.warnings[0]
