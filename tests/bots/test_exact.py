"""The solver against published answers, small games worked out by hand, and simulation."""

import functools
import json
import math
import pickle
import random
import threading
from fractions import Fraction

import numpy as np
import pytest

import ashdeck
from ashdeck.bots.solver.graph import Budget
from ashdeck.core.outcomes import Result
from ashdeck.sheets.solving import cache
from ashdeck.sheets.solving.refusals import NoExactAnswer, TooLarge
from ashdeck.sheets.solving.solver import Solver
from ashdeck.studies.play.exact_solving import is_solved_quickly, solved
from tests.bots.solvable_sheets import solvable_sheet, worst_miss
from tests.sheets.plain.classic_sheets import classic_sheet
from tests.sheets.rule_sheets import RUIN, document, loaded

pytestmark = pytest.mark.slow
load = functools.cache(ashdeck.load)
CARDS = {"cards": [{"name": "Red", "copies": 26}, {"name": "Black", "copies": 26}]}


def exact(name, bot=None, **values):
    game = load(name).with_values(values)
    return ashdeck.exact(game.with_bot(bot) if bot else game)


def sheet(*rules, **sections):
    return loaded(document(*rules, **{"spec_version": 2} | sections))


def with_deck(*rules, seen="none", **sections):
    piles = {"deck": {"of": "cards", "start": "self.copies", "seen": seen}, "up": {"of": "cards"}}
    piles |= sections.pop("piles", {})
    return sheet(("start", "", "shuffle(deck)"), *rules, tables=CARDS, piles=piles, **sections)


@pytest.mark.parametrize(
    ("name", "bot", "values", "rate"),
    [
        ("shut-the-box", None, {}, 0.0714316),
        ("shut-the-box", "highest first", {}, 0.0527541),
        ("pig-duel", None, {"goal": 20}, 0.6155585),
        ("pig-duel", None, {}, 0.5305927),
        ("pig", "holder", {}, 0.5346983),
        ("boss-fight", "careful", {}, 0.7899239),
        ("boss-fight", None, {}, 0.7949894),
        ("gacha", None, {}, 0.7072313),
        ("gamblers-ruin", None, {}, 1 / ((20 / 18) ** 20 + 1)),
        ("risk", None, {}, 0.5062028),
        ("risk", None, {"attackers": 1, "defenders": 1}, 15 / 36),
        ("risk", None, {"attackers": 10, "defenders": 10}, 0.5675929),
    ],
)
def test_known_chances(name, bot, values, rate):
    assert exact(name, bot, **values).rate == pytest.approx(rate, abs=1e-7)


def test_only_a_guarantee_comes_to_one():
    """Two runs of 70 pulls lose at 139, about once in 10^16 games."""
    nearly, surely = (exact("gacha", budget=pulls) for pulls in (139, 140))
    assert 0 < nearly.losses < 1e-15
    assert nearly.rate < 1 == surely.rate


def test_tic_tac_toe():
    best, at_random = exact("tic-tac-toe"), exact("tic-tac-toe", "random")
    assert (best.rate, best.draws, best.states, best.means["marks"]) == (0, 1, 5478, 9)
    assert (at_random.rate, at_random.losses) == pytest.approx((737 / 1260, 363 / 1260), abs=1e-12)


def test_blackjack():
    rules = load("blackjack").to_document()
    rules["rules"] = [rule for rule in rules["rules"] if rule["trigger"] != "action:double"]
    rules |= {"bots": {}, "strategy": "random"}
    found = exact("blackjack", "copy the dealer"), ashdeck.exact(loaded(rules)), exact("blackjack")
    gains = [each.means["gain"] for each in found]
    assert gains == pytest.approx([-0.0567463, -0.0242081, -0.0108674], abs=1e-7)


def test_the_aim_decides_what_best_play_is():
    game = sheet(
        ("action:safe", "", "x = 1; win"),
        ("action:bold", "", "if chance(25%) { x = 10; win }; lose"),
        score="x",
    )
    for_wins, for_score = map(ashdeck.exact, (game, game.with_values({"bot.aim": "score"})))
    assert (for_wins.rate, for_wins.means["x"]) == (1, 1)
    assert (for_score.rate, for_score.means["x"]) == (0.25, 2.5)


@pytest.mark.parametrize(("name", "bot"), [("boss-fight", "careful"), ("gacha", "random")])
def test_the_classic_examples_agree_with_simulation_in_every_mean(name, bot):
    found = exact(name, bot)
    assert {*found.means} == {metric.name for metric in found.game.info.metrics}
    assert worst_miss(found, 100_000) < 4


# Tests that play perfect come late: test_search.py, on another worker, compiles the same loop.
@pytest.mark.parametrize("seed", [1, 14])
def test_made_up_classic_sheets_agree_with_simulation(seed):
    game = loaded(classic_sheet(random.Random(seed), rows=4, risk=0) | {"invariant": []})
    assert worst_miss(ashdeck.exact(game.with_values(turnLimit=3)), 20_000) < 4


def test_a_game_with_only_a_score_has_its_mean_and_its_endings():
    found = exact("gacha-banner")
    assert found.means["pulls"] == pytest.approx(93.446, abs=5e-4)
    assert sum(found.endings.values()) == pytest.approx(1)
    assert worst_miss(found, 50_000) < 4


@pytest.mark.parametrize("seed", [3, 7])
def test_made_up_card_games_agree_with_simulation(seed):
    game = loaded(solvable_sheet(seed))
    lineup = game.with_seats(*["perfect", "listed"][: game.info.seats])
    assert worst_miss(ashdeck.exact(lineup.with_values({"bot.mistakes": 0.2})), 20_000) < 4


def test_perfect_is_right_after_bad_moves():
    for seats, loss in (("perfect", "random"), Result.LOSS), (("random", "perfect"), Result.WIN):
        game = load("tic-tac-toe").with_seats(*seats)
        found, played = (
            ashdeck.exact(game),
            game.simulator.play(game.spec, game.bot, np.arange(5000)),
        )
        assert loss not in played.results
        assert "sets no traps" in found.notes[0]
        assert min(found.rate, found.losses) == 0 < max(found.rate, found.losses)
        assert worst_miss(found, 5000) < 4


def test_perfect_takes_a_win_at_once_and_steps_as_it_plays_in_a_batch():
    game = load("tic-tac-toe").with_bot("perfect")
    match = game.start(1)
    for square in 0, 3, 1, 8, 4, 6:
        match.step(f"mark({square})")
    match.step(match.bot_action())
    assert match.result == Result.WIN
    game = pickle.loads(pickle.dumps(load("shut-the-box").with_bot("perfect")))
    match = game.start(5)
    while not match.result:
        match.step(match.bot_action())
    assert match.digest() == json.loads(game.digest(5))


def test_a_bot_that_always_slips_is_the_random_one():
    assert exact("tic-tac-toe", **{"bot.mistakes": 1}).rate == pytest.approx(737 / 1260)


@pytest.mark.parametrize("seen", ["none", "all"])
def test_a_deck_is_a_bag_whose_order_perfect_does_not_know(seen):
    """Call five cards' colours: the first is a toss, and then the rarer of those seen is best."""
    calls = [
        (f"action:{c}", "", f'let c = deal(deck, up); x += (c == "{c}")') for c in ("Red", "Black")
    ]
    game = with_deck(*calls, ("turn", "count(up) = 5", "end"), seen=seen, score="x")

    @functools.cache
    def hits(red, black):
        if red + black == 47:
            return 0
        later = red * hits(red - 1, black) + black * hits(red, black - 1)
        return Fraction(max(red, black) + later, red + black)

    found = ashdeck.exact(game)
    assert found.means["x"] == pytest.approx(float(hits(26, 26)), abs=1e-12)
    assert found.states == 21
    assert bool(found.notes) == (seen == "all")
    assert worst_miss(found, 5000) < 4


def test_many_draws_in_one_step_are_merged_as_they_go():
    game = sheet(
        ("turn", "", "repeat 30 { x += roll(2) }; x += 20d2"),
        ("turn", "x = 75", "win"),
        ("turn", "", "lose"),
    )
    assert ashdeck.exact(game).rate == pytest.approx(math.comb(50, 25) / 2**50, abs=1e-14)


def test_a_loop_without_a_bound_is_a_cycle():
    game = sheet(("turn", "", "while roll(6) <> 6 { x += 1 }; end"), score="x")
    assert ashdeck.exact(game).means["x"] == pytest.approx(5, abs=1e-12)


def test_the_turn_is_counted_only_if_the_limit_is_within_reach():
    game = loaded(RUIN).with_values(stake=2, goal=4)
    far, near = (ashdeck.exact(game.with_values(turnLimit=limit)) for limit in (10_000, 6))
    assert (far.timeouts, far.states, len(far.notes)) == (0, 5, 1)
    assert near.timeouts == pytest.approx((2 * 18 * 20 / 38**2) ** 3)
    assert not near.notes


def test_best_play_does_not_wait_for_ever_where_waiting_costs_nothing():
    game = sheet(("action:wait", "", "x = 1 - x"), ("action:go", "x = 1", "win"))
    found = ashdeck.exact(game)
    assert (found.rate, found.means["turns"]) == (1, 2)


def test_a_seat_that_would_lose_plays_for_the_clock():
    rules = ("action:wait", "", "player = other"), ("action:go", "", "lose")
    game = sheet(*rules, players=2)
    long, short = (ashdeck.exact(game.with_values(turnLimit=n)) for n in (1_000_000, 10))
    assert (long.timeouts, long.means, len(long.notes)) == (1, {}, 1)
    assert (short.timeouts, short.means["turns"]) == (1, 10)


def test_a_sheets_own_bot_called_perfect_is_not_taken_for_best_play():
    rules = ("action:fold", "", "lose"), ("action:go", "", "win")
    game = sheet(*rules, bots={"perfect": [{"action": "fold"}]})
    assert (ashdeck.exact(game).rate, ashdeck.exact(game.with_bot("perfect")).rate) == (1, 0)
    assert not is_solved_quickly(game, ashdeck.Runner())


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: load("kuhn-poker"), "player.hand"),
        (lambda: load("deckbuilder"), "genre"),
        (lambda: load("pig").with_bot("search"), "samples"),
        (lambda: sheet(("action:go", "", "win"), players=3), "3 seats"),
        (lambda: sheet(("turn", "normal(0, 1) > 1", "win")), "normal"),
        (lambda: with_deck(("action:go", "", 'if deck[0] = "Red" { win }')), "deck"),
        (
            lambda: sheet(("turn", "", "while roll(6) = 6 { x += 1 }"), ("turn", "x > 1", "win")),
            "2,000",
        ),
    ],
)
def test_a_refusal_gives_its_cause_and_points_to_search(make, cause):
    with pytest.raises(NoExactAnswer, match=cause) as refused:
        ashdeck.exact(make())
    assert "search" in str(refused.value)


def test_a_game_beyond_the_budget_is_refused():
    game = load("tic-tac-toe").with_bot("perfect")
    assert solved(game, Budget(5479, 10**9), ashdeck.Runner()).states == 5478
    for budget in Budget(5478, 10**9), Budget(10**6, 10**5):
        with pytest.raises(TooLarge):
            solved(game, budget, ashdeck.Runner())


def test_a_quick_refusal_does_not_say_that_there_is_no_answer(monkeypatch):
    monkeypatch.setattr("ashdeck.sheets.solving.solver.QUICK", quick := Budget(9, 10**6))
    with pytest.raises(TooLarge, match=r"^That is too large to solve quickly"):
        solved(load("tic-tac-toe").with_bot("perfect"), quick, ashdeck.Runner())


def test_a_fault_that_some_game_meets_names_its_rule():
    with pytest.raises(ashdeck.InputError, match=r"rule 2 .*divides by zero"):
        ashdeck.exact(sheet(("turn", "", "x = roll(1000) - 1"), ("turn", "1 / x < 2", "win")))


@pytest.mark.parametrize(
    "rules",
    [
        [("turn", "", "while x >= 0 { x = roll(2) }; win")],
        [("action:go", "", "ask again"), ("choice:again", "", "ask again"), ("turn", "", "win")],
    ],
)
def test_a_turn_that_never_ends_is_a_fault_and_no_timeout(rules):
    with pytest.raises(NoExactAnswer, match="a turn never ends"):
        ashdeck.exact(sheet(*rules))


def test_a_cancelled_run_reports_progress_and_leaves_nothing_behind():
    cancel, seen = threading.Event(), []

    def progress(done, total):
        seen.append(done)
        if done:
            cancel.set()

    game = load("pig-duel").with_values(goal=101)
    with pytest.raises(ashdeck.Cancelled):
        ashdeck.exact(game, runner=ashdeck.Runner(progress=progress, cancel=cancel))
    assert seen[0] == 0 < seen[-1]
    with cache._CHANGED:
        assert cache._CHANGED.wait_for(lambda: not cache._RUNNING, 60)


def test_a_tuning_is_solved_once_for_all_workers(monkeypatch):
    solves, solve = [], Solver._best_play
    monkeypatch.setattr(Solver, "_best_play", lambda *given: solves.append(1) or solve(*given))
    game = load("pig-duel").with_values(goal=23).with_bot("perfect")
    runners = (ashdeck.Runner(workers=n, cache=False, unit_seconds=1e-4) for n in (4, 1))
    first, second = (ashdeck.simulate(game, games=3000, runner=each) for each in runners)
    assert first.counts == second.counts
    assert len(solves) == 1
