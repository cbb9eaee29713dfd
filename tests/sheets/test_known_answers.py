"""The examples that are well-known games, against the published answers."""

import functools
import itertools
import math
from fractions import Fraction

import numpy as np
import pytest

from ashdeck.core.outcomes import Result
from ashdeck.sheets.examples import example
from tests.sheets import best_play
from tests.sheets.best_play import after, slot

WORTH = {Result.WIN: 1, Result.DRAW: 0, Result.LOSS: -1}


@functools.cache
def game_of(name):
    return example(name).game()


def played(name, bot, games, **values):
    game = game_of(name).with_values(values)
    return game.simulator.play(game.spec, bot, np.arange(games))


def assert_mean(sample, exact, *, exact_error=0):
    error = math.hypot(sample.std() / math.sqrt(len(sample)), exact_error)
    assert abs(sample.mean() - exact) < 3.5 * error


def assert_share(wins, games, exact):
    assert abs(wins / games - exact) < 3.5 * math.sqrt(exact * (1 - exact) / games)


def test_kuhn_poker_at_random():
    outcomes = played("kuhn-poker", "random", 500_000)
    assert_mean(outcomes.metrics["gain_1"], 0.125)
    assert_mean(outcomes.results == Result.WIN, 0.5625)


@pytest.mark.parametrize("bluff", [0.0, 0.2, 1 / 3])
def test_every_equilibrium_of_kuhn_poker_costs_the_first_seat_an_eighteenth(bluff):
    assert_mean(played("kuhn-poker", "balanced", 500_000, bluff=bluff).metrics["gain_1"], -1 / 18)


def walked(match, join, moves=lambda match: match.legal_moves().values()):
    """What `join` makes of a game of tic-tac-toe, and how many positions that took."""
    known, board = {}, slot(match, "board")

    def value(match):
        key = match.buffer[board : board + 9].tobytes()
        if key not in known:
            known[key] = join(match, [value(after(match, move)) for move in moves(match)])
        return known[key]

    return value(match), len(known)


@pytest.mark.slow
def test_the_whole_tree_of_tic_tac_toe():
    def join(match, later):
        if not later:
            result = match.result
            return WORTH[result], Fraction(result == Result.WIN), Fraction(result == Result.LOSS)
        worths, wins, losses = zip(*later, strict=True)
        best = min if match.position.seat else max
        return best(worths), sum(wins) / len(later), sum(losses) / len(later)

    answers = 0, Fraction(737, 1260), Fraction(363, 1260)
    assert walked(game_of("tic-tac-toe").start(1), join) == (answers, 5478)


@pytest.mark.parametrize("seat", [0, 1])
def test_no_line_of_play_beats_the_flawless_bot(seat):
    def moves(match):
        legal = match.legal_moves()
        is_bot = legal and match.position.seat == seat
        return [legal[match.bot_action()]] if is_bot else legal.values()

    def results(match, later):
        return set().union(*later) or {match.result}

    found, _ = walked(game_of("tic-tac-toe").with_bot("flawless").start(1), results, moves)
    assert found == {Result.DRAW, Result.LOSS if seat else Result.WIN}


def test_connect_four_at_random():
    """OpenSpiel's first seat won 55.7% of 100,000 games."""
    wins = played("connect-four", "random", 100_000).results == Result.WIN
    assert_mean(wins, 0.557, exact_error=0.0016)


@pytest.mark.parametrize("columns", ["0011223", "0101010", "01122323353", "65544343313"])
def test_connect_four_ends_on_a_line_in_each_direction(columns):
    match = game_of("connect-four").start(1)
    for column in columns:
        assert match.result is None
        match.step(f"drop({column})")
    assert match.result == Result.WIN


@pytest.mark.slow
@pytest.mark.parametrize(("goal", "exact"), [(20, 0.6155585), (100, 0.5305927)])
def test_pig_with_best_play(goal, exact):
    chance, holds = best_play.solved_pig(goal)
    assert chance == pytest.approx(exact, abs=1e-7)
    match, games = game_of("pig-duel").with_values(goal=goal).start(1), 300_000
    places = slot(match, "points"), slot(match, "points") + 1, slot(match, "pot")
    weights = (goal**2, goal, 1), (goal, goal**2, 1)
    moves = np.where(holds, *map(match.book.actions.index, ("hold", "roll")))
    assert_share(best_play.wins_by_policy(match, games, places, weights, moves), games, exact)


def test_pig_for_two_agrees_with_pig_against_a_rival():
    assert_mean(played("pig-duel", "holder", 200_000).results == Result.WIN, 0.534698)


def test_shut_the_box_from_the_highest_tile():
    assert_mean(played("shut-the-box", "highest first", 500_000).results == Result.WIN, 0.0527541)


@pytest.mark.slow
def test_shut_the_box_with_best_play():
    chance, flips = best_play.solved_box()
    assert chance == pytest.approx(0.0714316, abs=1e-7)
    match, games = game_of("shut-the-box").start(1), 1_000_000
    places = slot(match, "left"), *(slot(match, "shut") + tile for tile in range(1, 10))
    weights = [(1, *(13 * 2**bit for bit in range(9)))]
    moves = flips << match.position.layout.action_bits
    assert_share(best_play.wins_by_policy(match, games, places, weights, moves), games, chance)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "exact"),
    [
        ("copy the dealer", -0.0567463),
        ("best hit or stand", -0.0242081),
        ("best with doubling", -0.0108674),
    ],
)
def test_the_worth_of_a_hand_of_blackjack(bot, exact):
    assert_mean(played("blackjack", bot, 2_000_000).metrics["gain"], exact)


def filled(match, roll, box):
    """The match after those dice are scored in that box."""
    match.buffer[slot(match, "showing") + 1 :][:6] = [roll.count(face) for face in range(1, 7)]
    return after(match, match.legal_moves()[f"fill({box})"])


def gain(match, roll, box):
    score = slot(match, "score")
    return filled(match, roll, box).buffer[score] - match.buffer[score]


@pytest.mark.slow
def test_yahtzee_as_the_sheet_scores_it_is_worth_what_verhoeff_found():
    match, points = game_of("yahtzee").start(1), np.zeros((2, 252, 13), np.int64)
    boxes = [row["name"] for row in match.spec.rows("boxes")]
    for (index, roll), (column, box) in itertools.product(
        enumerate(best_play.ROLLS), enumerate(boxes)
    ):
        points[:, index, column] = gain(match, roll, box)
        if len(set(roll)) == 1 and box not in ("Yahtzee", own := boxes[roll[0] - 1]):
            spent = filled(filled(match, (1, 2, 3, 4, 5), "Yahtzee"), roll, own)
            points[1, index, column] = gain(spent, roll, box)
    assert best_play.solved_yahtzee(points) == pytest.approx(254.5896, abs=5e-5)


def test_yahtzee_pays_its_bonuses_and_jokers_only_when_they_are_due():
    fresh, sixes = game_of("yahtzee").start(1), (6,) * 5
    fifty, zero = (filled(fresh, roll, "Yahtzee") for roll in (sixes, (1, 2, 3, 4, 6)))
    assert [gain(match, sixes, "Large straight") for match in (fresh, zero, fifty)] == [0, 0, 100]
    assert gain(filled(fifty, sixes, "Sixes"), sixes, "Large straight") == 140
    upper = filled(filled(fresh, sixes, "Sixes"), (5,) * 5, "Fives")
    assert gain(upper, (1, 2, 2, 2, 3), "Twos") == 6
    assert gain(upper, (2, 2, 2, 2, 3), "Twos") == 8 + 35
    assert gain(filled(upper, (2, 2, 2, 2, 3), "Twos"), (1, 2, 2, 2, 3), "Ones") == 1


def test_the_yahtzee_bot_comes_within_a_tenth_of_best_play():
    assert 0.9 * 254.5896 < played("yahtzee", "planner", 3000).metrics["score"].mean() < 254.5896


@pytest.mark.slow
def test_pulls_to_the_featured_prize():
    outcomes = played("gacha-banner", "random", 500_000)
    pulls = outcomes.metrics["pulls"]
    assert_mean(pulls, 93.446)
    assert np.percentile(pulls, [50, 90, 99]).tolist() == [80, 155, 161]
    assert np.array_equal(outcomes.endings == 1, pulls <= 90)
