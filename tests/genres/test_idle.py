import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ashdeck.core.errors import InputError
from ashdeck.core.outcomes import Result
from ashdeck.core.scene import Text
from ashdeck.engine.seeds import Seeds
from ashdeck.genres.idle.bots import SKILLED, choose, hurry
from ashdeck.genres.idle.kernel import BUY, CEILING, points_on_offer, reset, scaled, step
from ashdeck.genres.idle.scene import compact
from ashdeck.genres.presets import builtin, presets
from ashdeck.machine.buffers import copy_buffer
from ashdeck.machine.driver import Bot
from ashdeck.machine.jit import compiled

BASE = builtin("idle")
HURRY = compiled(hurry)


def milestone(name, amount, zeros=0, bonus=0):
    return {"name": name, "amount": amount, "zeros": zeros, "bonusPermille": bonus}


def plain(*milestones, cost=100, output=10, **values):
    """One generator, 50 gold a tick, and no luck."""
    tables = {
        "generators": [{"name": "stall", "cost": cost, "output": output}],
        "milestones": milestones or [milestone("goal", 9000, 15)],
    }
    return BASE.with_tables(tables).with_values({"bonusChancePermille": 0} | values)


def play(match, *actions):
    for action in actions:
        match.step(action)
        assert all(match.invariants().values())
    return match.state()


def outcomes(game, bot="skilled", games=2000):
    return game.simulator.play(game.spec, bot, Seeds.sample(games).array())


def test_buying_takes_no_time_and_raises_the_price_rounding_down():
    match = plain(costGrowthPermille=1075).start(1)
    state = play(match, *["wait"] * 5, "buy 0", "buy 0")
    assert (state["tick"], state["gold"], state["income"]) == (5, 250 - 100 - 107, 70)
    assert state["costs"] == [115]


def test_the_last_purchase_of_a_tick_passes_it_and_so_does_an_illegal_one():
    match = plain(buysPerTick=1).start(1)
    assert play(match, "buy 0", "prestige")["tick"] == 2
    assert (play(match, "buy 0")["tick"], match.state()["gold"]) == (3, 60)


@pytest.mark.parametrize(("away", "ticks", "paid"), [(40, 99, 30), (10, 99, 10), (40, 7, 5)])
def test_time_away_earns_its_share_up_to_the_cap_and_the_time_limit(away, ticks, paid):
    state = play(plain(sessionTicks=2, awayTicks=away, ticks=ticks).start(1), "wait", "wait")
    assert (state["tick"], state["gold"]) == (min(2 + away, ticks), 100 + paid * 20)


def test_a_bonus_pays_extra_ticks_of_income():
    assert play(plain(bonusChancePermille=1000, bonusTicks=3).start(1), "wait")["gold"] == 200


def test_milestones_in_any_order_raise_income_and_the_highest_wins():
    game = plain(milestone("goal", 25, 1), milestone("first", 1, 2, bonus=500), cost=9999, ticks=4)
    assert play(game.start(1), "wait", "wait")["income"] == 75
    played = outcomes(game, games=1)
    assert played.won.all()
    assert [played.metrics[f"milestone{n}"][0] for n in (1, 2, 3)] == [2, 4, 5]


def test_running_out_of_time_reports_the_share_missing():
    played = outcomes(plain(milestone("goal", 1000), cost=9999, ticks=5), games=1)
    assert (played.results[0], played.metrics["margin"][0]) == (Result.TIMEOUT, -75)
    assert played.metrics["longestWait"][0] == 5


@pytest.mark.slow
def test_prestige_trades_the_run_for_the_root_of_lifetime_earnings():
    match = plain(prestigeGold=50).start(1)
    play(match, *["wait"] * 9, "buy 0")
    assert match.describe("prestige") == "Prestige for 3 points"
    state = play(match, "prestige")
    assert (state["levels"], state["costs"], state["forfeited"]) == ([0], [100], 350)
    assert (state["income"], state["gold"], state["tick"]) == (80, 80, 10)
    assert "prestige" not in match.legal_actions()


@given(st.integers(1, math.isqrt(CEILING)), st.sampled_from([-1, 0, 1]))
def test_prestige_points_are_exact_beside_any_square(root, offset):
    match = BASE.start(1)
    match.values.prestige_gold, match.buffer.earned = 1, root * root + offset
    assert points_on_offer(match.buffer, match.values) == math.isqrt(root * root + offset)
    match.buffer.points = root - 1
    assert ("prestige" in match.legal_actions()) == (offset >= 0)


@given(st.integers(0, CEILING - 1), st.integers(0, 2**53 - 1) | st.integers(0, 3000))
def test_scaling_is_exact_or_stops_at_the_ceiling(amount, permille):
    with np.errstate(over="raise"):
        found = scaled(np.int64(amount), np.int64(permille))
    assert found == min(amount * permille // 1000, CEILING)


def test_a_cost_beyond_64_bits_is_unaffordable():
    match = plain(cost=10**15, baseIncome=10**15, costGrowthPermille=10_000, sessionTicks=5000)
    match = match.with_values(ticks=5000).start(1)
    match.buffer.gold = match.buffer.earned = 8 * 10**18
    state = play(match, *["buy 0"] * 5)
    assert (state["levels"], state["costs"]) == ([4], [CEILING])
    assert "Out of reach" in [s.text for s in match.scene().shapes if isinstance(s, Text)]


def test_income_that_would_overflow_is_reported():
    game = plain(baseIncome=10**15, ticks=20_000, awayTicks=15_000, offlineCap=15_000)
    played = outcomes(game.with_values(offlinePermille=1000), games=1)
    assert played.results[0] == Result.ERROR
    assert played.failures[0].message.startswith("Income overflowed after tick 15:")


@pytest.mark.parametrize("preset", [preset.name for preset in presets("idle")])
def test_no_end_of_a_slider_overflows(preset):
    game = builtin("idle", preset)
    for path in game.paths():
        param = game.param(path)
        for value in param.slider or (param.low, param.high):
            assert outcomes(game.with_values({path: value}), games=10).finished.all(), path


def test_the_share_reaching_the_goal_falls_below_half_at_1042():
    rates = [
        outcomes(BASE.with_values(costGrowthPermille=rate), games=10_000).won.mean()
        for rate in (1040, 1042)
    ]
    assert rates[0] > 0.5 > rates[1]


def test_skill_orders_the_bots():
    assert min(np.diff([outcomes(BASE, bot).won.mean() for bot in BASE.bots])) > 0.05


@pytest.mark.parametrize(("goal", "prestiges"), [(10**6, True), (4000, False)])
def test_a_bot_never_prestiges_with_the_goal_in_sight(goal, prestiges):
    match = plain(milestone("goal", goal // 1000, 3), prestigeGold=1).start(1)
    play(match, *["wait"] * 15)
    assert (match.bot_action() == "prestige") == prestiges


@settings(max_examples=25, deadline=None)
@given(st.lists(st.sampled_from(["wait", "wait", "prestige", "buy 0", "buy 1"]), max_size=80))
def test_any_actions_keep_every_invariant(actions):
    play(BASE.with_values(baseIncome=400, ticks=999, prestigeGold=50_000).start(1), *actions)


@pytest.mark.parametrize(
    ("invariant", "field", "value"),
    [
        ("goldConserved", "gold", 1),
        ("incomeAddsUp", "income", 61),
        ("costsFollowGrowth", "costs", 100),
        ("offlineCapped", "offline_gold", 1),
        ("milestonesInOrder", "reached", 1),
        ("pointsEarned", "points", 1),
        ("tickInRange", "tick", 291),
    ],
)
def test_each_invariant_notices_corruption(invariant, field, value):
    match = plain().start(1)
    play(match, "wait", "wait", "buy 0")
    match.buffer[field] = value
    assert not match.invariants()[invariant]


def test_a_price_that_rounding_freezes_is_pointed_out():
    assert plain(cost=25).warnings() == []
    assert "Give it a cost of 25 or more" in plain(cost=24).warnings()[0]


def test_the_designer_is_warned_where_lower_prices_make_the_bots_lose():
    flat, gentle = (BASE.with_values(costGrowthPermille=rate) for rate in (1000, 1015))
    assert outcomes(flat, games=50).won.mean() < 0.5 < outcomes(gentle, games=50).won.mean()
    assert "lose games that a player would win" in flat.warnings()[0]
    assert gentle.warnings() == []


def test_falling_costs_are_refused():
    with pytest.raises(InputError, match="costGrowthPermille is 999"):
        BASE.with_values(costGrowthPermille=999)


def test_amounts_are_written_as_idle_games_write_them():
    amounts = 9999, 10_000, 999_999, 1_050_000, 100 * 10**9, CEILING
    assert list(map(compact, amounts)) == ["9,999", "10K", "999K", "1.05M", "100B", "9.22Qi"]


@pytest.mark.parametrize(("cost", "growth", "levels"), [(1000, 1010, 110), (10**13, 3000, 8)])
def test_prices_go_on_rising_past_those_that_are_listed(cost, growth, levels):
    match = plain(cost=cost, output=7, costGrowthPermille=growth).start(1)
    match.buffer.gold = match.buffer.earned = 10**18
    assert match.values.listed < levels
    for _ in range(levels):
        cost = cost * growth // 1000
        assert play(match, "buy 0")["costs"] == [cost]
        assert match.buffer.paybacks[0] == cost // 7


@pytest.mark.parametrize("count", [1, 4, 5, 9, 12])
def test_the_skilled_bot_sees_the_last_generator_and_none_beyond(count):
    rows = [{"name": f"g{n}", "cost": 50, "output": n + 1} for n in range(count)]
    rows[-1]["output"] = 50
    match = plain().with_tables({"generators": rows}).start(1)
    play(match, "wait")
    choose = BASE.simulator.chooser(match.spec, "skilled", match.values)
    assert choose(match) == BUY + count - 1


def hurried_share(game, seed):
    """Of the actions. After each short cut, the state is that of taking them one by one."""
    state, values, memory = game.simulator.buffers(game.spec)
    reset(state, values, seed)
    slow, bot, hurried, actions = copy_buffer(state), Bot(SKILLED), 0, 0
    while not state.result:
        taken = HURRY(state, values, bot, memory, 10)
        if not taken:
            step(state, values, choose(state, values, bot, memory))
        for _ in range(taken or 1):
            assert not slow.result
            step(slow, values, choose(slow, values, bot, memory))
        assert slow.tobytes() == state.tobytes()
        hurried, actions = hurried + taken, actions + (taken or 1)
    return hurried / actions


def test_most_of_the_base_game_takes_the_short_cut():
    assert hurried_share(BASE, seed=5) > 0.6


_SIZES = st.integers(1, 300) | st.integers(1, 10**6) | st.integers(1, 10**15)


@given(
    generators=st.lists(st.tuples(_SIZES, _SIZES), min_size=1, max_size=12),
    values=st.fixed_dictionaries(
        {
            "costGrowthPermille": st.integers(1000, 1100) | st.integers(1000, 10_000),
            "baseIncome": _SIZES,
            "buysPerTick": st.integers(1, 10),
            "sessionTicks": st.integers(1, 40),
            "awayTicks": st.integers(0, 10),
            "prestigeGold": _SIZES,
        }
    ),
    seed=st.integers(1, 10**6),
)
def test_buying_by_the_plan_plays_the_same_game(generators, values, seed):
    rows = [{"name": f"g{n}", "cost": c, "output": o} for n, (c, o) in enumerate(generators)]
    game = plain(bonusChancePermille=100, ticks=90, **values).with_tables({"generators": rows})
    assert hurried_share(game, seed) < 1
