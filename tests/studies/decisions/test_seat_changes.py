"""Two variants of a game of several seats."""

import json

import numpy as np
import pytest

import ashdeck
from ashdeck.cli.layouts import print_answer
from ashdeck.core.outcomes import Result
from ashdeck.studies.decisions.compare import COMPARE
from tests.fakes import formula_game

SEEDS = ashdeck.Seeds.between(1, 1000)


def draws_by_x(seeds, x, bot):
    """Of each ten seeds, the first seat wins three, x are drawn, and one fails to run."""
    digit = seeds % 10
    cases = [digit < 3, digit < 3 + x, digit < 9]
    results = np.select(cases, [Result.WIN, Result.DRAW, Result.LOSS], Result.ERROR)
    return {"results": results, "metrics": {}, "winners": np.select(cases, [1, 0, 2], 2)}


def test_losses_that_become_draws_are_told_although_the_first_seat_wins_as_often(capsys):
    a = formula_game(draws_by_x, seats=2)
    answer = COMPARE.ask(a, a.with_values(x=5), games=SEEDS)
    shares = [(1, 3 / 9, 3 / 9), (2, 4 / 9, 1 / 9), (None, 2 / 9, 5 / 9)]
    assert [(found.seat, found.a, found.b) for found in answer.result.seats] == shares
    assert [found.is_real for found in answer.result.seats] == [False, True, True]
    assert answer.result.seats[0].difference == answer.result.difference
    assert str(answer.result).endswith("Draws rise from 22.2% to 55.6%.")
    listed = json.loads(printed(answer, capsys, as_json=True))["seats"]
    assert [(row["seat"], row["a"], row["b"]) for row in listed] == shares
    assert "Seat 2 wins 44.4% 11.1%" in " ".join(printed(answer, capsys, as_json=False).split())


def printed(answer, capsys, *, as_json):
    with pytest.raises(SystemExit):  # for the games that failed
        print_answer(answer, as_json=as_json)
    return capsys.readouterr().out


def test_draws_that_do_not_move_stay_out_of_the_sentence_and_one_seat_has_no_table():
    a = formula_game(draws_by_x, seats=2)
    assert "Draws" not in str(ashdeck.compare(a, a.with_values(y=1), games=SEEDS))
    alone = formula_game(draws_by_x)
    assert "seats" not in ashdeck.compare(alone, alone.with_values(x=5), games=SEEDS).to_document()


def test_one_sample_tells_every_seat_and_the_draws():
    sample = ashdeck.simulate(formula_game(draws_by_x, seats=2), games=SEEDS)
    assert str(sample).endswith("Seat 2 wins 44.4% and 22.2% are drawn.")
    assert sample.figure.detail.endswith("22.2% drawn")
