"""Endings by name, and results by seat."""

import json

import numpy as np
import pytest

import ashdeck
from ashdeck.charts.outcomes import endings_chart, seat_charts
from ashdeck.cli.layouts import print_answer
from ashdeck.core.info import Metric
from ashdeck.core.outcomes import Result
from ashdeck.engine.tallies import EveryRow, Summary
from ashdeck.exports.images import footer
from ashdeck.studies.tuning.simulation import SIMULATE
from tests.fakes import curve_game, formula_game

SEEDS = ashdeck.Seeds.between(1, 1000)
WIN, LOSS, DRAW, _, ERROR = Result


def by_last_digit(seeds, x, bot):
    """Three seats. The first wins on 0 to 3 (with the third on 3), and 9 fails to run."""
    digit = seeds % 10
    winners = np.array([1, 1, 1, 5, 2, 2, 2, 4, 0, 7])[digit]
    return {
        "results": np.array([WIN] * 4 + [LOSS] * 4 + [DRAW, ERROR], np.int8)[digit],
        "metrics": {f"gain_{n + 1}": (winners >> n & 1) * 9 for n in range(3)},
        "endings": np.array([1, 1, 0, 0, 1, 2, 2, 2, 0, 2])[digit],
        "winners": winners,
    }


@pytest.fixture
def game():
    return formula_game(
        by_last_digit,
        seats=3,
        ending_names=("showdown", "decked", "mill"),
        metrics=tuple(Metric(f"gain_{n}", f"gain_{n}") for n in (1, 2, 3)),
        score="gain_1",
    )


def test_endings_are_split_by_result_and_name(game):
    result = ashdeck.simulate(game, games=SEEDS, confidence=0.9)
    assert {ending.label: ending.games for ending in result.endings} == {
        "Seat 1 won (showdown)": 200,
        "Seat 1 won (other)": 200,
        "Seat 1 lost (showdown)": 100,
        "Seat 1 lost (decked)": 300,
        "Drawn": 100,
        "Failed to run": 100,
        "Never met (mill)": 0,
    }
    decked, wanted = result.endings[3], ashdeck.wilson(300, 1000, confidence=0.9)
    assert (decked.name, decked.low, decked.high) == ("decked", wanted.low, wanted.high)
    drawn = endings_chart(result).data.iloc[3]
    assert drawn["label"] == "Seat 1 lost (decked): 30.0% (27.7% to 32.4%)"
    assert drawn["low"] == wanted.low


def test_each_seat_has_its_wins_and_its_score(game):
    result = ashdeck.simulate(game, games=SEEDS)
    assert [seat.win_rate.wins for seat in result.seats] == [400, 300, 200]
    assert [seat.score.estimate for seat in result.seats] == [4, 3, 2]
    assert result.seats[0].win_rate == result.win_rate
    assert str(result).startswith("The good bot in the first seat wins 44.4% of 900 games")
    assert result.figure.label == "First seat's win rate"
    rates, scores = seat_charts(result)
    assert rates.data["x"].tolist() == [4 / 9, 3 / 9, 2 / 9]
    assert (scores.title, scores.data["y"][1]) == ("Mean gain by seat", "Seat 2: 3.00")


def test_the_tallies_do_not_depend_on_where_the_seeds_are_split(game):
    def played(first, stop):
        return game.simulator.play(game.spec, game.bot, np.arange(first, stop))

    whole = Summary.of(played(1, 100))
    assert (
        Summary.of(played(1, 9)) + Summary.of(played(9, 10)) + Summary.of(played(10, 100)) == whole
    )
    assert Summary.of((EveryRow(played(1, 7)) + EveryRow(played(7, 100))).outcomes) == whole


def test_other_studies_say_whose_results_they_are(game):
    assert "first seat's win rate stays below" in str(ashdeck.sweep(game, "x=0:1", games=SEEDS))
    assert "first seat's win rate" in str(ashdeck.phase_map(game, "x=0:1", "y=0:1", games=SEEDS))
    changed = ashdeck.compare(game, game.with_values(x=3), games=SEEDS)
    assert changed.findings().figures[0].label == "A: first seat's win rate"
    assert "results for the first" in footer(game)
    findings = ashdeck.lab(game, "strategies", games=SEEDS).findings()
    assert findings.sentence.startswith("Each bot meets only itself")
    shares = findings.plots[-1].data.set_index(["series", "y"])["x"]
    assert shares["bad", "Seat 1 lost (decked)"] == 0.3


def test_the_command_prints_seats_and_endings(game, capsys):
    answer = SIMULATE.ask(game, games=ashdeck.Seeds.between(1, 8))
    print_answer(answer, as_json=False)
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Seat 1 lost (decked) 3 37.5% 13.7% 69.4%" in lines
    assert any(line.startswith("2 37.5% (13.7% to 69.4%) 3.4") for line in lines)
    assert lines[-1] == "Results are the first seat's. One bot plays all 3 seats."
    print_answer(answer, as_json=True)
    document = json.loads(capsys.readouterr().out)
    assert [seat["win_rate"]["wins"] for seat in document["seats"]] == [3, 3, 2]
    assert {"result": "loss", "name": "decked", "games": 3}.items() < document["endings"][3].items()


def test_a_game_without_them_is_told_without_them():
    result = ashdeck.simulate(curve_game([30]), games=SEEDS)
    assert list(result.endings_frame()) == ["result", "ending", "games", "share"]
    assert not {"endings", "seats", "score"} & result.to_document().keys()
    assert seat_charts(result) == []
