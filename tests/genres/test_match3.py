import itertools

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Disc, Text
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.match3.kernel import MAX_CHAIN
from ashdeck.workspace.loading import load
from tests.genres.match3_oracle import grid_in, lines, moved, swapped

DEAD = ("1122", "3344", "1122", "3344")


def position(rows, bot="skilled", **values):
    """A game on the board that `rows` spells, a digit a gem."""
    size = {"width": len(rows[0]), "height": len(rows)}
    game = load("match3", bot=bot, values=size | values)
    match, grid = game.start(1), [[int(gem) for gem in row] for row in rows]
    state, cells = match.buffer, list(np.ndenumerate(np.array(grid)))
    assert not lines(grid)
    for bit, plane in enumerate(("low", "middle", "high")):
        state[plane] = sum((int(gem) - 1 >> bit & 1) << 8 * r + c for (r, c), gem in cells)
    state.open_right = state.open_down = 0
    for action in matching_swaps(game, grid):
        _, first, second = action.split()
        cell = 1 << 8 * (int(first[1]) - 1) + ord(first[0]) - 97
        state["open_right" if first[1] == second[1] else "open_down"] |= np.uint64(cell)
    return match


def matching_swaps(game, grid):
    return [swap for swap in game.simulator.actions(game.spec)[1:] if lines(swapped(grid, swap))]


def sample(bot="skilled", games=4000, **values):
    game = load("match3", values=values)
    return game.simulator.play(game.spec, bot, Seeds.sample(games).array())


def test_a_swap_clears_drops_and_refills_in_reading_order():
    match = position(("2345", "3452", "1141"))
    assert match.describe("swap c3 d3") == "Swap c3 and d3: 3 gems line up"
    match.buffer.rng = 5
    match.step("swap c3 d3")
    # MINSTD from 5 gives 241355, 913028970 and 14523489: modulo 6, that is 5, 0 and 3.
    assert grid_in(match) == [[6, 1, 4, 5], [2, 3, 4, 2], [3, 4, 5, 4]]
    assert (match.state()["score"], match.state()["dealt"]) == (30, 3)


def test_a_cross_counts_its_corner_once_and_earns_the_big_clear_bonus():
    match = position(("2313", "4514", "1121", "5436"), bigClearBonus=7)
    match.buffer.rng = 5
    match.step("swap c3 d3")
    state = match.buffer
    assert (state.last_chain, state.last_cells, state.score) == (1, 5, 5 * 10 + 2 * 7)


@pytest.mark.parametrize("action", ["swap a1 b1", "wait"])
def test_a_swap_that_matches_nothing_wastes_the_move(action):
    match = position(("2345", "3452", "1141"))
    before = match.state()
    assert "waste" in match.describe(action).lower()
    match.step(action)
    assert match.state() == before | {"move": 1, "movesLeft": 23}


def test_lines_do_not_wrap_round_the_edge_of_a_full_board():
    match = position(("23456711", "14567234", "56723456"), colours=8)
    match.step("swap a1 b1")
    assert match.state()["dealt"] == 0


@pytest.mark.slow
@settings(max_examples=25)
@given(st.integers(3, 8), st.integers(3, 8), st.integers(4, 8), st.integers(1, 2**31 - 2))
@example(8, 8, 8, 1)
@example(8, 8, 4, 2)
@example(3, 3, 3, 3)
def test_every_move_agrees_with_plain_lists(width, height, colours, seed):
    values = {"width": width, "height": height, "colours": colours, "pity": 0, "moveCount": 5}
    game = load("match3", bot="random", values=values)
    match, score = game.start(seed), 0
    assert not lines(grid_in(match))
    while not match.result:
        before, action = grid_in(match), match.bot_action()
        assert action in match.legal_actions()
        assert match.legal_actions() == matching_swaps(game, before)
        after, rng, clears = moved(before, action, int(match.buffer.rng), colours)
        score += sum((20 * gems - 30) * (100 + 50 * n) // 100 for n, gems in enumerate(clears))
        match.step(action)
        assert (grid_in(match), match.buffer.rng, match.buffer.score) == (after, rng, score)
        assert all(match.invariants().values())
    assert match.state()["move"] == 5 or not matching_swaps(game, grid_in(match))


def test_pity_reshuffles_the_same_gems_after_its_wasted_moves():
    match = position(DEAD, pityAfter=3)
    before = match.state()["board"]
    for _ in range(3):
        assert match.state()["board"] == before
        assert match.legal_actions() == [match.bot_action()] == ["wait"]
        match.step("wait")
    assert sorted(match.state()["board"]) == sorted(before)
    assert match.state()["reshuffles"] == 1
    assert match.state()["openSwaps"] > 0
    assert all(match.invariants().values())


def test_gems_that_no_shuffle_can_save_are_dealt_afresh():
    match = position(("123", "456", "781"), colours=8, pityAfter=1)
    match.step("wait")
    assert match.state()["openSwaps"] > 0
    assert all(match.invariants().values())


@pytest.mark.parametrize(("target", "result"), [(0, Result.WIN), (1, Result.LOSS)])
def test_without_pity_a_dead_board_ends_the_game(target, result):
    match = position(DEAD, pity=0, targetScore=target)
    match.step("wait")
    assert match.result == result


def test_pity_at_once_wastes_no_move():
    metrics = sample(pityAfter=0, games=500).metrics
    assert metrics["reshuffles"].any()
    assert not metrics["wasted"].any()


def test_a_cascade_stops_at_its_limit_on_a_settled_board():
    values = {"colours": 3, "width": 8, "height": 8, "moveCount": 100}
    outcomes = sample(games=300, **values)
    assert outcomes.metrics["longestChain"].max() == MAX_CHAIN
    match = load("match3", values=values).start(
        int(outcomes.seeds[outcomes.metrics["longestChain"].argmax()])
    )
    while match.buffer.last_chain < MAX_CHAIN:
        match.step(match.bot_action())
    assert all(match.invariants().values())


def test_about_a_tenth_of_games_deadlock_without_pity_and_none_with_it():
    without, base = sample(pity=0).metrics, sample().metrics
    assert 0.08 < without["deadlocked"].mean() < 0.13
    assert not base["deadlocked"].any()
    assert 5 < without["cleared"].sum() / without["moves"].sum() < 6


def test_skill_orders_the_bots():
    rates = [sample(bot).won.mean() for bot in ("random", "casual", "skilled", "expert")]
    assert all(worse + 0.02 < better for worse, better in itertools.pairwise(rates))
    assert 0.35 < rates[2] < 0.75


def test_skilled_takes_the_biggest_swap_and_breaks_ties_by_habit():
    rows = ("1121", "3456", "4563", "5634", "2212")
    assert position(rows, playLow=1).bot_action() == "swap c5 d5"
    assert position(rows, playLow=0).bot_action() == "swap c1 d1"
    assert position(("1121", "3416", "4563", "5634", "2212")).bot_action() == "swap c1 c2"


def test_only_the_expert_sees_a_cascade_coming():
    # Clearing the 1s of row 2 drops the 2s of b1 and c1 beside the 2 in d2.
    rows = ("4225634", "1142345", "3513456", "4654126", "5432361")
    assert position(rows, "expert").bot_action() == "swap c2 c3"
    assert position(rows, "skilled").bot_action() != "swap c2 c3"


@pytest.mark.parametrize(
    ("field", "value", "invariant"),
    [
        ("refilled", 1, "cellsConserved"),
        ("low", 0b111, "boardSettled"),
        ("high", 1 << 63, "coloursInRange"),
        ("high", 0x0F00, "coloursInRange"),
        ("score", 1, "scoreConserved"),
        ("move", 25, "movesInRange"),
        ("stuck", 2, "pityInTime"),
    ],
)
def test_each_invariant_catches_a_corrupted_state(field, value, invariant):
    match = position(DEAD)
    assert match.invariants()[invariant]
    match.buffer[field] = value
    assert not match.invariants()[invariant]


def test_a_board_beyond_ten_cells_a_side_is_refused():
    with pytest.raises(InputError, match=r"width is 11.*3 to 10"):
        load("match3", values={"width": 11})


def test_it_warns_of_pity_that_never_comes():
    assert not load("match3", values={"pityAfter": 22}).warnings()
    assert "pityAfter is 23" in load("match3", values={"pityAfter": 23}).warnings()[0]


def test_the_scene_marks_each_open_swap_and_says_when_there_is_none():
    match = load("match3", values={"colours": 8}).start()
    dots = [s for s in match.scene().shapes if isinstance(s, Disc) and s.fill == "text"]
    assert len(dots) == len(match.legal_actions())
    texts = [shape.text for shape in position(DEAD).scene().shapes if isinstance(shape, Text)]
    assert "No swap: pity in 2 moves" in texts
