"""A live report's JavaScript gives the dashboard's answer, wherever its sliders stand."""

import base64
import random
import zlib
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

from ashdeck.core.errors import InputError
from ashdeck.core.wording import number, percent
from ashdeck.engine.seeds import Seeds
from ashdeck.exports.live.question import Question
from ashdeck.exports.live.refusals import Refusals
from ashdeck.exports.live.setup import setup_of
from ashdeck.exports.live.sliders import Slider
from ashdeck.genres.presets import builtin, opening_preset, presets
from ashdeck.genres.registry import GENRES
from ashdeck.machine.buffers import words_of
from ashdeck.stats.means import Mean
from ashdeck.studies.mean_scores import mean_text
from ashdeck.workspace.loading import load
from tests.exports import live

pytestmark = pytest.mark.slow

VALUES_AND_GAMES = """refusalOf(setup, setting.values, setting.along) ? null : (
  player.tune(player.machine, setting.values), [
    require("zlib").deflateSync(new Uint8Array(player.machine.valueWords.slice().buffer))
      .toString("base64"),
    player.machine.play(player.machine.seeds(1, 0, 3)).table.map((row) => Array.from(row, String)),
  ])"""


def compared(questions, count=3):
    """The answers at generated settings, once they are seen to be Python's."""
    luck, setups = random.Random(20), [setup_of(question) for question in questions]
    reports = [({"setup": setup}, live.settings_of(setup, luck, count)) for setup in setups]
    found = live.under_node(reports)
    for question, (_, settings), answers in zip(questions, reports, found, strict=True):
        for setting, answer in zip(settings, answers, strict=True):
            live.assert_alike(answer, live.answer_in_python(question, setting))
    return [answer for answers in found for answer in answers]


@pytest.mark.parametrize("name", GENRES)
def test_every_genre_gives_the_dashboards_answer(name):
    answers = compared([Question.of(builtin(name, opening_preset(name)), games=40)], count=4)
    assert any(answer.get("boundaries") for answer in answers)


def test_so_does_every_measure_and_method():
    boss = load("deckbuilder", preset="boss")
    sliders = ["enemyHp", "cards.strike.damage"]
    idle = load("idle", preset=opening_preset("idle"))
    compared(
        [
            Question.of(boss, sliders, games=60, metric="turns"),
            Question.of(boss, sliders, games=12, metric="turns", threshold=4.5),
            Question.of(boss, sliders, games=90, metric="turns:p90", threshold=5),
            Question.of(boss, sliders, games=5, metric="turns:p50"),
            Question.of(boss, sliders, games=Seeds.between(7, 40), metric="ending:timeout"),
            replace(Question.of(boss, sliders, games=60, threshold=0.8), method="bisect"),
            # Over 128 different scores share bins, from which the skew is taken.
            Question.of(idle, ["buysPerTick"], games=200, metric="earned"),
        ]
    )


def test_a_stuck_win_rate_goes_by_the_score():
    hopeless = load("deckbuilder", values={"enemyHp": 9000})
    answers = compared([Question.of(hopeless, ["energyMax", "handSize"], games=30)])
    assert all(answer["sentence"].startswith("The win rate is stuck at 0%") for answer in answers)


def test_games_that_fail_to_run_are_left_out():
    rich = {"baseIncome": 8 * 10**14, "bonusTicks": 1000, "prestigePermille": 0, "awayTicks": 0}
    game = load("idle", values=rich | {"ticks": 100})  # the twelfth bonus overflows
    goal = {"name": "all", "amount": 9000, "zeros": 15, "bonusPermille": 0}
    game = game.with_tables({"milestones": [goal]})
    answers = compared([Question.of(game, ["bonusChancePermille", "buysPerTick"], games=30)])
    assert any("failed to run" in note for answer in answers for note in answer.get("notes", ()))


def test_a_far_value_widens_the_axis_only_while_the_slider_is_there():
    question = Question.of(load("deckbuilder", values={"enemyHp": 500}), ["enemyHp"], games=20)
    settings = [{"values": [value], "along": 0} for value in (150, 160, 500)]
    [answers] = live.under_node([({"setup": setup_of(question)}, settings)])
    for setting, answer in zip(settings, answers, strict=True):
        live.assert_alike(answer, live.answer_in_python(question, setting))
    assert [answer["ends"][1] for answer in answers] == [150, 290, 570]


def test_sheets_with_decimals_seats_and_only_a_score():
    gacha, duel = load("gacha-banner"), load("pig-duel")
    assert gacha.info.has_only_score
    assert gacha.param("rate").is_percent
    level = round(Question.of(gacha, games=30).answer()["height"])
    answers = compared([Question.of(gacha, games=30, threshold=level), Question.of(duel, games=30)])
    assert any(answer["boundaries"] for answer in answers[:3])
    assert answers[-1]["seats"].startswith("Seat 2 wins")


def test_search_mistakes_and_a_script():
    game = load("deckbuilder", preset="boss")
    searching = game.with_bot("search").with_values({"bot.playouts": 20})
    scripted = game.with_spec(replace(game.spec, strategy=("play 0", "play 0", "end")))
    compared(
        [
            Question.of(searching, ["enemyHp", "bot.mistakes", "energyMax"], games=3),
            Question.of(game, ["bot.mistakes", "energyMax"], games=30),
            Question.of(scripted.with_bot("script"), ["enemyHp"], games=20),
        ]
    )


def test_the_comparison_sees_one_game_more():
    question = Question.of(load("deckbuilder", preset="boss"), games=40)
    with pytest.raises(AssertionError):
        live.assert_alike(question.answer(), replace(question, seeds=Seeds.sample(41)).answer())


def test_a_rules_fault_is_one_message_and_no_number():
    question = Question.of(load("tic-tac-toe"), ["lines.top row.a"], games=10)
    setup = setup_of(question)
    settings = [{"values": [value], "along": 0} for value in (9, 1)]
    [[failed, other]] = live.under_node([({"setup": setup}, settings)])
    expected = live.answer_in_python(question, settings[0])["problem"]
    told = failed["problem"].removeprefix("The game cannot be played with these values. ")
    assert [*failed] == ["problem"]
    assert "uses place 9" in told
    assert expected.replace(" with bot fallible", "").startswith(told)
    live.assert_alike(other, live.answer_in_python(question, settings[1]))
    assert other["notes"][0].startswith("Left out")


def one_of_each(game):
    """Every parameter, and a cell of every column."""
    kinds = {(path.split(".")[0], path.split(".")[-1]): path for path in game.paths()}
    return [*kinds.values()]


@pytest.mark.parametrize("name", GENRES)
def test_every_slider_gives_the_values_that_python_derives(name):
    luck, reports, questions, seen = random.Random(name), [], [], set()
    for preset in presets(name):
        game = builtin(name, preset.name)
        kind = type(game.simulator), *(table for table, rows in game.spec.tables.items() if rows)
        paths = [] if kind in seen else one_of_each(game)
        seen.add(kind)
        for start in range(0, len(paths), 3):
            questions.append(Question.of(game, paths[start : start + 3], games=2))
            setup = setup_of(questions[-1])
            reports.append(({"setup": setup}, live.settings_of(setup, luck, 4)))
    for question, (_, settings), found in zip(
        questions, reports, live.under_node(reports, VALUES_AND_GAMES), strict=True
    ):
        for setting, told in zip(settings, found, strict=True):
            try:
                tuned = live.tuned(question, setting)
            except InputError:
                assert told is None, (question.paths, setting)
                continue
            words = np.frombuffer(zlib.decompress(base64.b64decode(told[0])), np.int64)
            kernels = tuned.simulator, tuned.simulator.fullest()
            packs = (words_of(kernel.pack(tuned.spec)) for kernel in kernels)
            expected = next(values for values in packs if len(values) == len(words))
            # Past the end of a list that has shrunk, old entries may linger where Python has zeros.
            is_set = expected.view(np.uint8) != 0
            assert (words.view(np.uint8) == expected.view(np.uint8))[is_set].all(), setting
            played = tuned.simulator.played(tuned.spec, tuned.bot, Seeds.sample(3).array())
            assert told[1] == played.table.astype(str).tolist(), (question.paths, setting)


def test_exactly_the_combinations_that_python_refuses_show_no_number():
    game = load("deckbuilder", values={"cards.junk.count": 235})
    question = Question.of(game, ["cards.strike.count", "enemyHp", "cards.jab.count"], games=10)
    setup = setup_of(question)
    assert setup["refusals"]["tied"] == [0, 2]
    settings = [
        {"values": [strikes, 77, jabs], "along": along}
        for strikes, jabs, along in product(range(21), range(21), range(3))
    ]
    [refusals] = live.under_node(
        [({"setup": setup}, settings)], "refusalOf(setup, setting.values, setting.along)"
    )
    for setting, refusal in zip(settings, refusals, strict=True):
        try:
            live.tuned(question, setting)
            assert refusal is None
        except InputError:
            assert "add up to a deck of" in refusal
    assert None in refusals
    assert any(refusals)
    answers = compared([question], count=9)
    assert any("problem" in answer for answer in answers)
    assert any(answer.get("notes") for answer in answers)


def test_too_many_combinations_to_list_are_refused(monkeypatch):
    monkeypatch.setattr("ashdeck.exports.live.refusals._MOST_TRIES", 100)
    game = load("deckbuilder", values={"cards.junk.count": 235})
    sliders = [Slider.of(game, f"cards.{card}.count") for card in ("strike", "jab")]
    with pytest.raises(InputError, match=r"cards\.strike\.count and cards\.jab\.count.*Leave one"):
        Refusals(game, sliders)


def test_numbers_of_any_size_are_written_as_python_writes_them():
    luck = random.Random(1)
    sizes = [luck.uniform(-1, 1) * 10 ** luck.randint(-most, most) for most in [3, 16, 300] * 150]
    cases = [(size, abs(size) * luck.choice([0, 1e-9, 0.003, 2])) for size in sizes]
    cases += [
        (0.0, 0),
        (0.125, 0.1),
        (2.5, 100),
        (99999999999.5, 0),
        (1e15, 0),
        (0.00009999999999999, 0),
    ]
    shares = [hits / 2000 for hits in range(2001)] + [1e-5, 1 - 1e-5]
    script = """
    const [cases, shares] = JSON.parse(require("fs").readFileSync(0, "utf8"));
    const margin = (x, gap) => Math.min(x - (x - gap), x + gap - x);
    const means = cases.map(([x, gap]) => [number(x), meanText(x, margin(x, gap), x)]);
    const rates = shares.map((share) => [percent(share), percent(share, 0)]);
    console.log(JSON.stringify([means, rates]));"""
    assert live.node_output(script, [cases, shares]) == [
        [[number(x), mean_text(Mean(9, x, x - gap, x + gap, 0.95, None))] for x, gap in cases],
        [[percent(share), percent(share, 0)] for share in shares],
    ]
